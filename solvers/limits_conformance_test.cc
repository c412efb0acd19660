// Holds every registered algorithm to the time limit, the node limit, Ctrl-C and the memory limit.
//
// No verdict depends on real time. The searches get a clock that ticks once each time it is read,
// so a test counts polls: how many nodes pass between two, and how many follow the limit. Memory is
// what the allocator and the kernel report, not what the search says it has used.
#include <malloc.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cmath>
#include <cstdint>
#include <functional>
#include <iterator>
#include <map>
#include <memory>
#include <mutex>
#include <new>
#include <string>
#include <vector>

#include "searchbench/containers/buffer.h"
#include "searchbench/runtime/os/platform.h"
#include "searchbench/testing/large_problems.h"
#include "searchbench/testing/solving.h"

namespace searchbench::testing {
namespace limit_checks {
namespace {

constexpr std::size_t kMebibyte = std::size_t{1} << 20;
constexpr std::uint64_t kMostNodesPerPoll = 1 << 15;
constexpr std::uint64_t kMostLatePollsPerThread = 32;

// A small subject is too hard for most searches to finish within the limits given here. A large one
// can break the memory limit by its size alone.
struct Subject {
  std::string name;
  Workload workload;
};

Subject subject_of(const std::string& domain, const std::string& text = "") {
  const Source source{"file", text};
  return {domain, open(domain, text.empty() ? nullptr : &source)};
}

std::string on_file(const std::string& domain, const std::string& text) {
  return domain + '(' + scratch_file("limits-" + domain + ".txt", text) + ')';
}

std::vector<Subject> small_subjects(Family family) {
  if (family == Family::kPath)
    return {
        subject_of("tiles(4x4)", "1 5 9 13 2 6 10 14 3 7 11 15 4 8 12 0"),
        subject_of(on_file("grid", grid_map(200, true)), "0 0 199 0"),
        subject_of("grid(" + scratch_file("limits-pillars", pillared_map(401)) + ')', "0 0 400 0"),
        subject_of(on_file("graph", random_graph(4000, 8000, true)), "1 2000")};
  if (family == Family::kGame)
    return {subject_of("connect4"), subject_of("mnk(6,6,5)"), subject_of("pig(goal=100,turns=40)")};
  if (family != Family::kAssignment) return {};
  return {subject_of("queens(28)"),
          subject_of("coloring", random_graph(100, 2500)),
          subject_of("coloring(colors=9)", random_graph(100, 2500)),
          subject_of("tsp", random_cities(80, "EUC_2D")),
          subject_of("timetable(periods=14)", random_enrolment(40, 60)),
          subject_of("csp", all_different_model(12, 11)),
          subject_of("sudoku", '1' + std::string(80, '.')),
          subject_of("landscape(step=0.001)")};
}

std::vector<Subject> large_subjects(Family family) {
  if (family == Family::kPath)
    return {subject_of(on_file("grid", grid_map(1000, false)), "0 0 999 999")};
  if (family != Family::kAssignment) return {};
  return {subject_of("queens(1000)"),
          subject_of("queens(300000)"),
          subject_of("coloring", random_graph(400, 40'000)),
          subject_of("coloring(colors=60)", random_graph(400, 40'000)),
          subject_of("csp", all_different_model(400, 400)),
          subject_of("tsp", random_cities(1000, "ATT")),
          subject_of("timetable(periods=30)", random_enrolment(8000, 4000))};
}

// The default spec, and those that differ from it in one option: each choice, each flag, and the
// numbers that take a search down another path.
std::vector<Spec> variants_of(const Descriptor& descriptor) {
  const std::map<std::string, std::string> numbers = {
      {"width", "100000"}, {"population", "100000"}, {"restarts", "1000000"},
      {"islands", "3"},    {"weight", "1.5"},        {"playouts", "1000000000"},
      {"split", "30"},     {"sideways", "100"},      {"nodes", "2000000000"},
      {"batch", "1000"}};
  // An option that does nothing, or is refused, without another.
  const std::map<std::string, Spec::Argument> companions = {
      {"backtrack alldiff", {"inference", "ac3"}},
      {"alphabeta symmetry", {"table", "on"}},
      {"ybwc symmetry", {"table", "on"}}};
  Spec usual{descriptor.name};
  for (const Option& option : descriptor.options) {
    if (option.default_value().empty() && !option.may_be_absent)
      usual.arguments.push_back({option.name, fmt::format("{}", std::min(option.max(), 1000.0))});
  }
  std::vector<Spec> variants = {usual};
  for (const Option& option : descriptor.options) {
    std::vector<std::string> values = option.choices;
    if (option.kind == OptionKind::kFlag) values = {"true", "false"};
    if (numbers.contains(option.name)) values.push_back(numbers.at(option.name));
    for (const std::string& value : values) {
      if (value == option.default_value() || option.name == "tier") continue;
      Spec& variant = variants.emplace_back(usual);
      variant.arguments.push_back({option.name, value});
      const auto companion = companions.find(descriptor.name + ' ' + option.name);
      if (companion != companions.end()) variant.arguments.push_back(companion->second);
    }
  }
  return variants;
}

// One search of one problem.
struct Case {
  std::string name;
  std::function<std::unique_ptr<Solver>(const Settings& setup)> make_solver;
  std::string start;
  int threads = 1;
  const Rules* rules = nullptr;
};

// Every tier and number of threads on which a spec applies to a subject.
void add_cases(const Subject& subject, const Spec& spec, std::vector<Case>& cases) {
  const std::shared_ptr<const Problem>& problem = subject.workload.problem;
  for (const Tier tier : {Tier::kFused, Tier::kGeneral, Tier::kErased}) {
    for (const int threads : {1, 3}) {
      Spec tiered = spec;
      tiered.arguments.push_back({"tier", tier_name(tier)});
      try {
        const Method method =
            resolve_method(builtins(), *problem, {.algorithm = tiered.text(), .threads = threads});
        cases.push_back({fmt::format("{} on {}, -t {}", tiered.text(), subject.name, threads),
                         [problem, method](const Settings& setup) {
                           return problem->make_solver(method, setup);
                         },
                         subject.workload.instances.at(0).start, threads, &problem->rules()});
      } catch (const InputError&) {
        continue;  // It does not apply.
      }
    }
  }
}

// A search of a whole space, in the shape of the others. It has no counter for the node limit.
class Explorer final : public Solver {
 public:
  Explorer(std::shared_ptr<const Problem> problem, ExplorationPlan plan)
      : problem_(std::move(problem)), plan_(std::move(plan)) {}

  void prepare(const std::string& /*start*/) override {}
  void solve(Context& context) override { status_ = problem_->explore(plan_, context).status; }
  Answer answer(Context& /*context*/, Detail /*detail*/) const override {
    return {.status = status_, .optimal = true};
  }

 private:
  std::shared_ptr<const Problem> problem_;
  ExplorationPlan plan_;
  Status status_ = Status::kIncomplete;
};

void add_exploration(const Spec& spec, std::vector<Case>& cases) {
  const auto problem = open("tiles(2x5)").problem;
  try {
    cases.push_back(
        {spec.text(), [problem, plan = problem->plan_exploration({.algorithm = spec.text()})](
                          const Settings&) { return std::make_unique<Explorer>(problem, plan); }});
  } catch (const InputError&) {
    return;  // It does not apply.
  }
}

std::vector<Case> cases_of(const AlgorithmEntry& entry, const std::vector<Subject>& subjects) {
  std::vector<Case> cases;
  for (const Spec& variant : variants_of(entry.descriptor)) {
    for (const Subject& subject : subjects) add_cases(subject, variant, cases);
  }
  return cases;
}

std::vector<Case> small_cases(const AlgorithmEntry& entry) {
  if (entry.family != Family::kWholeSpace) return cases_of(entry, small_subjects(entry.family));
  std::vector<Case> cases;
  for (const Spec& variant : variants_of(entry.descriptor)) add_exploration(variant, cases);
  return cases;
}

struct Ending {
  Answer answer;
  std::uint64_t nodes = 0;
  std::uint64_t polls = 0;
  bool out_of_nodes = false;
};

// `clock` is given the number of its reading, from 1.
Ending run(const Case& tried, Solver& solver, Settings settings,
           const std::function<double(std::uint64_t)>& clock) {
  std::atomic<std::uint64_t> polls = 0;
  settings.threads = tried.threads;
  settings.clock = [&] { return clock(++polls); };
  Context context(std::move(settings));
  solver.solve(context);
  Context afterwards;
  const Counters& counters = context.counters();
  return {solver.answer(afterwards, Detail::kValue),
          counters.expanded.value_or(counters.nodes.value_or(0)), polls, context.out_of_nodes()};
}

// What one limit did to one search.
struct Verdict {
  void require(bool holds, const std::string& fault) {
    if (!holds) faults.push_back(fault);
  }

  bool was_reached = false;
  std::vector<std::string> faults;
};

// Whatever a stopped search answers must be true.
void judge_answer(const Case& tried, const Answer& answer, Verdict& verdict) {
  if (!answer.solution || tried.rules == nullptr) return;
  const Replay replay = tried.rules->replay(tried.start, *answer.solution);
  verdict.require(replay.fault.empty(), "its solution is wrong: " + replay.fault);
  verdict.require(!answer.cost || std::abs(replay.result - *answer.cost) < 1e-6,
                  "its solution does not have its cost");
}

Verdict judge_stop(const Case& tried, const Ending& ending, std::uint64_t last_poll) {
  const auto threads = static_cast<std::uint64_t>(tried.threads);
  Verdict verdict{ending.polls >= last_poll};
  verdict.require(ending.polls <= last_poll + (threads * kMostLatePollsPerThread),
                  fmt::format("it went on for {} polls", ending.polls - last_poll));
  verdict.require(ending.nodes <= (last_poll + (2 * threads)) * kMostNodesPerPoll &&
                      ending.nodes <= (ending.polls + (2 * threads)) * kMostNodesPerPoll,
                  fmt::format("it made {} nodes in {} polls", ending.nodes, ending.polls));
  judge_answer(tried, ending.answer, verdict);
  return verdict;
}

constexpr std::uint64_t kLastPoll = 8;

Verdict check_time_limit(const Case& tried, Solver& solver) {
  const auto ticks = [](std::uint64_t poll) { return static_cast<double>(poll); };
  return judge_stop(tried, run(tried, solver, {.time_limit = kLastPoll - 0.5}, ticks), kLastPoll);
}

// The clock stands still, and ends only a search that has long ignored the flag.
Verdict check_interruption(const Case& tried, Solver& solver) {
  std::atomic<bool> interrupted = false;
  const Ending ending =
      run(tried, solver, {.time_limit = 1, .interrupted = &interrupted}, [&](std::uint64_t poll) {
        if (poll >= kLastPoll) interrupted = true;
        return poll > kLastPoll + (4 * kMostLatePollsPerThread) ? 2.0 : 0.0;
      });
  return judge_stop(tried, ending, kLastPoll);
}

// Runs on a fast clock and a slow one. The flag ends a search that ignores the limit.
Verdict check_node_limit(const Case& tried, Solver& solver) {
  Verdict verdict;
  for (const std::uint64_t limit : {7, 4999}) {
    const auto run_at = [&](double seconds_per_poll) {
      std::atomic<bool> interrupted = false;
      return run(tried, solver, {.interrupted = &interrupted, .node_limit = limit},
                 [&](std::uint64_t poll) {
                   if (poll > 2000) interrupted = true;
                   return seconds_per_poll * static_cast<double>(poll);
                 });
    };
    const Ending ending = run_at(1e3);
    const std::string made = fmt::format("it made {} nodes of {}", ending.nodes, limit);
    verdict.was_reached = verdict.was_reached || ending.out_of_nodes;
    verdict.require(ending.nodes <= limit, made);
    judge_answer(tried, ending.answer, verdict);
    if (tried.threads > 1 || !ending.out_of_nodes || ending.nodes == 0) continue;
    // Each walk of a local search pays for a whole state at once, so it may stop that much short.
    verdict.require(ending.nodes + 300 >= limit, made);
    verdict.require(ending.answer.status == Status::kTimeout || ending.answer.optimal == false,
                    "it was stopped, but says neither `timeout` nor that its answer may be beaten");
    const Ending again = run_at(1e-6);
    verdict.require(again.nodes == ending.nodes && again.answer.status == ending.answer.status &&
                        again.answer.solution == ending.answer.solution &&
                        again.answer.value == ending.answer.value,
                    "where it stops depends on the clock");
  }
  return verdict;
}

// The most that the process has grown since construction. The allocator's count is exact but leaves
// out mapped pages; the kernel's has those, rounded up to huge pages.
class MemoryWatch {
 public:
  void sample() {
    const std::lock_guard lock(mutex_);
    heap_growth = std::max(heap_growth, std::max(heap_bytes(), heap_) - heap_);
    resident_growth = std::max(resident_growth, std::max(resident_bytes(), resident_) - resident_);
  }

  std::size_t heap_growth = 0;
  std::size_t resident_growth = 0;

 private:
  static std::size_t heap_bytes() {
#if __GLIBC_PREREQ(2, 33)
    const auto heap = mallinfo2();
#else
    const auto heap = mallinfo();
#endif
    return static_cast<std::size_t>(heap.uordblks) + static_cast<std::size_t>(heap.hblkhd);
  }
  static std::size_t resident_bytes() { return detail::resident_bytes().anonymous; }

  std::mutex mutex_;
  std::size_t heap_ = heap_bytes();
  std::size_t resident_ = resident_bytes();
};

// Set-up counts too. The node limit and the flag end the searches that need little memory.
Verdict check_memory_limit(const Case& tried) {
  constexpr std::size_t kLimit = kMebibyte;
  std::atomic<bool> interrupted = false;
  const Settings settings{.threads = tried.threads,
                          .memory_limit = kLimit,
                          .interrupted = &interrupted,
                          .node_limit = 60'000};
  Verdict verdict;
  MemoryWatch watch;
  try {
    const std::unique_ptr<Solver> solver = tried.make_solver(settings);
    solver->prepare(tried.start);
    malloc_trim(0);  // The pages of what set-up has freed again are not held by the search.
    watch.sample();
    try {
      const Ending ending = run(tried, *solver, settings, [&](std::uint64_t poll) {
        if (poll < 16 || poll % 8 == 0) watch.sample();
        if (poll > 100) interrupted = true;
        return 0.0;
      });
      watch.sample();
      verdict.was_reached = ending.answer.status == Status::kOutOfMemory;
      judge_answer(tried, ending.answer, verdict);
    } catch (const std::bad_alloc&) {
      verdict.require(false, "it threw std::bad_alloc instead of giving a status");
    }
  } catch (const std::bad_alloc&) {
    verdict.was_reached = true;
  } catch (const InputError&) {
    return verdict;  // Set-up has found that the search does not apply.
  }
  // What does not grow with the problem or the search need not be counted.
  const std::size_t allowed = kLimit + kMebibyte + (tried.threads * kMebibyte / 4);
  verdict.require(watch.heap_growth <= allowed,
                  fmt::format("the heap grew by {} bytes", watch.heap_growth));
  verdict.require(watch.resident_growth <= allowed + (tried.threads * 4 * detail::kHugePage),
                  fmt::format("resident memory grew by {} bytes", watch.resident_growth));
  return verdict;
}

// Sanitizers have allocators of their own, so these suites are `Heavy`.
class HeavyLimits : public ::testing::TestWithParam<std::size_t> {
 protected:
  static const AlgorithmEntry& entry() { return builtins().algorithms().at(GetParam()); }

  // Some case must reach the limit, or the check would have shown nothing.
  static void expect_all_to_stop(Verdict (*check)(const Case&, Solver&)) {
    bool was_reached = false;
    for (const Case& tried : small_cases(entry())) {
      const std::unique_ptr<Solver> solver = tried.make_solver({});
      if (refusal([&] { solver->prepare(tried.start); }) != "accepted") continue;
      const Verdict verdict = check(tried, *solver);
      EXPECT_THAT(verdict.faults, IsEmpty()) << tried.name;
      was_reached = was_reached || verdict.was_reached;
    }
    EXPECT_TRUE(was_reached) << "no problem here takes it to the limit; add one to small_subjects";
  }
};

TEST_P(HeavyLimits, TheTimeLimitHolds) { expect_all_to_stop(check_time_limit); }

TEST_P(HeavyLimits, CtrlCStopsIt) { expect_all_to_stop(check_interruption); }

TEST_P(HeavyLimits, TheNodeLimitHolds) {
  if (entry().family == Family::kWholeSpace) GTEST_SKIP() << "a sweep takes no node limit";
  expect_all_to_stop(check_node_limit);
}

TEST_P(HeavyLimits, TheMemoryLimitHolds) {
  std::vector<Case> cases = small_cases(entry());
  EXPECT_FALSE(cases.empty()) << "no problem here applies to it; add one to small_subjects";
  std::ranges::move(cases_of(entry(), large_subjects(entry().family)), std::back_inserter(cases));
  for (const Case& tried : cases) {
    // Tables of a fixed size that a process builds once are not this search's memory.
    tried.make_solver({});
    EXPECT_THAT(check_memory_limit(tried).faults, IsEmpty()) << tried.name;
  }
}

std::string name_of_test(const ::testing::TestParamInfo<std::size_t>& parameter) {
  const std::vector<AlgorithmEntry>& entries = builtins().algorithms();
  const std::string& name = entries[parameter.param].descriptor.name;
  const bool is_first = &builtins().algorithm(name) == &entries[parameter.param];
  std::string result = is_first ? name : fmt::format("{}_{}", name, parameter.param);
  std::ranges::replace(result, '-', '_');
  return result;
}

INSTANTIATE_TEST_SUITE_P(, HeavyLimits,
                         ::testing::Range<std::size_t>(0, builtins().algorithms().size()),
                         name_of_test);

// A search of a million nodes that keeps to every limit, but for the fault that it is given.
class MockSearch final : public Solver {
 public:
  enum class Fault {
    kNone,
    kNeverPolls,
    kIgnoresPolls,
    kWatchesOnlyTheClock,
    kHeap,
    kPages,
    kTable
  };

  explicit MockSearch(Fault fault) : fault_(fault) {}

  void prepare(const std::string& /*start*/) override {
    if (fault_ == Fault::kTable) table_.assign(8 * kMebibyte, 1);
  }

  void solve(Context& context) override {
    MemoryBudget unlimited;
    detail::Buffer<char> pages(fault_ == Fault::kPages ? 32 * kMebibyte : 1, unlimited);
    std::ranges::fill(pages.span(), 1);
    std::vector<std::array<std::uint64_t, 16>> stored;
    std::uint64_t& nodes = context.counters().nodes.emplace(0);
    for (Poll poll(context, 1024); nodes < 1'000'000 && !must_stop(context, poll, nodes); ++nodes) {
      if (fault_ == Fault::kHeap) stored.push_back({nodes});
    }
  }

  Answer answer(Context& /*context*/, Detail /*detail*/) const override {
    return {Status::kTimeout};
  }

 private:
  bool must_stop(const Context& context, Poll& poll, std::uint64_t nodes) const {
    if (fault_ == Fault::kNeverPolls) return false;
    if (fault_ == Fault::kWatchesOnlyTheClock)
      return nodes % 1024 == 0 && context.seconds() > context.settings().time_limit;
    return poll.out_of_time() && fault_ != Fault::kIgnoresPolls;
  }

  Fault fault_;
  std::vector<char> table_;
};

std::vector<std::string> checks_failed_by(MockSearch::Fault fault) {
  const Case tried{"mock",
                   [fault](const Settings&) { return std::make_unique<MockSearch>(fault); }};
  MockSearch search(fault);
  std::vector<std::string> failed;
  if (!check_time_limit(tried, search).faults.empty()) failed.emplace_back("time");
  if (!check_interruption(tried, search).faults.empty()) failed.emplace_back("Ctrl-C");
  if (!check_node_limit(tried, search).faults.empty()) failed.emplace_back("nodes");
  if (!check_memory_limit(tried).faults.empty()) failed.emplace_back("memory");
  return failed;
}

TEST(HeavyLimitChecks, RejectSearchesThatBreakALimit) {
  using enum MockSearch::Fault;
  EXPECT_THAT(checks_failed_by(kNone), IsEmpty());
  EXPECT_THAT(checks_failed_by(kNeverPolls), ElementsAre("time", "Ctrl-C", "nodes"));
  EXPECT_THAT(checks_failed_by(kIgnoresPolls), ElementsAre("time", "Ctrl-C", "nodes"));
  EXPECT_THAT(checks_failed_by(kWatchesOnlyTheClock), ElementsAre("Ctrl-C", "nodes"));
  for (const MockSearch::Fault fault : {kHeap, kPages, kTable})
    EXPECT_THAT(checks_failed_by(fault), ElementsAre("memory"));
}

}  // namespace
}  // namespace limit_checks
}  // namespace searchbench::testing
