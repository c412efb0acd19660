#include "searchbench/abstraction/landmarks.h"

#include <algorithm>
#include <cmath>

namespace searchbench::landmarks {

std::size_t farthest_of(const std::vector<double>& distances) {
  const auto finite = [](double distance) { return std::isinf(distance) ? -1 : distance; };
  return std::ranges::max_element(distances, {}, finite) - distances.begin();
}

Descriptor descriptor(int bytes_per_state, const std::string& state_name) {
  return {"landmarks",
          "Triangle-inequality bounds from the distances to and from a few landmarks.",
          "Goldberg and Harrelson 2005",
          {Option::integer("count",
                           fmt::format("the number of landmarks; each takes {} bytes for each {}",
                                       bytes_per_state, state_name),
                           {.default_value = 8, .min = 1, .max = 64})
               .positional()}};
}

std::vector<double> build_table(int count, std::size_t first, const Distances& to,
                                const Distances& from) {
  const std::size_t directions = from ? 2 : 1;
  const std::size_t width = directions * count;
  std::vector<double> nearest;
  std::vector<double> table;
  for (std::size_t column = 0, landmark = first; column < width; ++column) {
    const bool is_from = column % directions == 1;
    if (column > 0 && !is_from && nearest[farthest_of(nearest)] > 0)
      landmark = farthest_of(nearest);
    const std::vector<double> distances = is_from ? from(landmark) : to(landmark);
    nearest.resize(distances.size(), INFINITY);
    table.resize(width * distances.size());
    // An unreachable state counts as being as far as the farthest reachable one, which keeps the
    // bounds consistent.
    const double cap = distances[farthest_of(distances)];
    for (std::size_t state = 0; state < distances.size(); ++state) {
      table[(state * width) + column] = (is_from ? -1 : 1) * std::min(distances[state], cap);
      nearest[state] = std::min(nearest[state], distances[state]);
    }
  }
  return table;
}

}  // namespace searchbench::landmarks
