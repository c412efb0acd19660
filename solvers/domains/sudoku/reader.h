#pragma once

#include <vector>

#include "searchbench/core/instance.h"
#include "searchbench/core/options.h"

namespace searchbench::sudoku {

Descriptor descriptor();

// One puzzle on each row, perhaps after an id; or grids, with any lines between their boxes.
std::vector<Instance> read_puzzles(const Source& source);

}  // namespace searchbench::sudoku
