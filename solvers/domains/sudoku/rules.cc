#include "searchbench/domains/sudoku/rules.h"

#include <fmt/format.h>

#include "searchbench/domains/sudoku/sudoku.h"

namespace searchbench::sudoku {

std::string clash_in(const std::string& cells) {
  const int side = root_of(cells.size());
  const int box = root_of(side);
  for (int cell = 0; cell < side * side; ++cell) {
    for (int other = 0; other < cell && cells[cell] != '.'; ++other) {
      if (cells[cell] != cells[other]) continue;
      const bool shares_box =
          cell / side / box == other / side / box && cell % side / box == other % side / box;
      if (cell / side == other / side || cell % side == other % side || shares_box)
        return fmt::format("the {} in row {}, column {} clashes with that in row {}, column {}",
                           cells[cell], (cell / side) + 1, (cell % side) + 1, (other / side) + 1,
                           (other % side) + 1);
    }
  }
  return "";
}

Replay PlainRules::replay(const std::string& start, const std::string& solution) const {
  if (solution.size() != start.size() ||
      solution.find_first_not_of(kDigits.substr(0, root_of(start.size()))) != std::string::npos)
    return {0, "the solution does not fill the grid"};
  for (std::size_t cell = 0; cell < start.size(); ++cell) {
    if (start[cell] != '.' && start[cell] != solution[cell])
      return {0, fmt::format("cell {} loses its clue", cell + 1)};
  }
  return {0, clash_in(solution)};
}

std::string PlainRules::draw(const std::string& start) const {
  const std::size_t side = root_of(start.size());
  std::string picture;
  for (std::size_t cell = 0; cell < start.size(); ++cell)
    picture += fmt::format(" {}{}", start[cell], (cell + 1) % side == 0 ? "\n" : "");
  return picture;
}

}  // namespace searchbench::sudoku
