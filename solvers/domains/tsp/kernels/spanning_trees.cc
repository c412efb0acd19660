#include "searchbench/domains/tsp/kernels/spanning_trees.h"

#include <algorithm>
#include <bit>
#include <numeric>
#include <tuple>

namespace searchbench::tsp {
namespace {

// Borůvka's algorithm: each component takes its lightest edge, until one is left.
class TreeFinder {
 public:
  TreeFinder(std::size_t nodes, std::span<const WeightedEdge> edges)
      : degrees(nodes), edges_(edges), crossing_(edges.size()), lightest_(nodes), names_(nodes) {}

  // Sets `degrees` to those of a minimum spanning tree.
  void find(const std::vector<double>& penalties) {
    for (std::size_t index = 0; index < edges_.size(); ++index) {
      const auto [weight, from, to] = edges_[index];
      const double penalised = static_cast<double>(weight) + penalties[from] + penalties[to];
      crossing_[index] = {(ordered_bits(static_cast<float>(penalised)) << 32) | index, from, to};
    }
    std::ranges::fill(degrees, 0);
    for (std::size_t components = degrees.size(), count = edges_.size(); count > 0;) {
      std::fill_n(lightest_.begin(), components, UINT64_MAX);
      for (std::size_t place = 0; place < count; ++place) {
        const std::uint64_t key = (crossing_[place].key >> 32 << 32) | place;
        for (const int end : {crossing_[place].from, crossing_[place].to})
          lightest_[end] = std::min(lightest_[end], key);
      }
      DisjointSets sets(components);
      for (std::size_t component = 0; component < components; ++component) {
        const Crossing& chosen = crossing_[static_cast<std::uint32_t>(lightest_[component])];
        if (!sets.unite(chosen.from, chosen.to)) continue;
        const WeightedEdge& edge = edges_[static_cast<std::uint32_t>(chosen.key)];
        ++degrees[edge.from];
        ++degrees[edge.to];
      }
      components = rename(sets, components);
      count = contract(count);
    }
  }

  std::vector<int> degrees;

 private:
  // An edge between two components. Its key has its weight above its index.
  struct Crossing {
    std::uint64_t key;
    int from;
    int to;
  };

  static std::uint64_t ordered_bits(float value) {
    const auto bits = std::bit_cast<std::uint32_t>(value);
    return bits ^ (value < 0 ? UINT32_MAX : 1U << 31);
  }

  // A set's root is its lowest member.
  std::size_t rename(DisjointSets& sets, std::size_t components) {
    int count = 0;
    for (int old = 0; old < static_cast<int>(components); ++old) {
      const int root = sets.find(old);
      names_[old] = root == old ? count : names_[root];
      count += root == old ? 1 : 0;
    }
    return count;
  }

  std::size_t contract(std::size_t count) {
    std::size_t kept = 0;
    for (std::size_t place = 0; place < count; ++place) {
      const Crossing edge{crossing_[place].key, names_[crossing_[place].from],
                          names_[crossing_[place].to]};
      crossing_[kept] = edge;
      kept += edge.from != edge.to ? 1 : 0;
    }
    return kept;
  }

  std::span<const WeightedEdge> edges_;
  std::vector<Crossing> crossing_;
  std::vector<std::uint64_t> lightest_;
  std::vector<int> names_;
};

// Cities are denser in some places than in others, so a node's steps are in proportion to the
// weight of its fifth edge. What all edges but fixed ones have in common, such as a toll, does not
// count.
std::vector<double> step_scales(std::size_t nodes, std::span<const WeightedEdge> edges) {
  std::vector<std::vector<Weight>> around(nodes);
  for (const auto [weight, from, to] : edges) {
    for (const int end : {from, to}) around[end].push_back(weight);
  }
  const auto ranked = [&](std::size_t node, std::size_t rank) {
    return around[node][std::min(rank, around[node].size() - 1)];
  };
  Weight common = INT64_MAX;
  for (std::size_t node = 0; node < nodes; ++node) {
    std::ranges::sort(around[node]);
    common = std::min(common, ranked(node, 2));
  }
  std::vector<double> scales(nodes);
  for (std::size_t node = 0; node < nodes; ++node) {
    // The ninth edge counts for a node in a small and tight cluster.
    scales[node] = static_cast<double>(
        std::max({TourGraph::kUnit, ranked(node, 4) - common, (ranked(node, 8) - common) / 2}));
  }
  return scales;
}

}  // namespace

void sort_edges(std::vector<WeightedEdge>& edges) {
  std::ranges::sort(edges, {}, [](const WeightedEdge& edge) {
    return std::tuple(edge.weight, edge.from, edge.to);
  });
}

std::vector<Weight> find_penalties(std::size_t nodes, std::span<const WeightedEdge> edges,
                                   absl::FunctionRef<double()> hurry) {
  constexpr int kSteps = 200;
  constexpr double kFirstLength = 0.2;
  constexpr double kMomentum = 0.7;
  const std::vector<double> scales = step_scales(nodes, edges);
  std::vector<double> penalties(nodes);
  std::vector<double> directions(nodes);
  TreeFinder trees(nodes, edges);
  for (int step = 0; step < kSteps; ++step) {
    const double left = 1 - std::max(static_cast<double>(step) / kSteps, hurry());
    if (left <= 0) break;
    trees.find(penalties);
    const double length = kFirstLength * left * left * left;
    for (std::size_t node = 0; node < nodes; ++node) {
      directions[node] =
          (kMomentum * directions[node]) + ((1 - kMomentum) * (trees.degrees[node] - 2));
      penalties[node] += length * scales[node] * directions[node];
    }
  }
  return {penalties.begin(), penalties.end()};
}

// Kruskal's algorithm without path compression keeps, on the way from a node to its root, the
// edges by which its component grew. The last before two ways meet is the heaviest edge on the
// tree's path between their nodes.
std::vector<Weight> alpha_values(std::size_t nodes, std::span<const WeightedEdge> edges) {
  std::vector<int> parents(nodes);
  std::vector<int> sizes(nodes, 1);
  std::vector<std::size_t> joined_by(nodes, edges.size());
  std::vector<Weight> alphas(edges.size());
  for (std::size_t index = 0; index < edges.size(); ++index) {
    auto [weight, from, to] = edges[index];
    std::size_t heaviest = 0;
    while (from != to && heaviest < edges.size()) {
      if (joined_by[from] > joined_by[to]) std::swap(from, to);
      heaviest = joined_by[from];
      if (heaviest < edges.size()) from = parents[from];
    }
    if (from == to) {
      alphas[index] = weight - edges[heaviest].weight;
      continue;
    }
    if (sizes[from] > sizes[to]) std::swap(from, to);
    parents[from] = to;
    sizes[to] += sizes[from];
    joined_by[from] = index;
  }
  return alphas;
}

}  // namespace searchbench::tsp
