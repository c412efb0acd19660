// The kicks of `lk`: exchanges that lead away from a local optimum, for the chains of
// lin_kernighan.h to repair.
//
// Most are a double bridge, whose cuts lie at the ends of random walks from a heavy edge.
//
// Where the cities lie in clusters, a tour may cross a gap more often than it must. Crossings can
// be removed only in pairs, and the two lie too far apart for a walk. So some kicks cut two of the
// longest edges and join their ends along each side of the gap.
//
// Random walks are from Applegate, Cook and Rohe 2003 (see chained_search.h).

#pragma once

#include <array>
#include <optional>
#include <vector>

#include "searchbench/domains/tsp/kernels/segment_tour.h"
#include "searchbench/runtime/random.h"

namespace searchbench::tsp {

class Kicks {
 public:
  explicit Kicks(const TourGraph& graph) : graph_(&graph) {}

  // An exchange that the tour allows. Nothing if the draw has found none.
  std::optional<Exchange> draw(const SegmentTour& tour, Random& random);

 private:
  using Edge = std::array<int, 2>;

  int random_neighbour(int node, Random& random) const;
  Edge random_edge_at(int node, const SegmentTour& tour, Random& random) const;
  Edge random_heavy_edge(const SegmentTour& tour, Random& random) const;
  std::optional<Exchange> double_bridge(const SegmentTour& tour, Random& random) const;

  void list_long_edges(const SegmentTour& tour, Random& random);
  std::optional<Exchange> cut_two_long_edges(const SegmentTour& tour, Random& random);
  std::optional<Exchange> with_cycles_joined(Exchange split, const SegmentTour& tour,
                                             Random& random) const;

  const TourGraph* graph_;
  std::vector<Edge> long_edges_;  // the tour may have lost some since they were listed
  int draws_until_listing_ = 0;
};

}  // namespace searchbench::tsp
