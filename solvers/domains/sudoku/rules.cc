#include "searchbench/domains/sudoku/rules.h"

#include <fmt/format.h>

#include "searchbench/domains/sudoku/sudoku.h"

namespace searchbench::sudoku {

Replay PlainRules::replay(const std::string& start, const std::string& solution) const {
  const int side = root_of(start.size());
  const int box = root_of(side);
  if (solution.size() != start.size() ||
      solution.find_first_not_of(kDigits.substr(0, side)) != std::string::npos)
    return {0, "the solution does not fill the grid"};
  for (int cell = 0; cell < side * side; ++cell) {
    if (start[cell] != '.' && start[cell] != solution[cell])
      return {0, fmt::format("cell {} loses its clue", cell + 1)};
    for (int other = 0; other < cell; ++other) {
      const bool shares_box =
          cell / side / box == other / side / box && cell % side / box == other % side / box;
      if (solution[cell] == solution[other] &&
          (cell / side == other / side || cell % side == other % side || shares_box))
        return {0, fmt::format("the cells {} and {} are alike", other + 1, cell + 1)};
    }
  }
  return {};
}

std::string PlainRules::draw(const std::string& start) const {
  const std::size_t side = root_of(start.size());
  std::string picture;
  for (std::size_t cell = 0; cell < start.size(); ++cell)
    picture += fmt::format(" {}{}", start[cell], (cell + 1) % side == 0 ? "\n" : "");
  return picture;
}

}  // namespace searchbench::sudoku
