#include "searchbench/domains/cube/kernels/coset_expander.h"
#include "searchbench/domains/cube/reader.h"
#include "searchbench/runtime/instruction_sets.h"
#include "searchbench/testing/plain_search.h"
#include "searchbench/testing/solving.h"

namespace searchbench::testing {
namespace {

using cube::CosetDetail;

pieces::Position scrambled_cube(const pieces::Puzzle& puzzle, int moves, Random& random) {
  pieces::Position position = puzzle.goal;
  for (; moves > 0; --moves)
    position = puzzle.apply(puzzle.moves[random.below(puzzle.moves.size())], position);
  return position;
}

std::string scramble_text(cube::Kind kind, int moves, Random& random) {
  return facelets_of(kind, scrambled_cube(puzzle_of(kind), moves, random));
}

std::map<pieces::Position, int> cubes_within(const pieces::Puzzle& puzzle, int depth) {
  std::map<pieces::Position, int> distances = {{puzzle.goal, 0}};
  for (int layer = 0; layer < depth; ++layer) {
    for (const auto& [position, distance] : distances) {
      if (distance != layer) continue;
      for (const auto& move : puzzle.moves)
        distances.emplace(puzzle.apply(move, position), layer + 1);
    }
  }
  return distances;
}

TEST(CubeSymmetries, KeepDistancesAsTheInverseDoes) {
  const pieces::Puzzle puzzle = cube::puzzle_of({});
  const std::map<pieces::Position, int> distances = cubes_within(puzzle, 2);
  const pieces::Inverter invert(puzzle);
  const std::vector<pieces::Symmetry> symmetries = cube::symmetries();
  for (const auto& [position, distance] : distances) {
    EXPECT_EQ(distances.at(invert(position)), distance);
    EXPECT_EQ(cube::VectorCube::of(position).inverse().position(), invert(position));
    for (const pieces::Symmetry& symmetry : symmetries)
      EXPECT_EQ(distances.at(conjugate(puzzle, symmetry, position)), distance);
  }
  Random random(1);
  const pieces::Position irregular = scrambled_cube(puzzle, 40, random);
  std::set<pieces::Position> images;
  for (const auto& symmetry : symmetries) images.insert(conjugate(puzzle, symmetry, irregular));
  EXPECT_EQ(images.size(), 48U);
}

TEST(CubeTables, AreChosenByMemory) {
  EXPECT_FALSE(CosetDetail::within(20 << 20));
  for (const CosetDetail& detail : CosetDetail::all()) {
    const auto bytes = static_cast<double>(detail.shape().bytes());
    EXPECT_EQ(must(CosetDetail::within(bytes)).text(), detail.text());
  }
}

TEST(HeavyCubeTables, TheKernelFindsThePlainEntriesAtEveryWidth) {
  for (const CosetDetail& kept : CosetDetail::all()) {
    const cube::CosetIndex index({}, cube::Cosets(kept));
    detail::for_each_instruction_set([&] {
      Random random(2);
      for (int round = 0; round < 600; ++round) {
        const pieces::Position position = scrambled_cube(index.cosets.puzzle, round / 3, random);
        ASSERT_EQ(vector_entry_of(index, cube::VectorCube::of(position), round % 3),
                  index.cosets.entry_of(position, round % 3))
            << kept.text();
      }
    });
  }
}

// An entry that is above the base has a neighbour one lower and none lower still, which by
// induction makes it the exact distance.
void expect_exact_entries(const cube::CosetTable& tables, const pieces::Puzzle& puzzle) {
  Random random(3);
  const auto value = [&](const pieces::Position& position) {
    const int coarse = tables.table.coarse_value(tables.cosets.entry_of(position, 0));
    return std::max(coarse, tables.table.base());
  };
  for (int round = 0; round < 5000; ++round) {
    const pieces::Position position = scrambled_cube(puzzle, 5 + (round % 30), random);
    int lowest = INT_MAX;
    for (const auto& move : puzzle.moves)
      lowest = std::min(lowest, value(puzzle.apply(move, position)));
    if (value(position) == tables.table.base()) continue;
    ASSERT_EQ(value(position), std::min(lowest + 1, tables.table.base() + 3));
  }
}

void expect_sound_table(CosetDetail detail, bool is_quarter_metric) {
  SCOPED_TRACE(detail.text());
  const cube::Kind kind{3, is_quarter_metric};
  const cube::Cosets cosets(detail);
  Context context({.threads = 2});
  const cube::CosetTable tables(kind, cosets,
                                must(pdb::build_symmetric_table(cosets.space(kind), context)));
  const pieces::Puzzle puzzle = puzzle_of(kind);
  expect_exact_entries(tables, puzzle);
  const std::map<pieces::Position, int> distances = cubes_within(puzzle, 4);
  detail::for_each_instruction_set([&] {
    int exact = 0;
    for (const auto& [position, distance] : distances) {
      const int estimate = tables.estimate(cube::VectorCube::of(position));
      ASSERT_LE(estimate, distance);
      exact += estimate == distance ? 1 : 0;
    }
    EXPECT_GT(exact, 100);
    // A scramble is an upper bound at the depths that the search above cannot reach.
    Random random(4);
    for (int round = 0; round < 20'000; ++round) {
      const int moves = 5 + (round % 10);
      ASSERT_LE(tables.estimate(cube::VectorCube::of(scrambled_cube(puzzle, moves, random))),
                moves);
    }
  });
}

TEST(HeavyCubeTables, TheSmallestIsAdmissibleAtEveryWidth) {
  for (const bool is_quarter_metric : {false, true})
    expect_sound_table(CosetDetail::all().front(), is_quarter_metric);
}

class LongCubeTables : public ::testing::TestWithParam<std::size_t> {};

TEST_P(LongCubeTables, AreAdmissibleAtEveryWidth) {
  for (const bool is_quarter_metric : {false, true})
    expect_sound_table(CosetDetail::all()[GetParam()], is_quarter_metric);
}

INSTANTIATE_TEST_SUITE_P(, LongCubeTables,
                         ::testing::Range(std::size_t{1}, CosetDetail::all().size()));

TEST(HeavyCubeKernel, FindsTheGeneralSolversLengths) {
  for (const cube::Kind kind : {cube::Kind{3, false}, {3, true}}) {
    const Solving kernel(kind.spec(), "idastar", "pdb(memory=32MiB)");
    const Solving general(kind.spec(), "idastar", "pdb(memory=4MiB)");
    const Solving unfused(kind.spec(), "idastar(tier=erased)", "pdb(memory=32MiB)");
    Random random(5);
    for (int round = 0; round < 60; ++round) {
      const std::string start = scramble_text(kind, round % 13, random);
      const std::optional<double> expected = general(start).cost;
      EXPECT_EQ(unfused(start).cost, expected) << start;
      detail::for_each_instruction_set([&] { EXPECT_EQ(kernel(start).cost, expected) << start; });
    }
  }
}

TEST(HeavyCubeKernel, CompletesTheSameIterationsOnAnyThreadsAndAtEveryWidth) {
  const Solving kernel("cube(3)", "idastar", "pdb(memory=32MiB)");
  const std::string start = "U' D F2 U2 R F' R' U' D2 F' U B R D";
  const Solved serial = kernel(start);
  EXPECT_EQ(serial.cost, 14);
  for (const int threads : {2, 5})
    EXPECT_EQ(completed(kernel(start, {.threads = threads})), completed(serial));
  const std::string shorter = start.substr(0, start.size() - 4);
  const auto expected = completed(kernel(shorter));
  detail::for_each_instruction_set([&] { EXPECT_EQ(completed(kernel(shorter)), expected); });
}

TEST(LongCubeKernel, AgreesWithKorfsDatabases) {
  const Solving kernel("cube(3)", "idastar", "pdb(memory=320MiB)");
  const Solving korf("cube(3)", "idastar", "pdb(partition=korf)");
  Random random(6);
  for (int round = 0; round < 100; ++round) {
    const std::string start = scramble_text({}, 8 + (round % 8), random);
    EXPECT_EQ(kernel(start).cost, korf(start).cost) << start;
  }
}

TEST(LongCubeKernel, GivesKorfsCubesTheirLengths) {
  SKIP_WITHOUT_DATA("cubes/korf10.txt");
  const Source source = read_source(data_path("cubes/korf10.txt"));
  const Workload workload = open("cube(3)", &source);
  const Solving solve(workload.problem, "idastar", "pdb(memory=2.4GiB)");
  std::vector<double> lengths;
  lengths.reserve(workload.instances.size());
  for (const Instance& instance : workload.instances)
    lengths.push_back(must(solve(instance.start, {.threads = 2}).cost));
  EXPECT_THAT(lengths, ElementsAre(16, 17, 17, 17, 18, 18, 18, 18, 18, 18));
}

TEST(InverseLookUps, KeepLengthsAndSaveNodes) {
  const Solving direct("cube(2)", "idastar", "pdb(1-4)");
  const Solving both("cube(2)", "idastar", "pdb(1-4,inverse=true)");
  Random random(7);
  std::int64_t saved = 0;
  for (int round = 0; round < rounds(40); ++round) {
    const std::string start = scramble_text({2}, 9, random);
    const Solved first = direct(start);
    const Solved second = both(start);
    EXPECT_EQ(first.cost, second.cost) << start;
    saved +=
        static_cast<std::int64_t>(must(first.counters.expanded) - must(second.counters.expanded));
  }
  EXPECT_GT(saved, 0);
  EXPECT_THAT(refusal([] { Solving("hanoi(4)", "idastar", "pdb(1-2,inverse=true)"); }),
              HasSubstr("inverse=true needs"));
}

TEST(CubeNotation, IsRefusedWithThePlace) {
  const auto message = [](const std::string& typed) {
    return refusal([&] { cube::canonical({}, typed); });
  };
  EXPECT_THAT(message("R U2F X"), HasSubstr("(at turn 4)"));
  std::string facelets = facelets_after(cube::Kind(), {});
  facelets[9] = 'U';
  EXPECT_THAT(message(facelets),
              ::testing::AllOf(HasSubstr("at URF"), HasSubstr("10 of U and 8 of R")));
  facelets[9] = 'Q';
  EXPECT_THAT(message(facelets), HasSubstr("(facelet 10)"));
}

TEST(CubeLaws, AreNamedWhenBroken) {
  const Solving solve("cube(3)", "idastar", "zero");
  EXPECT_THAT(solve("UUUUUUUUFURRRRRRRRFFRFFFFFFDDDDDDDDDLLLLLLLLLBBBBBBBBB").note,
              ::testing::AllOf(HasSubstr("twisted"), Not(HasSubstr("flipped"))));
  EXPECT_THAT(solve("UUUUURUUURURRRRRRRFFFFFFFFFDDDDDDDDDLLLLLLLLLBBBBBBBBB").note,
              ::testing::AllOf(HasSubstr("flipped"), Not(HasSubstr("swapped"))));
  EXPECT_THAT(solve("UUUUUUUUURFRRRRRRRFRFFFFFFFDDDDDDDDDLLLLLLLLLBBBBBBBBB").note,
              ::testing::AllOf(HasSubstr("swapped"), Not(HasSubstr("twisted"))));
}

}  // namespace
}  // namespace searchbench::testing
