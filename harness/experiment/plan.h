#pragma once

#include <map>
#include <string>
#include <vector>

#include "harness/experiment/configuration.h"

namespace searchbench::harness {

// An experiment, checked whole and spread out into its configurations.
struct Plan {
  // Drops every benchmark but those of these names.
  void keep_only(const std::vector<std::string>& benchmarks);

  std::string name;
  std::string text;
  int repetitions = 1;
  std::string time_limit;
  std::string memory_limit;
  std::vector<Configuration> configurations;

  // Of what the runs depend on, by the name that their records call it.
  std::map<std::string, std::string> checksums;
};

struct BuiltInExperiment {
  std::string name;
  std::string summary;  // its first comment
  std::string text;
};

std::vector<BuiltInExperiment> built_in_experiments();

// `experiment` is a built-in name or a TOML file. Runs that are made at once share the memory.
// Its plug-ins are loaded into the registry.
Plan read_plan(Registry& registry, const std::string& experiment, int jobs);

}  // namespace searchbench::harness
