// The symmetric problem that `lk` searches, and the few edges of it that are worth trying.
//
// Its nodes are the cities, numbered along a first tour so that neighbours lie close in memory. An
// asymmetric problem has two nodes for each city, one to arrive at and one to leave from. The edge
// between them is so cheap that every tour has it, and two nodes of one kind cannot be joined.
//
// Each node has a penalty that is added to the weights of its edges. That adds the same amount to
// every tour. The penalties are chosen so that a minimum spanning tree is nearly a tour, and an
// edge's rank among a node's candidates is how much heavier it would make that tree (its alpha).
// Both are computed on a sparse graph of near neighbours, so the time is nearly linear.
//
// Held and Karp, "The traveling-salesman problem and minimum spanning trees: Part II", Mathematical
// Programming, 1971. Helsgaun, "An effective implementation of the Lin-Kernighan traveling salesman
// heuristic", European Journal of Operational Research, 2000. Jonker and Volgenant, "Transforming
// asymmetric into symmetric traveling salesman problems", Operations Research Letters, 1983.

#pragma once

#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

#include "searchbench/domains/tsp/tours.h"

namespace searchbench::tsp {

using Weight = std::int64_t;

struct WeightedEdge {
  Weight weight = 0;
  int from = 0;
  int to = 0;
};

class TourGraph {
 public:
  // A distance of 1 weighs this much, which lets penalties have fractions.
  static constexpr Weight kUnit = 64;

  struct Candidate {
    Weight weight = 0;
    int node = 0;
  };

  // So far it has only its first tour. `tours` must outlive it.
  TourGraph(const Tours& tours, StopCheck& stop);

  // Sets the penalties and the candidates, and improves the first tour with them. Work on the
  // penalties ends early once the context's clock passes `deadline`.
  void choose_candidates(const Context& context, double deadline);

  int size() const { return static_cast<int>(nodes_.size()); }
  const std::vector<int>& first_tour() const { return first_tour_; }

  Weight weight(int from, int to) const {
    const Node& one = nodes_[from];
    const Node& other = nodes_[to];
    if (rounding_ == 0) return looked_up_weight(one, other) + one.penalty + other.penalty;
    const double line = std::sqrt(squared_line(one, other));
    // NOLINTNEXTLINE(bugprone-incorrect-roundings): TSPLIB defines it so, and lround is a call.
    auto distance = static_cast<Weight>(line + 0.5);
    if (rounding_ > 1) distance += static_cast<double>(distance) < line ? 1 : 0;
    return (kUnit * distance) + one.penalty + other.penalty;
  }

  // Whether the edge weighs less than that. Mostly it is far heavier, which shows without a root.
  [[gnu::always_inline]] bool is_lighter(int from, int to, Weight limit) const {
    const Node& one = nodes_[from];
    const Node& other = nodes_[to];
    const double reach = (static_cast<double>(limit - one.penalty - other.penalty) / kUnit) + 1;
    if (rounding_ != 0 && squared_line(one, other) > reach * std::abs(reach)) return false;
    return weight(from, to) < limit;
  }

  // The lightest first.
  std::span<const Candidate> candidates(int node) const {
    return {&candidates_[first_candidate_[node]], &candidates_[first_candidate_[node + 1]]};
  }
  // All neighbours in the sparse graph.
  std::span<const int> neighbours(int node) const {
    return {&neighbours_[first_neighbour_[node]], &neighbours_[first_neighbour_[node + 1]]};
  }

  // Whether these are the two nodes of one city.
  bool are_twins(int node, int other) const { return nodes_[node].city == nodes_[other].city; }
  bool is_departure(int node) const { return nodes_[node].is_departure; }

  // A tour that goes to a random candidate where it can, and otherwise to some node nearby.
  std::vector<int> random_tour(Random& random) const;

  std::vector<int> nodes_of(const Values& cities) const;
  Values cities_of(const std::vector<int>& tour) const;

 private:
  struct Node {
    std::array<double, 2> position{};
    Weight penalty = 0;
    int city = 0;
    bool is_departure = false;
  };

  static double squared_line(const Node& one, const Node& other) {
    const double across = one.position[0] - other.position[0];
    const double up = one.position[1] - other.position[1];
    return (across * across) + (up * up);
  }

  Weight looked_up_weight(const Node& one, const Node& other) const;
  std::vector<WeightedEdge> near_edges(const std::vector<int>& nodes, std::size_t count,
                                       StopCheck& stop) const;
  std::vector<int> greedy_tour(std::vector<WeightedEdge> edges, StopCheck& stop) const;
  void renumber(const std::vector<int>& order);
  void set_penalties(const Context& context, double deadline);

  const Tours& tours_;
  int rounding_ = 0;  // of straight lines: 1 to the nearest and 2 upwards; 0 for any other metric
  std::vector<Node> nodes_;
  std::vector<WeightedEdge> edges_;  // of the sparse graph, until the candidates are chosen
  std::vector<int> first_tour_;
  std::vector<Candidate> candidates_;
  std::vector<int> first_candidate_;
  std::vector<int> neighbours_;
  std::vector<int> first_neighbour_;
};

}  // namespace searchbench::tsp
