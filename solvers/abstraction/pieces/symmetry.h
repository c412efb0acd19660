// Positions that are as far from the goal as a given one: its images under the puzzle's symmetries,
// and its inverse. A table can leave such positions out, and a search can look them up for a second
// opinion.
//
// Felner, Zahavi, Holte, Schaeffer, Sturtevant and Zhang, "Inconsistent heuristics in theory and
// practice", Artificial Intelligence, 2011.

#pragma once

#include <memory>

#include "searchbench/abstraction/pieces/puzzle.h"
#include "searchbench/abstraction/projection.h"

namespace searchbench::pieces {

// A rotation or reflection of the whole puzzle that takes every move to a move.
struct Symmetry {
  Permutation slots;
  bool is_mirror = false;  // it reverses the direction in which pieces turn
};

// The position as it looks after the symmetry, with the pieces renamed so that the goal stays the
// goal. In the goal, the i-th piece of each set must have the label i.
Position conjugate(const Puzzle& puzzle, const Symmetry& symmetry, const Position& position);

// Inverts positions: if some moves lead from the goal to a position, they lead from its inverse to
// the goal.
class Inverter {
 public:
  // Only if all pieces differ and their orientations count does a position determine its inverse.
  static bool applies_to(const Puzzle& puzzle);

  explicit Inverter(const Puzzle& puzzle);
  Position operator()(const Position& position) const;

 private:
  struct Placement {
    std::uint8_t slot = 0;
    std::uint8_t value = 0;
  };

  // By a slot and its value: what that piece's presence there says about the inverse.
  std::vector<std::array<Placement, 256>> placements_;
};

// A projection that ranks the inverse of each position, and so reads the same database.
std::shared_ptr<const pdb::Projection> through_inverse(
    const Puzzle& puzzle, std::shared_ptr<const pdb::Projection> projection);

}  // namespace searchbench::pieces
