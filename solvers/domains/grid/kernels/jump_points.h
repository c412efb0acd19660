// The successors of a cell in jump point search.
//
// Of the many cheapest paths between two cells, it follows only those that move diagonally as early
// as they can. From a cell it goes diagonally, and from each cell on the way straight on in the two
// directions that make up the diagonal. The successors are the jump points that those straight
// jumps end at (jumps.h), and the target if one passes it. The cells on the diagonal are not.

#pragma once

#include <memory>
#include <span>

#include "searchbench/domains/grid/grid.h"

namespace searchbench::grid {

class JumpPoints {
 public:
  static constexpr unsigned kNoArrival = 8;  // at the start

  struct Successor {
    double cost() const { return straights + (diagonals * kDiagonal); }

    Cell cell;
    std::uint32_t straights;
    std::uint16_t diagonals;  // which come first
    std::uint16_t arrival;    // the direction of the straight moves
  };

  static std::size_t bytes(const Grid& grid, bool stores_jumps);
  // `grid` must outlive it.
  static std::unique_ptr<JumpPoints> of(const Grid& grid, bool stores_jumps);
  virtual ~JumpPoints() = default;

  // They last until the next call.
  virtual std::span<const Successor> after(Cell cell, unsigned arrival, Cell target) = 0;
};

}  // namespace searchbench::grid
