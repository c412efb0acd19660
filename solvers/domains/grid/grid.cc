#include "searchbench/domains/grid/grid.h"

#include <fmt/format.h>

#include <bit>

namespace searchbench::grid {

Grid::Grid(const Map& map, bool diagonals)
    : diagonals_(diagonals),
      shift_(std::countr_zero(std::bit_ceil(static_cast<unsigned>(map.width())))),
      exits_(static_cast<std::size_t>(map.height()) << shift_) {
  for (unsigned move = 0; move < (diagonals ? 8U : 4U); ++move) {
    const auto [right, down] = kDirections[move];
    offsets_[move] = static_cast<Cell>((down * (1 << shift_)) + right);
    for (int y = 0; y < map.height(); ++y) {
      for (int x = 0; x < map.width(); ++x) {
        const char here = map.terrain(x, y);
        if (here != Map::kBlocked && map.terrain(x + right, y + down) == here &&
            map.terrain(x + right, y) == here && map.terrain(x, y + down) == here) {
          exits_[cell({x, y})] |= 1U << move;
        }
      }
    }
  }
}

std::string Walk::text(Cell cell) const {
  return fmt::format("{} {}", grid->point(cell).x, grid->point(cell).y);
}

}  // namespace searchbench::grid
