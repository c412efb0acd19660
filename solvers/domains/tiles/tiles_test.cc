#include "searchbench/domains/tiles/tiles.h"

#include "searchbench/domains/tiles/ranking.h"
#include "searchbench/domains/tiles/rules.h"
#include "searchbench/testing/conformance.h"
#include "searchbench/testing/tile_oracle.h"

namespace searchbench::testing {
namespace {

using tiles::parse_board;

TEST(Tiles, EveryPackingMovesAsTheBoardDoes) {
  Random random(1);
  for (const Shape shape :
       {Shape{2, 2}, {3, 3}, {2, 8}, {4, 4}, {3, 6}, {5, 5}, {2, 13}, {8, 8}, {32, 2}}) {
    tiles::with_packing(shape.cells(), [&]<class Packing>(Packing) {
      const tiles::Tiles<Packing> domain(with_random_goal(shape, random));
      expect_domain_conforms(domain, domain.goal(), random);
      for (int round = 0; round < 200; ++round) {
        const Board board = with_random_goal(shape, random).goal;
        std::vector<Board> successors;
        domain.for_each_successor(domain.pack(board), [&](auto, auto state, auto) {
          successors.push_back(domain.unpack(state));
          EXPECT_EQ(domain.sorts_before(state, domain.pack(board)), successors.back() < board);
        });
        ASSERT_EQ(successors, boards_next_to(shape, board));
      }
    });
  }
}

TEST(Tiles, TheAbstractHashChangesOnlyAcrossAMiddleLine) {
  Random random(2);
  for (const Shape shape : {Shape{2, 2}, {3, 3}, {2, 7}, {4, 4}}) {
    const tiles::Tiles<tiles::Packing64> domain(Puzzle::with_goal(shape));
    const tiles::detail::QuadrantHash<tiles::Packing64> hash(shape);
    const auto quadrant = [&](int cell) {
      return std::pair(cell / shape.columns < shape.rows / 2,
                       cell % shape.columns < shape.columns / 2);
    };
    for (int round = 0; round < 200; ++round) {
      const auto state = domain.pack(with_random_goal(shape, random).goal);
      EXPECT_EQ(hash(state), hash.cell_by_cell(state));
      domain.for_each_successor(state, [&](auto, auto next, auto) {
        EXPECT_EQ(hash(next) == hash(state),
                  quadrant(domain.site(next)) == quadrant(domain.site(state)));
      });
    }
  }
}

TEST(Tiles, NamedGoals) {
  EXPECT_EQ(Puzzle::with_goal({3, 3}, "spiral").goal, parse_board("1 2 3 8 0 4 7 6 5"));
  EXPECT_EQ(Puzzle::with_goal({4, 4}, "spiral").goal,
            parse_board("1 2 3 4 12 13 14 5 11 0 15 6 10 9 8 7"));
  EXPECT_EQ(Puzzle::with_goal({3, 2}, "spiral").goal, parse_board("1 2 0 3 5 4"));
  EXPECT_EQ(Puzzle::with_goal({2, 2}, "0 1 2 3").spec(), "tiles(2x2,goal=blank-first)");
  EXPECT_THAT(refusal([] { Puzzle::with_goal({2, 2}, "0 1 1 3"); }), HasSubstr("repeated"));
}

TEST(Tiles, KnownSolvability) {
  const Puzzle eight = Puzzle::with_goal({3, 3});
  const Puzzle fifteen = Puzzle::with_goal({4, 4});
  EXPECT_TRUE(solvable(eight, parse_board("1 8 2 0 4 3 7 6 5")));
  EXPECT_FALSE(solvable(eight, parse_board("8 1 2 0 4 3 7 6 5")));
  EXPECT_TRUE(solvable(fifteen, parse_board("1 2 3 4 5 6 7 8 9 10 11 0 13 14 15 12")));
  EXPECT_FALSE(solvable(fifteen, parse_board("1 2 3 4 5 6 7 8 9 10 11 0 13 15 14 12")));
}

TEST(HeavyTiles, SolvabilityAndRanksMatchWhatIsReachable) {
  Random random(2);
  for (const Shape shape : {Shape{2, 2}, {2, 3}, {3, 2}, {2, 4}, {4, 2}}) {
    const Puzzle puzzle = with_random_goal(shape, random);
    const auto reachable = exact_distances(puzzle);
    const tiles::Ranking ranking(puzzle);
    ASSERT_EQ(ranking.size(), reachable.size());
    Board board = Puzzle::with_goal(shape, "blank-first").goal;
    for (bool more = true; more; more = std::ranges::next_permutation(board).found) {
      ASSERT_EQ(solvable(puzzle, board), reachable.contains(board));
      ASSERT_EQ(tiles::PlainRules(puzzle).parity_forbids(tiles::board_text(board)),
                !reachable.contains(board));
      if (!reachable.contains(board)) continue;
      ASSERT_LT(ranking.rank(board), ranking.size());
      ASSERT_EQ(ranking.unrank(ranking.rank(board)), board);
    }
  }
}

TEST(Tiles, RanksReachTwentyCells) {
  Random random(3);
  const tiles::Ranking ranking(Puzzle::with_goal({4, 5}));
  EXPECT_EQ(ranking.size(), 1'216'451'004'088'320'000U);
  for (int round = 0; round < 1000; ++round) {
    const std::uint64_t rank = round == 0 ? ranking.size() - 1 : random.below(ranking.size());
    ASSERT_EQ(ranking.rank(ranking.unrank(rank)), rank);
  }
  EXPECT_THAT(refusal([] { tiles::Ranking(Puzzle::with_goal({3, 7})); }), HasSubstr("20 cells"));
}

TEST(Tiles, ReplayFindsEachKindOfFault) {
  const tiles::PlainRules rules(Puzzle::with_goal({2, 3}));
  EXPECT_EQ(rules.replay("1 2 3 0 4 5", "RR").result, 2);
  EXPECT_THAT(rules.replay("1 2 3 0 4 5", "R").fault, HasSubstr("do not end at the goal"));
  EXPECT_THAT(rules.replay("1 2 3 0 4 5", "LRRR").fault, HasSubstr("leaves the board"));
  EXPECT_THAT(rules.replay("1 2 3 0 4 5", "RX").fault, HasSubstr("not U, D, L or R"));
}

}  // namespace
}  // namespace searchbench::testing
