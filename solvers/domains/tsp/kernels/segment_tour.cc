#include "searchbench/domains/tsp/kernels/segment_tour.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace searchbench::tsp {

SegmentTour::SegmentTour(const TourGraph& graph, std::vector<int> order)
    : graph_(&graph),
      array_(std::move(order)),
      indices_(array_.size()),
      segments_{{0, 0, 1}},
      links_(array_.size()),
      settled_(array_.size(), {-1, -1}) {
  const int size = graph.size();
  for (int index = 0; index < size; ++index) {
    const int node = array_[index];
    const int before = array_[(index + size - 1) % size];
    const int after = array_[(index + 1) % size];
    indices_[node] = index;
    links_[node] = {{before, after}, {graph.weight(node, before), graph.weight(node, after)}};
    settled_[node] = links_[node].nodes;
    // The edges between twins are in every tour, and their sum could overflow.
    if (!graph.are_twins(node, after)) weight_ += links_[node].weights[1];
  }
}

std::size_t SegmentTour::segment_of(int index) const {
  std::size_t low = 0;
  for (std::size_t count = segments_.size(); count > 1; count -= count / 2)
    low += segments_[low + (count / 2)].first <= index ? count / 2 : 0;
  return low;
}

int SegmentTour::end_of(std::size_t segment) const {
  return segment + 1 < segments_.size() ? segments_[segment + 1].first : graph_->size();
}

int SegmentTour::position(int node) const {
  KnownPosition& known = known_[node % known_.size()];
  if (known.node != node || known.version != version_) {
    const Segment& segment = segments_[segment_of(indices_[node])];
    known = {version_, node,
             segment.position + (segment.direction * (indices_[node] - segment.first))};
  }
  return known.position;
}

std::vector<int> SegmentTour::order() const {
  std::vector<int> nodes(array_.size());
  for (std::size_t segment = 0; segment < segments_.size(); ++segment) {
    const auto [first, position, direction] = segments_[segment];
    const auto own = std::span(array_).subspan(first, end_of(segment) - first);
    if (direction > 0) {
      std::ranges::copy(own, nodes.begin() + position);
    } else {
      std::ranges::reverse_copy(own, nodes.begin() + (position + 1 - std::ssize(own)));
    }
  }
  return nodes;
}

// Follows the new tour from the first cut, and sees whether it takes in every path.
bool SegmentTour::reconnect(const Exchange& exchange, Reconnection& result) const {
  const int edges = exchange.edges;
  std::array<int, Exchange::kMaxEdges> cuts;        // by edge
  std::array<int, Exchange::kMaxEdges> early_ends;  // the end that comes just before the cut
  for (int edge = 0; edge < edges; ++edge) {
    const int one = position(exchange.ends[2 * edge]);
    const int other = position(exchange.ends[(2 * edge) + 1]);
    const bool is_forward = follows(one, other);
    cuts[edge] = is_forward ? one : other;
    early_ends[edge] = (2 * edge) + (is_forward ? 0 : 1);
  }
  std::array<int, Exchange::kMaxEdges> ranks;
  std::array<int, Exchange::kMaxEdges> end_before{};  // by rank
  for (int edge = 0; edge < edges; ++edge) {
    ranks[edge] = 0;
    for (int other = 0; other < edges; ++other) ranks[edge] += cuts[other] < cuts[edge] ? 1 : 0;
    result.cuts[ranks[edge]] = cuts[edge];
    end_before[ranks[edge]] = early_ends[edge];
  }
  int next_position = result.cuts[0] + 1;
  int exit = end_before[0];
  for (int placed = 0; placed + 1 < edges; ++placed) {
    const int entry = exchange.joined_to(exit);
    const bool is_reversed = entry == early_ends[entry / 2];
    const int path = ranks[entry / 2] - (is_reversed ? 1 : 0);
    if (path + 1 == edges) return false;
    result.directions[path] = is_reversed ? -1 : 1;
    result.offsets[path] = is_reversed ? next_position + result.cuts[path + 1]
                                       : next_position - (result.cuts[path] + 1);
    next_position += result.cuts[path + 1] - result.cuts[path];
    exit = is_reversed ? end_before[path] ^ 1 : end_before[path + 1];
  }
  return true;
}

bool SegmentTour::has_edges_of(const Exchange& exchange) const {
  for (int end = 0; end < 2 * exchange.edges; end += 2) {
    if (!links_[exchange.ends[end]].has(exchange.ends[end + 1])) return false;
  }
  return true;
}

bool SegmentTour::allows(const Exchange& exchange) const {
  Reconnection unused;
  return reconnect(exchange, unused);
}

void SegmentTour::cut_between(int node, int other) {
  const int index = std::max(indices_[node], indices_[other]);
  const std::size_t segment = segment_of(index);
  const auto [first, position, direction] = segments_[segment];
  if (first == index || std::abs(indices_[node] - indices_[other]) != 1) return;
  segments_.insert(segments_.begin() + static_cast<std::ptrdiff_t>(segment) + 1,
                   {index, position + (direction * (index - first)), direction});
}

void SegmentTour::apply(const Exchange& exchange) {
  Reconnection paths{};
  reconnect(exchange, paths);
  const int edges = exchange.edges;
  for (int edge = 0; edge < edges; ++edge)
    cut_between(exchange.ends[2 * edge], exchange.ends[(2 * edge) + 1]);
  paths.offsets[edges - 1] = 0;
  paths.directions[edges - 1] = 1;
  std::fill(paths.cuts.begin() + edges, paths.cuts.end(), graph_->size());
  ++version_;
  for (Segment& segment : segments_) {
    int path = -1;
    for (const int cut : paths.cuts) path += cut < segment.position ? 1 : 0;
    path = path < 0 ? edges - 1 : path;
    segment.position = paths.offsets[path] + (paths.directions[path] * segment.position);
    segment.direction *= paths.directions[path];
  }
  relink(exchange);
}

void SegmentTour::relink(const Exchange& exchange) {
  const auto& ends = exchange.ends;
  std::array<int, 2 * Exchange::kMaxEdges> sides{};
  for (int end = 0; end < 2 * exchange.edges; ++end) {
    const Links& links = links_[ends[end]];
    changes_.emplace_back(ends[end], links);
    sides[end] = links.nodes[0] == ends[end ^ 1] ? 0 : 1;
    if (end % 2 == 0) weight_ -= links.weights[sides[end]];
  }
  for (int end = 1; end < 2 * exchange.edges; end += 2) {
    const int other = exchange.joined_to(end);
    const Weight weight = graph_->weight(ends[end], ends[other]);
    for (const auto& [own, far] : {std::pair(end, other), std::pair(other, end)}) {
      links_[ends[own]].nodes[sides[own]] = ends[far];
      links_[ends[own]].weights[sides[own]] = weight;
    }
    weight_ += weight;
  }
}

void SegmentTour::save(Checkpoint& checkpoint) const {
  checkpoint.segments = segments_;
  checkpoint.changes = changes_.size();
  checkpoint.weight = weight_;
}

void SegmentTour::restore(const Checkpoint& checkpoint) {
  for (; changes_.size() > checkpoint.changes; changes_.pop_back())
    links_[changes_.back().first] = changes_.back().second;
  segments_ = checkpoint.segments;
  ++version_;
  weight_ = checkpoint.weight;
}

void SegmentTour::settle() {
  for (const auto& [node, before] : changes_) settled_[node] = links_[node].nodes;
  changes_.clear();
  if (segments_.size() * segments_.size() * 16 < array_.size()) return;
  array_ = order();
  for (int index = 0; index < graph_->size(); ++index) indices_[array_[index]] = index;
  segments_ = {{0, 0, 1}};
}

}  // namespace searchbench::tsp
