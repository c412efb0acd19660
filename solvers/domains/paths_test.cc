#include <cmath>

#include "searchbench/domains/grid/distances.h"
#include "searchbench/domains/grid/reader.h"
#include "searchbench/domains/jugs/jugs.h"
#include "searchbench/domains/pancake/gap.h"
#include "searchbench/testing/conformance.h"
#include "searchbench/testing/known_answers.h"
#include "searchbench/testing/solving.h"

// Grids, pancakes and jugs, and the public maps and roads.
namespace searchbench::testing {
namespace {

std::string read_rows(const std::string& text) {
  try {
    return fmt::format("{}", fmt::join(grid::read_map({"file", text}).rows, "/"));
  } catch (const InputError& error) {
    return error.what();
  }
}

std::string read_starts(const std::string& domain, const std::string& text) {
  std::string starts;
  const Source source{"file", text};
  const std::string message = refusal([&] {
    for (const Instance& instance : open(domain, &source).instances)
      starts += fmt::format("{}={};", instance.start, instance.reference.value_or(-1));
  });
  return starts.empty() ? message : starts;
}

TEST(Grids, EveryWayOfWritingAMap) {
  for (const std::string text :
       {"type octile\nheight 2\nwidth 3\nmap\n.GT\n@S.\n", "..#\n#..", "# a note\n..@\n@..",
        "\xEF\xBB\xBFMy "
        "map\r\nTYPE,octile\r\nWidth,3\r\nHeight,2,\r\nMap,,\r\n.,g,t\r\n\r\no,.,.\r\n"})
    EXPECT_EQ(read_rows(text), "..@/@..") << text;
  EXPECT_THAT(read_rows("height 2\nwidth 3\nmap\n...\n.."),
              HasSubstr("file:5: 2 cells, but the width is 3"));
  EXPECT_THAT(read_rows("height 2\nwidth 3\nmap\n..."),
              HasSubstr("1 rows follow, but the height is 2"));
  EXPECT_THAT(read_rows("height 60000\nwidth 60000\nmap\n..."), HasSubstr("cells at most"));
  EXPECT_THAT(read_rows("...\n.x."), HasSubstr("file:2: 'X' is not a cell"));
}

TEST(Grids, Scenarios) {
  const std::string file = scratch_file("map", "...\n.@.\n");
  const std::string domain = "grid(" + file + ")";
  for (const std::string text :
       {"version 1\n0\tmy maps/a.map\t3\t2\t0\t0\t2\t1\t3", "x1,y1,x2,y2,length\n0,0,2,1,3"})
    EXPECT_EQ(read_starts(domain, text), "0 0 2 1=3;");
  EXPECT_EQ(read_starts("grid(" + file + ",moves=4)", "0 a.map 3 2 0 0 2 1 3"), "0 0 2 1=-1;");
  EXPECT_THAT(read_starts(domain, "0 a.map 2 3 0 0 2 1 3"),
              HasSubstr("file:1: this is for a map of width '2'"));
  EXPECT_EQ(read_starts(domain, "0.0 0 2E0 1"), "0 0 2 1=-1;");
  EXPECT_EQ(read_starts(domain, "x1,x2,y1,y2\n0,2,0,1"), "0 0 2 1=-1;");
  EXPECT_THAT(read_starts(domain, "Routes: x1 x2 y1 y2\n0 0 0 1"), HasSubstr("in the order"));
  EXPECT_THAT(read_starts(domain, "0 0 1 1"), HasSubstr("x=1 and y=1 is blocked"));
  EXPECT_THAT(read_starts(domain, "0 0 3 0"), HasSubstr("x is a whole number from 0 to 2"));
  const Workload workload = open(domain);
  EXPECT_THAT(workload.problem->rules().replay("0 1 1 0", "NE").fault, HasSubstr("cuts a corner"));
  EXPECT_THAT(workload.problem->rules().replay("0 1 2 1", "E E").fault, HasSubstr("not free"));
}

TEST(Grids, TheArraySearchMatchesItsTwinsOnRandomMaps) {
  Random random(5);
  for (int round = 0; round < rounds(60); ++round) {
    const int width = 1 + random.below(40);
    const int height = 1 + random.below(40);
    std::string text;
    std::vector<std::string> free;
    for (int cell = 0; cell < width * height; ++cell) {
      text += cell > 0 && random.below(4) == 0 ? '@' : '.';
      if (text.back() == '.') free.push_back(fmt::format("{} {}", cell % width, cell / width));
      if (cell % width == width - 1) text += '\n';
    }
    const bool diagonals = round % 3 > 0;
    const grid::Grid cells(grid::read_map({"", text}), diagonals);
    const grid::Walk walk{&cells, 0};
    expect_domain_conforms(walk, 0, random);
    expect_heuristic_conforms(walk, AnyHeuristic<grid::Walk>::of(grid::Euclidean(walk)), 0, random);
    expect_heuristic_conforms(walk, AnyHeuristic<grid::Walk>::of(grid::Octile(walk)), 0, random);

    const auto problem =
        open(fmt::format("grid({},moves={})", scratch_file("map", text), diagonals ? 8 : 4))
            .problem;
    const Solving plain(problem, "ucs(tier=erased)");
    const std::array tuned = {Solving(problem, "astar"), Solving(problem, "astar(tier=general)"),
                              Solving(problem, "astar", "euclidean"), Solving(problem, "ucs"),
                              Solving(problem, "bidirectional")};
    for (int query = 0; query < 10; ++query) {
      std::string start = free[random.below(free.size())];
      start += ' ' + free[random.below(free.size())];
      for (const Solving& solve : tuned) {
        const Solved solved = solve(start);
        EXPECT_EQ(solved.cost, plain(start).cost) << text << start;
        EXPECT_EQ(solved.counters.reopened, 0U);
      }
      EXPECT_EQ(tuned[0](start).counters.expanded, tuned[1](start).counters.expanded);
    }
  }
}

TEST(Pancakes, ConformAndHaveTheKnownDiameters) {
  Random random(6);
  for (const int size : {2, 9, 64}) {
    const pancake::Pancake domain(size);
    expect_domain_conforms(domain, domain.goal(), random);
    expect_heuristic_conforms(domain, AnyHeuristic<pancake::Pancake>::of(pancake::Gap(domain)),
                              domain.goal(), random);
  }
  for (const auto& [size, diameter] : {std::pair{1, 0U}, {4, 4U}, {6, 7U}, {7, 8U}}) {
    const auto problem = open(fmt::format("pancake({})", size)).problem;
    Context context;
    EXPECT_EQ(problem->explore(problem->plan_exploration({}), context).layers.size(), diameter + 1);
  }
  const auto problem = open("pancake(7)").problem;
  for (const Instance& stack : problem->generate({.count = rounds(40), .answers = true}, {})) {
    EXPECT_EQ(Solving(problem, "bfs")(stack.start).cost, stack.reference);
    EXPECT_EQ(Solving(problem, "bidirectional")(stack.start).cost, stack.reference);
  }
}

TEST(Pancakes, Files) {
  for (const std::string text : {"3 1 2", "Stacks\n2,0,1\n"})
    EXPECT_EQ(read_starts("pancake", text), "3 1 2=-1;");
  EXPECT_EQ(read_starts("pancake", "# pancake(3)\n7 3 1 2 2"), "3 1 2=2;");
  EXPECT_THAT(read_starts("pancake", "3 1 2\n1 2"), HasSubstr("file:2: 2 pancakes, but 3"));
  EXPECT_THAT(read_starts("pancake", "3 1 1"), HasSubstr("'1' is there twice"));
  EXPECT_THAT(open("pancake(3)").problem->rules().replay("3 1 2", "3").fault,
              HasSubstr("do not sort"));
}

TEST(Jugs, ConformAndRead) {
  Random random(7);
  expect_domain_conforms(jugs::Jugs({8, 5, 3}, {4, 4, 0}), {8, 0, 0}, random);
  EXPECT_EQ(read_starts("jugs(4,3)", "a,b,want a,want b,moves\n0,0,2,*,6"), "0 0 2 *=6;");
  EXPECT_THAT(read_starts("jugs(4,3)", "0 0 5 *"), HasSubstr("the amount in jug 1"));
  const Workload workload = open("jugs(4,3)");
  EXPECT_EQ(workload.problem->rules().replay("0 0 1 3", "F1 1>2").result, 2);
  EXPECT_THAT(workload.problem->rules().replay("0 0 2 *", "F1 1>2").fault, HasSubstr("do not end"));
  EXPECT_THAT(workload.problem->rules().replay("0 0 2 *", "F3").fault, HasSubstr("move 1"));
}

// Every `stride`th of the instances that are no longer than `longest`.
void expect_listed_lengths(const Workload& workload, const std::string& algorithm,
                           const std::string& heuristic, std::size_t stride,
                           double longest = INFINITY) {
  const Solving solve(workload.problem, algorithm, heuristic);
  std::size_t fitting = 0;
  for (const Instance& instance : workload.instances) {
    if (instance.reference > longest || fitting++ % stride != 0) continue;
    const Solved solved = solve(instance.start);
    EXPECT_NEAR(must(solved.cost), must(instance.reference), 1e-5 * must(instance.reference))
        << algorithm << ' ' << instance.start;
    EXPECT_EQ(solved.optimal, true);
  }
  EXPECT_GT(fitting, 0U);
}

class HeavyPublicMaps : public ::testing::TestWithParam<const char*> {};

TEST_P(HeavyPublicMaps, GetTheirListedLengths) {
  const std::string map = fmt::format("grids/{}.map", GetParam());
  SKIP_WITHOUT_DATA(map + ".scen");
  const Source scenarios = read_source(data_path(map + ".scen"));
  const Workload workload = open("grid(" + data_path(map).string() + ")", &scenarios);
  // LongPublicMaps has all rows of the maze, whose paths are very long.
  expect_listed_lengths(workload, "astar", "", 1 + (workload.instances.size() / 2600));
  expect_listed_lengths(workload, "jps", "", 1);
  expect_listed_lengths(workload, "jps(jumps=stored)", "landmarks", 1);
  for (const char* algorithm : {"ucs", "hdastar", "bidirectional", "bfbnb", "astar(ties=textbook)"})
    expect_listed_lengths(workload, algorithm, "", workload.instances.size() / 10);
  for (const char* algorithm : {"idastar", "idastar(search=graph)", "rbfs", "smastar", "dfbnb"})
    expect_listed_lengths(workload, algorithm, "", 3, 10);
}

INSTANTIATE_TEST_SUITE_P(Heavy, HeavyPublicMaps,
                         ::testing::Values("arena", "Berlin_0_256", "brc202d", "maze512-32-0",
                                           "random512-10-0"));

TEST(LongPublicMaps, EveryRowOfTheMazeGetsItsListedLength) {
  SKIP_WITHOUT_DATA("grids/maze512-32-0.map.scen");
  const Source scenarios = read_source(data_path("grids/maze512-32-0.map.scen"));
  const std::string domain = "grid(" + data_path("grids/maze512-32-0.map").string() + ")";
  expect_listed_lengths(open(domain, &scenarios), "astar", "", 1);
}

TEST(HeavyPublicRoads, GetTheirListedLengths) {
  SKIP_WITHOUT_DATA("graphs/rome99.gr");
  const Source queries = read_source(SOURCE_FOLDER "/datasets/rome99.pairs.txt");
  Workload workload = open("graph(" + data_path("graphs/rome99.gr").string() + ")", &queries);
  const std::vector<double> distances = catalog_answers("rome99.pairs.txt").at("rome99.pairs.txt");
  ASSERT_EQ(distances.size(), workload.instances.size());
  for (std::size_t i = 0; i < distances.size(); ++i) workload.instances[i].reference = distances[i];
  expect_listed_lengths(workload, "ucs", "", 1);
  for (const char* algorithm : {"astar", "hdastar", "bidirectional", "bfbnb"}) {
    for (const char* heuristic : {"zero", "landmarks"})
      expect_listed_lengths(workload, algorithm, heuristic, 1);
  }
  for (const char* algorithm : {"idastar(search=graph)", "dfbnb(search=graph)"})
    expect_listed_lengths(workload, algorithm, "landmarks(16)", 2);
  for (const char* algorithm : {"idastar", "rbfs", "smastar"})
    expect_listed_lengths(workload, algorithm, "landmarks(16)", 1, 8000);
}

}  // namespace
}  // namespace searchbench::testing
