#include "searchbench/testing/mock_network.h"
#include "searchbench/testing/solving.h"

namespace searchbench::testing {
namespace {

constexpr const char* kFarBoard = "14 13 15 7 11 12 9 5 6 0 2 1 4 8 10 3";

std::vector<Solved> solve_on_ranks(MockNetwork& network, int ranks, const std::string& domain,
                                   const std::string& heuristic, const std::string& start,
                                   const std::function<Settings(int rank)>& settings_of) {
  std::vector<Solved> results(ranks);
  network.run([&](detail::Ranks& own) {
    Settings settings = settings_of(own.self());
    settings.ranks = &own;
    results[own.self()] = Solving(domain, "hdastar", heuristic)(start, settings);
  });
  EXPECT_EQ(network.on_the_wire(), 0U);
  return results;
}

TEST(ConcurrentRanks, EachHasTheWholePathAndEveryonesCounters) {
  MockNetwork network(4, 2, 1);
  const auto results = solve_on_ranks(network, 4, "tiles(3x3)", "manhattan", "8 6 7 2 5 4 3 0 1",
                                      [](int) { return Settings{}; });
  for (const Solved& solved : results) {
    EXPECT_EQ(solved.cost, 31);
    EXPECT_EQ(solved.solution, results[0].solution);
    ASSERT_EQ(solved.workers.size(), 4U);
    std::uint64_t expanded = 0;
    for (const WorkerShare& worker : solved.workers) {
      EXPECT_GT(worker.messages, 0U);
      expanded += must(worker.expanded);
    }
    EXPECT_EQ(solved.counters.expanded, expanded);
    EXPECT_GE(expanded, 6549U);  // the states with f below 31
  }
}

TEST(HeavyRanks, ManyShareTheStatesEvenly) {
  MockNetwork network(40, 1, 1);
  const Solved solved = solve_on_ranks(network, 40, "tiles(3x3)", "misplaced", "8 6 7 2 5 4 3 0 1",
                                       [](int) { return Settings{}; })[0];
  for (const WorkerShare& worker : solved.workers)
    EXPECT_LT(must(worker.stored) * 40 * 10, must(solved.counters.stored) * 11);
}

TEST(ConcurrentRanks, ALimitOnOneStopsAll) {
  for (const auto& [limits, status] : {std::pair{Settings{.time_limit = 0.02}, Status::kTimeout},
                                       {Settings{.memory_limit = 1}, Status::kOutOfMemory},
                                       {Settings{.memory_limit = 1 << 20}, Status::kOutOfMemory}}) {
    MockNetwork network(3, 2, 1);
    const auto settings_of = [&own = limits](int rank) { return rank == 2 ? own : Settings{}; };
    for (const Solved& solved : solve_on_ranks(network, 3, "tiles(4x4,goal=blank-first)",
                                               "misplaced", kFarBoard, settings_of))
      EXPECT_EQ(solved.status, status);
  }
}

// Pancakes send half of all that they generate, so far more than this network carries.
TEST(HeavyRanks, ASlowNetworkHoldsTheSendersBack) {
  MockNetwork network(2, 1000, 1);
  const auto results = solve_on_ranks(network, 2, "pancake(9)", "zero", "2 4 6 8 1 3 5 7 9",
                                      [](int) { return Settings{}; });
  EXPECT_EQ(results[0].cost, Solving("pancake(9)", "astar")("2 4 6 8 1 3 5 7 9").cost);
  EXPECT_EQ(network.most_on_a_wire(), 4U);
  EXPECT_GT(must(results[0].workers[0].sent_bytes), 4U << 20);
  EXPECT_LT(network.largest_message(), 1U << 20);
}

}  // namespace
}  // namespace searchbench::testing
