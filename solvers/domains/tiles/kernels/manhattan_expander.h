// IDA*'s expansion of a batch of nodes, fused with Manhattan distance and vectorised, for boards of
// up to 16 cells.
//
// `expand` returns the index of a goal in the batch, if there is one. Otherwise it writes the
// children whose f is within the bound to the next level.
//
// Each move changes Manhattan distance by 1, so f stays the same or rises by 2. A node therefore
// stores neither g nor h, only its slack: how many more rises the bound allows. A child whose slack
// would be negative is dropped, and the next bound is then the bound plus 2.
//
// A level is three parallel arrays of 32-bit lanes:
//   low, high  the two halves of a Packing64 board
//   tags       the slack in the low 8 bits, and above it the index of the edge of the move-pruning
//              automaton that leads to the node
//
// Moves are made lazily, because most candidates exceed the bound. A waiting node holds its
// parent's board, and its move is applied in place when its batch is expanded. Nodes have no parent
// pointers: `moves_to` recovers the path by undoing moves. manhattan_vectors.h has the inner loops.
//
// Korf, "Depth-first iterative-deepening: an optimal admissible tree search", Artificial
// Intelligence, 1985.
// Taylor and Korf, "Pruning duplicate nodes in depth-first search", AAAI 1993.

#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "searchbench/concepts/move_automaton.h"
#include "searchbench/domains/tiles/tiles.h"
#include "searchbench/search/level_stack.h"

namespace searchbench::tiles::detail {

// The tables that the vector code reads, for one puzzle and move-pruning automaton.
struct ManhattanTables {
  static constexpr int kSlackBits = 8;

  // The fields of an edge, lowest first: where the blank is after and before the move, the moves
  // that may follow, and the automaton's next state.
  static constexpr int kOriginShift = 4;
  static constexpr int kAllowedShift = 8;
  static constexpr int kStateShift = 12;

  using ByNibble = std::array<std::uint8_t, 16>;

  // The tables for one direction of the blank's move, indexed by a cell or a tile. The tile that
  // slides gets closer to its goal if `progress[tile] >= threshold[blank]`.
  struct Direction {
    alignas(16) ByNibble target_cell_shift{};
    alignas(16) ByNibble progress{};
    alignas(16) ByNibble threshold{};
  };

  ManhattanTables(const Tiles<Packing64>& tiles, const MoveAutomaton& automaton);

  std::array<Direction, 4> directions;
  std::uint64_t goal;
  std::vector<std::uint32_t> edges;  // at state * 4 + move, then a root edge for each cell
  std::uint32_t first_root_edge;
};

struct ManhattanLevel : searchbench::detail::LevelCursor {
  using Lanes = std::uint32_t[];

  std::uint32_t* low() const { return lanes.get(); }
  std::uint32_t* high() const { return lanes.get() + capacity; }
  std::uint32_t* tags() const { return lanes.get() + (2 * capacity); }
  std::uint64_t board(std::size_t index) const {
    return (std::uint64_t{high()[index]} << 32) | low()[index];
  }

  std::size_t bytes() const { return 3 * capacity * sizeof(std::uint32_t); }

  // May discard the contents. The padding lets whole vectors be read and written past the last
  // node. Most of the room is never used, so it is left unwritten, and costs no page faults.
  void make_room(std::size_t nodes) {
    if (nodes + 32 <= capacity) return;
    capacity = nodes + (nodes / 2) + 32;
    lanes = std::make_unique_for_overwrite<Lanes>(3 * capacity);
  }

  // They keep their indices.
  void copy_nodes(const ManhattanLevel& from, std::size_t first, std::size_t last) {
    make_room(last);
    for (std::size_t lane = 0; lane < 3; ++lane)
      std::copy_n(&from.lanes[(lane * from.capacity) + first], last - first,
                  &lanes[(lane * capacity) + first]);
  }

  std::size_t capacity = 0;
  std::unique_ptr<Lanes> lanes;
};

class ManhattanExpander {
 public:
  using Move = tiles::Move;
  using Level = ManhattanLevel;
  static constexpr std::size_t kWidestBatch = 512;

  ManhattanExpander(const Tiles<Packing64>& tiles, const ManhattanTables& tables,
                    std::uint64_t start, int estimate)
      : tiles_(&tiles), tables_(&tables), start_(start), estimate_(estimate) {}

  double first_bound() const { return estimate_; }
  void seed(Level& level, double bound) const;
  std::optional<std::size_t> expand(std::span<Level> path, Level& children, double bound,
                                    searchbench::detail::DepthFirstTally& tally) const;
  std::vector<Move> moves_to(std::span<Level> path, std::size_t index) const;

 private:
  const Tiles<Packing64>* tiles_;
  const ManhattanTables* tables_;
  std::uint64_t start_;
  int estimate_;
};

}  // namespace searchbench::tiles::detail
