// The candidates of a 9x9 Sudoku as bits, and the deductions that `bitboard` makes on all of them
// at once.
//
// A band is three rows, and so 27 cells: one 32-bit word. A digit has a word for each of the three
// bands, which says where it may still go, and a fourth that is always 0. So a digit fills 128
// bits, and a vector holds one, two or four digits. One round applies these rules with no branch:
//
// - A triad is the three cells that a line and a box share. In a band, a digit takes one triad of
//   each row and of each box, so a triad that is in no such choice loses it. The same holds for the
//   columns of three boxes above each other.
// - If a digit has one place in a row, other digits lose that cell.
// - If a cell has one digit, the rest of its row loses it.
//
// Together they find all naked and hidden singles and locked candidates. The bands are those of
// Zhou's solver and its successor JCZSolve; the triads are described by Dillon, "Nerd sniped: a
// Sudoku story", 2019.

#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "searchbench/concepts/assignment.h"

namespace searchbench::sudoku {

struct alignas(64) Bands {
  using Words = std::array<std::uint32_t, 4>;

  static constexpr std::uint32_t kAllCells = (1U << 27) - 1;

  // The 81 cells as text.
  static Bands of(std::string_view puzzle);
  // Every cell must have one digit.
  Values digits() const;

  bool operator==(const Bands&) const = default;

  std::array<Words, 12> places{};  // by digit, from 0; the last three are empty
};

// The cells that still have two digits, and those that have more.
struct OpenCells {
  Bands::Words pairs{};
  Bands::Words larger{};
};

// Applies the rules until nothing changes. Returns false if they leave a cell or a row no choice.
bool propagate(Bands& bands, OpenCells& open);
// Its reference implementation, cell by cell.
bool propagate_plainly(Bands& bands, OpenCells& open);

}  // namespace searchbench::sudoku
