#include "searchbench/domains/cube/cosets.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

namespace searchbench::cube {

using pieces::Position;

const std::vector<CosetDetail>& CosetDetail::all() {
  using enum Corners;
  using enum Flips;
  static const std::vector<CosetDetail> kDetails = {
      {kLayers, kMiddle}, {kNone, kAll},   {kHalves, kOuter},       {kLayers, kOuter},
      {kHalves, kAll},    {kLayers, kAll}, {kHalves, kOuter, true}, {kLayers, kOuter, true}};
  return kDetails;
}

std::optional<CosetDetail> CosetDetail::within(double bytes) {
  std::optional<CosetDetail> largest;
  for (const CosetDetail& detail : all()) {
    if (static_cast<double>(detail.shape().bytes()) <= bytes) largest = detail;
  }
  return largest;
}

pdb::TableShape CosetDetail::shape() const {
  constexpr std::array<std::uint64_t, 3> kClasses = {168, 5112, 9930};
  constexpr std::array<std::uint64_t, 3> kColumns = {1 << 4, 1 << 8, 1 << 11};
  return {kClasses[static_cast<int>(corners)], Cosets::kSlices * (has_order ? Cosets::kOrders : 1),
          kColumns[static_cast<int>(flips)]};
}

std::string CosetDetail::text() const {
  constexpr std::array kCornerNames = {"none", "halves", "layers"};
  constexpr std::array kFlipNames = {"middle", "outer", "all"};
  return fmt::format("cosets(corners={},flips={},order={})",
                     kCornerNames[static_cast<int>(corners)], kFlipNames[static_cast<int>(flips)],
                     has_order);
}

Cosets::Cosets(CosetDetail own_detail)
    : detail(own_detail), puzzle(puzzle_of({})), symmetries(cube::symmetries()) {
  for (unsigned mask = 0; mask < layer_rank.size(); ++mask) {
    if (std::popcount(mask) != 4) continue;
    if (detail.corners == CosetDetail::Corners::kNone && !layers.empty()) continue;
    if (detail.corners == CosetDetail::Corners::kHalves && mask >= 128) {
      layer_rank[mask] = layer_rank[255 - mask];
      continue;
    }
    layer_rank[mask] = static_cast<std::uint8_t>(layers.size());
    layers.push_back(mask);
  }
  for (unsigned mask = 0; mask < slice_rank.size(); ++mask) {
    if (std::popcount(mask) != 4) continue;
    slice_rank[mask] = static_cast<std::uint16_t>(slices.size());
    slices.push_back(mask);
  }
  std::array<unsigned, 4> labels = {0, 1, 2, 3};
  do {
    orders.push_back(labels[0] | (labels[1] << 2) | (labels[2] << 4) | (labels[3] << 6));
    order_rank[orders.back()] = static_cast<std::uint8_t>(orders.size() - 1);
  } while (detail.has_order && std::ranges::next_permutation(labels).found);
  classify_corners();
}

// These symmetries act on the layers and on the twists separately.
void Cosets::classify_corners() {
  const auto images_of = [&](std::size_t coordinate) {
    const Position cube = with_corners(coordinate);
    std::array<std::size_t, kSymmetries> images{};
    for (std::size_t symmetry = 0; symmetry < kSymmetries; ++symmetry)
      images[symmetry] = corners_of(conjugate(puzzle, symmetries[symmetry], cube));
    return images;
  };
  std::vector<std::array<std::size_t, kSymmetries>> of_layers(layers.size());
  std::vector<std::array<std::size_t, kSymmetries>> of_twists(kTwists);
  for (std::size_t rank = 0; rank < layers.size(); ++rank)
    of_layers[rank] = images_of(rank * kTwists);
  for (std::size_t twists = 0; twists < kTwists; ++twists) of_twists[twists] = images_of(twists);
  classes.emplace(layers.size() * kTwists, kSymmetries,
                  [&](std::size_t value, std::size_t symmetry) {
                    return of_layers[value / kTwists][symmetry] +
                           (of_twists[value % kTwists][symmetry] % kTwists);
                  });
}

std::size_t Cosets::corners_of(const Position& cube) const {
  unsigned mask = 0;
  std::size_t twists = 0;
  for (int slot = kCorners - 1; slot >= 0; --slot) {
    mask |= (cube[slot] % kCorners >= 4 ? 1U : 0U) << slot;
    if (slot < kCorners - 1) twists = (3 * twists) + (cube[slot] / kCorners);
  }
  return (layer_rank[mask] * kTwists) + twists;
}

Position Cosets::with_corners(std::size_t coordinate) const {
  Position cube = puzzle.goal;
  const unsigned mask = layers[coordinate / kTwists];
  std::array<int, 2> next_label = {0, 4};
  int sum = 0;
  for (int slot = 0, twists = static_cast<int>(coordinate % kTwists); slot < kCorners; ++slot) {
    const int twist = slot < kCorners - 1 ? twists % 3 : (2 * sum) % 3;
    cube[slot] = puzzle.set_of(slot).value_of({next_label[(mask >> slot) & 1]++, twist});
    twists /= 3;
    sum += twist;
  }
  return cube;
}

bool Cosets::keeps_flip(bool is_middle) const {
  return detail.flips == CosetDetail::Flips::kAll ||
         is_middle == (detail.flips == CosetDetail::Flips::kMiddle);
}

// With all flips, the last follows from the others.
Cosets::Cell Cosets::edges_of(const Position& cube) const {
  unsigned mask = 0;
  unsigned order = 0;
  std::size_t flips = 0;
  for (int edge = kEdges - 1; edge >= 0; --edge) {
    const int label = cube[kCorners + edge] % kEdges;
    if (keeps_flip(label >= 8)) flips = (2 * flips) + (cube[kCorners + edge] / kEdges);
    if (label < 8) continue;
    mask |= 1U << edge;
    order = (4 * order) + (label - 8);
  }
  return {(slice_rank[mask] * orders.size()) + order_rank[order], flips % 2048};
}

Position Cosets::with_edges(Cell cell) const {
  Position cube = puzzle.goal;
  const unsigned mask = slices[cell.row / orders.size()];
  unsigned order = orders[cell.row % orders.size()];
  std::size_t flips = cell.column + (std::size_t{2048} * (std::popcount(cell.column) % 2));
  for (int edge = 0, next_outer = 0; edge < kEdges; ++edge) {
    const bool is_middle = ((mask >> edge) & 1) != 0;
    pieces::Piece piece{is_middle ? static_cast<int>(8 + (order % 4)) : next_outer++};
    if (is_middle) order /= 4;
    if (keeps_flip(is_middle)) {
      piece.turn = static_cast<int>(flips % 2);
      flips /= 2;
    }
    cube[kCorners + edge] = puzzle.set_of(kCorners).value_of(piece);
  }
  return cube;
}

std::uint64_t Cosets::entry_of(const Position& cube, std::size_t axis) const {
  const Position seen = conjugate(puzzle, symmetries[kSymmetries * axis], cube);
  const auto [class_index, symmetry] = classes->members[corners_of(seen)];
  const Cell cell = edges_of(conjugate(puzzle, symmetries[symmetry], seen));
  const pdb::TableShape shape = detail.shape();
  return (((class_index * shape.rows) + cell.row) * shape.columns) + cell.column;
}

pdb::SymmetricSpace Cosets::space(Kind kind) const {
  const std::vector<pieces::Permutation> moves = puzzle_of(kind).moves;
  pdb::SymmetricSpace space{.shape = detail.shape(), .goal = entry_of(puzzle.goal, 0)};
  for (const pieces::Permutation& move : moves) {
    space.moves.emplace_back(
        [this, move](Cell cell) { return edges_of(puzzle.apply(move, with_edges(cell))); });
  }
  for (std::size_t symmetry = 0; symmetry < kSymmetries; ++symmetry) {
    space.symmetries.emplace_back([this, symmetry](Cell cell) {
      return edges_of(conjugate(puzzle, symmetries[symmetry], with_edges(cell)));
    });
  }
  for (const std::size_t representative : classes->representatives) {
    const Position cube = with_corners(representative);
    auto& neighbours = space.neighbours.emplace_back();
    for (const pieces::Permutation& move : moves)
      neighbours.push_back(classes->members[corners_of(puzzle.apply(move, cube))]);
  }
  return space;
}

}  // namespace searchbench::cube
