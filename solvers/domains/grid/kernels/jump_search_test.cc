#include "searchbench/domains/grid/landmarks.h"
#include "searchbench/domains/grid/reader.h"
#include "searchbench/testing/conformance.h"
#include "searchbench/testing/large_problems.h"
#include "searchbench/testing/solving.h"

namespace searchbench::testing {
namespace {

// Rectangles of wall and of water on open ground. Some maps are wider than a word of bits.
struct RandomTerrain {
  explicit RandomTerrain(Random& random) {
    const int width = 1 + random.below(random.below(3) == 0 ? 140 : 30);
    const int height = 1 + random.below(random.below(3) == 0 ? 140 : 30);
    std::vector<std::string> rows(height, std::string(width, '.'));
    const int size = 1 + random.below(6);
    for (int count = random.below(1 + (width * height / (2 * size * size))); count > 0; --count) {
      const char terrain = random.below(5) == 0 ? 'W' : '@';
      const int left = random.below(width);
      const int length = std::min(width - left, 1 + random.below(size));
      for (int y = random.below(height), end = y + random.below(size); y <= end && y < height; ++y)
        rows[y].replace(left, length, length, terrain);
    }
    rows[0][0] = '.';
    text = fmt::format("type octile\nheight {}\nwidth {}\nmap\n{}\n", height, width,
                       fmt::join(rows, "\n"));
    for (int cell = 0; cell < width * height; ++cell) {
      if (rows[cell / width][cell % width] != '@')
        cells.push_back(fmt::format("{} {}", cell % width, cell / width));
    }
  }

  std::string text;
  std::vector<std::string> cells;  // that are not blocked
};

TEST(JumpSearch, FindsDijkstrasLengthsOnRandomMaps) {
  Random random(1);
  for (int round = 0; round < rounds(150); ++round) {
    const RandomTerrain terrain(random);
    const auto problem = open("grid(" + scratch_file("terrain", terrain.text) + ")").problem;
    const Solving plain(problem, "ucs");
    std::vector<Solving> tuned;
    for (const char* algorithm : {"jps", "jps(jumps=stored)"}) {
      for (const char* heuristic : {"octile", "landmarks(count=3)", "zero"})
        tuned.emplace_back(problem, algorithm, heuristic);
    }
    for (int query = 0; query < 10; ++query) {
      std::string start = terrain.cells[random.below(terrain.cells.size())];
      start += ' ' + terrain.cells[random.below(terrain.cells.size())];
      const Solved expected = plain(start);
      for (const Solving& solve : tuned) {
        const Solved solved = solve(start);
        ASSERT_EQ(solved.status, expected.status) << terrain.text << start;
        ASSERT_EQ(solved.cost, expected.cost) << terrain.text << start;
      }
    }
  }
}

TEST(JumpSearch, CrossesAMapThatIsLongerThanAStoredJump) {
  const std::string row = std::string(70'000, '.') + '\n';
  const std::string domain = "grid(" + scratch_file("strip", row + row) + ")";
  for (const char* algorithm : {"jps", "jps(jumps=stored)"})
    EXPECT_EQ(Solving(domain, algorithm)("0 1 69999 1").cost, 69'999);
}

TEST(JumpSearch, ClaimsNoOptimumWithAHeuristicThatOverestimates) {
  const std::string domain = "grid(" + scratch_file("wall", grid_map(20, true)) + ")";
  EXPECT_EQ(Solving(domain, "jps", "manhattan")("0 0 19 0").optimal, false);
  EXPECT_EQ(Solving(domain, "jps", "euclidean")("0 0 19 0").optimal, true);
}

TEST(JumpSearch, RefusesWhatItCannotSearch) {
  const std::string map = scratch_file("wall", grid_map(20, true));
  EXPECT_THAT(refusal([&] { Solving("grid(" + map + ",moves=4)", "jps"); }),
              HasSubstr("jps does not apply to moves=4"));
  EXPECT_THAT(refusal([] { Solving("tiles(3x3)", "jps"); }), HasSubstr("jps does not apply"));
}

TEST(GridLandmarks, AreAdmissibleAndConsistent) {
  Random random(2);
  for (int round = 0; round < rounds(40); ++round) {
    const grid::Grid cells(grid::read_map({"", RandomTerrain(random).text}), round % 2 == 0);
    const grid::Walk walk{&cells, 0};
    const grid::Landmarks landmarks(walk, 1 + random.below(5), {});
    expect_heuristic_conforms(walk, AnyHeuristic<grid::Walk>::of(landmarks), 0, random);
  }
}

}  // namespace
}  // namespace searchbench::testing
