#pragma once

#include <vector>

#include "searchbench/core/fields.h"
#include "searchbench/core/instance.h"
#include "searchbench/core/options.h"
#include "searchbench/domains/grid/map.h"

namespace searchbench::grid {

Descriptor descriptor();

// A MovingAI map, or its rows alone.
Map read_map(const Source& source);

// Pairs of X and Y. Refuses a cell that is not free.
std::vector<Point> points_in(Fields fields, const Map& map);

// A MovingAI scenario, whose lengths hold for 8 moves only, or rows of `X1 Y1 X2 Y2 [LENGTH]`.
std::vector<Instance> read_scenarios(const Source& source, const Map& map, bool diagonals);

}  // namespace searchbench::grid
