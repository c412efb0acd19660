// The heuristic `landmarks` on a graph; see abstraction/landmarks.h. `adapted_to` shares its table.

#pragma once

#include <algorithm>
#include <memory>
#include <vector>

#include "searchbench/concepts/heuristic.h"
#include "searchbench/domains/graph/graph.h"
#include "searchbench/spec/options.h"

namespace searchbench::graph {

class Landmarks {
 public:
  static Descriptor descriptor();
  static double bytes(const Graph& graph, int count);

  Landmarks(const Route& route, int count, const StopCheck& stop = {});
  Landmarks adapted_to(const Route& route) const;

  double estimate(Vertex vertex) const {
    const double* row = &(*potentials_)[vertex * width_];
    double largest = 0;
    for (std::size_t i = 0; i < width_; ++i)
      largest = std::max(largest, sign_ * (row[i] - target_[i]));
    return largest;
  }

  static HeuristicProperties properties() { return {Known::kYes, Known::kYes}; }

 private:
  const Graph* graph_;
  std::size_t width_;

  // The table, with `width_` values for each vertex. No arc lowers a value by more than its cost.
  std::shared_ptr<const std::vector<double>> potentials_;
  const double* target_;
  double sign_ = 1;  // -1 on the reversed graph
};

}  // namespace searchbench::graph
