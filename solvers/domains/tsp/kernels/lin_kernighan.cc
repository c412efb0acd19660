#include "searchbench/domains/tsp/kernels/lin_kernighan.h"

#include <algorithm>
#include <utility>

namespace searchbench::tsp {

LinKernighan::LinKernighan(const TourGraph& graph, std::vector<int> order)
    : tour(graph, std::move(order)),
      graph_(&graph),
      is_queued_(graph.size()),
      added_(graph.size()) {}

void LinKernighan::queue(int node) {
  if (is_queued_[node]) return;
  is_queued_[node] = true;
  queue_.push_back(node);
}

void LinKernighan::apply(const Exchange& exchange) {
  tour.apply(exchange);
  made.push_back(exchange);
  for (int end = 0; end < 2 * exchange.edges; ++end) queue(exchange.ends[end]);
}

template <int kRemoved>
bool LinKernighan::is_removed(int node, int other) const {
  bool is_found = false;
  for (int end = 0; end < 2 * kRemoved; ++end)
    is_found |= ((step_.ends[end] ^ node) | (step_.ends[end ^ 1] ^ other)) == 0;
  return is_found;
}

bool LinKernighan::was_added(int node, int other) const {
  const AddedEdges& own = added_[node];
  return own.chain == chains_ && (own.ends[0] == other || own.ends[1] == other);
}

void LinKernighan::note_added_edges(const Exchange& step) {
  for (int end = 1; end + 1 < 2 * step.edges; ++end) {
    AddedEdges& own = added_[step.ends[end]];
    own = {chains_, {step.ends[step.joined_to(end)], own.chain == chains_ ? own.ends[0] : -1}};
  }
}

// `step_` has that many edges so far, and `gain` is their weight less that of the edges between
// them. Returns whether it has found a lighter tour, and then `step_` leads to it.
template <int kRemoved>
bool LinKernighan::extend(Weight gain) {
  const int anchor = step_.ends[0];
  const int loose = step_.ends[(2 * kRemoved) - 1];
  const SegmentTour::Links& own_links = tour.links(loose);
  for (const auto [added, joint] : graph_->candidates(loose)) {
    if (added >= gain) break;
    if (own_links.has(joint)) continue;
    const SegmentTour::Links& links = tour.links(joint);
    step_.ends[2 * kRemoved] = joint;
    for (int side = 0; side < 2; ++side) {
      const int next = links.nodes[side];
      const Weight total = gain - added + links.weights[side];
      if (is_removed<kRemoved>(joint, next)) continue;
      step_.ends[(2 * kRemoved) + 1] = next;
      step_.edges = kRemoved + 1;
      if (graph_->is_lighter(next, anchor, total) && next != anchor && tour.allows(step_))
        return true;
      if constexpr (kRemoved + 1 < kEdgesOfStep) {
        if (extend<kRemoved + 1>(total)) return true;
      } else if (total > best_gain_ && next != anchor &&
                 total > graph_->candidates(next)[0].weight && !was_added(joint, next) &&
                 tour.allows(step_)) {
        best_gain_ = total;
        best_step_ = step_;
      }
    }
  }
  return false;
}

bool LinKernighan::run_chain(int anchor, int loose, Weight gain, int max_steps) {
  ++chains_;
  const std::size_t chain_start = made.size();
  for (int steps = 1;; ++steps) {
    step_.ends[0] = anchor;
    step_.ends[1] = loose;
    best_gain_ = steps < max_steps ? INT64_MIN : INT64_MAX;
    best_step_.edges = 0;
    if (extend<1>(gain)) break;
    if (best_step_.edges == 0) {
      if (steps > 1) tour.restore(before_chain_);
      made.resize(chain_start);
      return false;
    }
    if (steps == 1) tour.save(before_chain_);
    tour.apply(best_step_);
    made.push_back(best_step_);
    note_added_edges(best_step_);
    loose = best_step_.ends[(2 * best_step_.edges) - 1];
    gain = best_gain_;
  }
  for (const Exchange& step : std::span(made).subspan(chain_start)) {
    for (int end = 0; end < 2 * step.edges; ++end) queue(step.ends[end]);
  }
  apply(step_);
  return true;
}

void LinKernighan::improve_next(Effort effort) {
  const int anchor = queue_.front();
  queue_.pop_front();
  is_queued_[anchor] = false;
  for (int side = 0; side < 2; ++side) {
    const SegmentTour::Links links = tour.links(anchor);
    if (effort.only_new_edges && tour.had_edge(anchor, links.nodes[side])) continue;
    if (run_chain(anchor, links.nodes[side], links.weights[side], effort.max_steps)) return;
  }
}

// The few long edges hold much of what there is to gain, so this takes the heaviest of a sample.
// The sample's size varies, so that every edge has a chance.
std::pair<int, int> LinKernighan::random_heavy_edge(Random& random) const {
  std::pair<int, int> heaviest;
  Weight most = INT64_MIN;
  for (int samples = 1 << random.below(7); samples > 0; --samples) {
    const int node = random.below(graph_->size());
    const int side = random_side(node, random);
    const Weight excess = tour.links(node).weights[side] - graph_->candidates(node)[0].weight;
    if (excess <= most) continue;
    most = excess;
    heaviest = {node, side};
  }
  return heaviest;
}

int LinKernighan::random_side(int node, Random& random) const {
  const int side = random.below(2);
  return graph_->are_twins(node, tour.links(node).nodes[side]) ? 1 - side : side;
}

std::optional<Exchange> LinKernighan::random_double_bridge(Random& random) const {
  const int walk = std::max(50, static_cast<int>(std::sqrt(graph_->size())));
  struct Cut {
    int position;
    int before;
    int after;
  };
  std::array<Cut, 4> cuts{};
  const auto [centre, centre_side] = random_heavy_edge(random);
  for (Cut& cut : cuts) {
    const bool is_first = &cut == cuts.data();
    int node = centre;
    for (int step = 0; step < walk && !is_first; ++step) {
      const std::span<const int> neighbours = graph_->neighbours(node);
      node = neighbours[random.below(neighbours.size())];
    }
    cut = {0, node, tour.links(node).nodes[is_first ? centre_side : random_side(node, random)]};
    if (!SegmentTour::follows(tour.position(cut.before), tour.position(cut.after)))
      std::swap(cut.before, cut.after);
    cut.position = tour.position(cut.before);
  }
  std::ranges::sort(cuts, {}, &Cut::position);
  if (std::ranges::adjacent_find(cuts, {}, &Cut::position) != cuts.end()) return std::nullopt;
  return Exchange{{cuts[0].before, cuts[0].after, cuts[2].before, cuts[2].after, cuts[1].before,
                   cuts[1].after, cuts[3].before, cuts[3].after},
                  4,
                  true};
}

}  // namespace searchbench::tsp
