#include "searchbench/domains/grid/landmarks.h"

#include <array>

#include "searchbench/abstraction/landmarks.h"
#include "searchbench/containers/growing_array.h"

namespace searchbench::grid {
namespace {

// Dijkstra's algorithm. Every move costs at least 1, so the cells whose distances have the same
// whole part can be expanded in any order, and less than 2, so three such buckets are enough.
std::vector<double> distances_from(const Walk& walk, Cell source, StopCheck stop) {
  std::vector<double> distances(walk.grid->cell_limit(), INFINITY);
  distances[source] = 0;
  std::array<std::vector<Cell>, 3> buckets = {{{source}}};
  for (std::size_t whole = 0; !buckets[whole % 3].empty() || !buckets[(whole + 1) % 3].empty();
       ++whole) {
    for (const Cell cell : buckets[whole % 3]) {
      walk.for_each_successor(cell, [&](Walk::Move /*move*/, Cell next, double cost) {
        const double distance = distances[cell] + cost;
        if (distance >= distances[next]) return;
        distances[next] = distance;
        buckets[static_cast<std::size_t>(distance) % 3].push_back(next);
      });
    }
    stop.after(32 * buckets[whole % 3].size());
    buckets[whole % 3].clear();
  }
  return distances;
}

Cell cell_of_largest_part(const Walk& walk, StopCheck stop) {
  std::vector<bool> is_seen(walk.grid->cell_limit());
  std::pair<std::size_t, Cell> largest;
  for (Cell first = 0; first < is_seen.size(); ++first) {
    if (is_seen[first] || walk.grid->exits(first) == 0) continue;
    std::vector<Cell> part = {first};
    is_seen[first] = true;
    for (std::size_t done = 0; done < part.size(); ++done) {
      walk.for_each_successor(part[done], [&](Walk::Move /*move*/, Cell next, double /*cost*/) {
        if (!is_seen[next]) part.push_back(next);
        is_seen[next] = true;
      });
      stop.after(32);
    }
    largest = std::max(largest, {part.size(), first});
  }
  return largest.second;
}

}  // namespace

Descriptor Landmarks::descriptor() { return landmarks::descriptor(sizeof(double), "cell"); }

// A copy on huge pages, since a search reads rows from all over the map.
struct Landmarks::Table {
  explicit Table(const std::vector<double>& distances)
      : rows(distances.size(), unlimited_budget()) {
    std::ranges::copy(distances, rows.data());
  }

  detail::Buffer<double> rows;
};

// Building takes that copy, or before it two more columns.
double Landmarks::bytes(const Grid& grid, int count) {
  return static_cast<double>(sizeof(double) * (count + std::max(count, 2)) * grid.cell_limit());
}

Landmarks::Landmarks(const Walk& walk, int count, const StopCheck& stop)
    : octile_(walk),
      has_diagonals_(walk.grid->diagonals()),
      width_(count),
      table_(std::make_shared<const Table>(landmarks::build_table(
          count,
          landmarks::farthest_of(distances_from(walk, cell_of_largest_part(walk, stop), stop)),
          [&](std::size_t cell) { return distances_from(walk, static_cast<Cell>(cell), stop); }))),
      rows_(table_->rows.data()),
      target_(rows_ + (walk.target * width_)) {}

Landmarks Landmarks::adapted_to(const Walk& walk) const {
  Landmarks other = *this;
  other.octile_ = Octile(walk);
  other.target_ = rows_ + (walk.target * width_);
  return other;
}

}  // namespace searchbench::grid
