#include "searchbench/domains/cube/kernels/coset_expander.h"

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

namespace searchbench::cube {
namespace {

constexpr int kTurnUnit = 16;

Bytes unmoved() {
  Bytes bytes;
  std::iota(bytes.begin(), bytes.end(), 0);
  return bytes;
}

Transform transform_of(const pieces::Puzzle& puzzle, const pieces::Permutation& permutation) {
  const VectorCube forward = VectorCube::of(puzzle.apply(permutation, puzzle.goal));
  return {forward, forward.inverse()};
}

// Of two opposite faces, U, R and F come first. A half turn is two clockwise quarter turns.
std::vector<std::uint32_t> canonical_moves(Kind kind) {
  const std::vector<Turn> turns = turns_of(kind);
  std::vector<std::uint32_t> allowed(1 + (2 * turns.size()));
  allowed[0] = (1U << turns.size()) - 1;
  for (std::size_t last = 0; last < turns.size(); ++last) {
    std::uint32_t others = 0;
    for (std::size_t move = 0; move < turns.size(); ++move) {
      if (turns[move].face != turns[last].face && turns[move].face != turns[last].face - 3)
        others |= 1U << move;
    }
    const bool may_repeat = kind.is_quarter_metric && turns[last].quarters == 1;
    allowed[1 + last] = others | (may_repeat ? 1U << last : 0);
    allowed[1 + turns.size() + last] = others;
  }
  return allowed;
}

}  // namespace

VectorCube VectorCube::of(const pieces::Position& position) {
  VectorCube cube{unmoved(), unmoved()};
  for (int slot = 0; slot < kCorners; ++slot)
    cube.corners[slot] = (position[slot] % kCorners) + (position[slot] / kCorners * kTurnUnit);
  for (int slot = 0; slot < kEdges; ++slot) {
    const int value = position[kCorners + slot];
    cube.edges[slot] = (value % kEdges) + (value / kEdges * kTurnUnit);
  }
  return cube;
}

pieces::Position VectorCube::position() const {
  pieces::Position position{};
  for (int slot = 0; slot < kCorners; ++slot)
    position[slot] = (corners[slot] % kTurnUnit) + (corners[slot] / kTurnUnit * kCorners);
  for (int slot = 0; slot < kEdges; ++slot)
    position[kCorners + slot] = (edges[slot] % kTurnUnit) + (edges[slot] / kTurnUnit * kEdges);
  return position;
}

VectorCube VectorCube::inverse() const {
  VectorCube back{};
  for (int slot = 0; slot < kTurnUnit; ++slot) {
    back.corners[corners[slot] % kTurnUnit] =
        slot + ((3 - (corners[slot] / kTurnUnit)) % 3 * kTurnUnit);
    back.edges[edges[slot] % kTurnUnit] = slot + (edges[slot] & kTurnUnit);
  }
  return back;
}

VectorCube VectorCube::then(const VectorCube& other) const {
  VectorCube both{};
  for (int slot = 0; slot < kTurnUnit; ++slot) {
    const int from = other.corners[slot] % kTurnUnit;
    both.corners[slot] = (corners[from] + other.corners[slot] - from) % (3 * kTurnUnit);
    both.edges[slot] = edges[other.edges[slot] % kTurnUnit] ^ (other.edges[slot] & kTurnUnit);
  }
  return both;
}

CosetIndex::CosetIndex(Kind own_kind, Cosets own_cosets)
    : kind(own_kind),
      cosets(std::move(own_cosets)),
      shape(cosets.detail.shape()),
      moves_after(canonical_moves(kind)) {
  const pieces::Puzzle puzzle = puzzle_of(kind);
  for (const Turn turn : turns_of(kind)) {
    moves_of_axis[turn.face % 3] |= 1U << moves.size();
    axis_of_move.push_back(turn.face % 3);
    moves.push_back(transform_of(puzzle, puzzle.moves[moves.size()]));
  }
  for (const pieces::Symmetry& symmetry : cosets.symmetries)
    symmetries.push_back(transform_of(puzzle, symmetry.slots));
  for (const unsigned slice : cosets.slices) {
    Bytes& slots = middle_first.emplace_back(unmoved());
    std::ranges::stable_partition(slots, [slice](int slot) { return ((slice >> slot) & 1) != 0; });
  }
}

Bounds CosetTable::bounds_of(const VectorCube& cube) const {
  const std::array sides = {cube, cube.inverse()};
  std::array<std::uint64_t, 6> entries{};
  for (std::size_t view = 0; view < entries.size(); ++view) {
    entries[view] = vector_entry_of(*this, sides[view / 3], view % 3);
    __builtin_prefetch(table.address(entries[view]));
  }
  Bounds bounds{};
  for (std::size_t view = 0; view < entries.size(); ++view)
    bounds[view / 3][view % 3] = static_cast<std::uint8_t>(table.value(entries[view]));
  return bounds;
}

int CosetTable::estimate(const VectorCube& cube) const {
  int best = 0;
  for (const auto& side : bounds_of(cube)) {
    const auto [low, high] = std::ranges::minmax(side);
    best = std::max(best, high + (low == high && high > 0 ? 1 : 0));
  }
  if (!kind.is_quarter_metric) return best;
  // Every quarter turn is an odd permutation of the corners.
  return best + ((best + (is_odd(cube.position(), false) ? 1 : 0)) % 2);
}

CosetExpander::CosetExpander(const CosetTable& tables, const VectorCube& start)
    : tables_(&tables), root_{{start, start.inverse()}, tables.bounds_of(start)} {}

void CosetExpander::list_candidates(std::size_t parents) {
  if (batch_.plans.size() < parents) {
    batch_.plans.resize(parents);
    batch_.candidates.resize(parents * tables_->moves.size());
  }
  const int tight = batch_.moves_left + 1;
  const std::array<std::uint32_t, 3> moves_of_axis = tables_->moves_of_axis;
  const std::uint8_t* axis_of_move = tables_->axis_of_move.data();
  Candidate* next = batch_.candidates.data();
  for (std::size_t parent = 0; parent < parents; ++parent) {
    const Node& node = batch_.parents[parent];
    std::array<std::uint32_t, 2> moves{};
    std::array<int, 2> scores{};
    for (int side = 0; side < 2; ++side) {
      moves[side] = tables_->moves_after[node.history[side]];
      for (int axis = 0; axis < 3; ++axis) {
        moves[side] &= ~(moves_of_axis[axis] * (node.bounds[1 - side][axis] == tight ? 1 : 0));
        scores[side] -= node.bounds[side][axis];
      }
      // Among equals, the children of the side with the higher bounds are pruned sooner.
      scores[side] += 64 * std::popcount(moves[side]);
    }
    const std::uint8_t side = scores[1] < scores[0] ? 1 : 0;

    // The axis with the highest bound is the likeliest to prune.
    const auto [first, second, third] = node.bounds[side];
    Plan& plan = batch_.plans[parent];
    plan.side = side;
    plan.axes[int{second > first} + int{third > first}] = 0;
    plan.axes[int{first >= second} + int{third > second}] = 1;
    plan.axes[int{first >= third} + int{second >= third}] = 2;

    for (std::uint32_t rest = moves[side]; rest != 0; rest &= rest - 1) {
      const auto move = static_cast<std::uint16_t>(std::countr_zero(rest));
      const std::uint32_t inherited = node.bounds[1 - side][axis_of_move[move]];
      *next++ = {static_cast<std::uint16_t>(parent), move, inherited << (4 * kLookUps)};
    }
  }
  batch_.count = next - batch_.candidates.data();
}

std::optional<std::size_t> CosetExpander::expand(std::span<Level> path, Level& children,
                                                 double bound, detail::DepthFirstTally& tally) {
  // A pruned child's f is known only in part, so every bound that parity allows is tried.
  tally.next_bound = bound + (tables_->kind.is_quarter_metric ? 2 : 1);
  const Level& level = path.back();
  batch_.moves_left = static_cast<int>(bound) - static_cast<int>(path.size());
  if (batch_.moves_left < 0) {
    const VectorCube solved{unmoved(), unmoved()};
    for (std::size_t index = level.begin; index < level.next; ++index) {
      if (level.nodes[index].sides[0] == solved) return index;
    }
    return std::nullopt;
  }

  batch_.parents = &level.nodes[level.begin];
  list_candidates(level.next - level.begin);
  tally.generated += batch_.count;
  prune_candidates(*tables_, batch_);
  if (children.nodes.size() < batch_.count) children.nodes.resize(batch_.count);
  children.end = batch_.count;
  make_cubes(*tables_, batch_, children.nodes.data());

  const std::size_t move_count = tables_->moves.size();
  for (std::size_t index = 0; index < batch_.count; ++index) {
    const auto [number, move, bounds] = batch_.candidates[index];
    const Node& parent = batch_.parents[number];
    const auto [side, axes] = batch_.plans[number];
    Node& child = children.nodes[index];
    child.bounds = parent.bounds;
    for (int turn = 0; turn < 3; ++turn)
      child.bounds[side][axes[turn]] = (bounds >> (4 * turn)) & 15;
    const int axis = tables_->axis_of_move[move];
    child.bounds[1 - side][axis == 2 ? 0 : axis + 1] = (bounds >> 12) & 15;
    child.bounds[1 - side][axis == 0 ? 2 : axis - 1] = (bounds >> 16) & 15;
    child.history = parent.history;
    child.history[side] = 1 + move + (parent.history[side] == 1 + move ? move_count : 0);
    child.parent = static_cast<std::uint32_t>(level.begin + number);
    child.move = move;
    child.side = side;
  }
  return std::nullopt;
}

// The moves that were made on the inverse are undone at the end, the last of them first.
std::vector<CosetExpander::Move> CosetExpander::moves_to(std::span<Level> path,
                                                         std::size_t index) const {
  const std::vector<Transform>& all = tables_->moves;
  std::vector<Move> moves;
  for (std::size_t depth = path.size() - 1; depth > 0; --depth) {
    const Node& node = path[depth].nodes[index];
    if (node.side == 0) {
      moves.insert(moves.begin(), node.move);
    } else {
      const auto undoing = std::ranges::find(all, all[node.move].backward, &Transform::forward);
      moves.push_back(static_cast<Move>(undoing - all.begin()));
    }
    index = node.parent;
  }
  return moves;
}

}  // namespace searchbench::cube
