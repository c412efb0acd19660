#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>
#include <tuple>

#include "searchbench/domains/coloring/bounds.h"
#include "searchbench/domains/coloring/reader.h"
#include "searchbench/domains/tsp/reader.h"
#include "searchbench/domains/tsp/tours.h"
#include "searchbench/testing/assignments.h"
#include "searchbench/testing/large_problems.h"

namespace searchbench::testing {
namespace {

// Time runs out at this reading of the clock. For one thread.
Settings out_of_time_at(int reading) {
  return {.time_limit = reading - 0.5, .clock = [readings = 0]() mutable { return ++readings; }};
}

// With no steps to take, only the making of the first state can notice the limit.
TEST(HeavyLocalLimits, MakingAFirstStateCanBeStopped) {
  for (const std::string name : {"minconflicts", "anneal", "hillclimb", "beam", "genetic"}) {
    for (const auto& [domain, text] : {std::pair<std::string, std::string>{"queens(300000)", ""},
                                       {"coloring(colors=1000)", random_graph(2000, 4000)},
                                       {"timetable(periods=1000)", random_enrolment(2000, 1000)}}) {
      const Solved solved = assign(domain, text, name + "(steps=0)", out_of_time_at(10));
      EXPECT_EQ(solved.status, Status::kTimeout) << name << " on " << domain;
      EXPECT_THAT(solved.note, IsEmpty()) << name << " on " << domain;
    }
  }
}

TEST(HeavyLocalLimits, AWideBeamCanBeStoppedAnywhereAndKeepsItsBest) {
  const std::string cities = random_cities(25, "EUC_2D");
  double previous = HUGE_VAL;
  for (int reading = 1; reading < 1000; reading += 1 + (reading / 3)) {
    const double cost =
        must(assign("tsp", cities, "beam(width=100)", out_of_time_at(reading)).cost);
    EXPECT_LE(cost, previous);
    previous = cost;
  }
  EXPECT_LT(previous, assign("tsp", cities, "beam(width=100)", out_of_time_at(1)).cost);
}

TEST(ConcurrentLocalLimits, ANodeLimitPacesAWalkAsStepsDo) {
  const std::string cities = random_cities(30, "EUC_2D");
  const Solved by_steps = assign("tsp", cities, "anneal(restarts=4,steps=3000)");
  const Solved islands =
      assign("tsp", cities, "genetic(islands=4,population=3)", {.node_limit = 12'000});
  for (const int threads : {1, 3}) {
    const Settings limited{.threads = threads, .time_limit = 1e9, .node_limit = 12'000};
    const Solved by_limit = assign("tsp", cities, "anneal(restarts=4)", limited);
    EXPECT_EQ(by_limit.counters.nodes, 12'000U);
    EXPECT_EQ(by_limit.solution, by_steps.solution);
    EXPECT_EQ(assign("tsp", cities, "genetic(islands=4,population=3)", limited).solution,
              islands.solution);
  }
  EXPECT_EQ(assign("queens(3)", "", "anneal", {.node_limit = 100}).status, Status::kTimeout);
}

// Brélaz's rule, by looking at every vertex at every turn.
Values plain_greedy_coloring(const Neighbours& neighbours) {
  Values colors(neighbours.size());
  const auto seen_by = [&](int vertex) {
    std::set<int> seen = {0};
    for (const int other : neighbours[vertex]) seen.insert(colors[other]);
    return seen;
  };
  Values waiting(neighbours.size());
  std::iota(waiting.begin(), waiting.end(), 0);
  while (!waiting.empty()) {
    const auto next = std::ranges::max_element(waiting, {}, [&](int vertex) {
      return std::pair(seen_by(vertex).size(), neighbours[vertex].size());
    });
    const std::set<int> seen = seen_by(*next);
    while (seen.contains(colors[*next])) ++colors[*next];
    waiting.erase(next);
  }
  return colors;
}

TEST(ColoringLimits, TheGreedyColouringFollowsItsRule) {
  for (const int edges : {40, 100, 400, 1500}) {
    const Neighbours neighbours = coloring::read_edges({"", random_graph(40, edges)}).neighbours();
    EXPECT_EQ(coloring::color_greedily(neighbours), plain_greedy_coloring(neighbours));
  }
}

TEST(HeavyColoringLimits, AGreedyColouringThatIsCutShortIsStillAnAnswer) {
  const std::string graph = random_graph(2000, 100'000);
  const Solved hurried = assign("coloring", graph, "", out_of_time_at(1));
  EXPECT_EQ(hurried.optimal, false);
  EXPECT_EQ(hurried.counters.nodes, 0U);
  EXPECT_GT(
      must(hurried.cost),
      std::ranges::max(coloring::color_greedily(coloring::read_edges({"", graph}).neighbours())));
}

// With the same weights in a matrix, every pair of cities is compared.
TEST(HeavyTourSetUp, NearCitiesOnTheGlobeAreThoseOfComparingAllPairs) {
  const tsp::Cities globe = tsp::read_cities({"", random_cities(400, "GEO")});
  tsp::Cities listed{.count = globe.count};
  for (int from = 0; from < globe.count; ++from) {
    for (int to = 0; to < globe.count; ++to) listed.weights.push_back(globe.distance(from, to));
  }
  const auto moves_in = [](const tsp::Tours& tours) {
    Random random(1);
    std::vector<std::tuple<int, int, int, double>> moves;
    const auto state = tours.state_of(tours.random_values(random), random);
    tours.for_each_move(state, [&](const tsp::Tours::Move& move) {
      moves.emplace_back(move.first, move.after, move.length, tours.price(state, move));
      return true;
    });
    return moves;
  };
  const auto expected = moves_in(tsp::Tours(listed));
  EXPECT_EQ(moves_in(tsp::Tours(globe)), expected);
  const Settings small{.memory_limit = 100'000};
  const tsp::Tours without_matrix(globe, BuildLimits(small));
  EXPECT_LT(without_matrix.table_bytes(), small.memory_limit);
  EXPECT_EQ(moves_in(without_matrix), expected);
}

}  // namespace
}  // namespace searchbench::testing
