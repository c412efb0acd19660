#include "harness/experiment/resume.h"

#include <algorithm>
#include <iterator>
#include <set>

namespace searchbench::harness {
namespace {

std::vector<std::string> names_of(const Record& record) {
  std::vector<std::string> names = method_names(record);
  names.insert(names.end(), {record.domain, record.dataset.value_or(record.domain), "all"});
  return names;
}

bool concerns(const std::string& name, const Record& record) {
  return std::ranges::count(names_of(record), loose_form(name), loose_form) > 0;
}

}  // namespace

std::vector<Record> take_for_rerun(std::vector<Record>& records,
                                   std::span<const std::string> names) {
  for (const std::string& name : names) {
    if (std::ranges::any_of(records, [&](const Record& record) { return concerns(name, record); }))
      continue;
    std::set<std::string> known;
    for (const Record& record : records)
      std::ranges::move(names_of(record), std::inserter(known, known.end()));
    refuse("--rerun names no stored run: {}",
           unknown_name("name", name, {known.begin(), known.end()}));
  }
  const auto concerned = std::ranges::stable_partition(records, [&](const Record& record) {
    return std::ranges::none_of(names,
                                [&](const std::string& name) { return concerns(name, record); });
  });
  std::vector<Record> taken(std::make_move_iterator(concerned.begin()),
                            std::make_move_iterator(concerned.end()));
  records.erase(concerned.begin(), concerned.end());
  return taken;
}

Manifest continued(const Results& stored, Manifest manifest, bool is_rerun,
                   const std::string& folder) {
  if (stored.records.empty()) return manifest;
  if (!stored.manifest) refuse("{} has runs but no {}", folder, kManifestFile);
  const Manifest& old = *stored.manifest;
  const auto refuse_change = [&](std::string_view what, std::string_view remedy) {
    refuse("{} has changed since the runs in {} were made; give another --out, or --rerun {}", what,
           folder, remedy);
  };
  if (old.time_limit != manifest.time_limit) refuse_change("the time limit", "all");
  if (old.memory_limit != manifest.memory_limit) refuse_change("the memory limit", "all");
  if (old.processor != manifest.processor) refuse_change("the processor", "all");
  if (old.shard != manifest.shard || old.shards != manifest.shards) {
    refuse("{} holds shard {}/{}; each shard needs an --out of its own", folder, old.shard,
           old.shards);
  }
  manifest.started = old.started;
  manifest.earlier_commits = old.earlier_commits;
  for (const auto& entry : old.checksums) {
    const std::string& name = entry.first;
    if (manifest.checksums.insert(entry).first->second == entry.second) continue;
    if (name == kProgramChecksum || name.starts_with(kPluginChecksum)) {
      if (!is_rerun)
        refuse_change(name == kProgramChecksum ? "the program" : name,
                      "with the methods that this concerns, or all");
      manifest.earlier_commits.push_back(old.commit);
    } else if (std::ranges::any_of(stored.records,
                                   [&](const Record& record) { return concerns(name, record); })) {
      refuse_change(name, quote(name));
    }
  }
  return manifest;
}

}  // namespace searchbench::harness
