#include "searchbench/domains/tsp/kernels/tour_graph.h"

#include <algorithm>
#include <numeric>
#include <tuple>
#include <utility>

#include "searchbench/domains/tsp/kernels/spanning_trees.h"
#include "searchbench/domains/tsp/quadrant_neighbours.h"

namespace searchbench::tsp {
namespace {

// More than any exchange of other edges can gain.
constexpr Weight kProhibitive = Weight{1} << 46;

std::vector<int> first_numbers(std::size_t count) {
  std::vector<int> numbers(count);
  std::iota(numbers.begin(), numbers.end(), 0);
  return numbers;
}

// Where many weights are equal, ties by number would lead the edges of all nodes to the same few.
std::uint64_t tie_breaker(const WeightedEdge& edge) {
  const auto [low, high] = std::minmax(edge.from, edge.to);
  return detail::mix((static_cast<std::uint64_t>(high) << 32) | low);
}

// Whether over half of the nodes have a tie between their two lightest edges.
bool is_lattice(std::size_t nodes, std::span<const WeightedEdge> edges) {
  std::vector<std::array<Weight, 2>> lightest(nodes, {INT64_MAX, INT64_MAX});
  for (const auto [weight, from, to] : edges) {
    for (const int end : {from, to}) {
      auto& [first, second] = lightest[end];
      second = std::min(second, std::max(first, weight));
      first = std::min(first, weight);
    }
  }
  const auto ties = std::ranges::count_if(lightest, [](auto two) { return two[0] == two[1]; });
  return 2 * ties > std::ssize(lightest);
}

// Leaves each edge once, in the order of its ends.
void remove_repeats(std::vector<WeightedEdge>& edges) {
  const auto ends = [](const WeightedEdge& edge) { return std::pair(edge.from, edge.to); };
  for (WeightedEdge& edge : edges) {
    if (edge.from > edge.to) std::swap(edge.from, edge.to);
  }
  std::ranges::sort(edges, {}, ends);
  edges.erase(std::ranges::unique(edges, {}, ends).begin(), edges.end());
}

}  // namespace

TourGraph::TourGraph(const Tours& tours, StopCheck& stop) : tours_(tours) {
  const Cities& cities = tours.cities();
  if (cities.metric == Metric::kEuclidean) rounding_ = 1;
  if (cities.metric == Metric::kCeiling) rounding_ = 2;
  for (int city = 0; city < cities.count; ++city) {
    nodes_.push_back({.city = city});
    if (cities.metric != Metric::kExplicit) nodes_.back().position = cities.positions[city];
    if (!tours.is_symmetric()) nodes_.push_back({.city = city, .is_departure = true});
  }
  edges_ = near_edges(first_numbers(nodes_.size()), 3, stop);
  for (int city = 0; tours.is_symmetric() && city < cities.count; ++city) {
    for (const int other : tours.nearest(city)) {
      if (other != city) edges_.push_back({weight(city, other), city, other});
    }
  }
  remove_repeats(edges_);
  std::vector<WeightedEdge> lightest_first = edges_;
  sort_edges(lightest_first);
  renumber(greedy_tour(std::move(lightest_first), stop));
  first_tour_ = first_numbers(nodes_.size());
  // With a tour's edges the graph is connected, and the penalties cannot grow without end.
  for (int node = 0; node < size(); ++node)
    edges_.push_back({weight(node, (node + 1) % size()), node, (node + 1) % size()});
  remove_repeats(edges_);
}

Weight TourGraph::looked_up_weight(const Node& one, const Node& other) const {
  if (tours_.is_symmetric()) return kUnit * tours_.distance(one.city, other.city);
  if (one.city == other.city) return -kProhibitive;
  if (one.is_departure == other.is_departure) return kProhibitive;
  return kUnit * (one.is_departure ? tours_.distance(one.city, other.city)
                                   : tours_.distance(other.city, one.city));
}

// Each of the nodes gets `count` edges in each quadrant, or in a matrix its `8 * count` lightest.
std::vector<WeightedEdge> TourGraph::near_edges(const std::vector<int>& nodes, std::size_t count,
                                                StopCheck& stop) const {
  std::vector<WeightedEdge> edges;
  if (tours_.cities().metric != Metric::kExplicit) {
    std::vector<std::array<double, 2>> points;
    points.reserve(nodes.size());
    for (const int node : nodes) points.push_back(nodes_[node].position);
    for (const auto& [from, to] : quadrant_neighbours(points, count, stop))
      edges.push_back({weight(nodes[from], nodes[to]), nodes[from], nodes[to]});
    return edges;
  }
  for (const int from : nodes) {
    std::vector<WeightedEdge> own;
    for (const int to : nodes) {
      if (to != from && weight(from, to) < kProhibitive / 2)
        own.push_back({weight(from, to), from, to});
    }
    const auto last = own.begin() + static_cast<std::ptrdiff_t>(std::min(8 * count, own.size()));
    std::ranges::partial_sort(own, last, {}, [](const WeightedEdge& edge) {
      return std::pair(edge.weight, tie_breaker(edge));
    });
    edges.insert(edges.end(), own.begin(), last);
    stop.after(4 * nodes.size());
  }
  return edges;
}

// Takes the edges in their order, unless one would close a cycle or give a node a third. The ends
// of the paths that are left are then joined in the same way.
std::vector<int> TourGraph::greedy_tour(std::vector<WeightedEdge> edges, StopCheck& stop) const {
  std::vector<std::array<int, 2>> links(nodes_.size(), {-1, -1});
  DisjointSets paths(nodes_.size());
  std::vector<int> ends = first_numbers(nodes_.size());
  while (true) {
    for (const auto [weight, from, to] : edges) {
      if (links[from][1] >= 0 || links[to][1] >= 0 || !paths.unite(from, to)) continue;
      links[from][links[from][0] < 0 ? 0 : 1] = to;
      links[to][links[to][0] < 0 ? 0 : 1] = from;
    }
    std::erase_if(ends, [&](int node) { return links[node][1] >= 0; });
    if (ends.size() == 2 && paths.find(ends[0]) == paths.find(ends[1])) break;
    edges = near_edges(ends, 2, stop);
    sort_edges(edges);
  }
  std::vector<int> tour = {ends[0], links[ends[0]][0]};
  while (tour.size() < nodes_.size()) {
    const auto [one, other] = links[tour.back()];
    tour.push_back(one == tour[tour.size() - 2] ? other : one);
  }
  return tour;
}

void TourGraph::renumber(const std::vector<int>& order) {
  const std::vector<Node> old = nodes_;
  std::vector<int> numbers(order.size());
  for (int node = 0; node < size(); ++node) {
    nodes_[node] = old[order[node]];
    numbers[order[node]] = node;
  }
  for (WeightedEdge& edge : edges_) edge = {edge.weight, numbers[edge.from], numbers[edge.to]};
}

void TourGraph::set_penalties(const Context& context, double deadline) {
  const double start = context.seconds();
  const std::vector<Weight> changes = find_penalties(nodes_.size(), edges_, [&] {
    if (context.out_of_time()) throw Interrupted();
    return deadline > start ? (context.seconds() - start) / (deadline - start) : 1;
  });
  for (WeightedEdge& edge : edges_) edge.weight += changes[edge.from] + changes[edge.to];
  for (int node = 0; node < size(); ++node) nodes_[node].penalty += changes[node];
}

void TourGraph::choose_candidates(const Context& context, double deadline) {
  StopCheck stop(context);
  // In a matrix, the edges that are light with the penalties may be quite others than without.
  if (tours_.cities().metric == Metric::kExplicit) {
    set_penalties(context, (context.seconds() + deadline) / 2);
    std::ranges::copy(near_edges(first_numbers(nodes_.size()), 1, stop),
                      std::back_inserter(edges_));
    remove_repeats(edges_);
  }
  // On a lattice, penalties blur the ties that end a chain, and make a kick three times as slow. A
  // large one gets too few kicks for that to pay.
  const bool is_large_lattice = size() > 20'000 && is_lattice(nodes_.size(), edges_);
  const std::size_t best_candidates = is_large_lattice ? 4 : 7;
  if (!is_large_lattice) set_penalties(context, deadline);
  std::vector<WeightedEdge> edges = std::move(edges_);
  sort_edges(edges);
  const std::vector<Weight> alphas = alpha_values(nodes_.size(), edges);
  first_tour_ = greedy_tour(edges, stop);

  // By node, its edges' alphas and indices.
  std::vector<std::vector<std::pair<Weight, int>>> around(nodes_.size());
  for (int index = 0; index < std::ssize(edges); ++index) {
    if (are_twins(edges[index].from, edges[index].to)) continue;
    for (const int end : {edges[index].from, edges[index].to})
      around[end].emplace_back(alphas[index], index);
  }
  first_candidate_ = first_neighbour_ = {0};
  for (int node = 0; node < size(); ++node) {
    const auto far_end = [&](int index) { return edges[index].from + edges[index].to - node; };
    auto& own = around[node];
    for (const auto& [alpha, index] : own) neighbours_.push_back(far_end(index));
    std::ranges::sort(own, {}, [&](const std::pair<Weight, int>& one) {
      return std::tuple(one.first, edges[one.second].weight, tie_breaker(edges[one.second]));
    });
    // The best few, and the best in each direction that those leave out.
    std::size_t keep = std::min(own.size(), best_candidates);
    std::array<bool, 4> is_covered{};
    for (std::size_t rank = 0; rank < own.size(); ++rank) {
      const auto [x, y] = nodes_[far_end(own[rank].second)].position;
      const std::size_t direction =
          quadrant_of(x - nodes_[node].position[0], y - nodes_[node].position[1]);
      if (!std::exchange(is_covered[direction], true) && rank >= keep)
        std::swap(own[keep++], own[rank]);
    }
    own.resize(keep);
    std::ranges::sort(own, {}, &std::pair<Weight, int>::second);
    for (const auto& [alpha, index] : own)
      candidates_.push_back({edges[index].weight, far_end(index)});
    first_candidate_.push_back(static_cast<int>(candidates_.size()));
    first_neighbour_.push_back(static_cast<int>(neighbours_.size()));
    stop.after(256);
  }
  // The spans of the last node end at these.
  candidates_.emplace_back();
  neighbours_.emplace_back();
}

std::vector<int> TourGraph::random_tour(Random& random) const {
  // A node's set has the visited nodes just above it, so `find` gives the next unvisited below.
  DisjointSets visited(nodes_.size() + 1);
  const auto is_free = [&](int node) { return visited.find(node + 1) == node + 1; };
  const auto free_below = [&](int node) {
    const int found = visited.find(node + 1);
    return (found > 0 ? found : visited.find(size())) - 1;
  };
  std::vector<int> tour;
  const auto visit = [&](int node) {
    // Twins have the numbers 2i and 2i + 1.
    const int arrival = is_departure(node) ? node ^ 1 : node;
    for (const int own : {arrival, tours_.is_symmetric() ? -1 : arrival ^ 1}) {
      if (own < 0) continue;
      tour.push_back(own);
      visited.unite(own, own + 1);
    }
  };
  for (visit(random.below(size())); tour.size() < nodes_.size();) {
    std::vector<int> choices;
    for (const int node : neighbours(tour.back())) {
      if (choices.size() < 2 && is_free(node)) choices.push_back(node);
    }
    visit(choices.empty() ? free_below(tour.back())
                          : choices[random.below(4) == 0 ? choices.size() - 1 : 0]);
  }
  return tour;
}

std::vector<int> TourGraph::nodes_of(const Values& cities) const {
  const int per_city = tours_.is_symmetric() ? 1 : 2;
  std::vector<int> places(cities.size());
  for (int place = 0; place < std::ssize(cities); ++place) places[cities[place]] = place;
  std::vector<int> tour(nodes_.size());
  for (int node = 0; node < size(); ++node)
    tour[(per_city * places[nodes_[node].city]) + (is_departure(node) ? 1 : 0)] = node;
  return tour;
}

Values TourGraph::cities_of(const std::vector<int>& tour) const {
  Values cities;
  for (const int node : tour) {
    if (!is_departure(node)) cities.push_back(nodes_[node].city);
  }
  // Forwards, a city's arrival comes just before its departure.
  if (!tours_.is_symmetric() && are_twins(tour[0], tour[1]) == is_departure(tour[0]))
    std::ranges::reverse(cities);
  std::ranges::rotate(cities, std::ranges::min_element(cities));
  return cities;
}

}  // namespace searchbench::tsp
