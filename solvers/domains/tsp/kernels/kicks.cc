#include "searchbench/domains/tsp/kernels/kicks.h"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

namespace searchbench::tsp {
namespace {

// A log-uniform number from 1 to `most`, for sizes whose best value differs from place to place.
int random_size(double most, Random& random) {
  return static_cast<int>(std::pow(most + 1, random.below(1024) / 1024.0));
}

}  // namespace

std::optional<Exchange> Kicks::draw(const SegmentTour& tour, Random& random) {
  if (random.below(3) == 0) return cut_two_long_edges(tour, random);
  return double_bridge(tour, random);
}

int Kicks::random_neighbour(int node, Random& random) const {
  const std::span<const int> neighbours = graph_->neighbours(node);
  return neighbours[random.below(neighbours.size())];
}

Kicks::Edge Kicks::random_edge_at(int node, const SegmentTour& tour, Random& random) const {
  const auto [one, other] = tour.links(node).nodes;
  const bool takes_one =
      graph_->are_twins(node, other) || (!graph_->are_twins(node, one) && random.below(2) == 0);
  return {node, takes_one ? one : other};
}

// The few long edges hold much of what there is to gain, so this takes the heaviest of a sample.
// The sample's size varies, so that every edge has a chance.
Kicks::Edge Kicks::random_heavy_edge(const SegmentTour& tour, Random& random) const {
  Edge heaviest{};
  Weight most = INT64_MIN;
  for (int samples = random_size(64, random); samples > 0; --samples) {
    const Edge edge = random_edge_at(random.below(graph_->size()), tour, random);
    const Weight excess = graph_->weight(edge[0], edge[1]) - graph_->candidates(edge[0])[0].weight;
    if (excess <= most) continue;
    most = excess;
    heaviest = edge;
  }
  return heaviest;
}

std::optional<Exchange> Kicks::double_bridge(const SegmentTour& tour, Random& random) const {
  constexpr int kShortestWalk = 10;
  const double longest_walk = std::max(100.0, std::sqrt(graph_->size()));
  const int walk = kShortestWalk * random_size(longest_walk / kShortestWalk, random);
  std::array<Edge, 4> cuts = {random_heavy_edge(tour, random)};
  for (Edge& cut : std::span(cuts).subspan(1)) {
    int node = cuts[0][0];
    for (int step = 0; step < walk; ++step) node = random_neighbour(node, random);
    cut = random_edge_at(node, tour, random);
  }
  for (auto& [before, after] : cuts) {
    if (!SegmentTour::follows(tour.position(before), tour.position(after)))
      std::swap(before, after);
  }
  std::ranges::sort(cuts, {}, [&](Edge cut) { return tour.position(cut[0]); });
  if (std::ranges::adjacent_find(cuts) != cuts.end()) return std::nullopt;
  return Exchange{{cuts[0][0], cuts[0][1], cuts[2][0], cuts[2][1], cuts[1][0], cuts[1][1],
                   cuts[3][0], cuts[3][1]},
                  4,
                  true};
}

// An edge is long by how much it outweighs the second lightest candidate at both of its ends.
void Kicks::list_long_edges(const SegmentTour& tour, Random& random) {
  const auto second_best = [&](int node) {
    const std::span<const TourGraph::Candidate> candidates = graph_->candidates(node);
    return candidates[std::min<std::size_t>(1, candidates.size() - 1)].weight;
  };
  std::vector<std::pair<Weight, Edge>> all;
  for (int node = 0; node < graph_->size(); ++node) {
    for (int side = 0; side < 2; ++side) {
      const int other = tour.links(node).nodes[side];
      if (other < node || graph_->are_twins(node, other)) continue;
      const Weight excess =
          tour.links(node).weights[side] - std::max(second_best(node), second_best(other));
      if (excess > 0) all.emplace_back(-excess, Edge{node, other});
    }
  }
  // The count varies: the very longest edges are often unavoidable, but a long list dilutes the
  // ones that can go.
  const auto count = std::min<std::ptrdiff_t>(
      std::ssize(all), std::lround(std::sqrt(graph_->size()) / (1 + random.below(4))));
  std::ranges::partial_sort(all, all.begin() + count);
  long_edges_.clear();
  for (const auto& [rank, edge] : std::span(all).first(count)) long_edges_.push_back(edge);
}

std::optional<Exchange> Kicks::cut_two_long_edges(const SegmentTour& tour, Random& random) {
  constexpr int kDrawsPerListing = 64;
  constexpr double kNearest = 32;
  if (draws_until_listing_-- == 0) {
    list_long_edges(tour, random);
    draws_until_listing_ = kDrawsPerListing;
  }
  std::erase_if(long_edges_, [&](Edge edge) { return !tour.links(edge[0]).has(edge[1]); });
  if (long_edges_.empty()) return std::nullopt;

  const auto [from, to] = long_edges_[random.below(long_edges_.size())];
  // The other long edges, each turned the better way, by the weight of the two edges to be added.
  std::vector<std::pair<Weight, Edge>> partners;
  for (const auto [one, other] : long_edges_) {
    if (one == from || one == to || other == from || other == to) continue;
    partners.push_back(std::min(
        std::pair(graph_->weight(to, one) + graph_->weight(other, from), Edge{one, other}),
        std::pair(graph_->weight(to, other) + graph_->weight(one, from), Edge{other, one})));
  }
  if (partners.empty()) return std::nullopt;
  const auto partner =
      partners.begin() +
      (random_size(std::min(kNearest, static_cast<double>(partners.size())), random) - 1);
  std::ranges::nth_element(partners, partner);
  const Exchange exchange{{from, to, partner->second[0], partner->second[1]}, 2};
  return tour.allows(exchange) ? exchange : with_cycles_joined(exchange, tour, random);
}

// `split` would leave two cycles. This adds the cheapest way to join them that a walk comes across.
std::optional<Exchange> Kicks::with_cycles_joined(Exchange split, const SegmentTour& tour,
                                                  Random& random) const {
  constexpr int kWalk = 300;
  const auto is_cut = [&](int node) {
    return std::ranges::count(std::span(split.ends).first(4), node) > 0;
  };
  std::optional<Exchange> best;
  Weight lowest_cost = INT64_MAX;
  int next = split.ends[random.below(4)];
  for (int step = 0; step < kWalk; ++step) {
    const int node = std::exchange(next, random_neighbour(next, random));
    if (tour.links(node).has(next) || is_cut(node) || is_cut(next)) continue;
    for (const int own : tour.links(node).nodes) {
      for (const int other : tour.links(next).nodes) {
        if (graph_->are_twins(node, own) || graph_->are_twins(next, other) || own == other)
          continue;
        const Weight cost = graph_->weight(node, next) + graph_->weight(own, other) -
                            graph_->weight(node, own) - graph_->weight(next, other);
        Exchange whole{split.ends, 4, true};
        std::ranges::copy(std::array{own, node, next, other}, whole.ends.begin() + 4);
        if (cost >= lowest_cost || is_cut(own) || is_cut(other) || !tour.allows(whole)) continue;
        lowest_cost = cost;
        best = whole;
      }
    }
  }
  return best;
}

}  // namespace searchbench::tsp
