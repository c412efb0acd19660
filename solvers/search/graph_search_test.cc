#include <cmath>
#include <set>

#include "searchbench/domains/graph/table_heuristic.h"
#include "searchbench/search/parallel/bfs.h"
#include "searchbench/search/parallel/hdastar.h"
#include "searchbench/search/parallel/idastar.h"
#include "searchbench/search/serial/astar.h"
#include "searchbench/search/serial/dense_astar.h"
#include "searchbench/testing/conformance.h"

namespace searchbench::testing {
namespace {

using graph::Route;

// Zero costs, loops, repeated arcs and unreachable targets, under an admissible but inconsistent
// heuristic. Bellman and Ford's relaxation is the oracle.
struct RandomQuery {
  static graph::Network network(Random& random, graph::Vertex most) {
    graph::Network result{2 + random.below(most - 1)};
    for (auto arcs = random.below(3 * result.vertices); arcs > 0; --arcs) {
      result.arcs.push_back(
          {random.below(result.vertices), random.below(result.vertices), random.below(40) / 4.0});
    }
    return result;
  }

  RandomQuery(Random& random, graph::Vertex most)
      : graph(network(random, most)),
        route{&graph, random.below(graph.vertices())},
        distances(graph.vertices(), INFINITY) {
    distances[route.target] = 0;
    for (graph::Vertex pass = 0; pass < graph.vertices(); ++pass) {
      for (const auto& [tail, head, cost] : graph.network().arcs) {
        distances[tail] = std::min(distances[tail], cost + distances[head]);
      }
    }
    for (const double distance : distances)
      estimates.push_back(std::min(distance, 50.0) * random.below(3) / 2);
  }

  void expect_optimal(const Outcome<Route>& outcome) const {
    ASSERT_EQ(outcome.status, std::isinf(distances[0]) ? Status::kUnsolvable : Status::kSolved);
    if (outcome.status == Status::kUnsolvable) return;
    EXPECT_EQ(outcome.cost, distances[0]);
    EXPECT_TRUE(outcome.optimal);
    graph::Vertex at = 0;
    for (const auto move : outcome.moves)
      EXPECT_EQ(std::exchange(at, graph.arcs()[move].head), graph.arcs()[move].tail);
    EXPECT_EQ(at, route.target);
  }

  graph::Graph graph;
  Route route;
  std::vector<double> distances;
  std::vector<double> estimates;
};

TEST(GraphSearch, AStarMatchesTheOracleAndKeepsItsWeightedBound) {
  Random random(3);
  DenseWorkspace workspace;
  for (int round = 0; round < rounds(2000); ++round) {
    const RandomQuery query(random, 60);
    const graph::TableHeuristic heuristic(query.route, query.estimates);
    expect_domain_conforms(query.route, 0, random);
    expect_heuristic_conforms(query.route, AnyHeuristic<Route>::of(heuristic), 0, random);
    Context context;
    query.expect_optimal(
        astar(query.route, heuristic, 0, context, {1, round % 2 == 0, round % 3 == 0}));
    query.expect_optimal(dense_astar(query.route, heuristic, 0, workspace, context));
    EXPECT_LE(dense_astar(query.route, heuristic, 0, workspace, context, 2).cost,
              2 * query.distances[0]);
    const auto weighted = astar(query.route, heuristic, 0, context, {2});
    EXPECT_LE(weighted.cost, 2 * query.distances[0]);
    EXPECT_FALSE(weighted.optimal);
  }
}

TEST(ConcurrentGraphSearch, MatchesTheOracleOnAnyThreads) {
  Random random(4);
  for (int round = 0; round < rounds(2000); ++round) {
    const bool small = round % 2 == 0;
    const RandomQuery query(random, small ? 12 : 150);
    const graph::TableHeuristic heuristic(query.route, query.estimates);
    std::set<std::size_t> fewest_arcs;
    for (const int threads : kThreadCounts) {
      Context context({.threads = threads});
      query.expect_optimal(hdastar(query.route, heuristic, 0, context));
      if (small)
        query.expect_optimal(idastar(query.route, heuristic, 0, context, {.parallel_after = 0}));
      const auto by_layers = bfs(query.route, 0, context);
      EXPECT_EQ(by_layers.status == Status::kUnsolvable, std::isinf(query.distances[0]));
      fewest_arcs.insert(by_layers.moves.size());
    }
    EXPECT_EQ(fewest_arcs.size(), 1U);
  }
}

// The least that a domain can be: no predecessors, no unit costs.
struct Doubling {
  using State = std::uint32_t;
  using Move = char;
  using Cost = int;
  static bool is_goal(State number) { return number == 100; }
  static void for_each_successor(State number, auto visit) {
    if (number >= 100) return;
    visit('+', number + 1, 1);
    visit('*', number * 2, 2);
  }
};

struct NoEstimate {
  static int estimate(std::uint32_t /*number*/) { return 0; }
  static HeuristicProperties properties() { return {}; }
};

TEST(ConcurrentGraphSearch, AMinimalDomainGetsEveryAlgorithm) {
  Context serial;
  Context parallel({.threads = 3});
  for (const auto& outcome :
       {astar(Doubling(), NoEstimate(), 0, serial), hdastar(Doubling(), NoEstimate(), 0, parallel),
        idastar(Doubling(), NoEstimate(), 0, parallel)}) {
    EXPECT_EQ(outcome.cost, 14);  // 1 2 3 6 12 24 25 50 100
    EXPECT_FALSE(outcome.optimal);
  }
  EXPECT_EQ(bfs(Doubling(), 0, parallel).moves.size(), 9U);
}

}  // namespace
}  // namespace searchbench::testing
