#include "harness/experiment/plan.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "harness/analysis/benchmark.h"
#include "harness/embedded.h"
#include "harness/experiment/matrix.h"
#include "harness/records/json_lines.h"
#include "harness/records/manifest.h"
#include "searchbench/core/quantities.h"

namespace searchbench::harness {
namespace {

namespace fs = std::filesystem;

// Parsed, a file may take fifty times its size.
void refuse_large_experiment(const std::string& name, std::uintmax_t bytes) {
  constexpr std::uintmax_t kMostMebibytes = 2;
  if (bytes > kMostMebibytes << 20)
    refuse("{}: larger than the limit of {} MiB for an experiment", name, kMostMebibytes);
}

Source find_experiment(const std::string& experiment) {
  if (fs::is_regular_file(experiment)) {
    refuse_large_experiment(experiment, fs::file_size(experiment));
    return read_source(experiment);
  }
  std::vector<std::string> known;
  for (const auto& [name, summary, text] : built_in_experiments()) {
    if (name == experiment) return {name, text};
    known.push_back(name);
  }
  if (experiment.find_first_of("./") != std::string::npos) return read_source(experiment);
  refuse("{}", unknown_name("experiment", experiment, known));
}

void add_checksums(const Configuration& configuration, Plan& plan) {
  const auto add = [&](const std::string& name, const std::vector<std::string>& paths,
                       std::string sums = "") {
    if (paths.empty() || plan.checksums.contains(name)) return;
    for (const std::string& path : paths) {
      if (!fs::is_regular_file(path))
        refuse("{} must be a regular file, since every worker reads it", path);
      sums += checksum_of_file(path);
    }
    plan.checksums[name] = checksum_of(sums);
  };
  const NamedWorkload& workload = *configuration.workload;
  add(workload.problem->spec(), workload.files);
  for (const std::string& plugin : configuration.plugins)
    add(kPluginChecksum + fs::path(plugin).filename().string(), {plugin});
  if (!workload.instance_file.empty()) add(workload.dataset, {workload.instance_file});
  if (configuration.method && configuration.method->heuristic) {
    add(configuration.method->heuristic->canonical(), configuration.method->heuristic->files());
  }
  if (const auto& solver = configuration.external;
      solver && !plan.checksums.contains(solver->name)) {
    add(solver->name, solver->files(),
        fmt::format("{}{}{}{}", solver->command, solver->read, solver->moves, solver->cost_bound));
  }
}

Settings read_limits(const TomlTable& top, const Plan& plan, int jobs) {
  Settings limits{.memory_limit = default_memory_limit() / static_cast<std::size_t>(jobs)};
  if (!plan.time_limit.empty()) {
    limits.time_limit = top.at("time_limit", [&] { return parse_seconds(plan.time_limit); });
  }
  if (plan.memory_limit.empty()) return limits;
  const std::size_t wanted = top.at("memory_limit", [&] { return parse_bytes(plan.memory_limit); });
  if (jobs > 1 && wanted > limits.memory_limit) {
    top.refuse_at("memory_limit",
                  fmt::format("{} jobs of {} each do not fit in {}", jobs, plan.memory_limit,
                              format_bytes(static_cast<double>(default_memory_limit()))));
  }
  limits.memory_limit = std::min(limits.memory_limit, wanted);
  return limits;
}

}  // namespace

void Plan::keep_only(const std::vector<std::string>& benchmarks) {
  std::vector<Record> headings;
  headings.reserve(configurations.size());
  for (const Configuration& configuration : configurations)
    headings.push_back(as_stored(configuration.heading(0)));
  const std::vector<std::string> names = benchmark_names(headings);
  for (const std::string& wanted : benchmarks) {
    if (std::ranges::count(names, wanted) == 0)
      refuse("{}", unknown_name("benchmark", wanted, names));
  }
  std::vector<Configuration> kept;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (std::ranges::count(benchmarks, names[i]) > 0) kept.push_back(std::move(configurations[i]));
  }
  configurations = std::move(kept);
}

std::vector<BuiltInExperiment> built_in_experiments() {
  std::vector<BuiltInExperiment> experiments;
  for (const auto& [path, text] : embedded_files()) {
    if (!path.ends_with(".toml")) continue;
    experiments.push_back({fs::path(path).stem(), std::string(text.substr(2, text.find('\n') - 2)),
                           std::string(text)});
  }
  return experiments;
}

Plan read_plan(Registry& registry, const std::string& experiment, int jobs) {
  const Source source = find_experiment(experiment);
  refuse_large_experiment(source.name, source.text.size());  // a pipe has no size in advance
  const toml::table root = TomlTable::parse(source);
  const TomlTable top(
      source, root,
      {"name", "repetitions", "time_limit", "memory_limit", "plugins", "matrix", "external"});
  Plan plan{.name = top.text("name", fs::path(experiment).stem()),
            .text = source.text,
            .time_limit = top.text("time_limit"),
            .memory_limit = top.text("memory_limit")};
  plan.repetitions = static_cast<int>(top.at("repetitions", [&] {
    return parse_integer(top.text("repetitions", "1"), "repetitions", 1, 100'000);
  }));
  const fs::path folder = fs::path(experiment).parent_path();
  load_plugins(registry, top, folder);
  const MatrixScope scope{registry, source, folder, read_limits(top, plan, jobs),
                          read_externals(registry, source, top, folder)};
  plan.configurations = read_matrices(scope, top.tables("matrix"),
                                      kMostRuns / static_cast<std::size_t>(plan.repetitions));
  for (const Configuration& configuration : plan.configurations) add_checksums(configuration, plan);
  return plan;
}

}  // namespace searchbench::harness
