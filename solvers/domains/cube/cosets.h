// The abstractions behind `pdb(memory=)` on cube(3). Each keeps the twist of all corners, the slots
// that the four edges of the middle layer are in, and some more that depends on its size.
//
// What it keeps does not change under the 16 symmetries that leave the axis of U and D in place, so
// the table is a pdb::SymmetricTable. The corners give the class, the middle edges the row, and the
// flips the column. The cubes that look solved form a subgroup that has the turns of U and D, and
// an entry stands for one of its cosets.
//
// Rokicki's description of nxopt, 2018, which builds on Kociemba's and Reid's solvers.

#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "searchbench/abstraction/symmetric_table.h"
#include "searchbench/domains/cube/cube.h"

namespace searchbench::cube {

struct CosetDetail {
  // What is kept of the corners' places: nothing, which of them belong in the same layer, or which
  // layer each belongs in.
  enum class Corners { kNone, kHalves, kLayers };
  // The edges whose flips are kept: those of the middle layer, the other eight, or all.
  enum class Flips { kMiddle, kOuter, kAll };

  // Those that `pdb(memory=)` chooses among, from the smallest up.
  static const std::vector<CosetDetail>& all();
  // The largest that fits, if any does.
  static std::optional<CosetDetail> within(double bytes);

  pdb::TableShape shape() const;
  std::string text() const;

  Corners corners = Corners::kLayers;
  Flips flips = Flips::kAll;
  bool has_order = false;  // the middle edges are told apart; not with all flips
};

// Numbers the cosets. These functions are the reference implementation of the kernel's.
class Cosets {
 public:
  static constexpr std::size_t kTwists = 2187;
  static constexpr std::size_t kSlices = 495;
  static constexpr std::size_t kOrders = 24;
  static constexpr std::size_t kSymmetries = 16;

  explicit Cosets(CosetDetail own_detail);

  // The entry of the cube as it is seen along an axis.
  std::uint64_t entry_of(const pieces::Position& cube, std::size_t axis) const;

  // It points to this object.
  pdb::SymmetricSpace space(Kind kind) const;

  CosetDetail detail;
  pieces::Puzzle puzzle;
  std::vector<pieces::Symmetry> symmetries;

  // By a mask of the slots that hold corners of the D layer.
  std::array<std::uint8_t, 256> layer_rank{};
  // By a mask of the slots that hold middle edges.
  std::array<std::uint16_t, 4096> slice_rank{};
  // By the labels of the middle edges, two bits each, in the order of their slots from the low
  // bits.
  std::array<std::uint8_t, 256> order_rank{};

  // Those masks and labels, by their rank.
  std::vector<unsigned> layers;
  std::vector<unsigned> slices;
  std::vector<unsigned> orders;

  // Of the coordinate `layer_rank * kTwists + twists`, which has the first 7 twists in base 3.
  std::optional<pdb::SymmetryClasses> classes;

 private:
  using Cell = pdb::SymmetricSpace::Cell;

  std::size_t corners_of(const pieces::Position& cube) const;
  Cell edges_of(const pieces::Position& cube) const;
  bool keeps_flip(bool is_middle) const;

  // Each gives some cube with that coordinate.
  pieces::Position with_corners(std::size_t coordinate) const;
  pieces::Position with_edges(Cell cell) const;

  void classify_corners();
};

}  // namespace searchbench::cube
