// Chained Lin-Kernighan, the search `lk`. It returns the shortest tour that it has found.
//
// A kick of kicks.h disturbs the tour. Chains of lin_kernighan.h from the new edges then repair it,
// and the result is kept unless it is heavier. Threads kick copies of one tour, and after each
// round the first repeats the others' gains on its own.
//
// Kicks gain little once there have been a few for each city. So if the budget allows a population
// of tours, it is spent on rounds that each build one from random starts, merge it by
// edge_assembly.h, and kick the result.
//
// A step is one node from which chains are tried, one kick, or one child.
//
// Martin, Otto and Felten, "Large-step Markov chains for the traveling salesman problem", Complex
// Systems, 1991. Applegate, Cook and Rohe, "Chained Lin-Kernighan for large traveling salesman
// problems", INFORMS Journal on Computing, 2003.

#pragma once

#include <optional>

#include "searchbench/domains/tsp/tours.h"
#include "searchbench/runtime/context.h"
#include "searchbench/spec/options.h"

namespace searchbench::tsp {

struct LkOptions {
  static Descriptor descriptor();
  static LkOptions from(const Options& options);

  std::optional<double> steps;
  bool merges = true;
};

Assignment chained_lin_kernighan(const Tours& tours, const std::optional<Values>& start,
                                 Context& context, const LkOptions& options = {});

}  // namespace searchbench::tsp
