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
  // Both ends are compared at once, so that this hot loop has no branch.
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

}  // namespace searchbench::tsp
