#pragma once

#include "searchbench/core/context.h"
#include "searchbench/core/options.h"
#include "searchbench/domains/tsp/tours.h"

namespace searchbench::tsp {

inline constexpr int kMostProvedCities = 1000;

Descriptor dfbnb_descriptor();

// Depth-first branch and bound over the order of the cities, from a known tour. The bound is a
// spanning tree of the rest, under penalties that push it towards a path (Held and Karp 1971).
// Under a limit it gives the best tour so far.
Assignment prove_tour(const Tours& tours, const Assignment& known, Context& context);

}  // namespace searchbench::tsp
