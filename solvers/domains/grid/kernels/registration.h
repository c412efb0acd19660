#pragma once

#include "searchbench/domains/grid/grid.h"
#include "searchbench/registry/registry.h"

namespace searchbench::grid {

// Provided under the name of a search that builds tables before it starts.
using SearchSetupBytes = std::function<std::size_t(const Grid& grid, const Options& options)>;

// `jps`, fused with `octile` and with `landmarks`, and on the general tier with any heuristic.
void add_jump_search(Registry& registry);

}  // namespace searchbench::grid
