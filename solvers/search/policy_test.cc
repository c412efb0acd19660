// The options `reopen` and `ties` of the best-first searches.
#include <cmath>
#include <string>
#include <tuple>
#include <vector>

#include "searchbench/search/serial/astar.h"
#include "searchbench/search/serial/dense_astar.h"
#include "searchbench/testing/random_query.h"
#include "searchbench/testing/solving.h"
#include "searchbench/testing/tile_oracle.h"

namespace searchbench::testing {
namespace {

auto result_of(const Solved& solved) {
  return std::tuple(solved.cost, solved.solution, solved.counters.expanded,
                    solved.counters.generated);
}

TEST(Ties, DeepGivesOneResultOnEveryTier) {
  Random random(14);
  const tiles::Puzzle puzzle = tiles::Puzzle::with_goal({3, 4});
  for (const std::string heuristic : {"manhattan", "pdb(1-4,5-8,9-11)"}) {
    for (const std::string options : {"weight=2", "weight=1.5,reopen=true", "reopen=false"}) {
      const auto on_tier = [&](const std::string& tier) {
        return Solving(puzzle.spec(), fmt::format("astar({},ties=deep,tier={})", options, tier),
                       heuristic);
      };
      const Solving fastest = on_tier("auto");
      const Solving general = on_tier("general");
      const Solving erased = on_tier("erased");
      for (int round = 0; round < rounds(20); ++round) {
        const std::string board = tiles::board_text(scrambled(puzzle, 40, random));
        const auto expected = result_of(erased(board));
        EXPECT_EQ(result_of(general(board)), expected) << options << heuristic << board;
        EXPECT_EQ(result_of(fastest(board)), expected) << options << heuristic << board;
      }
    }
  }
}

// Every path from s to t costs 3, and every f is 3. The rule alone picks the way.
TEST(Ties, DeepTakesTheHigherCostAndThenTheFirstState) {
  const std::string arcs = scratch_file("ties.txt", "s a 1\ns c 2\ns b 2\na t 2\nb t 1\nc t 1\n");
  const std::string table =
      "table(" + scratch_file("ties-h.txt", "s 3\na 2\nb 1\nc 1\nt 0\n") + ")";
  for (const std::string tier : {"general", "erased"}) {
    const auto solve = [&](const std::string& ties) {
      return Solving("graph(" + arcs + ")", fmt::format("astar(ties={},tier={})", ties, tier),
                     table)("s t");
    };
    EXPECT_EQ(solve("deep").solution, "s b t");
    EXPECT_EQ(solve("deep").counters.expanded, 2);
    EXPECT_EQ(solve("textbook").counters.expanded, 4);
  }
}

// The estimate of 2 is admissible but not consistent, so 3 is first closed at too high a cost.
TEST(Reopening, IsFollowedAndRecordedOnEveryTier) {
  const std::string arcs =
      scratch_file("reopen.gr", "p sp 4 4\na 1 2 2\na 1 3 7\na 2 3 2\na 3 4 6\n");
  const std::string table = "table(" + scratch_file("reopen-h.txt", "1 0\n2 8\n3 0\n4 0\n") + ")";
  for (const std::string way : {"tier=general", "tier=erased", "table=abseil", "ties=deep"}) {
    const auto solve = [&](const std::string& policy) {
      return Solving("graph(" + arcs + ")", fmt::format("astar({},reopen={})", way, policy),
                     table)("1 4");
    };
    const auto claims = [](const Solved& solved) {
      return std::tuple(must(solved.cost), must(solved.optimal), must(solved.reopens));
    };
    EXPECT_EQ(claims(solve("auto")), std::tuple(10.0, true, true)) << way;
    EXPECT_EQ(claims(solve("true")), std::tuple(10.0, true, true)) << way;
    EXPECT_EQ(claims(solve("false")), std::tuple(13.0, false, false)) << way;
    EXPECT_THAT(solve("false").note, HasSubstr("needs a consistent heuristic"));
  }
}

TEST(Reopening, AutoLeavesItOutOnlyWhereTheBoundHoldsWithout) {
  const auto solve = [](const std::string& algorithm, const std::string& heuristic) {
    return Solving("tiles(3x3)", algorithm, heuristic)("8 6 7 2 5 4 3 0 1");
  };
  EXPECT_EQ(solve("astar(weight=2)", "manhattan").reopens, false);
  EXPECT_EQ(solve("astar(weight=2)", "manhattan").cost_bound, 2);
  EXPECT_EQ(solve("astar(weight=2)", "pdb(1-4,5-8)").reopens, true);
  EXPECT_EQ(solve("astar(weight=2,reopen=false)", "pdb(1-4,5-8)").cost_bound, std::nullopt);
  EXPECT_EQ(solve("astar(weight=2,reopen=false)", "pdb(1-4,5-8)").counters.reopened, 0);
  EXPECT_GT(solve("astar(weight=2,reopen=true)", "manhattan").counters.reopened, 0);
  EXPECT_EQ(solve("astar(reopen=false)", "manhattan").optimal, true);
  EXPECT_EQ(solve("greedy", "manhattan").reopens, false);
  EXPECT_GT(solve("greedy(reopen=true)", "manhattan").counters.reopened, 0);
}

TEST(Reopening, NoClaimWithoutItIsFalse) {
  Random random(15);
  DenseWorkspace workspace;
  int unproved = 0;
  for (int round = 0; round < rounds(4000); ++round) {
    const RandomQuery query(random, 12);
    const graph::TableHeuristic table(query.route, query.estimates);
    Context context;
    for (const auto& outcome :
         {astar(query.route, table, 0, context, {.reopen = Reopen::kNo}),
          astar(query.route, table, 0, context, {.deep_ties = true, .reopen = Reopen::kNo}),
          dense_astar(query.route, table, 0, workspace, context, 1, Reopen::kNo)}) {
      ASSERT_EQ(outcome.status == Status::kUnsolvable, std::isinf(query.distances[0]));
      if (outcome.optimal) query.expect_optimal(outcome);
      unproved += outcome.status == Status::kSolved && !outcome.optimal ? 1 : 0;
    }
  }
  EXPECT_GT(unproved, 0);
}

}  // namespace
}  // namespace searchbench::testing
