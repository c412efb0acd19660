#pragma once

#include "searchbench/registry/registry.h"

namespace searchbench::grid {

// `jps`, fused with `octile` and with `landmarks`, and on the general tier with any heuristic.
void add_jump_search(Registry& registry);

}  // namespace searchbench::grid
