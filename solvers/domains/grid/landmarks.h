#pragma once

#include <algorithm>
#include <cmath>
#include <memory>
#include <vector>

#include "searchbench/domains/grid/distances.h"
#include "searchbench/runtime/stop_check.h"

namespace searchbench::grid {

// The heuristic `landmarks` (see abstraction/landmarks.h). It is never below the distance on an
// empty map, which is all that it knows outside the map's largest connected part.
class Landmarks {
 public:
  static Descriptor descriptor();
  static double bytes(const Grid& grid, int count);
  static HeuristicProperties properties() { return {Known::kYes, Known::kYes}; }

  Landmarks(const Walk& walk, int count, const StopCheck& stop);
  Landmarks adapted_to(const Walk& walk) const;

  double estimate(Cell cell) const {
    const double* row = rows_ + (cell * width_);
    double largest = has_diagonals_ ? octile_.estimate(cell) : octile_.distance_to_go(cell);
    for (std::size_t i = 0; i < width_; ++i)
      largest = std::max(largest, std::abs(row[i] - target_[i]));
    return largest;
  }
  void prefetch(Cell cell) const { __builtin_prefetch(rows_ + (cell * width_)); }
  int distance_to_go(Cell cell) const { return octile_.distance_to_go(cell); }

 private:
  struct Table;

  Octile octile_;
  bool has_diagonals_;
  std::size_t width_;
  std::shared_ptr<const Table> table_;
  const double* rows_;
  const double* target_;
};

}  // namespace searchbench::grid
