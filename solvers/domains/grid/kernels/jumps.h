// How far jump point search may go from a cell in one direction: found by scanning rows of bits, or
// read from a table.
//
// A straight jump ends at a wall, or at a jump point: a cell from which a cheapest path may turn,
// because the diagonal move that would have cut the turn was not legal. All of this follows from
// Grid::exits, so water needs no rule of its own.

#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <vector>

#include "searchbench/domains/grid/grid.h"

namespace searchbench::grid {

// Indices into kDirections.
enum Direction : unsigned {
  kNorth,
  kWest,
  kEast,
  kSouth,
  kNorthWest,
  kNorthEast,
  kSouthWest,
  kSouthEast
};

constexpr unsigned across_of(unsigned diagonal) { return diagonal % 2 == 0 ? kWest : kEast; }
constexpr unsigned upright_of(unsigned diagonal) { return diagonal < kSouthWest ? kNorth : kSouth; }

// A mask of the directions in which a path must be able to turn, at a cell that it has reached by a
// straight move.
template <unsigned kStraight>
unsigned forced_turns(const Grid& grid, Cell cell) {
  const unsigned here = grid.exits(cell);
  const unsigned before = grid.exits(cell - grid.offset(kStraight));
  unsigned turns = 0;
  for (unsigned diagonal = kNorthWest; diagonal <= kSouthEast; ++diagonal) {
    if (across_of(diagonal) != kStraight && upright_of(diagonal) != kStraight) continue;
    const unsigned side = across_of(diagonal) + upright_of(diagonal) - kStraight;
    turns |= ((here >> side) & ~(before >> diagonal) & 1) * ((1U << side) | (1U << diagonal));
  }
  return turns;
}

struct Jump {
  unsigned length = 0;
  bool is_found = false;  // it ends at a jump point, or diagonally at a cell that leads to one
};

// For each straight direction, one bit for each cell says whether a jump ends there. The bits are
// in the order in which that direction meets the cells, so one load scans 57 of them.
class ScannedJumps {
 public:
  static std::size_t bytes(const Grid& grid) { return grid.cell_limit() * 2; }
  explicit ScannedJumps(const Grid& grid);

  // The first move must be legal.
  template <unsigned kStraight>
  Jump straight(Cell cell) const {
    const std::uint8_t* bytes = stops_[kStraight].data();
    const std::size_t start = bit_of<kStraight>(cell) + 1;
    std::size_t bit = start;
    std::uint64_t word = 0;
    for (;; bit += 56) {
      std::memcpy(&word, bytes + (bit / 8), sizeof word);
      if ((word >>= bit % 8) != 0) break;
    }
    const auto length = static_cast<unsigned>(bit + std::countr_zero(word) + 1 - start);
    return {length, ((points_[cell + (length * grid_->offset(kStraight))] >> kStraight) & 1) != 0};
  }

  // Each cell on the way may lead to a jump point.
  template <unsigned kSlant>
  Jump diagonal(Cell cell) const {
    const unsigned length = (grid_->exits(cell) >> kSlant) & 1;
    return {length, length != 0};
  }

 private:
  template <unsigned kStraight>
  std::size_t bit_of(Cell cell) const {
    const Point point = grid_->point(cell);
    const std::size_t forward = kStraight == kWest || kStraight == kEast
                                    ? cell
                                    : (static_cast<std::size_t>(point.x) * height_) + point.y;
    return kStraight == kEast || kStraight == kSouth ? forward : last_bit_ - forward;
  }

  template <unsigned kStraight>
  void mark_stops();

  const Grid* grid_;
  std::size_t height_;
  std::size_t last_bit_;
  std::array<std::vector<std::uint8_t>, 4> stops_;
  std::vector<std::uint8_t> points_;  // by cell: the directions for which it is a jump point
};

// The same from a table of all eight jumps from each cell, as in JPS+.
class StoredJumps {
 public:
  static std::size_t bytes(const Grid& grid) { return grid.cell_limit() * sizeof(Jumps); }
  explicit StoredJumps(const Grid& grid);

  template <unsigned kStraight>
  Jump straight(Cell cell) const {
    const unsigned code = jumps_[cell][kStraight];
    return {code / 2, code % 2 != 0};
  }
  template <unsigned kSlant>
  Jump diagonal(Cell cell) const {
    return straight<kSlant>(cell);
  }

 private:
  // Twice the length, plus 1 if it is found. A longer jump is cut short, as if at a jump point.
  using Jumps = std::array<std::uint16_t, 8>;

  template <unsigned kDirection>
  void fill(const Grid& grid);

  std::vector<Jumps> jumps_;
};

}  // namespace searchbench::grid
