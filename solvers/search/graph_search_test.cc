#include <cmath>
#include <set>

#include "searchbench/search/parallel/bfs.h"
#include "searchbench/search/parallel/hdastar.h"
#include "searchbench/search/parallel/idastar.h"
#include "searchbench/search/serial/astar.h"
#include "searchbench/search/serial/dense_astar.h"
#include "searchbench/testing/conformance.h"
#include "searchbench/testing/random_query.h"

namespace searchbench::testing {
namespace {

using graph::Route;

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
