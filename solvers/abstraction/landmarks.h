// The table behind the heuristic `landmarks` (ALT), for any domain whose states are small integers.
//
// It has every state's distance to and from a few landmarks. For a landmark L, the triangle
// inequality bounds the distance from v to the target t from below by both d(v, L) - d(t, L) and
// d(L, t) - d(L, v). The largest such bound is admissible and consistent. The table has one row for
// each state, so that every bound is a difference of two rows, and it serves every target.
//
// Goldberg and Harrelson, "Computing the shortest path: A* search meets graph theory", SODA 2005.

#pragma once

#include <functional>
#include <vector>

#include "searchbench/spec/options.h"

namespace searchbench::landmarks {

// The distances between one state and all, which are infinite where there is no path.
using Distances = std::function<std::vector<double>(std::size_t state)>;

// Of the states at a finite distance, the first of the farthest.
std::size_t farthest_of(const std::vector<double>& distances);

Descriptor descriptor(int bytes_per_state, const std::string& state_name);

// A row has d(v, L) and -d(L, v) for each landmark. Where the two distances are equal, `from` is
// left empty, and a row has only the first. Each landmark after the first is the state farthest
// from all before it.
std::vector<double> build_table(int count, std::size_t first, const Distances& to,
                                const Distances& from = nullptr);

}  // namespace searchbench::landmarks
