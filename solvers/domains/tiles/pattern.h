#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "searchbench/domains/tiles/board.h"

namespace searchbench::tiles {

// The tiles that one database tracks, in rising order.
using Pattern = std::vector<int>;

inline constexpr int kMostPatternTiles = 9;

// Ranges joined by '+', as in "3-4+8-9".
Pattern parse_pattern(std::string_view text, Shape shape);
std::string pattern_text(const Pattern& pattern);

// The patterns of a standard partition such as "7-8", for a goal with the blank in a corner.
std::vector<Pattern> named_partition(std::string_view name, const Puzzle& puzzle);

// The partitions' names with their boards, sizes and the work of building them.
std::string partitions_help();

// The entries of a database for so many tiles, without the blank's regions.
double placements(Shape shape, std::size_t tiles);

struct ChosenPartition {
  std::string name;  // empty unless it is a standard one
  std::vector<Pattern> patterns;
  double entries = 0;
};

// The largest standard partition within `max_entries`. If there is none, the goal is cut into
// compact patterns that are as large as the entries allow.
ChosenPartition partition_within(const Puzzle& puzzle, double max_entries);

// The image of each cell in a mirror that keeps the goal's blank in place, if there is one.
std::optional<std::vector<int>> find_mirror(const Puzzle& puzzle);
// The same, but it refuses a goal that has none.
std::vector<int> require_mirror(const Puzzle& puzzle);

// Exactly what one database holds.
struct DatabaseKind {
  static DatabaseKind from_identity(const std::string& identity);
  std::string identity() const;
  // The spec of the heuristic that reads this database alone.
  std::string heuristic() const;

  Puzzle puzzle;
  Pattern pattern;
  bool regions = false;  // an entry for each region of the blank, not the least over them
  unsigned bits = 8;     // below 8, an entry is half the excess over Manhattan distance, capped
};

// Refuses patterns that share a tile, whose moves would be counted twice.
void require_disjoint(std::span<const DatabaseKind> kinds);

}  // namespace searchbench::tiles
