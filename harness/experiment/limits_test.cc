#include "harness/testing/program.h"

namespace searchbench::testing {
namespace {

constexpr const char* kTwoBoards = "[[matrix]]\ndomain = 'tiles'\ninstances = 'tiles8-hardest'\n";

// `pattern` filled with 1 to `count`.
std::string numbered(int count, const std::string& pattern) {
  std::string text;
  for (int i = 1; i <= count; ++i) text += fmt::format(fmt::runtime(pattern), i);
  return text;
}

// The sanitizers cannot start under such a cap.
std::string refusal_in_256_mib(const std::string& arguments) {
  const Finished finished = shell("(ulimit -v 262144; searchbench " + arguments + ")");
  EXPECT_EQ(finished.code, 2) << arguments;
  return finished.err;
}

std::string why_no_plan(const std::string& experiment) {
  scratch_file("large.toml", experiment);
  return refusal_in_256_mib("run large.toml --dry-run");
}

using ExperimentFile = Experiment;

TEST_F(ExperimentFile, TakesKeywordsInAnyCase) {
  const Finished plan = run(kTwoBoards + std::string("task = 'Solve'\ntier = 'General'\n"
                                                     "threads = ['Doubling', 'ALL']\n"
                                                     "combine = 'True'\nalgorithms = 'astar'"),
                            "--dry-run");
  EXPECT_THAT(plan.out, HasSubstr("general")) << plan.err;
  EXPECT_THAT(plan.out, HasSubstr("1 run to make"));
}

TEST_F(ExperimentFile, DotsOutsideKeysDoNotCountAsNesting) {
  const Finished plan = run(
      fmt::format(
          "# {0}\nname = \"\\\"{0}\"\n{1}title = '''a'{0}\n''''\nlabels.'{0}' = 1\nseeds = [{2}]",
          std::string(20, '.'), kTwoBoards, numbered(20, "{}.0,")),
      "--dry-run");
  EXPECT_THAT(plan.out, HasSubstr("40 runs to make")) << plan.err;
}

TEST(HeavyLimits, OfAnExperimentFile) {
  const std::string deep_key = numbered(100'000, "a.") + "a";
  EXPECT_THAT(why_no_plan("\n" + deep_key + " = 1"), HasSubstr(":2: a dotted key has at most 16"));
  EXPECT_THAT(why_no_plan("[" + deep_key + "]"), HasSubstr("at most 16 parts"));
  EXPECT_THAT(why_no_plan("b = { c = '''x'''', " + deep_key + " = 1 }"),
              HasSubstr("at most 16 parts"));
  EXPECT_THAT(why_no_plan("a = " + std::string(100'000, '[')), HasSubstr("depth of 256"));
  shell("truncate -s 1G large.toml");
  EXPECT_THAT(refusal_in_256_mib("run large.toml"), HasSubstr("limit of 2 MiB"));
}

TEST(HeavyLimits, OfRunsInAPlan) {
  const std::string list = '[' + numbered(1000, "{},") + "]\n";
  EXPECT_THAT(why_no_plan(fmt::format("{0}algorithms = 'idastar'\nthreads = {1}seeds = {1}",
                                      kTwoBoards, list)),
              HasSubstr("limit of 1,000,000 runs"));
  EXPECT_THAT(
      why_no_plan(fmt::format("{}algorithms = [{}]\nheuristics = [{}]", kTwoBoards,
                              numbered(1000, "'astar(weight=1.{})',"), numbered(1000, "'zero',"))),
      HasSubstr("limit of 1,000,000 runs"));
  const std::string under_half = fmt::format("{}algorithms = 'idastar'\nthreads = [{}]\nseeds = {}",
                                             kTwoBoards, numbered(200, "{},"), list);
  EXPECT_THAT(why_no_plan(under_half + under_half + under_half), HasSubstr(":13: this makes more"));
}

TEST(HeavyLimits, OfASelection) {
  scratch_file("many.txt", numbered(5000, "123456708\n"));
  EXPECT_THAT(
      refusal_in_256_mib("solve tiles many.txt --select " + numbered(15'000, "1-5000,") + "1"),
      HasSubstr("repeats more than the limit of 1,000,000 instances"));
}

TEST(HeavyLimits, ALargeFileOfAnotherKindIsRefusedByItsStart) {
  scratch_file("numbers.txt", numbered(1'000'000, "1\n"));
  EXPECT_THAT(refusal_in_256_mib("report numbers.txt"), HasSubstr(":1: this is not a record"));
  shell("truncate -s 1G zeros.pdb");
  EXPECT_THAT(refusal_in_256_mib("pdb info zeros.pdb"), HasSubstr("not a pattern database"));
}

}  // namespace
}  // namespace searchbench::testing
