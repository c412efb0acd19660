// Merges a population of good tours by edge assembly crossover (EAX).
//
// The edges that only one of two tours has fall into cycles that alternate between the two. A child
// is the first tour with the edges of one such cycle exchanged. That may leave several closed
// subtours, and the smallest is joined to another by the cheapest exchange of two edges, until one
// is left. A lighter child replaces the first tour. Of several, the one is taken that gains most
// for what it costs the population in the variety of its edges.
//
// Nagata and Kobayashi, "A powerful genetic algorithm using edge assembly crossover for the
// traveling salesman problem", INFORMS Journal on Computing, 2013.

#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "searchbench/domains/tsp/kernels/tour_graph.h"
#include "searchbench/runtime/random.h"

namespace searchbench::tsp {

struct LinkedTour {
  static constexpr std::size_t kBytesPerNode = 4 * sizeof(int);

  LinkedTour() = default;
  LinkedTour(std::vector<int> nodes, Weight own_weight);

  bool has_edge(int node, int other) const {
    return links[node][0] == other || links[node][1] == other;
  }

  std::vector<int> order;
  std::vector<int> positions;
  std::vector<std::array<int, 2>> links;
  Weight weight = 0;
};

// The working memory of one thread.
class EdgeAssembly {
 public:
  static constexpr std::size_t kChildren = 20;  // of one pair, at most

  explicit EdgeAssembly(const TourGraph& graph) : graph_(&graph) {}

  // The best child that is lighter than `mother`, if there is one.
  std::optional<LinkedTour> cross(const LinkedTour& mother, const LinkedTour& father,
                                  std::span<const LinkedTour> population, Random& random);

 private:
  using Pair = std::array<int, 2>;
  // A cycle's nodes. The mother has the edge from the first to the second, and every other one.
  using Cycle = std::vector<int>;

  struct Child {
    std::vector<Pair> removed;
    std::vector<Pair> added;
    Weight gain = 0;
  };

  std::vector<Cycle> alternating_cycles(const LinkedTour& mother, const LinkedTour& father,
                                        Random& random);
  Child child_of(const LinkedTour& mother, const Cycle& cycle);
  void join_subtours(const LinkedTour& mother, const Cycle& cycle, Child& child);
  int join_to_another(std::span<const int> subtour, Child& child);
  void exchange(std::span<const int> cycle, Child& child);
  void relink(std::span<const Pair> removed, std::span<const Pair> added);

  const TourGraph* graph_;
  std::vector<Pair> links_;  // the mother's, or those of the child that is being made
  std::vector<std::uint8_t> is_in_subtour_;
};

}  // namespace searchbench::tsp
