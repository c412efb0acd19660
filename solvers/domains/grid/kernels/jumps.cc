#include "searchbench/domains/grid/kernels/jumps.h"

#include <utility>

#include "searchbench/containers/growing_array.h"

namespace searchbench::grid {
namespace {

template <unsigned kStraight>
bool is_jump_point(const Grid& grid, Cell cell) {
  constexpr unsigned kBack = kSouth - kStraight;
  return ((grid.exits(cell) >> kBack) & 1) != 0 && forced_turns<kStraight>(grid, cell) != 0;
}

}  // namespace

JumpPointNumbers::JumpPointNumbers(const Grid& grid) : blocks_((grid.cell_limit() / 32) + 1) {
  for (Cell cell = 0; cell < grid.cell_limit(); ++cell) {
    if (cell % 32 == 0) blocks_[cell / 32].before = count_;
    if (grid.exits(cell) == 0) continue;
    if (is_jump_point<kNorth>(grid, cell) || is_jump_point<kWest>(grid, cell) ||
        is_jump_point<kEast>(grid, cell) || is_jump_point<kSouth>(grid, cell) ||
        is_milestone(grid.point(cell))) {
      blocks_[cell / 32].points |= 1U << (cell % 32);
      ++count_;
    }
  }
}

ScannedJumps::ScannedJumps(const Grid& grid)
    : grid_(&grid), height_(grid.size().y), last_bit_(grid.cell_limit() - 1) {
  mark_stops<kNorth>();
  mark_stops<kWest>();
  mark_stops<kEast>();
  mark_stops<kSouth>();
}

template <unsigned kStraight>
void ScannedJumps::mark_stops() {
  points_[kStraight].resize((last_bit_ / 8) + 1 + sizeof(std::uint64_t));
  ends_[kStraight].assign(points_[kStraight].size(), UINT8_MAX);
  for (Cell cell = 0; cell <= last_bit_; ++cell) {
    const unsigned exits = grid_->exits(cell);
    if (exits == 0) continue;
    const std::size_t bit = bit_of<kStraight>(cell);
    if (((exits >> kStraight) & 1) != 0) ends_[kStraight][bit / 8] ^= 1U << (bit % 8);
    if (is_jump_point<kStraight>(*grid_, cell)) points_[kStraight][bit / 8] |= 1U << (bit % 8);
  }
}

StoredJumps::StoredJumps(const Grid& grid)
    : grid_(&grid), jumps_(grid.cell_limit(), unlimited_budget()) {
  [&]<unsigned... kAll>(std::integer_sequence<unsigned, kAll...>) {
    (fill<kAll>(grid), ...);
  }(std::make_integer_sequence<unsigned, kDirections.size()>());
}

// A cell's jump follows from that of the next cell in its direction, which is filled before it.
template <unsigned kDirection>
void StoredJumps::fill(const Grid& grid) {
  const bool leads_back = static_cast<std::int32_t>(grid.offset(kDirection)) < 0;
  for (std::size_t count = 0; count < jumps_.size(); ++count) {
    const auto cell = static_cast<Cell>(leads_back ? count : jumps_.size() - 1 - count);
    if (((grid.exits(cell) >> kDirection) & 1) == 0) continue;
    const Cell next = cell + grid.offset(kDirection);
    const Jumps& onward = jumps_[next];
    bool ends_there = false;
    if constexpr (is_diagonal(kDirection)) {
      ends_there = (onward[across_of(kDirection)] | onward[upright_of(kDirection)]) % 2 != 0;
    } else {
      ends_there = is_jump_point<kDirection>(grid, next) || is_milestone(grid.point(next));
    }
    jumps_[cell][kDirection] = ends_there ? 3 : onward[kDirection] + 2;
  }
}

}  // namespace searchbench::grid
