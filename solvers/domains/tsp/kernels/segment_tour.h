// A tour whose edges can be exchanged, and the exchanges taken back, in time that grows only with
// the square root of its size.
//
// The search mostly asks for a node's two neighbours, which are stored as they are. Only to test an
// exchange does it need the order of nodes along the tour. For that, an array holds the order that
// the tour had some time ago, cut into segments, and each segment knows where it lies now and
// whether it is reversed. An exchange cuts a few more segments and moves the segments, but no node.
// When there are too many, `settle` writes the array afresh.
//
// After the segment trees of Applegate, Chvátal and Cook, as described by Fredman, Johnson, McGeoch
// and Ostheimer, "Data structures for traveling salesmen", Journal of Algorithms, 1995.

#pragma once

#include <array>
#include <vector>

#include "searchbench/domains/tsp/kernels/tour_graph.h"

namespace searchbench::tsp {

// Removes the edge between ends 0 and 1, that between ends 2 and 3, and so on. It adds an edge from
// end 1 to end 2, from end 3 to end 4, and so on, and from the last end to end 0. A double bridge
// does that for its first four ends and for its last four.
struct Exchange {
  static constexpr int kMaxEdges = 4;

  int joined_to(int end) const {
    const int first = is_double_bridge && end >= 4 ? 4 : 0;
    const int last = is_double_bridge ? first + 3 : (2 * edges) - 1;
    if (end % 2 == 1) return end == last ? first : end + 1;
    return end == first ? last : end - 1;
  }

  std::array<int, 2 * kMaxEdges> ends{};
  int edges = 0;
  bool is_double_bridge = false;
};

class SegmentTour {
 public:
  struct Links {
    bool has(int node) const { return nodes[0] == node || nodes[1] == node; }

    std::array<int, 2> nodes;
    std::array<Weight, 2> weights;
  };

  // The nodes from index `first` of the array up to the next segment's.
  struct Segment {
    int first;
    int position;   // of the first of them in the tour
    int direction;  // 1 or -1
  };

  struct Checkpoint {
    std::vector<Segment> segments;
    std::size_t changes = 0;
    Weight weight = 0;
  };

  SegmentTour(const TourGraph& graph, std::vector<int> order);

  Weight weight() const { return weight_; }
  const Links& links(int node) const { return links_[node]; }
  int position(int node) const;
  std::vector<int> order() const;
  // Of two neighbours' positions, whether the second is the one after the first.
  static bool follows(int first, int second) { return second == first + 1 || second + 1 < first; }

  // Whether the tour had that edge when it was last settled.
  bool had_edge(int node, int other) const {
    return settled_[node][0] == other || settled_[node][1] == other;
  }

  bool has_edges_of(const Exchange& exchange) const;
  // Whether the result would be one cycle. The edges to remove must be different ones of the tour.
  bool allows(const Exchange& exchange) const;
  void apply(const Exchange& exchange);

  void save(Checkpoint& checkpoint) const;
  void restore(const Checkpoint& checkpoint);
  // Gives up the checkpoints so far.
  void settle();

 private:
  // The new order of the paths between the cuts. Path i follows the i-th cut, and the last path,
  // which runs round the end of the array, stays where it is.
  struct Reconnection {
    std::array<int, Exchange::kMaxEdges> cuts;  // the positions just before them, in order
    // A position p on path i becomes offsets[i] + directions[i] * p.
    std::array<int, Exchange::kMaxEdges> offsets;
    std::array<int, Exchange::kMaxEdges> directions;
  };

  struct KnownPosition {
    std::uint64_t version = 0;
    int node = -1;
    int position = 0;
  };

  bool reconnect(const Exchange& exchange, Reconnection& result) const;
  std::size_t segment_of(int index) const;
  int end_of(std::size_t segment) const;
  void cut_between(int node, int other);
  void relink(const Exchange& exchange);

  const TourGraph* graph_;
  std::vector<int> array_;
  std::vector<int> indices_;  // of each node in the array
  std::vector<Segment> segments_;
  std::vector<Links> links_;
  std::vector<std::array<int, 2>> settled_;
  std::vector<std::pair<int, Links>> changes_;  // nodes, with the links that they had before
  Weight weight_ = 0;
  // The exchanges that one step tries have most of their nodes in common.
  mutable std::array<KnownPosition, 64> known_{};
  std::uint64_t version_ = 0;  // counts the changes of order
};

}  // namespace searchbench::tsp
