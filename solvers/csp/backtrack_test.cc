#include <numeric>

#include "searchbench/csp/brute_force.h"
#include "searchbench/io/fields.h"
#include "searchbench/runtime/random.h"
#include "searchbench/testing/assignments.h"
#include "searchbench/testing/known_answers.h"

namespace searchbench::testing {
namespace {

std::string australia() { return read_source(SOURCE_FOLDER "/datasets/australia.txt").text; }

TEST(Constraints, Australia) {
  const Solved first = assign("coloring(colors=3)", australia(), "backtrack");
  EXPECT_EQ(first.solution, "1 2 3 1 2 1 1");
  EXPECT_EQ(first.counters.nodes, 8U);
  EXPECT_EQ(first.optimal, false);
  EXPECT_EQ(assign("coloring(colors=2)", australia(), "backtrack").status, Status::kUnsolvable);
  for (const std::string algorithm : {"backtrack", "generate-and-test"}) {
    EXPECT_EQ(
        assign("coloring(colors=3)", australia(), algorithm + "(all=true)").all_solutions.size(),
        18U);
    EXPECT_EQ(assign("coloring(colors=3)", australia(), algorithm + "(count=true,symmetry=true)")
                  .solutions,
              3U);
    EXPECT_EQ(assign("coloring", australia(), algorithm).cost, 3);
  }
}

TEST(Constraints, Queens) {
  const Solved all = assign("queens(8)", "", "backtrack(all=true)");
  EXPECT_EQ(all.solutions, 92U);
  EXPECT_EQ(all.counters.nodes, 2057U);
  EXPECT_EQ(assign("queens(8)", "", "backtrack(count=true,symmetry=true)").solutions, 12U);
  const Solved first = assign("queens(8)", "", "backtrack");
  EXPECT_EQ(first.solution, "1 5 8 6 3 7 2 4");
  EXPECT_EQ(first.counters.nodes, 114U);
  EXPECT_EQ(assign("queens(3)", "", "").status, Status::kUnsolvable);
  EXPECT_EQ(assign("queens(70)", "", "backtrack(variable=mrv,inference=fc)").status,
            Status::kSolved);
  const std::atomic<bool> interrupted = true;
  const Solved stopped =
      assign("queens(12)", "", "backtrack(count=true)", {.interrupted = &interrupted});
  EXPECT_EQ(stopped.status, Status::kTimeout);
  EXPECT_FALSE(stopped.solutions);
}

TEST(Constraints, ArcConsistencyGoesBothWays) {
  const Solved solved =
      assign("csp", R"({"variables": {"X": [1,2,3], "Y": [1,2,3], "Z": [1,2,3]}, "constraints": [
      {"type": "compare", "variables": ["X", "Y"], "op": "<"}, {"type": "compare", "variables": ["Z", "Y"], "op": ">"}]})",
             "backtrack(inference=ac3)");
  EXPECT_EQ(solved.solution, "X=1 Y=2 Z=3");
  EXPECT_EQ(solved.counters.nodes, 1U);
}

TEST(Constraints, ModelsFromJson) {
  const Solved money =
      assign("csp", read_source(SOURCE_FOLDER "/datasets/send-more-money.json").text,
             "backtrack(inference=fc,all=true)");
  EXPECT_THAT(money.all_solutions, ElementsAre("S=9 E=5 N=6 D=7 M=1 O=0 R=8 Y=2"));
  const auto model = [](const std::string& constraint) {
    return R"({"variables": {"a b": ["red", "blue"], "c": ["red", "blue"]}, "constraints": [)" +
           constraint + "]}";
  };
  EXPECT_EQ(
      assign(
          "csp",
          model(R"({"type": "forbidden", "variables": ["a b", "c"], "tuples": [["red", "red"]]})"),
          "backtrack")
          .solution,
      "\"a b=red\" c=blue");
  for (const auto& [text, cause] :
       {std::pair<std::string, std::string>{
            model(R"({"type": "alldifferent", "variables": ["c", "d"]})"),
            "file: constraint 1: unknown variable 'd'"},
        {model(R"({"type": "sum", "variables": ["c"], "value": 1})"), "has words"},
        {model("{,"), "line 1"},
        {R"({"variables": {"a": [1], "a": [2]}})", "is there twice"},
        {R"({"variables": {"a": {"min": 0, "max": 1e9}}})", "1024 different values"},
        {std::string(100'000, '['), "nests"}}) {
    EXPECT_THAT(refusal([&, &own = text] { assign("csp", own, ""); }), HasSubstr(cause));
  }
}

TEST(Constraints, DimacsKeepsIsolatedVerticesAndPassesComments) {
  const Solved solved =
      assign("coloring", "c a triangle\np edge 4 3\ne 1 2\nc more\ne 2 3\nE\t3\t1\n", "");
  EXPECT_EQ(must(solved.solution).size(), 7U);
  EXPECT_EQ(solved.cost, 3);
  EXPECT_EQ(solved.optimal, true);
  EXPECT_THAT(refusal([] { assign("coloring", "p edge 3 5\ne 1 2\n", ""); }),
              HasSubstr("5 edges are announced"));
  EXPECT_THAT(refusal([] { assign("coloring", "p edge 3 1\ne 1 4\n", ""); }),
              HasSubstr("file:2: a vertex"));
  EXPECT_THAT(refusal([] { assign("coloring", "p edge 3000000000 0\n", ""); }),
              HasSubstr("file:1: the number of vertices"));
}

TEST(Constraints, ATitleIsNoVertex) {
  EXPECT_EQ(
      assign("coloring(colors=2)", "My map\nsep=,\nTo,From\na,b\nb,c\n", "backtrack").solution,
      "1 2 1");
  for (const std::string title : {"Regions", "My regions"})
    EXPECT_THAT(refusal([&] { assign("coloring", title + "\na,b\nb,c\n", ""); }),
                HasSubstr("may be a title"));
}

TEST(Constraints, SudokuFiles) {
  const Instance puzzle = open("sudoku").problem->generate({.seed = 3}, {}).at(0);
  EXPECT_EQ(
      assign("sudoku", puzzle.start, "backtrack(variable=mrv,inference=fc,count=true)").solutions,
      1U);
  std::string boxes = "Grid 01\n";
  std::string sheet;
  for (int cell = 0; cell < 81; ++cell) {
    const bool ends_row = cell % 9 == 8;
    boxes +=
        fmt::format("{}{}{}", puzzle.start[cell] == '.' ? '0' : puzzle.start[cell],
                    ends_row ? "\n" : (cell % 3 == 2 ? " | " : " "), cell == 26 ? "---+---\n" : "");
    sheet += fmt::format("{}{}", puzzle.start[cell] == '.' ? "" : puzzle.start.substr(cell, 1),
                         ends_row ? "\r\n" : ",");
  }
  for (const std::string& text :
       {boxes, sheet, "puzzle,solution\n" + puzzle.start + ',' + std::string(81, '1'),
        "7 " + puzzle.start}) {
    const Source source{"file", text};
    EXPECT_EQ(open("sudoku", &source).instances.at(0).start, puzzle.start) << text;
  }
  EXPECT_EQ(assign("sudoku", "11..\n....\n....\n....", "").status, Status::kUnsolvable);
  EXPECT_EQ(assign("sudoku", "....\n....\n....\n....", "backtrack(count=true)").solutions, 288U);
  EXPECT_THAT(refusal([&] { assign("sudoku", puzzle.start.substr(1), ""); }),
              HasSubstr("file:1: 80 cells"));
}

// Every kind of constraint at every width, on values that may need more than a word.
Model random_model(Random& random) {
  Model model{.domains = std::vector<Values>(1 + random.below(5))};
  for (Values& domain : model.domains) {
    for (int value = -2; value < 3; ++value) {
      if (random.below(4) > 0) domain.push_back(value);
    }
  }
  Values order(model.domains.size());
  std::iota(order.begin(), order.end(), 0);
  for (int count = random.below(5); count > 0; --count) {
    random.shuffle(order);
    Constraint constraint{static_cast<Constraint::Kind>(random.below(6)),
                          {order.begin(), order.begin() + 1 + random.below(std::ssize(order))}};
    const std::size_t width = constraint.variables.size();
    const bool has_numbers =
        constraint.kind != Constraint::Kind::kAllDifferent || random.below(2) == 0;
    for (std::size_t i = 0; i < width && has_numbers; ++i)
      constraint.numbers.push_back(random.below(5) - 2);
    constraint.constant = random.below(5) - 2;
    constraint.tuples.assign(random.below(8 * width * width), Values(width));
    for (Values& tuple : constraint.tuples)
      std::ranges::generate(tuple, [&] { return random.below(6) - 2; });
    std::ranges::sort(constraint.tuples);
    model.constraints.push_back(std::move(constraint));
  }
  if (random.below(10) == 0) {
    model.constraints.push_back(
        {Constraint::Kind::kAtMost, {static_cast<int>(model.domains.size())}, {1}, -99});
    model.domains.emplace_back(70);
    std::iota(model.domains.back().begin(), model.domains.back().end(), -100);
  }
  return model;
}

TEST(ConcurrentConstraints, EveryOptionFindsWhatBruteForceDoes) {
  Random random(9);
  for (int round = 0; round < rounds(3000); ++round) {
    SCOPED_TRACE(round);
    const Model model = random_model(random);
    const Wanted every{true, 10'000};
    Context plain;
    const Assignment expected = generate_and_test(model, plain, every);
    for (const int inference : {0, 1, 2}) {
      BacktrackOptions options{static_cast<BacktrackOptions::Variable>(random.below(5)),
                               random.below(2) == 0,
                               static_cast<BacktrackOptions::Inference>(inference),
                               inference == 2 && random.below(2) == 0};
      Context context({.threads = round % 10 == 0 ? 3 : 1});
      const Assignment one = backtrack(model, options)(context);
      ASSERT_EQ(one.status, expected.status);
      EXPECT_TRUE(one.status == Status::kUnsolvable || model.is_solution(one.values));
      options.wanted = every;
      EXPECT_EQ(backtrack(model, options)(context).listed, expected.listed);
    }
  }
}

TEST(ConcurrentConstraints, CountsAndNodesAreTheSameOnAnyThreads) {
  for (const std::string algorithm :
       {"backtrack(all=true)", "backtrack(variable=mrv-degree,value=lcv,inference=ac3,all=true)"}) {
    const Solved serial = assign("queens(9)", "", algorithm);
    EXPECT_EQ(serial.solutions, 352U);
    for (const int threads : kThreadCounts) {
      const Solved parallel = assign("queens(9)", "", algorithm, {.threads = threads});
      EXPECT_EQ(parallel.all_solutions, serial.all_solutions);
      EXPECT_EQ(parallel.counters.nodes, serial.counters.nodes);
      EXPECT_EQ(parallel.counters.dead_ends, serial.counters.dead_ends);
    }
  }
}

TEST(Constraints, TheFewestColoursAreThoseOfBruteForce) {
  Random random(10);
  for (int round = 0; round < rounds(200); ++round) {
    std::string edges = "1\n2\n3\n4\n5\n6\n7\n";
    for (int count = random.below(30); count > 0; --count)
      edges += fmt::format("{} {}\n", 1 + (count % 7), 1 + random.below(7));
    const Solved fewest = assign("coloring", edges, "");
    EXPECT_EQ(fewest.optimal, true);
    if (fewest.cost == 1) continue;
    EXPECT_EQ(assign(fmt::format("coloring(colors={})", must(fewest.cost) - 1), edges,
                     "generate-and-test")
                  .status,
              Status::kUnsolvable);
  }
}

TEST(HeavyConstraints, PublicGraphsGetTheirChromaticNumbers) {
  for (const auto& [file, colors] : catalog_answers(".col")) {
    SKIP_WITHOUT_DATA(file);
    // Backtracking alone does not find its 15 colours.
    const char* spec = file == "coloring/le450_15c.col" ? "tabu(prove=true)" : "";
    const Solved solved = assign("coloring", read_source(data_path(file)).text, spec);
    EXPECT_EQ(solved.cost, colors.at(0)) << file;
    EXPECT_EQ(solved.optimal, true) << file;
  }
}

TEST(HeavyConstraints, PublicPuzzlesHaveOneSolution) {
  SKIP_WITHOUT_DATA("sudoku/top95.txt");
  const Source source = read_source(data_path("sudoku/top95.txt"));
  const Workload workload = open("sudoku", &source);
  ASSERT_EQ(workload.instances.size(), 95U);
  const Solving count(workload.problem,
                      "backtrack(variable=weighted,inference=ac3,alldiff=counting,count=true)");
  for (const Instance& puzzle : workload.instances) EXPECT_EQ(count(puzzle.start).solutions, 1U);
}

}  // namespace
}  // namespace searchbench::testing
