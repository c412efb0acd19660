#include "searchbench/domains/sudoku/sudoku.h"

#include <numeric>

namespace searchbench::sudoku {

Model model_of(const std::string& puzzle) {
  const int side = root_of(puzzle.size());
  const int box = root_of(side);
  Values digits(side);
  std::iota(digits.begin(), digits.end(), 1);
  Model model{.constraints = std::vector<Constraint>(3 * digits.size()), .text = cells_text};
  for (int cell = 0; cell < side * side; ++cell) {
    model.domains.push_back(
        puzzle[cell] == '.' ? digits : Values{static_cast<int>(kDigits.find(puzzle[cell])) + 1});
    const int row = cell / side;
    const int column = cell % side;
    for (const int group : {row, side + column, (2 * side) + (row / box * box) + (column / box)})
      model.constraints[group].variables.push_back(cell);
  }
  return model;
}

std::string cells_text(const Values& cells) {
  std::string text;
  for (const int cell : cells) text += cell == Model::kUnassigned ? '.' : kDigits[cell - 1];
  return text;
}

}  // namespace searchbench::sudoku
