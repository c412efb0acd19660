#include "searchbench/domains/sudoku/kernels/bands.h"

#include <algorithm>
#include <bit>

namespace searchbench::sudoku {
namespace {

// The places of one digit, by row and column.
class Places {
 public:
  explicit Places(Bands::Words& words) : words_(words) {}

  bool has(int row, int column) const { return (words_[row / 3] & bit_of(row, column)) != 0; }
  void remove(int row, int column) { words_[row / 3] &= ~bit_of(row, column); }

  int count_in_row(int row) const {
    return std::popcount((words_[row / 3] >> (row % 3 * 9)) & 511);
  }

  // Whether the digit can take each line and each box of the chute once, with this cell among them.
  bool fits_triads(int row, int column, bool is_upright) const {
    const int line = is_upright ? column : row;
    const int box = (is_upright ? row : column) / 3;
    const auto has_triad = [&](int lines_on, int boxes_on) {
      const int other_line = (line / 3 * 3) + ((line + lines_on) % 3);
      for (int along = (box + boxes_on) % 3 * 3, end = along + 3; along < end; ++along) {
        if (is_upright ? has(along, other_line) : has(other_line, along)) return true;
      }
      return false;
    };
    return (has_triad(1, 1) && has_triad(2, 2)) || (has_triad(1, 2) && has_triad(2, 1));
  }

  static std::uint32_t bit_of(int row, int column) { return 1U << ((row % 3 * 9) + column); }

 private:
  Bands::Words& words_;
};

// Applies the rules to one cell, and returns how many digits it has left.
int narrow_cell(Bands& bands, int row, int column) {
  int count = 0;
  int last = 0;
  for (int digit = 0; digit < 9; ++digit) {
    Places places(bands.places[digit]);
    if (!places.fits_triads(row, column, false) || !places.fits_triads(row, column, true))
      places.remove(row, column);
    if (!places.has(row, column)) continue;
    ++count;
    last = digit;
    for (int other = 0; other < 9 && places.count_in_row(row) == 1; ++other) {
      if (other != digit) Places(bands.places[other]).remove(row, column);
    }
  }
  for (int other = 0; other < 9 && count == 1; ++other) {
    if (other != column) Places(bands.places[last]).remove(row, other);
  }
  return count;
}

}  // namespace

Bands Bands::of(std::string_view puzzle) {
  Bands bands;
  for (int band = 0; band < 3; ++band) {
    // By digit, and last the empty cells.
    std::array<std::uint32_t, 10> cells{};
    for (int cell = 0; cell < 27; ++cell)
      cells[std::min<unsigned>(puzzle[(27 * band) + cell] - '1', 9)] |= 1U << cell;
    for (int digit = 0; digit < 9; ++digit) bands.places[digit][band] = cells[digit] | cells[9];
  }
  return bands;
}

Values Bands::digits() const {
  Values cells(81);
  for (int digit = 0; digit < 9; ++digit) {
    for (int band = 0; band < 3; ++band) {
      for (std::uint32_t rest = places[digit][band]; rest != 0; rest &= rest - 1)
        cells[(27 * band) + std::countr_zero(rest)] = digit + 1;
    }
  }
  return cells;
}

bool propagate_plainly(Bands& bands, OpenCells& open) {
  for (Bands before; before != bands;) {
    before = bands;
    open = {};
    for (int cell = 0; cell < 81; ++cell) {
      const int count = narrow_cell(bands, cell / 9, cell % 9);
      if (count == 0) return false;
      if (count > 1) (count == 2 ? open.pairs : open.larger)[cell / 27] |= 1U << (cell % 27);
    }
  }
  const auto has_every_band = [](const Bands::Words& words) {
    return std::ranges::count(words, 0) == 1;
  };
  return std::all_of(bands.places.begin(), bands.places.begin() + 9, has_every_band);
}

}  // namespace searchbench::sudoku
