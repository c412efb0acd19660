// The search `bitboard`, for 9x9 Sudoku: backtracking with the deductions of bands.h at each node.
//
// It branches on a cell with two digits if there is one, and among those on the one that sees most
// open cells. A node is one run of the deductions. To count solutions, threads share out the first
// levels of the tree; one solution takes too little time to share.

#pragma once

#include <string_view>

#include "searchbench/csp/backtrack.h"

namespace searchbench::sudoku {

Descriptor bitboard_descriptor();

// `puzzle` must have 81 cells.
Assignment bitboard_search(std::string_view puzzle, const Wanted& wanted, Context& context);

}  // namespace searchbench::sudoku
