#pragma once

#include <algorithm>
#include <optional>

#include "searchbench/core/options.h"
#include "searchbench/search/link.h"
#include "searchbench/search/node_tree.h"
#include "searchbench/search/path_trace.h"
#include "searchbench/search/tally.h"

namespace searchbench {

inline Descriptor beam_descriptor() {
  return {"beam",
          "Breadth-first search that keeps only the nodes of lowest f in each layer.",
          "Lowerre 1976",
          {{"width", OptionKind::kInteger, "100", "nodes in a layer", {}, 1, 1e9}}};
}

namespace detail {

template <Domain D, Heuristic<D> H>
class BeamSearch {
 public:
  BeamSearch(const D& domain, const H& heuristic, std::size_t width, Context& context)
      : domain_(domain),
        heuristic_(heuristic),
        width_(width),
        context_(context),
        trace_(domain, context),
        candidates_(budget_vector<Node>(context.memory())) {}

  Outcome<D> run(const typename D::State& start) {
    Outcome<D> outcome;
    outcome.status = within_memory([&] {
      tree_.emplace(context_.memory());
      tree_->replace(Node::root(heuristic_, start));
      Poll poll(context_, 256);
      for (NodeIndex next = 0; next < tree_->size(); ++next) {
        if (poll.out_of_time()) return Status::kTimeout;
        if (!take(next)) continue;
        outcome = solved(domain_, start, tree_->moves_to(next), false);
        return Status::kSolved;
      }
      if (dropped_) outcome.note = "the beam ran out; a wider one may find a path";
      return dropped_ ? Status::kIncomplete : Status::kUnsolvable;
    });
    tally_.stored = tree_ ? tree_->size() : 0;
    context_.counters() = tally_.counters();
    return outcome;
  }

 private:
  using Node = SearchNode<D>;

  // True if it is a goal. The tree holds the layers one after another, so it is the queue too.
  bool take(NodeIndex index) {
    const Node node = (*tree_)[index];
    tally_.max_depth = node.depth;
    trace_.take(node, node.f(), tree_->parent_of(node));
    const bool is_goal = domain_.is_goal(node.state);
    is_goal ? trace_.call("goal") : expand(node, index);
    if (!is_goal && index + 1 == tree_->size()) keep_best_candidates();
    for (NodeIndex next = index + 1; trace_.lists_more() && next < tree_->size(); ++next)
      trace_.list((*tree_)[next], (*tree_)[next].f());
    trace_.end(tree_->size() - index - 1);
    return is_goal;
  }

  void expand(const Node& node, NodeIndex index) {
    ++tally_.expanded;
    domain_.for_each_successor(node.state, [&](auto move, const auto& state, auto cost) {
      if (undoes(domain_, move, node.move)) return;
      ++tally_.generated;
      if (tree_->find(state)) return;
      Node& child = candidates_.emplace_back(node.child(move, state, cost));
      child.parent = index;
      child.estimate(heuristic_);
      trace_.add(child, child.f());
    });
  }

  void keep_best_candidates() {
    std::ranges::stable_sort(candidates_, {},
                             [](const Node& node) { return std::pair(node.f(), node.h); });
    std::size_t kept = 0;
    for (const Node& node : candidates_) {
      if (tree_->find(node.state)) continue;
      if (kept == width_) {
        dropped_ = true;
        break;
      }
      tree_->replace(node);
      ++kept;
    }
    Tally::raise(tally_.frontier_peak, kept);
    candidates_.clear();
  }

  const D& domain_;
  const H& heuristic_;
  std::size_t width_;
  Context& context_;
  PathTrace<D> trace_;
  std::optional<NodeTree<D>> tree_;
  BudgetVector<Node> candidates_;
  bool dropped_ = false;
  Tally tally_;
};

}  // namespace detail

// Beam search (Lowerre 1976). No state enters the beam twice, so it ends.
template <Domain D, Heuristic<D> H>
Outcome<D> beam(const D& domain, const H& heuristic, const typename D::State& start,
                std::size_t width, Context& context) {
  return detail::BeamSearch<D, H>(domain, heuristic, width, context).run(start);
}

}  // namespace searchbench
