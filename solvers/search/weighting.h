#pragma once

#include "searchbench/core/heuristic.h"
#include "searchbench/core/outcome.h"

// What follows from searching on g + weight * h.
namespace searchbench::detail {

// With a consistent heuristic the weighted bound holds without reopening (Likhachev, Gordon and
// Thrun 2003), which would only cost time.
inline bool needs_reopening(double weight, HeuristicProperties properties) {
  return weight == 1 || properties.consistent != Known::kYes;
}

// What would be optimal at a weight of 1 costs at most `weight` times the optimum (Pohl 1970).
template <Domain D>
void allow_for_weight(Outcome<D>& outcome, double weight) {
  if (outcome.optimal && weight > 1) outcome.cost_bound = weight;
  outcome.optimal = outcome.optimal && weight == 1;
}

}  // namespace searchbench::detail
