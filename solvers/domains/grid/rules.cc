#include "searchbench/domains/grid/rules.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "searchbench/domains/grid/reader.h"

namespace searchbench::grid {

Replay PlainRules::replay(const std::string& start, const std::string& solution) const {
  static const std::map<std::string, Point> kSteps = {
      {"n", {0, -1}}, {"ne", {1, -1}}, {"e", {1, 0}},  {"se", {1, 1}},
      {"s", {0, 1}},  {"sw", {-1, 1}}, {"w", {-1, 0}}, {"nw", {-1, -1}}};
  const std::vector<Point> ends = points_in(split_fields(start), map_);
  Point at = ends[0];
  std::uint64_t played = 0;
  double diagonals = 0;
  for (const std::string& move : split_fields(solution)) {
    ++played;
    const auto step = kSteps.find(lower(move));
    if (step == kSteps.end() || (move.size() == 2 && !diagonals_))
      return {0,
              fmt::format("move {} is not one of the {} directions", played, diagonals_ ? 8 : 4)};
    const Point next{at.x + step->second.x, at.y + step->second.y};
    if (!map_.is_free(next.x, next.y))
      return {0, fmt::format("move {} enters a cell that is not free", played)};
    const char terrain = map_.terrain(at.x, at.y);
    if (map_.terrain(next.x, next.y) != terrain)
      return {0, fmt::format("move {} passes between land and water", played)};
    if (map_.terrain(at.x, next.y) != terrain || map_.terrain(next.x, at.y) != terrain)
      return {0, fmt::format("move {} cuts a corner", played)};
    diagonals += move.size() == 2 ? 1 : 0;
    at = next;
  }
  if (at != ends[1]) return {0, "the moves do not end at the target"};
  return {(static_cast<double>(played) - diagonals) + (diagonals * std::sqrt(2.0)), "", played};
}

// The cells that were met, with a margin, and the target unless it is far from them.
Scene PlainRules::scene(const std::string& start, const std::set<std::string>& met) const {
  constexpr int kMargin = 4;
  constexpr int kWidest = 1024;
  constexpr int kNear = 64;
  const std::vector<Point> ends = any_points_in(split_fields(start), map_);
  Point low = ends[0];
  Point high = ends[0];
  const auto cover = [&](Point point) {
    low = {std::min(low.x, point.x), std::min(low.y, point.y)};
    high = {std::max(high.x, point.x), std::max(high.y, point.y)};
  };
  for (const std::string& state : met) cover(points_in(split_fields(state), map_).at(0));
  if (std::max({low.x - ends[1].x, ends[1].x - high.x, low.y - ends[1].y, ends[1].y - high.y}) <
      kNear)
    cover(ends[1]);
  Scene scene{.left = std::max({low.x - kMargin, ends[0].x - kWidest, 0}),
              .top = std::max({low.y - kMargin, ends[0].y - kWidest, 0}),
              .target = fmt::format("{} {}", ends[1].x, ends[1].y)};
  const int right = std::min(high.x + kMargin, ends[0].x + kWidest);
  for (int y = scene.top; y <= std::min({high.y + kMargin, ends[0].y + kWidest, map_.height() - 1});
       ++y)
    scene.rows.push_back(map_.rows[y].substr(scene.left, right + 1 - scene.left));
  // To a path on land water is a wall, and to a path on water land is.
  const char open = map_.terrain(ends[0].x, ends[0].y) == Map::kWater ? Map::kWater : Map::kFree;
  for (std::string& row : scene.rows) {
    for (char& cell : row) cell = cell == open ? Map::kFree : Map::kBlocked;
  }
  return scene;
}

}  // namespace searchbench::grid
