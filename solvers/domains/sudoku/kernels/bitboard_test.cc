#include "searchbench/domains/sudoku/kernels/bands.h"
#include "searchbench/runtime/instruction_sets.h"
#include "searchbench/testing/assignments.h"

namespace searchbench::testing {
namespace {

// That many cells of a full grid, of which a few may have been given another digit.
std::string random_sudoku(int clues, int wrong, Random& random) {
  std::vector digits = {'1', '2', '3', '4', '5', '6', '7', '8', '9'};
  random.shuffle(digits);
  std::string puzzle(81, '.');
  for (int clue = 0; clue < clues + wrong; ++clue) {
    const int cell = random.below(81);
    const int row = cell / 9;
    puzzle[cell] = digits[clue < clues ? ((row * 3) + (row / 3) + cell) % 9 : random.below(9)];
  }
  return puzzle;
}

TEST(Bitboard, DeducesWhatThePlainRulesDoAtEveryWidth) {
  detail::for_each_instruction_set([] {
    Random random(1);
    for (int round = 0; round < rounds(1000); ++round) {
      const std::string puzzle = random_sudoku(random.below(50), random.below(3), random);
      sudoku::Bands tuned = sudoku::Bands::of(puzzle);
      sudoku::Bands plain = tuned;
      sudoku::OpenCells open;
      sudoku::OpenCells plainly_open;
      const bool is_alive = propagate_plainly(plain, plainly_open);
      ASSERT_EQ(propagate(tuned, open), is_alive) << puzzle;
      if (!is_alive) continue;
      EXPECT_EQ(tuned, plain) << puzzle;
      EXPECT_EQ(open.pairs, plainly_open.pairs) << puzzle;
      EXPECT_EQ(open.larger, plainly_open.larger) << puzzle;
    }
  });
}

TEST(ConcurrentBitboard, CountsWhatBacktrackingDoes) {
  const auto problem = open("sudoku").problem;
  const Solving plain(problem, "backtrack(variable=mrv,inference=ac3,count=true)");
  const Solving counting(problem, "bitboard(count=true)");
  const Solving first(problem, "bitboard");
  Random random(2);
  for (int round = 0; round < rounds(200); ++round) {
    const std::string puzzle = random_sudoku(38 + random.below(20), round % 2, random);
    const Solved expected = plain(puzzle);
    EXPECT_EQ(first(puzzle).status, expected.status) << puzzle;
    EXPECT_EQ(counting(puzzle, {.threads = 1 + (round % 3)}).solutions, expected.solutions)
        << puzzle;
  }
}

TEST(Bitboard, RefusesOtherSizes) {
  EXPECT_THAT(refusal([] { assign("sudoku", "1..............4", "bitboard"); }),
              HasSubstr("only 9x9"));
  const Solving opened_without_puzzles(open("sudoku").problem, "bitboard");
  EXPECT_THAT(refusal([&] { opened_without_puzzles("1..............4"); }), HasSubstr("only 9x9"));
}

TEST(Sudoku, NamesCluesThatClash) {
  for (const char* algorithm : {"bitboard", "backtrack(inference=ac3)"}) {
    const Solving solve(open("sudoku").problem, algorithm);
    for (const auto& [cell, place] :
         {std::pair(8, "row 1, column 9"), {72, "row 9, column 1"}, {20, "row 3, column 3"}}) {
      std::string puzzle(81, '.');
      puzzle[0] = puzzle[cell] = '7';
      const Solved solved = solve(puzzle);
      EXPECT_EQ(solved.status, Status::kUnsolvable);
      EXPECT_EQ(solved.note,
                fmt::format("the 7 in {} clashes with that in row 1, column 1", place));
    }
  }
}

TEST(HeavyBitboard, FindsOneSolutionForEachPublicPuzzle) {
  for (const char* file : {"sudoku/top95.txt", "sudoku/sudoku17_first1000.txt"}) {
    SKIP_WITHOUT_DATA(file);
    const Source source = read_source(data_path(file));
    const Workload workload = open("sudoku", &source);
    const Solving solve(workload.problem, "bitboard(count=true)");
    for (const Instance& puzzle : workload.instances)
      EXPECT_EQ(solve(puzzle.start).solutions, 1U) << puzzle.start;
  }
}

}  // namespace
}  // namespace searchbench::testing
