#include "harness/cluster/agreement.h"

#include <filesystem>
#include <set>

#include "harness/records/manifest.h"
#include "searchbench/core/os/platform.h"

namespace searchbench::harness {

void require_same_work(const Cluster& cluster, std::span<const Configuration> configurations) {
  if (cluster.count() == 1) return;
  std::string runs;
  std::set<std::string> files;
  for (const Configuration& configuration : configurations) {
    for (std::size_t run = 0; run < configuration.run_count(); ++run)
      runs += checksum_of(run_key(configuration.heading(run)));
    files.insert(configuration.workload->files.begin(), configuration.workload->files.end());
    files.insert(configuration.plugins.begin(), configuration.plugins.end());
    if (configuration.method && configuration.method->heuristic) {
      for (const std::string& file : configuration.method->heuristic->files()) files.insert(file);
    }
  }
  std::string contents;
  for (const std::string& file : files) {
    if (std::filesystem::is_regular_file(file)) contents += checksum_of_file(file);
  }
  cluster.require_same("their program", checksum_of_file(detail::kOwnProgram));
  cluster.require_same("their instances, methods or threads", runs);
  cluster.require_same("the files that they read", contents);
}

}  // namespace searchbench::harness
