#include "searchbench/domains/tsp/space.h"

#include <algorithm>
#include <cmath>

namespace searchbench::tsp {
namespace {

double length_in_space(Space::Metric metric, double x, double y, double z) {
  const double turn = std::min(x, std::abs(x - 360));  // the first motor may go either way round
  switch (metric) {
    case Space::Metric::kManhattan:
      return x + y + z;
    case Space::Metric::kMaximum:
      return std::max({x, y, z});
    case Space::Metric::kXray1:
      return 100 * std::max({turn, y, z});
    case Space::Metric::kXray2:
      return 100 * std::max({turn / 1.25, y / 1.5, z / 1.15});
    default:
      return std::sqrt((x * x) + (y * y) + (z * z));
  }
}

}  // namespace

std::int32_t Space::distance(int from, int to) const {
  const auto apart = [&](int axis) {
    return std::abs(positions[from][axis] - positions[to][axis]);
  };
  return static_cast<std::int32_t>(
      std::floor(length_in_space(metric, apart(0), apart(1), apart(2)) + 0.5));
}

double Space::place_on_a_line(int city) const {
  return length_in_space(metric, 0, 1, 0) * positions[city][1];
}

}  // namespace searchbench::tsp
