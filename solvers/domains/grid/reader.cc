#include "searchbench/domains/grid/reader.h"

#include <absl/strings/ascii.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "searchbench/core/problem_file.h"
#include "searchbench/core/quantities.h"
#include "searchbench/core/rows.h"

namespace searchbench::grid {
namespace {

constexpr std::int64_t kMostMapCells = std::int64_t{1} << 26;
constexpr double kLargestMapFile = 4 * kMostMapCells;  // bytes, with room for separators
constexpr std::string_view kFreeLetters = ".GS";
constexpr std::string_view kMapLetters = ".GS@OTW#";

// Without what a spreadsheet or an editor puts between the cells.
std::string letters_of(std::string_view line) {
  std::string letters;
  for (const char letter : line) {
    if (std::string_view(" \t,;\"").find(letter) == std::string_view::npos)
      letters += absl::ascii_toupper(letter);
  }
  return letters;
}

bool is_map_row(const std::string& letters) {
  return letters.find_first_not_of(kMapLetters) == std::string::npos;
}

struct Header {
  std::map<std::string, std::int64_t> sizes;
  std::size_t line = 0;
};

// Takes the header, and any title before it, off the lines.
Header take_header(const Source& source, detail::Lines& lines) {
  detail::Lines ahead = lines;
  auto last = ahead.next();
  while (last && letters_of(last->text) != "MAP") last = ahead.next();
  if (!last) return {};
  Header header{.line = last->number};
  for (auto line = lines.next(); line->number < header.line; line = lines.next()) {
    std::string letters = lower(letters_of(line->text.substr(0, line->text.find('#'))));
    std::erase_if(letters, [](char mark) { return mark == ':' || mark == '='; });
    for (const std::string key : {"height", "width"}) {
      if (!letters.starts_with(key)) continue;
      header.sizes[key] = to_integer(letters.substr(key.size())).value_or(0);
      if (header.sizes[key] < 1 || header.sizes[key] > kMostMapCells)
        refuse_line(source, line->number,
                    fmt::format("the {} is not a number from 1 to {}", key, kMostMapCells));
    }
  }
  if (header.sizes.size() < 2)
    refuse_line(source, header.line, "the header lacks its height or width");
  return header;
}

void check_area(const Source& source, std::size_t line, std::int64_t width, std::int64_t height) {
  if (width * height <= kMostMapCells) return;
  refuse_line(source, line,
              fmt::format("a map may have {} cells at most", format_count(kMostMapCells)));
}

}  // namespace

Descriptor descriptor() {
  return {
      "grid",
      "Paths on a map. An instance is \"X1 Y1 X2 Y2\", or a MovingAI .scen file of them.",
      "Sturtevant 2012",
      {{.name = "file",
        .kind = OptionKind::kFile,
        .help = "a MovingAI map, as in grid(arena.map)",
        .most = kLargestMapFile,
        .placement = Placement::kPositional},
       {"moves", OptionKind::kChoice, "8", "a diagonal costs √2 and cuts no corner", {"4", "8"}}}};
}

Map read_map(const Source& source) {
  detail::Lines lines(source);
  Header header = take_header(source, lines);
  check_area(source, header.line, header.sizes["width"], header.sizes["height"]);
  Map map;
  while (const auto line = lines.next()) {
    if (detail::is_foreign_comment(line->text)) continue;
    std::string row = letters_of(line->text);
    if (row.empty() || (!is_map_row(row) && row[0] == '#')) continue;
    if (!is_map_row(row)) {
      refuse_line(
          source, line->number,
          fmt::format(
              "{} is not a cell: . G S are free, and @ O T W # are not{}",
              quote(row.substr(row.find_first_not_of(kMapLetters), 1)),
              header.line == 0 && map.rows.empty() ? " (a header ends with the line 'map')" : ""));
    }
    if (header.sizes["width"] == 0) header.sizes["width"] = std::ssize(row);
    if (std::ssize(row) != header.sizes["width"])
      refuse_line(source, line->number,
                  fmt::format("{} cells, but the width is {}", row.size(), header.sizes["width"]));
    check_area(source, line->number, std::ssize(row), std::ssize(map.rows) + 1);
    for (char& cell : row)
      cell = kFreeLetters.find(cell) != std::string_view::npos ? Map::kFree : Map::kBlocked;
    map.rows.push_back(std::move(row));
  }
  if (header.line != 0 && std::ssize(map.rows) != header.sizes["height"])
    refuse_line(source, header.line,
                fmt::format("{} rows follow, but the height is {}", map.rows.size(),
                            header.sizes["height"]));
  if (map.rows.empty()) refuse("{}: no map found", source.name);
  return map;
}

std::vector<Point> points_in(Fields fields, const Map& map) {
  std::vector<Point> points;
  for (; fields.size() >= 2; fields = fields.subspan(2)) {
    const Point point{static_cast<int>(parse_integer(fields[0], "x", 0, map.width() - 1)),
                      static_cast<int>(parse_integer(fields[1], "y", 0, map.height() - 1))};
    if (!map.is_free(point.x, point.y))
      refuse("the cell at x={} and y={} is blocked", point.x, point.y);
    points.push_back(point);
  }
  return points;
}

std::vector<Instance> read_scenarios(const Source& source, const Map& map, bool diagonals) {
  const auto is_heading = [&](Fields fields) {
    const auto letters = lower(join_fields(fields));
    const std::array places = {letters.find("x1"), letters.find("y1"), letters.find("x2"),
                               letters.find("y2")};
    if (std::ranges::max(places) != std::string::npos && !std::ranges::is_sorted(places))
      refuse("{}: the columns must be in the order x1, y1, x2, y2", source.name);
    return lower(fields[0]).starts_with("version") || is_mostly_words(fields);
  };
  std::vector<Instance> scenarios;
  detail::read_number_lists(source, is_heading, [&](Fields fields, const std::string&) {
    const bool is_movingai = fields.size() >= 9;
    if (is_movingai) {
      fields = fields.last(7);
      if (to_integer(fields[0]) != map.width() || to_integer(fields[1]) != map.height()) {
        refuse("this is for a map of width {} and height {}, not {} and {}", quote(fields[0]),
               quote(fields[1]), map.width(), map.height());
      }
      fields = fields.subspan(2);
    }
    if (fields.size() != 4 && (fields.size() != 5 || source.typed))
      refuse("expected 'X1 Y1 X2 Y2', or a row of a MovingAI scenario");
    const std::vector<Point> ends = points_in(fields.first(4), map);
    const std::string start =
        fmt::format("{} {} {} {}", ends[0].x, ends[0].y, ends[1].x, ends[1].y);
    scenarios.push_back({source.typed ? start : std::to_string(scenarios.size() + 1), start});
    if (fields.size() == 4) return;
    const double length = to_number(fields[4]).value_or(NAN);
    if (!(length >= 0 && std::isfinite(length)))
      refuse("the length {} is not a number of 0 or more", quote(fields[4]));
    // MovingAI gives the length 0 where there is no path.
    if ((diagonals || !is_movingai) && (length > 0 || ends[0] == ends[1]))
      scenarios.back().reference = length;
  });
  if (scenarios.empty()) refuse("{}: no scenarios found", source.name);
  return scenarios;
}

}  // namespace searchbench::grid
