#pragma once

#include <optional>
#include <string>

namespace searchbench {

// Solvers are given `start` alone.
struct Instance {
  std::string name;
  std::string start;                // in the domain's canonical text
  std::optional<double> reference;  // the known cost or value
  // Half a unit of the last decimal that `reference` was written with; 0 if it had no decimals.
  double reference_rounding = 0;
  // Why this row cannot be searched, with its file and line, where the file's other rows can.
  std::string fault;
};

}  // namespace searchbench
