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

#include "searchbench/containers/buffer.h"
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

constexpr unsigned diagonal_towards(bool is_east, bool is_south) {
  return kNorthWest + (is_east ? 1 : 0) + (is_south ? 2 : 0);
}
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

// So that its length fits an entry, a stored jump also ends on these rows and columns.
constexpr bool is_milestone(Point point) {
  return (point.x + 1) % (1 << 14) == 0 || (point.y + 1) % (1 << 14) == 0;
}

// Numbers the cells at which a straight jump may be found to end. They are few, so what a search
// notes of them fits in the cache, as an array over all cells would not.
class JumpPointNumbers {
 public:
  explicit JumpPointNumbers(const Grid& grid);

  std::size_t count() const { return count_; }
  std::size_t of(Cell cell) const {
    const Block block = blocks_[cell / 32];
    return block.before + std::popcount(block.points & ((1U << (cell % 32)) - 1));
  }

 private:
  struct Block {
    std::uint32_t points;  // a bit for each of 32 cells
    std::uint32_t before;  // the points in earlier blocks
  };

  std::vector<Block> blocks_;
  std::uint32_t count_ = 0;
};

struct Jump {
  unsigned length = 0;
  bool is_found = false;  // it ends at a jump point, or diagonally at a cell that leads to one
};

// For each straight direction, two bits for each cell say whether it is a jump point, and whether
// the way ends there. The bits are in the order in which that direction meets the cells, so two
// loads scan 57 of them.
class ScannedJumps {
 public:
  static std::size_t bytes(const Grid& grid) { return grid.cell_limit(); }
  explicit ScannedJumps(const Grid& grid);

  template <unsigned kStraight>
  [[gnu::always_inline]] Jump straight(Cell cell) const {
    return scan<kStraight>(bit_of<kStraight>(cell));
  }

  // Calls `visit(moves, across, upright)` with the two straight jumps from each cell of the
  // diagonal, whose first move must be legal. Returns its length.
  template <unsigned kSlant, class Visit>
  [[gnu::always_inline]] int along(Cell cell, Visit visit) const {
    constexpr unsigned kAcross = across_of(kSlant);
    constexpr unsigned kUpright = upright_of(kSlant);
    const Cell offset = grid_->offset(kSlant);
    std::size_t across = bit_of<kAcross>(cell);
    std::size_t upright = bit_of<kUpright>(cell);
    const std::size_t across_step = bit_of<kAcross>(cell + offset) - across;
    const std::size_t upright_step = bit_of<kUpright>(cell + offset) - upright;
    int length = 0;
    for (; ((grid_->exits(cell) >> kSlant) & 1) != 0; cell += offset) {
      across += across_step;
      upright += upright_step;
      ++length;
      visit(length, scan<kAcross>(across), scan<kUpright>(upright));
    }
    return length;
  }

 private:
  using Bits = std::vector<std::uint8_t>;

  static std::uint64_t bits_from(const Bits& bits, std::size_t first) {
    std::uint64_t word = 0;
    std::memcpy(&word, &bits[first / 8], sizeof word);
    return word >> (first % 8);
  }

  template <unsigned kStraight>
  [[gnu::always_inline]] Jump scan(std::size_t start) const {
    std::size_t bit = start;
    std::uint64_t points = bits_from(points_[kStraight], bit) & ~std::uint64_t{1};
    std::uint64_t stops = points | bits_from(ends_[kStraight], bit);
    while (stops == 0) [[unlikely]] {
      bit += 56;
      points = bits_from(points_[kStraight], bit);
      stops = points | bits_from(ends_[kStraight], bit);
    }
    const int last = std::countr_zero(stops);
    return {static_cast<unsigned>(bit + last - start), ((points >> last) & 1) != 0};
  }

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
  std::array<Bits, 4> points_;
  std::array<Bits, 4> ends_;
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

  // It passes over the cells from which neither jump is found.
  template <unsigned kSlant, class Visit>
  [[gnu::always_inline]] int along(Cell cell, Visit visit) const {
    for (int length = 0;;) {
      const Jump ahead = straight<kSlant>(cell);
      length += static_cast<int>(ahead.length);
      if (!ahead.is_found) return length;
      cell += ahead.length * grid_->offset(kSlant);
      visit(length, straight<across_of(kSlant)>(cell), straight<upright_of(kSlant)>(cell));
    }
  }

 private:
  // Twice the length, plus 1 if it is found.
  using Jumps = std::array<std::uint16_t, 8>;

  template <unsigned kDirection>
  void fill(const Grid& grid);

  const Grid* grid_;
  detail::Buffer<Jumps> jumps_;  // each search charges it to its own budget
};

}  // namespace searchbench::grid
