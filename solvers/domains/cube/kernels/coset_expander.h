// IDA*'s expansion step for cube(3) with a table of cosets. It is an Expander (see level_stack.h).
//
// One table gives six lower bounds: for the cube and for its inverse, each seen along three axes.
// Turns about the axis stay within the subgroup. So if a bound equals the number of moves that are
// left, no solution within that number ends with such a turn, and no solution of the inverse begins
// with one. That gives two more ways to prune:
//
// - If all three bounds of one side are that tight, no last move is left, and the node is pruned.
// - A node may be expanded on either side, which builds the solution from either end. It takes the
//   side with fewer moves left.
//
// A child keeps one bound of its parent, and is looked up for the other five in turn. Each look-up
// misses the cache. So all children of a batch pass one look-up before any begins the next, and an
// entry is prefetched some dozens of children before it is read.
//
// A cube is two vectors of 16 bytes, for its corners and its edges. A byte has a piece in its low
// four bits and that piece's turn above them, so a move or a symmetry is a byte shuffle and an
// addition.
//
// Korf, "Finding optimal solutions to Rubik's Cube using pattern databases", AAAI 1997. The tight
// bounds and the choice of a side are from Rokicki's description of nxopt, 2018.

#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "searchbench/domains/cube/cosets.h"
#include "searchbench/search/level_stack.h"

namespace searchbench::cube {

using Bytes = std::array<std::uint8_t, 16>;

struct alignas(16) VectorCube {
  static VectorCube of(const pieces::Position& position);
  pieces::Position position() const;
  VectorCube inverse() const;
  // This cube after the moves that lead from the solved one to `other`.
  VectorCube then(const VectorCube& other) const;
  bool operator==(const VectorCube&) const = default;

  Bytes corners;
  Bytes edges;
};

// A move or a symmetry.
struct Transform {
  VectorCube forward;
  VectorCube backward;
};

// By side, which is 0 for the cube and 1 for its inverse, and then by axis.
using Bounds = std::array<std::array<std::uint8_t, 3>, 2>;

// All that the kernel needs to find an entry in a table of cosets.
struct CosetIndex {
  CosetIndex(Kind own_kind, Cosets own_cosets);

  Kind kind;
  Cosets cosets;
  pdb::TableShape shape;
  std::vector<Transform> moves;
  std::vector<Transform> symmetries;
  std::vector<std::uint8_t> axis_of_move;
  std::array<std::uint32_t, 3> moves_of_axis{};
  // Masks of the moves that may come next, so that none undoes another and those that commute come
  // in one order. First is the mask before any move, then one after each move, and then one after
  // each move that was made twice.
  std::vector<std::uint32_t> moves_after;
  // By the rank of a slice: a shuffle that puts the middle edges first.
  std::vector<Bytes> middle_first;
};

struct CosetTable : CosetIndex {
  CosetTable(Kind own_kind, Cosets own_cosets, pdb::Database database)
      : CosetIndex(own_kind, std::move(own_cosets)), table(std::move(database), shape) {}

  Bounds bounds_of(const VectorCube& cube) const;
  // The best lower bound on the cube's distance that follows from those, and from its parity.
  int estimate(const VectorCube& cube) const;

  pdb::SymmetricTable table;
};

// The entry that the kernel reads, for tests to compare with Cosets::entry_of.
std::uint64_t vector_entry_of(const CosetIndex& tables, const VectorCube& cube, std::size_t axis);

class CosetExpander {
 public:
  using Move = std::uint16_t;

  struct Node {
    std::array<VectorCube, 2> sides;
    Bounds bounds;
    std::array<std::uint8_t, 2> history;  // by side: an index into `moves_after`
    std::uint32_t parent;
    std::uint8_t move;
    std::uint8_t side;  // on which that move was made
  };
  using Level = detail::NodeLevel<Node>;

  static constexpr std::size_t kWidestBatch = 256;
  static constexpr std::size_t kLookUps = 5;

  // How one node of the batch is expanded.
  struct Plan {
    std::uint8_t side;
    std::array<std::uint8_t, 3> axes;  // in the order of their look-ups
  };

  // A child that no look-up has pruned yet.
  struct Candidate {
    std::uint16_t parent;  // in the batch
    std::uint16_t move;
    // Four bits for each look-up so far, from the lowest, and last the bound that it inherits.
    std::uint32_t bounds;
  };

  struct Batch {
    const Node* parents = nullptr;
    int moves_left = 0;  // to the children
    std::vector<Plan> plans;
    std::vector<Candidate> candidates;
    std::size_t count = 0;  // of the candidates
  };

  CosetExpander(const CosetTable& tables, const VectorCube& start);

  double first_bound() const { return tables_->estimate(root_.sides[0]); }
  void seed(Level& level, double /*bound*/) const { level.nodes.assign(1, root_); }
  std::optional<std::size_t> expand(std::span<Level> path, Level& children, double bound,
                                    detail::DepthFirstTally& tally);
  std::vector<Move> moves_to(std::span<Level> path, std::size_t index) const;

  std::size_t bytes() const { return batch_.candidates.size() * sizeof(Candidate); }

 private:
  void list_candidates(std::size_t parents);

  const CosetTable* tables_;
  Node root_;
  Batch batch_;
};

// Drops the candidates that a look-up prunes.
void prune_candidates(const CosetTable& tables, CosetExpander::Batch& batch);
// Writes the cubes of the candidates to `children`.
void make_cubes(const CosetTable& tables, const CosetExpander::Batch& batch,
                CosetExpander::Node* children);

}  // namespace searchbench::cube
