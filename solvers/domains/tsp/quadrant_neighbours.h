#pragma once

#include <array>
#include <span>
#include <utility>
#include <vector>

#include "searchbench/runtime/stop_check.h"

namespace searchbench::tsp {

// Each half-axis belongs to one quadrant, and the centre to the first.
inline std::size_t quadrant_of(double across, double up) {
  if (across <= 0 && up > 0) return 1;
  if (across < 0 && up <= 0) return 2;
  return up < 0 ? 3 : 0;
}

// Pairs each point with the `count` nearest in each of the four quadrants around it, by index.
// Unlike the nearest overall, these lead out of a cluster too. A k-d tree finds them.
std::vector<std::pair<int, int>> quadrant_neighbours(std::span<const std::array<double, 2>> points,
                                                     std::size_t count, StopCheck& stop);

}  // namespace searchbench::tsp
