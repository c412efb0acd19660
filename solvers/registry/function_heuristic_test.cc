#include <atomic>
#include <cmath>
#include <map>
#include <numbers>

#include "searchbench/testing/function_heuristics.h"
#include "searchbench/testing/large_problems.h"

namespace searchbench::testing {
namespace function_checks {
namespace {

const std::string kHardBoard = "8 6 7 2 5 4 3 0 1";

// Each search that takes a heuristic, and its batched form.
std::vector<std::string> informed_specs() {
  std::vector<std::string> specs = {"astar(batch=4)", "idastar(batch=4)", "idastar(bpmx=true)",
                                    "bidirectional(backward=built)", "nbs(backward=built)"};
  for (const AlgorithmEntry& entry : builtins().algorithms()) {
    if (serves_every_path_domain(entry) && entry.uses_heuristic)
      specs.push_back(entry.descriptor.name);
  }
  return specs;
}

Audit audit_of(WithFunction& function, const std::string& domain, const std::string& start = "") {
  const auto problem = function.problem(domain);
  AuditRequest request{.heuristics = {resolve_heuristic(function.registry(), *problem, "mine")}};
  if (!start.empty()) request.instances = {{"", start}};
  function.calls.clear();
  return problem->audit(request, {});
}

// The function is a share of the exact distance, so it is consistent, and has fractions.
TEST(FunctionHeuristic, GuidesEverySearchOnEveryDomain) {
  WithFunction function;
  function.properties.consistent = Known::kYes;
  for (const auto& [domain, start] : small_problems()) {
    const auto problem = function.problem(domain);
    const auto arrays = problem->arrays();
    const Rows origin = arrays->rows_of({&start, 1});
    const Distances found = arrays->distances({origin.view()}, {});
    std::map<Numbers, double> distances;
    for (const Numbers& row : numbers_of(arrays->layout(), found.rows.view()))
      distances.emplace(row, found.distances[distances.size()]);
    // A backward search on a grid asks about another goal.
    function.value = [&](const Numbers& row) {
      return distances.contains(row) ? 0.9 * distances[row] : 0;
    };
    const double optimum = must(Solving(problem, "ucs")(start).cost);
    for (const std::string& spec : informed_specs()) {
      if (entry_of(spec).needs_reversal && domain.starts_with("jugs")) continue;
      SCOPED_TRACE(spec + " on " + domain);
      const Solved solved = function.solve(problem, spec, start);
      EXPECT_NEAR(must(solved.initial_h), 0.9 * optimum, 1e-9);
      EXPECT_GE(must(solved.cost), optimum - 1e-9);
      if (must(entry_of(spec).guarantees).optimal != Optimal::kNever) {
        const double factor = solved.optimal == true ? 1 : must(solved.cost_bound);
        EXPECT_LE(must(solved.cost), (optimum * factor) + 1e-9);
      }
      EXPECT_EQ(solved.counters.heuristic_calls, function.calls.size());
    }
  }
}

TEST(FunctionHeuristic, ServesLargeStatesToo) {
  WithFunction function;
  for (const auto& [domain, start] : large_problems_near_goals()) {
    const auto problem = function.problem(domain);
    const auto arrays = problem->arrays();
    const double optimum = must(Solving(problem, "ucs")(start).cost);
    for (const char* spec : {"astar", "astar(batch=8)", "idastar(batch=8)", "beam"}) {
      EXPECT_NEAR(must(function.solve(problem, spec, start).cost), optimum, 1e-9) << domain << spec;
      EXPECT_EQ(function.calls.front(),
                numbers_of(arrays->layout(), arrays->rows_of({&start, 1}).view()));
    }
  }
}

TEST(FunctionHeuristic, OtherSearchesCallItOnceForAnExpansion) {
  WithFunction function;
  function.value = manhattan_of;
  const auto problem = function.problem("tiles(3x3)");
  const std::string start = "2 6 5 4 3 8 7 1 0";
  for (const char* spec : {"astar(tier=erased)", "greedy", "rbfs", "focal(tier=erased)"}) {
    const Counters counters = function.solve(problem, spec, start).counters;
    EXPECT_EQ(counters.expanded, Solving(problem, spec, "manhattan")(start).counters.expanded)
        << spec;
    EXPECT_LE(must(counters.heuristic_calls), must(counters.expanded) + 2) << spec;
  }
  EXPECT_EQ(
      resolve_method(function.registry(), *problem, {.heuristic = "max(manhattan,mine)"}).name,
      "astar(batch=100)");
  const Solved joint = function.solve(problem, "astar(batch=20)", start, {}, "max(misplaced,mine)");
  EXPECT_EQ(joint.counters.heuristic_calls, function.calls.size());
  EXPECT_EQ(joint.counters.expanded,
            Solving(problem, "astar(batch=20)", "manhattan")(start).counters.expanded);
}

TEST(FunctionHeuristic, ABadValueNamesItsCauseAndState) {
  WithFunction function;
  const auto problem = function.problem("tiles(3x3)");
  for (const auto& [bad, cause] : {std::pair{double{NAN}, "NaN"},
                                   {-0.25, "the negative value -0.25"},
                                   {-HUGE_VAL, "the negative value -inf"}}) {
    function.value = [value = bad](const Numbers& row) { return row[8] == 0 ? value : 1; };
    for (const std::string& spec : informed_specs()) {
      EXPECT_THAT(refusal([&] { function.solve(problem, spec, kHardBoard); }),
                  HasSubstr(fmt::format("mine gave {} for the state 8 6 7 2 5 4 3 1 0", cause)))
          << spec;
    }
    EXPECT_THROW(audit_of(function, "tiles(3x3)"), BadEstimate);
  }
}

TEST(FunctionHeuristic, OnlyAnAdmissibleOnesDeadEndsProveAnything) {
  WithFunction function;
  const auto problem = function.problem(
      "graph(" + scratch_file("detour.edges", "a b 1\nb d 1\na c 2\nc d 2\ne a 1\n") +
      ",directed=true)");
  for (const std::string& spec : informed_specs()) {
    if (entry_of(spec).needs_reversal) continue;
    SCOPED_TRACE(spec);
    function.properties = {};
    function.value = [](const Numbers& row) { return row[0] == 1 ? HUGE_VAL : 0; };
    EXPECT_EQ(function.solve(problem, spec, "a d").cost, 4);
    EXPECT_EQ(function.solve(problem, spec, "b d").status, Status::kIncomplete);
    EXPECT_EQ(function.solve(problem, spec, "a e").status, Status::kIncomplete);
    EXPECT_EQ(function.solve(problem, spec, "c e").status, Status::kUnsolvable);
    function.properties.admissible = Known::kYes;
    EXPECT_EQ(function.solve(problem, spec, "a e").status, Status::kUnsolvable);
    EXPECT_THAT(function.solve(problem, spec, "b e").note, HasSubstr("start a dead end"));
    function.value = [](const Numbers&) { return 1e308; };
    function.properties = {};
    EXPECT_EQ(function.solve(problem, spec, "a d").status, Status::kSolved);
  }
}

TEST(FunctionHeuristic, SearchesTakeAGoalsEstimateAsZero) {
  WithFunction function;
  const auto problem = function.problem("tiles(3x3)");
  for (const double at_goal : {0.5, 9.0, HUGE_VAL}) {
    function.value = [&](const Numbers& row) {
      return manhattan_of(row) == 0 ? at_goal : manhattan_of(row);
    };
    for (const std::string& spec : informed_specs()) {
      if (entry_of(spec).needs_reversal) continue;
      EXPECT_EQ(function.solve(problem, spec, "1 2 3 0 4 6 7 5 8").cost, 3) << spec;
      EXPECT_EQ(function.solve(problem, spec, "1 2 3 4 5 6 7 8 0").cost, 0) << spec;
    }
  }
  function.value = [](const Numbers&) { return 0.5; };
  EXPECT_TRUE(audit_of(function, "pancake(4)").heuristics[0].admissible.refutes_declaration);
}

// As a float, the distance from b is a little above that of the other path.
TEST(FunctionHeuristic, SinglePrecisionHidesNoCheaperPath) {
  WithFunction function;
  function.properties.consistent = Known::kYes;
  function.value = [](const Numbers& row) { return row[0] == 1 ? double{0.1F} : 0; };
  const std::string domain = "graph(" +
                             scratch_file("close.edges", "a b 0\nb c 0.1\na c 0.1000000005\n") +
                             ",directed=true)";
  EXPECT_TRUE(audit_of(function, domain, "a c").heuristics[0].admissible.refutes_declaration);
  function.precision = Precision::kSingle;
  EXPECT_FALSE(audit_of(function, domain, "a c").heuristics[0].admissible.counterexample);
  for (const char* spec : {"astar", "astar(batch=1)", "idastar", "idastar(batch=1)"})
    EXPECT_EQ(function.solve(function.problem(domain), spec, "a c").solution, "a b c") << spec;

  function.value = [](const Numbers& row) {
    const int across = std::abs(row[0] - row[2]);
    const int down = std::abs(row[1] - row[3]);
    return double{static_cast<float>(std::max(across, down) +
                                     ((std::numbers::sqrt2 - 1) * std::min(across, down)))};
  };
  const std::string grid = "grid(" + scratch_file("open.map", grid_map(20, false)) + ")";
  EXPECT_FALSE(audit_of(function, grid, "0 0 19 7").heuristics[0].consistent.counterexample);
  function.precision = Precision::kDouble;
  EXPECT_TRUE(audit_of(function, grid, "0 0 19 7").heuristics[0].consistent.counterexample);
}

TEST(FunctionHeuristic, ABackwardSearchOnAGridAsksAboutTheStart) {
  WithFunction function;
  const auto problem = function.problem("grid(" + scratch_file("line.map", ".......\n") + ")");
  function.value = [](const Numbers& row) { return 0.5 * std::abs(row[0] - row[2]); };
  EXPECT_EQ(function.solve(problem, "bidirectional(backward=built)", "1 0 6 0").cost, 5);
  EXPECT_THAT(function.calls, Contains(Contains(Numbers{5, 0, 1, 0})));
}

TEST(FunctionHeuristic, AuditChecksItsDeclarationsInBatches) {
  WithFunction function;
  function.properties.consistent = Known::kYes;
  for (const char* domain : {"tiles(2x3)", "pancake(6)", "jugs(20,19)"}) {
    const std::string start = domain[0] == 'j' ? "0 0 2 *" : "";
    function.value = [](const Numbers&) { return 0; };
    const Audit sound = audit_of(function, domain, start);
    EXPECT_TRUE(sound.exhaustive);
    EXPECT_FALSE(sound.heuristics[0].admissible.counterexample);
    EXPECT_FALSE(sound.heuristics[0].consistent.counterexample);
    EXPECT_LT(function.calls.size() * 10, sound.states) << domain;
    function.value = [](const Numbers& row) { return 3 * noise_of(row); };
    const Audit noisy = audit_of(function, domain, start);
    EXPECT_TRUE(noisy.heuristics[0].admissible.refutes_declaration);
    EXPECT_TRUE(noisy.heuristics[0].consistent.refutes_declaration);
  }
}

TEST(FunctionHeuristic, NoCallFollowsALimit) {
  WithFunction function;
  const auto problem = function.problem("tiles(3x3)");
  std::atomic<bool> interrupted;
  const auto clock = [&] { return static_cast<double>(function.calls.size()); };
  function.value = [&](const Numbers& row) {
    interrupted = function.calls.size() >= 6;
    return manhattan_of(row);
  };
  for (const std::string& spec : informed_specs()) {
    for (const Settings& settings :
         {Settings{.interrupted = &interrupted}, Settings{.time_limit = 5.5, .clock = clock}}) {
      interrupted = false;
      const Solved solved = function.solve(problem, spec, kHardBoard, settings);
      EXPECT_EQ(solved.status, Status::kTimeout) << spec;
      EXPECT_EQ(function.calls.size(), 6) << spec;
    }
    EXPECT_EQ(function.solve(problem, spec, kHardBoard, {.node_limit = 20}).counters.expanded, 20)
        << spec;
  }
}

struct Thrown {
  int call;
};

TEST(ConcurrentFunctionHeuristic, AnExceptionPassesThroughEverySearch) {
  WithFunction function;
  const auto problem = function.problem("tiles(3x3)");
  for (const std::string& spec : informed_specs()) {
    const bool is_serial = resolve_method(function.registry(), *problem, {spec, "mine"}).is_serial;
    for (const int threads : {1, 3}) {
      if (threads > 1 && is_serial) continue;
      // IDA* starts its threads only once an iteration is large.
      for (const int last : {1, 2, 12, threads > 1 ? 4000 : 20}) {
        function.value = [&](const Numbers&) {
          if (std::ssize(function.calls) >= last) throw Thrown{last};
          return 0.0;
        };
        int caught = 0;
        try {
          function.solve(problem, spec, kHardBoard, {.threads = threads});
        } catch (const Thrown& thrown) {
          caught = thrown.call;
        }
        EXPECT_EQ(caught, last) << spec << " on " << threads;
      }
    }
  }
}

TEST(ConcurrentFunctionHeuristic, ThreadsFindTheOptimum) {
  WithFunction function;
  function.value = manhattan_of;
  for (const char* spec : {"hdastar", "idastar"}) {
    const Solved solved =
        function.solve(function.problem("tiles(3x3)"), spec, kHardBoard, {.threads = 3});
    EXPECT_EQ(solved.cost, 31);
    EXPECT_EQ(solved.optimal, true);
  }
}

TEST(FunctionHeuristic, ItsNameAndOptionsAreChecked) {
  WithFunction function;
  Registry& registry = function.registry();
  for (const char* name : {"mine", "manhattan"}) {
    EXPECT_THAT(refusal([&] { add_function_heuristic(registry, {name}, HeuristicFunction{}); }),
                HasSubstr("is taken"));
  }
  add_function_heuristic(registry, {"picky"},
                         FunctionFactory{.validate = [](Options&) { refuse("no such file"); }});
  EXPECT_EQ(refusal([&] { resolve_heuristic(registry, *function.problem("hanoi(3)"), "picky"); }),
            "no such file");
}

}  // namespace
}  // namespace function_checks
}  // namespace searchbench::testing
