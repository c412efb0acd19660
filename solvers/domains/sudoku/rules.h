#pragma once

#include "searchbench/concepts/rules.h"

namespace searchbench::sudoku {

// Names two filled cells that have the same digit in one row, column or box. Empty if none do.
std::string clash_in(const std::string& cells);

class PlainRules final : public Rules {
 public:
  Replay replay(const std::string& start, const std::string& solution) const override;
  std::string draw(const std::string& start) const override;
  std::string draw_solution(const std::string& solution) const override { return draw(solution); }
};

}  // namespace searchbench::sudoku
