#include "searchbench/domains/sudoku/reader.h"

#include <absl/strings/ascii.h>

#include "searchbench/core/fields.h"
#include "searchbench/domains/sudoku/sudoku.h"

namespace searchbench::sudoku {
namespace {

// In a spreadsheet's row, an empty field is an empty cell.
std::string cells_in(std::string_view line) {
  const std::vector<std::string> fields = split_fields(line);
  const bool has_id =
      fields.size() > 1 && fields.size() <= 3 && (fields[1].size() >= 81) && fields[0].size() < 81;
  if (fields.size() > 1 && fields[has_id ? 1 : 0].size() >= 81)
    return cells_in(fields[has_id ? 1 : 0]);
  std::string cells;
  bool is_fresh = true;
  for (const char letter : line.substr(0, line.find('#'))) {
    const bool separates = letter == ',' || letter == ';';
    if (separates && is_fresh) cells += '.';
    if (separates) is_fresh = true;
    if (std::string_view(" \t,;\"|+-=[]").find(letter) != std::string_view::npos) continue;
    cells += std::string_view("0_*?xX").find(letter) != std::string_view::npos
                 ? '.'
                 : absl::ascii_toupper(letter);
    is_fresh = false;
  }
  if (is_fresh && (cells.size() == 8 || cells.size() == 80)) cells += '.';
  return cells;
}

bool is_whole(std::size_t cells) { return cells == 81 || cells == 256 || cells == 625; }

}  // namespace

Descriptor descriptor() {
  return {"sudoku",
          "Sudoku of side 4, 9, 16 or 25. An instance is the cells row by row, with . or 0 for an "
          "empty one.",
          "",
          {}};
}

std::vector<Instance> read_puzzles(const Source& source) {
  std::vector<Instance> puzzles;
  std::string grid;
  std::size_t width = 0;
  std::size_t last_line = 0;
  const auto finish = [&] {
    const std::string allowed = '.' + std::string(kDigits.substr(0, root_of(grid.size())));
    if (const std::size_t bad = grid.find_first_not_of(allowed); bad != std::string::npos)
      refuse_line(source, last_line,
                  fmt::format("{} is not a cell of a puzzle of side {}", quote(grid.substr(bad, 1)),
                              root_of(grid.size())));
    puzzles.push_back({std::to_string(puzzles.size() + 1), std::exchange(grid, "")});
  };
  for (const Line& line : lines_of(source)) {
    const std::string cells = cells_in(line.text);
    const bool is_empty_row = line.text.find_first_not_of(",;") == std::string_view::npos;
    const bool has_words = cells.find_first_not_of(".123456789") != std::string::npos;
    const bool is_title =
        has_words && !source.typed &&
        (line.text.find_first_of("acdefghiklmnoprstuz") != std::string_view::npos) &&
        cells.size() < 81;
    if (cells.empty() || (grid.empty() && (is_title || (is_empty_row && cells.size() != 9))))
      continue;
    last_line = line.number;
    if (grid.empty()) width = cells.size();
    const bool is_row = width == 4 || width == 9 || width == 16 || width == 25;
    if (cells.size() != width || (!is_row && !is_whole(width)))
      refuse_line(source, line.number,
                  fmt::format("{} cells, which is neither a whole puzzle nor a row of this one",
                              cells.size()));
    grid += cells;
    const bool is_small = width == 16 && grid.size() == 16 && source.typed;
    if (!is_row || is_small || grid.size() == width * width) finish();
  }
  if (!grid.empty())
    refuse_line(source, last_line,
                fmt::format("the puzzle ends after {} of its {} rows", grid.size() / width, width));
  if (puzzles.empty()) refuse("{}: no puzzles found", source.name);
  return puzzles;
}

}  // namespace searchbench::sudoku
