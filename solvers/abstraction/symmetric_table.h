// A pattern database that is reduced by symmetry, at 2 bits an entry.
//
// An abstract state has three coordinates. The first is reduced to its symmetry class, and the
// symmetry that does so is applied to the other two as well: a row, and a column, which is a vector
// of bits such as the flips of some pieces. An entry's index is (class * rows + row) * columns +
// column.
//
// Nearly all distances lie within three of some base, so an entry says whether its distance is at
// most base, base + 1, base + 2, or more. For the first case, a byte for each row follows the
// entries, with the lowest distance in that row.
//
// The builder is a breadth-first search in the table's own memory. Each class has two sets of bits,
// for the states within the last two depths. A move takes all states of one class to those of one
// other, so a thread works on one class at a time, in its cache, and writes to no other. It follows
// the neighbours' states forwards while few are reached, and later looks back from the unreached.
//
// Kociemba, "The mathematics behind Cube Explorer"; Rokicki's description of nxopt, 2018.

#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "searchbench/abstraction/database.h"
#include "searchbench/abstraction/symmetry_classes.h"
#include "searchbench/runtime/context.h"

namespace searchbench::pdb {

struct TableShape {
  std::uint64_t all_rows() const { return classes * rows; }
  std::uint64_t entries() const { return all_rows() * columns; }
  std::uint64_t bytes() const { return table_bytes(entries(), 2) + all_rows(); }

  std::uint64_t classes = 0;
  std::uint64_t rows = 0;
  std::uint64_t columns = 0;  // a power of two, from 16 to 65,536
};

// An abstract space whose moves are reversible and cost 1.
struct SymmetricSpace {
  struct Cell {
    std::size_t row = 0;
    std::size_t column = 0;
  };
  // Within each row, it must be an affine map of the column's bits.
  using Operation = std::function<Cell(Cell)>;

  TableShape shape;
  std::vector<Operation> moves;
  std::vector<Operation> symmetries;
  // By class and move: where that move takes the class's representative.
  std::vector<std::vector<SymmetryClasses::Member>> neighbours;
  std::uint64_t goal = 0;  // its entry; every symmetry must leave the goal as it is
};

// It takes little more than `shape.bytes()`. Nothing if time ran out. The context must outlive the
// database.
std::optional<Database> build_symmetric_table(const SymmetricSpace& space, Context& context);

// Reads such a database. Each value is a lower bound on the entry's distance.
class SymmetricTable {
 public:
  // Refuses a database of another shape.
  SymmetricTable(Database database, const TableShape& shape);

  int base() const { return base_; }
  const std::uint8_t* address(std::uint64_t entry) const { return entries_ + (entry / 4); }

  // It is 0 for all distances up to the base.
  int coarse_value(std::uint64_t entry) const {
    return value_of_code_[(*address(entry) >> (2 * (entry % 4))) & 3];
  }

  int value(std::uint64_t entry) const {
    const int coarse = coarse_value(entry);
    return coarse > 0 ? coarse : row_minima_[entry >> column_bits_];
  }

 private:
  Database database_;
  const std::uint8_t* entries_;
  const std::uint8_t* row_minima_ = nullptr;
  int column_bits_;
  int base_ = 0;
  std::array<std::uint8_t, 4> value_of_code_{};
};

}  // namespace searchbench::pdb
