#include "searchbench/domains/grid/kernels/jumps.h"

#include <utility>

namespace searchbench::grid {

ScannedJumps::ScannedJumps(const Grid& grid)
    : grid_(&grid),
      height_(grid.size().y),
      last_bit_(grid.cell_limit() - 1),
      points_(grid.cell_limit()) {
  mark_stops<kNorth>();
  mark_stops<kWest>();
  mark_stops<kEast>();
  mark_stops<kSouth>();
}

template <unsigned kStraight>
void ScannedJumps::mark_stops() {
  constexpr unsigned kBack = kSouth - kStraight;
  stops_[kStraight].resize((last_bit_ / 8) + 1 + sizeof(std::uint64_t));
  for (Cell cell = 0; cell <= last_bit_; ++cell) {
    const unsigned exits = grid_->exits(cell);
    if (((exits >> kBack) & 1) == 0) continue;
    const bool is_point = forced_turns<kStraight>(*grid_, cell) != 0;
    if (!is_point && ((exits >> kStraight) & 1) != 0) continue;
    if (is_point) points_[cell] |= 1U << kStraight;
    const std::size_t bit = bit_of<kStraight>(cell);
    stops_[kStraight][bit / 8] |= 1U << (bit % 8);
  }
}

StoredJumps::StoredJumps(const Grid& grid) : jumps_(grid.cell_limit()) {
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
    bool ends_there = onward[kDirection] > UINT16_MAX - 2;
    if constexpr (is_diagonal(kDirection)) {
      ends_there |= (onward[across_of(kDirection)] | onward[upright_of(kDirection)]) % 2 != 0;
    } else {
      ends_there |= forced_turns<kDirection>(grid, next) != 0;
    }
    jumps_[cell][kDirection] = ends_there ? 3 : onward[kDirection] + 2;
  }
}

}  // namespace searchbench::grid
