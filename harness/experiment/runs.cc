#include "harness/experiment/runs.h"

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>
#include <absl/strings/ascii.h>

#include <algorithm>

#include "harness/records/json_lines.h"
#include "searchbench/core/quantities.h"

namespace searchbench::harness {
namespace {

std::string stored_key(const Record& heading) {
  std::string key = run_key(heading);
  return std::ranges::all_of(key, absl::ascii_isascii) ? key : run_key(as_stored(heading));
}

}  // namespace

Record Run::heading() const {
  Record record = configuration->heading(index);
  record.repetition = repetition;
  return record;
}

Shard Shard::parse(const std::string& text) {
  const std::size_t slash = text.find('/');
  if (slash == std::string::npos) refuse("a shard is written like 3/8, not {}", quote(text));
  const auto count = parse_integer(text.substr(slash + 1), "the number of shards", 1, 100'000);
  return {static_cast<int>(parse_integer(text.substr(0, slash), "the shard", 1, count)),
          static_cast<int>(count)};
}

std::vector<Run> runs_of(const Plan& plan, Shard shard) {
  std::vector<Run> runs;
  absl::flat_hash_set<std::string> keys;
  absl::flat_hash_map<std::string, int>
      jobs;  // an instance, seed and repetition; dealt out in turn
  for (int repetition = 0; repetition < plan.repetitions; ++repetition) {
    for (const Configuration& configuration : plan.configurations) {
      for (Run run{&configuration, 0, repetition}; run.index < configuration.run_count();
           ++run.index) {
        const Record heading = run.heading();
        const std::string job =
            fmt::format("{}\n{}\n{}\n{}", heading.group.value_or(""), heading.instance.value_or(""),
                        heading.seed, repetition);
        const int turn = jobs.try_emplace(job, static_cast<int>(jobs.size())).first->second;
        if (turn % shard.count == shard.number - 1 && keys.insert(stored_key(heading)).second)
          runs.push_back(run);
      }
    }
  }
  return runs;
}

std::vector<Run> missing_runs(std::span<const Run> runs, std::span<const Record> records,
                              const std::string& holder) {
  absl::flat_hash_map<std::string, const Record*> stored;
  for (const Record& record : records) {
    if (!stored.emplace(run_key(record), &record).second)
      refuse("{} holds {} twice", holder, describe_run(record));
  }
  std::vector<Run> missing;
  for (const Run& run : runs) {
    if (stored.empty() || stored.erase(stored_key(run.heading())) == 0) missing.push_back(run);
  }
  for (const Record& record : records) {
    if (!stored.contains(run_key(record))) continue;
    refuse(
        "{} holds a run that is not in this experiment ({}); give another --out, or drop it with "
        "--rerun",
        holder, describe_run(record));
  }
  return missing;
}

}  // namespace searchbench::harness
