#include <map>

#include "searchbench/testing/test_support.h"

namespace searchbench::testing {
namespace {

namespace fs = std::filesystem;

const std::map<std::string, int> kLevels = {{"core", 0},     {"containers", 1}, {"search", 2},
                                            {"games", 2},    {"pdb", 2},        {"local", 2},
                                            {"csp", 2},      {"domains", 3},    {"kernels", 4},
                                            {"registry", 5}, {"catalog", 6},    {"harness", 7}};

bool may_include(const std::string& from, const std::string& to) {
  if (from == "domains" && kLevels.at(to) == 2 && to != "pdb") return false;
  if (from == "harness" && to == "domains") return false;
  return from == to || kLevels.at(to) < kLevels.at(from);
}

std::vector<std::string> layers_included_by(const fs::path& file) {
  std::vector<std::string> layers;
  const Source source = read_source(file);
  for (const Line& line : lines_of(source)) {
    if (!line.text.starts_with("#include \"")) continue;
    const fs::path included = line.text.substr(10);
    layers.push_back(*included.begin() == "harness" ? "harness" : *std::next(included.begin()));
  }
  return layers;
}

TEST(Layers, IncludeOnlyThoseBefore) {
  int includes = 0;
  for (const auto& [layer, level] : kLevels) {
    const fs::path folder = fs::path(SOURCE_FOLDER) / (layer == "harness" ? "" : "solvers") / layer;
    for (const fs::path& file : fs::recursive_directory_iterator(folder)) {
      const fs::path holder = file.parent_path().filename();
      if (file.extension() != ".h" && file.extension() != ".cc") continue;
      if (file.stem().string().ends_with("_test") || holder == "testing" || holder == "microbench")
        continue;
      for (const std::string& other : layers_included_by(file)) {
        EXPECT_TRUE(may_include(layer, other)) << file << " includes " << other;
        ++includes;
      }
    }
  }
  EXPECT_GT(includes, 100);
}

}  // namespace
}  // namespace searchbench::testing
