#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "searchbench/domains/common/conflicts.h"
#include "searchbench/registry/assignment_factories.h"

// Finding the fewest colours, by a series of searches that each have a fixed number of them.
//
// A clique gives a lower bound and a greedy colouring an upper one, and the searches close the gap.
// Here colours count from 1, and a colouring costs the number that it uses.
namespace searchbench::coloring {

// Sets the cost of a colouring that a constraint search found.
Assignment with_color_count(Assignment found);

// One local search with that many colours.
Assignment recolor(const Neighbours& neighbours, int colors, const LocalSearch<Recoloring>& search,
                   Context& context);

// Lowers the upper bound by one colour at a time, until the search fails.
Assignment reduce_colors(const Neighbours& neighbours, const LocalSearch<Recoloring>& search,
                         Context& context);

// Solves or refutes a model, or gives up after that many nodes.
using Probe = std::function<Assignment(const Model& model, std::uint64_t nodes)>;

// Moves both bounds, until they meet or time runs out.
Assignment prove_fewest_colors(const Neighbours& neighbours, const Probe& probe, Context& context);

struct TabuRequest {
  int colors = 0;               // that are enough, or 0 for as few as can be
  std::optional<double> steps;  // for each number of colours
  Probe probe;                  // if it is to try for a proof
};

// Lowers the upper bound by the search of evolution.h, in turns with any probes.
Assignment color_by_tabu(const Neighbours& neighbours, const TabuRequest& request,
                         Context& context);

}  // namespace searchbench::coloring
