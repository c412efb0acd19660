#pragma once

#include <string>
#include <vector>

// What the command line declares, as plain data for the reference page and for completion.
namespace searchbench::harness {

// Placeholders that completion has candidates for. So it has for choices, which are written a|b.
namespace placeholder {
inline constexpr const char* kDomain = "DOMAIN";
inline constexpr const char* kGame = "GAME";
inline constexpr const char* kAlgorithm = "ALGORITHM";
inline constexpr const char* kSweep = "SWEEP";  // an algorithm of `explore`
inline constexpr const char* kHeuristic = "HEURISTIC";
inline constexpr const char* kInstances = "INSTANCES";
inline constexpr const char* kExperiment = "EXPERIMENT";
inline constexpr const char* kFile = "FILE";
inline constexpr const char* kFolder = "DIR";
}  // namespace placeholder

struct Parameter {
  bool is_positional() const { return !names.front().starts_with('-'); }

  std::vector<std::string> names;  // such as -t and --threads, or DOMAIN
  std::string placeholder;         // of its value; empty for a flag
  std::string fallback;
  std::string help;
  bool required = false;
  bool takes_several = false;  // values in a row
  bool is_common = false;      // to every command
};

struct Usage {
  std::string name;
  std::string summary;
  std::string notes;  // Markdown that also reads well in a terminal
  std::vector<Parameter> parameters;
  std::vector<Usage> commands;  // but not the hidden ones
};

Usage program_usage();

}  // namespace searchbench::harness
