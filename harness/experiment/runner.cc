#include "harness/experiment/runner.h"

#include <utility>

#include "harness/cluster/spread_runs.h"
#include "harness/experiment/resume.h"
#include "harness/verify/cross_check.h"

namespace searchbench::harness {
namespace {

Manifest manifest_of(const Plan& plan, const RunOptions& options, std::size_t runs) {
  Manifest manifest = Manifest::of_this_process();
  manifest.name = plan.name;
  manifest.experiment = plan.text;
  manifest.time_limit = plan.time_limit;
  manifest.memory_limit = plan.memory_limit;
  manifest.runs = runs;
  manifest.shard = options.shard.number;
  manifest.shards = options.shard.count;
  manifest.jobs = options.scheduling.jobs;
  manifest.ranks = options.cluster.count();
  manifest.pin = pinning_name(options.scheduling.pinning);
  manifest.checksums.insert(plan.checksums.begin(), plan.checksums.end());
  return manifest;
}

}  // namespace

Agenda::Agenda(const Plan& plan, Results stored, const RunOptions& options,
               const std::string& folder)
    : replaced(take_for_rerun(stored.records, options.rerun)) {
  const std::vector<Run> runs = runs_of(plan, options.shard);
  manifest =
      continued(stored, manifest_of(plan, options, runs.size()), !options.rerun.empty(), folder);
  missing = missing_runs(runs, stored.records, folder);
  kept = std::move(stored.records);
}

Collection run_plan(const Plan& plan, const ResultFolder& folder, const RunOptions& options) {
  Agenda agenda(plan, folder.open(), options, folder.path());
  // In this order, no kill leaves old records under a new manifest.
  if (!agenda.replaced.empty()) {
    folder.set_aside(agenda.replaced);
    folder.replace_records(agenda.kept);
  }
  folder.write(agenda.manifest);

  Collection all{plan.name, {agenda.manifest}, std::move(agenda.kept)};
  all.records.reserve(agenda.manifest.runs);
  const auto store = [&](Record record) {
    folder.append(record);
    all.records.push_back(std::move(record));
  };
  if (auto* ranks = options.cluster.ranks) {
    deal_runs(*ranks, plan, agenda.missing, options.scheduling, store);
  } else {
    make_runs(agenda.missing, options.scheduling, store);
  }
  if (cross_check(all.records)) folder.replace_records(all.records);
  if (options.shard.count > 1)
    all.caveats.push_back(
        fmt::format("This is shard {} of {}.", options.shard.number, options.shard.count));
  return all;
}

}  // namespace searchbench::harness
