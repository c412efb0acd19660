// A Google Benchmark program that reports made-up times, so that tests of the gate need no clock.
// The name that it is called by says what is the matter with its benchmark `second`.

#include <benchmark/benchmark.h>
#include <sched.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <filesystem>
#include <fstream>
#include <string>
#include <thread>
#include <vector>

namespace {

void note_cores() {
  cpu_set_t allowed{};
  sched_getaffinity(0, sizeof allowed, &allowed);
  std::ofstream("cores", std::ios::app) << CPU_COUNT(&allowed) << '\n';
}

// In processor time, which other programs on the machine do not change.
void keep_busy(double seconds) {
  const std::clock_t start = std::clock();
  while (static_cast<double>(std::clock() - start) < seconds * CLOCKS_PER_SEC) continue;
}

// Google Benchmark after 1.9.5 starts a child first, and lists benchmarks in the format asked for.
void act_as_a_later_release(const std::vector<std::string>& arguments) {
  if (fork() == 0) {
    keep_busy(0.005);
    _exit(0);
  }
  wait(nullptr);
  const char* format = std::getenv("BENCHMARK_FORMAT");
  if (format == nullptr || format != std::string("json") ||
      std::ranges::count(arguments, "--benchmark_list_tests=true") == 0 ||
      std::ranges::count(arguments, "--benchmark_format=console") > 0)
    return;
  std::puts(R"({"benchmarks": [{"name": "second"}]})");
  std::exit(0);
}

void pretend(benchmark::State& state, const std::string& fault) {
  if (fault == "serial" || fault == "threaded" || fault == "later") note_cores();
  if (fault == "threaded") std::thread(keep_busy, 0.05).join();
  if (fault == "crashing") std::abort();
  if (fault == "hanging") std::this_thread::sleep_for(std::chrono::hours(1));
  if (fault == "erring") state.SkipWithError("the answer is wrong");
  if (fault == "lacking") state.SkipWithError("there is no GPU");
  for ([[maybe_unused]] auto iteration : state) state.SetIterationTime(fault == "slower" ? 1.2 : 1);
  state.counters["nodes"] = fault == "wasteful" ? 1010 : 1000;
  state.counters["steps"] = state.counters["nodes"];
  state.counters["undefined"] = NAN;
}

auto* add(const char* name, const std::string& fault) {
  return benchmark::RegisterBenchmark(name, pretend, fault)->UseManualTime()->Iterations(1);
}

}  // namespace

int main(int argc, char** argv) {
  const std::string fault = std::filesystem::path(argv[0]).filename();
  if (fault == "later") act_as_a_later_release({argv, argv + argc});
  std::puts("A banner (which is no benchmark)");
  add(R"(first<a[2]*, b&>/(x+y)?|{1}^$.\"q")", "")->Repetitions(3)->ReportAggregatesOnly();
  add(fault == "renamed" ? "third" : "second", fault);
  benchmark::Initialize(&argc, argv);
  benchmark::RunSpecifiedBenchmarks();
}
