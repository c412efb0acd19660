// Minimum spanning trees of a sparse graph, for the penalties and the candidates of tour_graph.h.

#pragma once

#include <absl/functional/function_ref.h>

#include <numeric>
#include <span>
#include <vector>

#include "searchbench/domains/tsp/kernels/tour_graph.h"

namespace searchbench::tsp {

class DisjointSets {
 public:
  explicit DisjointSets(std::size_t count) : parents_(count) {
    std::iota(parents_.begin(), parents_.end(), 0);
  }

  int find(int item) {
    while (parents_[item] != item) item = parents_[item] = parents_[parents_[item]];
    return item;
  }

  // False if they were in one set already.
  bool unite(int item, int other) {
    item = find(item);
    other = find(other);
    parents_[std::max(item, other)] = std::min(item, other);
    return item != other;
  }

 private:
  std::vector<int> parents_;
};

// By weight, and then by their ends.
void sort_edges(std::vector<WeightedEdge>& edges);

// A penalty for each node, such that most have two edges in a minimum spanning tree. Subgradient
// steps raise those of nodes with more, and lower those of leaves. The graph must be connected.
// `hurry` tells how much of the time for this has passed, from 0 to 1.
std::vector<Weight> find_penalties(std::size_t nodes, std::span<const WeightedEdge> edges,
                                   absl::FunctionRef<double()> hurry);

// For each edge, how much heavier the lightest spanning tree with it is than the lightest of all.
// The edges must be sorted.
std::vector<Weight> alpha_values(std::size_t nodes, std::span<const WeightedEdge> edges);

}  // namespace searchbench::tsp
