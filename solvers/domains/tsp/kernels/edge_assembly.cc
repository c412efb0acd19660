#include "searchbench/domains/tsp/kernels/edge_assembly.h"

#include <algorithm>
#include <utility>

#include "searchbench/domains/tsp/kernels/spanning_trees.h"

namespace searchbench::tsp {
namespace {

constexpr int kNoLink = -1;

void replace_link(std::array<int, 2>& links, int from, int to) {
  links[links[0] == from ? 0 : 1] = to;
}

int take_any_link(std::array<int, 2>& links, Random& random) {
  const int side = links[0] == kNoLink ? 1 : links[1] == kNoLink ? 0 : random.below(2);
  return std::exchange(links[side], kNoLink);
}

}  // namespace

LinkedTour::LinkedTour(std::vector<int> nodes, Weight own_weight)
    : order(std::move(nodes)), positions(order.size()), links(order.size()), weight(own_weight) {
  for (int position = 0, before = order.back(); position < std::ssize(order); ++position) {
    const int node = order[position];
    positions[node] = position;
    links[node][0] = before;
    links[std::exchange(before, node)][1] = node;
  }
}

// A walk takes unused edges of the two tours in turn, at random. When it comes back to a node from
// which it left by the tour whose turn it is, the part in between is a cycle.
std::vector<EdgeAssembly::Cycle> EdgeAssembly::alternating_cycles(const LinkedTour& mother,
                                                                  const LinkedTour& father,
                                                                  Random& random) {
  struct Junction {
    std::array<Pair, 2> unused;  // by tour
    Pair step = {-1, -1};        // by tour: where the walk left this node by one of its edges
  };
  std::vector<Junction> junctions(graph_->size());
  for (int node = 0; node < graph_->size(); ++node) {
    for (int side = 0; side < 2; ++side) {
      const int own = mother.links[node][side];
      const int other = father.links[node][side];
      junctions[node].unused[0][side] = father.has_edge(node, own) ? kNoLink : own;
      junctions[node].unused[1][side] = mother.has_edge(node, other) ? kNoLink : other;
    }
  }
  std::vector<Cycle> cycles;
  std::vector<int> walk;
  for (int start = 0; start < graph_->size(); ++start) {
    for (walk = {start}; junctions[start].unused[0] != Pair{kNoLink, kNoLink} || walk.size() > 1;) {
      const std::size_t tour = (walk.size() - 1) % 2;
      Junction& here = junctions[walk.back()];
      here.step[tour] = static_cast<int>(walk.size()) - 1;
      const int next = take_any_link(here.unused[tour], random);
      replace_link(junctions[next].unused[tour], walk.back(), kNoLink);
      const int first = junctions[next].step[1 - tour];
      if (first >= 0) {
        Cycle& cycle = cycles.emplace_back(walk.begin() + first, walk.end());
        if (first % 2 == 1) std::ranges::rotate(cycle, cycle.begin() + 1);
        for (; std::ssize(walk) > first; walk.pop_back())
          junctions[walk.back()].step[(walk.size() - 1) % 2] = -1;
      }
      walk.push_back(next);
    }
  }
  return cycles;
}

void EdgeAssembly::relink(std::span<const Pair> removed, std::span<const Pair> added) {
  for (const auto [one, other] : removed) {
    replace_link(links_[one], other, kNoLink);
    replace_link(links_[other], one, kNoLink);
  }
  for (const auto [one, other] : added) {
    replace_link(links_[one], kNoLink, other);
    replace_link(links_[other], kNoLink, one);
  }
}

// The child's lists stay those of its differences from the mother.
void EdgeAssembly::exchange(std::span<const int> cycle, Child& child) {
  std::array<std::vector<Pair>, 2> edges;
  for (std::size_t i = 0; i < cycle.size(); ++i) {
    const auto [low, high] = std::minmax(cycle[i], cycle[(i + 1) % cycle.size()]);
    edges[i % 2].push_back({low, high});
    child.gain += (i % 2 == 0 ? 1 : -1) * graph_->weight(low, high);
  }
  relink(edges[0], edges[1]);
  if (child.removed.empty()) {
    child.removed = std::move(edges[0]);
    child.added = std::move(edges[1]);
    return;
  }
  for (const Pair edge : edges[0]) {
    if (std::erase(child.added, edge) == 0) child.removed.push_back(edge);
  }
  for (const Pair edge : edges[1]) {
    if (std::erase(child.removed, edge) == 0) child.added.push_back(edge);
  }
}

// Returns a node of the other subtour. The sparse graph has a tour, so some edge leads there.
int EdgeAssembly::join_to_another(std::span<const int> subtour, Child& child) {
  for (const int node : subtour) is_in_subtour_[node] = 1;
  std::array<int, 4> best{};
  Weight lowest_cost = INT64_MAX;
  for (const int node : subtour) {
    for (const int outsider : graph_->neighbours(node)) {
      if (is_in_subtour_[outsider] != 0) continue;
      const Weight bridge = graph_->weight(node, outsider);
      for (const int own : links_[node]) {
        const Weight opened = bridge - graph_->weight(node, own);
        for (const int other : links_[outsider]) {
          const Weight cost = opened + graph_->weight(own, other) - graph_->weight(outsider, other);
          if (cost >= lowest_cost) continue;
          lowest_cost = cost;
          best = {own, node, outsider, other};
        }
      }
    }
  }
  for (const int node : subtour) is_in_subtour_[node] = 0;
  exchange(best, child);
  return best[2];
}

// The cuts divide the mother into paths, and a subtour is a set of those.
void EdgeAssembly::join_subtours(const LinkedTour& mother, const Cycle& cycle, Child& child) {
  const int size = graph_->size();
  std::vector<int> starts;
  for (std::size_t i = 0; i < cycle.size(); i += 2) {
    const bool is_forward = mother.links[cycle[i]][1] == cycle[i + 1];
    starts.push_back(mother.positions[cycle[i + (is_forward ? 1 : 0)]]);
  }
  std::ranges::sort(starts);
  const int paths = static_cast<int>(starts.size());
  const auto path_of = [&](int node) {
    const auto after = std::ranges::upper_bound(starts, mother.positions[node]);
    return after == starts.begin() ? paths - 1 : static_cast<int>(after - starts.begin()) - 1;
  };
  const auto end_of = [&](int path) {
    return path + 1 < paths ? starts[path + 1] : starts[0] + size;
  };
  DisjointSets subtours(paths);
  int count = paths;
  for (const auto [one, other] : child.added)
    count -= subtours.unite(path_of(one), path_of(other)) ? 1 : 0;

  for (; count > 1; --count) {
    std::vector<int> lengths(paths);
    for (int path = 0; path < paths; ++path)
      lengths[subtours.find(path)] += end_of(path) - starts[path];
    std::ranges::replace(lengths, 0, size);
    const auto smallest = static_cast<int>(std::ranges::min_element(lengths) - lengths.begin());
    std::vector<int> nodes;
    nodes.reserve(lengths[smallest]);
    for (int path = 0; path < paths; ++path) {
      if (subtours.find(path) != smallest) continue;
      for (int position = starts[path]; position < end_of(path); ++position)
        nodes.push_back(mother.order[position < size ? position : position - size]);
    }
    subtours.unite(smallest, path_of(join_to_another(nodes, child)));
  }
}

EdgeAssembly::Child EdgeAssembly::child_of(const LinkedTour& mother, const Cycle& cycle) {
  Child child;
  exchange(cycle, child);
  join_subtours(mother, cycle, child);
  relink(child.added, child.removed);
  return child;
}

std::optional<LinkedTour> EdgeAssembly::cross(const LinkedTour& mother, const LinkedTour& father,
                                              std::span<const LinkedTour> population,
                                              Random& random) {
  std::vector<Cycle> cycles = alternating_cycles(mother, father, random);
  random.shuffle(cycles);
  cycles.resize(std::min(cycles.size(), kChildren));
  links_ = mother.links;
  is_in_subtour_.resize(links_.size());

  // Variety falls as the sum of the squares of the edges' frequencies rises.
  const auto total_frequency = [&](const std::vector<Pair>& edges) {
    std::int64_t total = 0;
    for (const LinkedTour& tour : population) {
      for (const auto [one, other] : edges) total += tour.has_edge(one, other) ? 1 : 0;
    }
    return total;
  };
  Child best;
  double best_score = 0;
  for (const Cycle& cycle : cycles) {
    Child child = child_of(mother, cycle);
    if (child.gain <= 0) continue;
    const auto loss = static_cast<double>(total_frequency(child.added) -
                                          total_frequency(child.removed) + std::ssize(child.added));
    const double score = static_cast<double>(child.gain) / std::max(loss, 1e-3);
    if (score <= best_score) continue;
    best_score = score;
    best = std::move(child);
  }
  if (best_score == 0) return std::nullopt;

  relink(best.removed, best.added);
  std::vector<int> order(links_.size());
  order[1] = links_[0][0];
  for (std::size_t position = 2; position < order.size(); ++position) {
    const auto [one, other] = links_[order[position - 1]];
    order[position] = one == order[position - 2] ? other : one;
  }
  return LinkedTour(std::move(order), mother.weight - best.gain);
}

}  // namespace searchbench::tsp
