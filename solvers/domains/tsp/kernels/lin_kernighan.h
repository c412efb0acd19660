// The local search of `lk`: Lin and Kernighan's chains of exchanges, with steps of several edges.
//
// A chain begins by removing one edge. From its loose end it adds an edge to a candidate, removes
// one of that node's edges, and so on, for as long as the removed edges outweigh the added ones. A
// step tries all such sequences of up to three edges, which include the 2-opt and Or-opt moves. The
// first that can be closed to a lighter tour is made. If there is none, the step makes the one that
// has gained most before its closing edge, and the next step begins by removing that edge. A chain
// that ends without a gain is taken back.
//
// Chains start only from nodes in a queue, which a node enters when one of its edges changes.
//
// Lin and Kernighan, "An effective heuristic algorithm for the traveling-salesman problem",
// Operations Research, 1973. Steps of several edges: Helsgaun 2000 (see tour_graph.h).

#pragma once

#include <deque>
#include <vector>

#include "searchbench/domains/tsp/kernels/segment_tour.h"

namespace searchbench::tsp {

class LinKernighan {
 public:
  LinKernighan(const TourGraph& graph, std::vector<int> order);

  // Makes the exchange, and queues its nodes.
  void apply(const Exchange& exchange);
  void queue(int node);
  bool has_queued() const { return !queue_.empty(); }

  struct Effort {
    int max_steps = 1;            // in a chain
    bool only_new_edges = false;  // no chain begins with an edge that the tour was settled with
  };

  // Tries chains from the next node in the queue.
  void improve_next(Effort effort);

  void settle() {
    tour.settle();
    made.clear();
  }

  SegmentTour tour;
  std::vector<Exchange> made;  // since the tour was settled

 private:
  static constexpr int kEdgesOfStep = 3;

  // The last two edges that a chain has added at a node. It does not end a step by removing one.
  struct AddedEdges {
    std::uint64_t chain = 0;
    std::array<int, 2> ends{};
  };

  bool run_chain(int anchor, int loose, Weight gain, int max_steps);
  template <int kRemoved>
  bool extend(Weight gain);
  template <int kRemoved>
  bool is_removed(int node, int other) const;
  bool was_added(int node, int other) const;
  void note_added_edges(const Exchange& step);

  const TourGraph* graph_;
  std::deque<int> queue_;
  std::vector<bool> is_queued_;

  SegmentTour::Checkpoint before_chain_;
  std::uint64_t chains_ = 0;
  std::vector<AddedEdges> added_;  // by node
  Exchange step_;                  // the sequence that is being tried
  Exchange best_step_;
  Weight best_gain_ = 0;  // of that one, before its closing edge
};

}  // namespace searchbench::tsp
