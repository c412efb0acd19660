#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "searchbench/testing/test_support.h"

namespace searchbench::testing {

struct Finished {
  std::vector<nlohmann::json> records() const;

  int code = 0;
  std::string out;
  std::string err;
};

// Runs a shell command in the scratch folder, where `searchbench` is the program under test.
Finished shell(const std::string& command);

// Runs an experiment into the folder `out`, which each test starts without.
Finished run(const std::string& experiment, const std::string& options = "");

std::vector<nlohmann::json> stored_records();

// Runs a script on a page in Chromium, and returns what it pushed to `seen`, between spaces.
std::string in_browser(const std::string& page, const std::string& script);

// For tests that use `out`.
class Experiment : public ::testing::Test {
 protected:
  void SetUp() override { shell("rm -rf out out?"); }
};

}  // namespace searchbench::testing
