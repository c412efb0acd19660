#include "searchbench/domains/coloring/bounds.h"

#include <algorithm>
#include <numeric>
#include <set>
#include <tuple>

namespace searchbench::coloring {

std::vector<int> find_clique(const Neighbours& neighbours, const Context& context) {
  constexpr std::size_t kMostSeeds = 500;
  const auto degree = [&](int vertex) { return neighbours[vertex].size(); };
  std::vector<int> seeds(neighbours.size());
  std::iota(seeds.begin(), seeds.end(), 0);
  std::ranges::stable_sort(seeds, std::greater(), degree);
  seeds.resize(std::min(seeds.size(), kMostSeeds));
  std::vector<int> largest;
  for (const int seed : seeds) {
    std::vector<int> clique = {seed};
    for (std::vector<int> candidates = neighbours[seed]; !candidates.empty();) {
      clique.push_back(*std::ranges::max_element(candidates, {}, degree));
      std::erase_if(candidates, [&](int other) {
        return !std::ranges::binary_search(neighbours[clique.back()], other);
      });
    }
    if (clique.size() > largest.size()) largest = std::move(clique);
    if (context.out_of_time()) break;
  }
  return largest;
}

Values color_greedily(const Neighbours& neighbours) {
  Values colors(neighbours.size());
  std::vector<std::set<int>> seen(neighbours.size());
  const auto rank = [&](int vertex) {
    return std::tuple(seen[vertex].size(), neighbours[vertex].size(), -vertex);
  };
  std::set<decltype(rank(0))> waiting;
  for (int vertex = 0; vertex < std::ssize(neighbours); ++vertex) waiting.insert(rank(vertex));
  while (!waiting.empty()) {
    const int vertex = -std::get<2>(waiting.extract(std::prev(waiting.end())).value());
    colors[vertex] = 1;
    while (seen[vertex].contains(colors[vertex])) ++colors[vertex];
    for (const int other : neighbours[vertex]) {
      if (colors[other] != 0 || seen[other].contains(colors[vertex])) continue;
      waiting.erase(rank(other));
      seen[other].insert(colors[vertex]);
      waiting.insert(rank(other));
    }
  }
  return colors;
}

}  // namespace searchbench::coloring
