// The stack of a depth-first search that expands a batch of nodes at a time, so that an Expander
// can use vector instructions or overlap its cache misses.
//
// There is one level for each depth, and level d holds the children of the current batch at level d
// - 1. Three indices divide a level:
//   [0, begin)     finished
//   [begin, next)  the current batch, whose descendants are being searched
//   [next, end)    waiting
// A batch stays in place until its descendants are finished, so the path to a goal can be read back
// through the parents. The Expander decides how a level stores its nodes.
//
// For work stealing, `split_into` copies the batches down to the shallowest level with waiting
// nodes, and moves half of those nodes to the copy. Every waiting node is in exactly one stack.

#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <vector>

#include "searchbench/runtime/memory_reservation.h"

namespace searchbench::detail {

struct LevelCursor {
  std::size_t begin = 0;
  std::size_t next = 0;
  std::size_t end = 0;
};

// A level whose nodes lie in one array.
template <class Node>
struct NodeLevel : LevelCursor {
  std::size_t bytes() const { return nodes.capacity() * sizeof(Node); }

  std::vector<Node> nodes;
};

struct DepthFirstTally {
  void add(const DepthFirstTally& other) {
    expanded += other.expanded;
    generated += other.generated;
    max_depth = std::max(max_depth, other.max_depth);
    next_bound = std::min(next_bound, other.next_bound);
  }

  std::uint64_t expanded = 0;
  std::uint64_t generated = 0;
  std::uint64_t max_depth = 0;
  double next_bound = std::numeric_limits<double>::infinity();
};

// The expansion step of bounded depth-first search, which each tier implements. `expand` takes the
// current batch of the last level in `path`. If the batch has a goal, it returns the goal's index.
// Otherwise it fills `children`, from index 0, with the successors within the bound, and sets their
// `end`.
template <class E>
concept Expander = requires(E& expander, typename E::Level& level,
                            std::span<typename E::Level> path, DepthFirstTally& tally) {
  { E::kWidestBatch } -> std::convertible_to<std::size_t>;
  { expander.first_bound() } -> std::same_as<double>;
  { level.bytes() } -> std::same_as<std::size_t>;
  expander.seed(level, 0.0);
  { expander.expand(path, level, 0.0, tally) } -> std::same_as<std::optional<std::size_t>>;
  { expander.moves_to(path, std::size_t{}) } -> std::same_as<std::vector<typename E::Move>>;
};

// Implements `moves_to` for levels whose nodes hold their move and their parent's index.
template <class Level>
auto moves_by_parents(std::span<Level> path, std::size_t index) {
  std::vector<decltype(path[0].nodes[0].move)> moves(path.size() - 1);
  for (std::size_t depth = moves.size(); depth > 0; --depth) {
    moves[depth - 1] = path[depth].nodes[index].move;
    index = path[depth].nodes[index].parent;
  }
  return moves;
}

template <Expander E>
class LevelStack {
 public:
  using Level = typename E::Level;

  // Batch widths are multiples of this, and no vector has more lanes.
  static constexpr std::size_t kBatchUnit = 16;

  void start(E& expander, double bound) {
    if (levels_.empty()) levels_.emplace_back();
    expander.seed(levels_[0], bound);
    cursor(0) = {0, 0, 1};
    depth_ = 0;
  }

  // Backs up to the deepest level that has nodes waiting. False if there is none.
  bool has_work() {
    while (waiting(depth_) == 0 && depth_ > 0) --depth_;
    return waiting(depth_) > 0;
  }

  // The size of the next batch. A short remainder joins it, because a small batch of its own would
  // lead to small batches throughout its subtree.
  std::size_t next_batch(std::size_t width) {
    return waiting(depth_) <= width + (width / 2) ? waiting(depth_) : width;
  }

  // The memory that its levels hold.
  std::size_t bytes() const { return node_bytes_ + peak_bytes_of(levels_); }

  // Expands the next `batch` nodes. If one is a goal, it returns the path there instead.
  std::optional<std::vector<typename E::Move>> step(E& expander, double bound, std::size_t batch,
                                                    DepthFirstTally& tally) {
    if (depth_ + 1 == levels_.size()) levels_.emplace_back();
    cursor(depth_).begin = cursor(depth_).next;
    cursor(depth_).next += batch;
    cursor(depth_ + 1) = {};
    tally.max_depth = std::max<std::uint64_t>(tally.max_depth, depth_);

    const std::span path = std::span(levels_).first(depth_ + 1);
    Level& children = levels_[depth_ + 1];
    const std::size_t bytes_before = children.bytes();
    if (const auto goal = expander.expand(path, children, bound, tally)) {
      return expander.moves_to(path, *goal);
    }
    node_bytes_ += children.bytes() - bytes_before;
    tally.expanded += batch;
    ++depth_;
    return std::nullopt;
  }

  bool can_split() { return share_at(shallowest_waiting()) > 0; }

  // Gives half of the shallowest waiting nodes, whose subtrees are the largest, to a stack that has
  // no work. Its memory is reused, since new pages would cost more than most shares are worth.
  void split_into(LevelStack& other) {
    const std::size_t depth = shallowest_waiting();
    const std::size_t share = share_at(depth);
    other.levels_.resize(std::max(other.levels_.size(), depth + 1));
    for (std::size_t above = 0; above < depth; ++above)
      other.copy_level(above, levels_[above], cursor(above).begin, cursor(above).next);
    other.copy_level(depth, levels_[depth], cursor(depth).end - share, cursor(depth).end);
    other.depth_ = depth;
    cursor(depth).end -= share;
    other.cursor(depth).next = cursor(depth).end;
  }

 private:
  std::size_t shallowest_waiting() {
    std::size_t depth = 0;
    while (depth < depth_ && waiting(depth) == 0) ++depth;
    return depth;
  }
  std::size_t share_at(std::size_t depth) {
    return (waiting(depth) + (depth < depth_ ? 1 : 0)) / 2;
  }

  // Only the nodes from `first` up to `last` are needed.
  void copy_level(std::size_t depth, const Level& from, std::size_t first, std::size_t last) {
    Level& to = levels_[depth];
    node_bytes_ -= to.bytes();
    if constexpr (requires { to.copy_nodes(from, first, last); }) {
      to.copy_nodes(from, first, last);
      cursor(depth) = from;
    } else {
      to = from;
    }
    node_bytes_ += to.bytes();
  }

  LevelCursor& cursor(std::size_t depth) { return levels_[depth]; }
  std::size_t waiting(std::size_t depth) { return cursor(depth).end - cursor(depth).next; }

  std::vector<Level> levels_;
  std::size_t depth_ = 0;
  std::size_t node_bytes_ = 0;
};

}  // namespace searchbench::detail
