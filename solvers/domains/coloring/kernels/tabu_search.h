// TabuCol: a tabu search for a colouring with a given number of colours and no conflicts.
//
// Each step gives a vertex that is in conflict the colour that lowers the number of conflicts most,
// or raises it least. The vertex may not take its old colour back for some steps, unless that would
// beat the best colouring so far. A table has, for each vertex and colour, the neighbours with that
// colour. A second marks the colours that are barred, with a bit above any count, so that a
// vertex's best move is the minimum of one row, which the compiler finds with vector instructions.
//
// Hertz and de Werra, "Using tabu search techniques for graph coloring", Computing, 1987, with the
// tenure of Galinier and Hao (see evolution.h).

#pragma once

#include <cstdint>

#include "searchbench/domains/common/conflicts.h"
#include "searchbench/runtime/context.h"

namespace searchbench::coloring {

// Its colours count from 0.
struct Attempt {
  Values colors;
  std::int64_t conflicts = INT64_MAX;
};

struct TabuSettings {
  int colors = 0;
  std::uint64_t max_steps = 0;
  double tenure = 0.6;  // for each vertex in conflict
};

// Replaces the attempt by the last of the best that it meets, and returns the number of steps.
std::uint64_t improve_by_tabu(const Neighbours& neighbours, const TabuSettings& settings,
                              Attempt& attempt, Random& random, Context& context);

}  // namespace searchbench::coloring
