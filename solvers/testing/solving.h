#pragma once

#include <cmath>
#include <memory>
#include <string>
#include <utility>

#include "searchbench/catalog.h"
#include "searchbench/registry/method.h"
#include "searchbench/registry/path_factories.h"
#include "searchbench/testing/test_support.h"

// Solving by spec, as the harness does.
namespace searchbench::testing {

inline Workload open(const std::string& domain, const Source* source = nullptr,
                     const Registry& registry = builtins()) {
  const Spec spec = Spec::parse(domain);
  const DomainEntry& entry = registry.domain(spec.name);
  return entry.open({entry.descriptor, spec}, source);
}

struct Solved : Answer, Statistics {};

class Solving {
 public:
  Solving(const std::string& domain, const std::string& algorithm,
          const std::string& heuristic = "")
      : Solving(open(domain).problem, algorithm, heuristic) {}

  Solving(std::shared_ptr<const Problem> problem, const std::string& algorithm,
          const std::string& heuristic = "", bool traced = false,
          const Registry& registry = builtins())
      : problem_(std::move(problem)),
        solver_(problem_->make_solver(
            resolve_method(registry, *problem_,
                           {.algorithm = algorithm, .heuristic = heuristic, .traced = traced}),
            {})) {}

  // Any solution is replayed by the plain rules.
  Solved operator()(const std::string& start, const Settings& settings = {}) const {
    solver_->prepare(start);
    Context context(settings);
    solver_->solve(context);
    Context afterwards;
    Solved solved{solver_->answer(afterwards, Detail::kLine), std::move(context.statistics())};
    if (solved.solution || solved.cost) {
      const Replay replay = problem_->rules().replay(start, must(solved.solution));
      EXPECT_EQ(replay.fault, "") << start;
      const double claimed = must(solved.cost ? solved.cost : solved.value);
      EXPECT_NEAR(replay.result, claimed, claimed == std::floor(claimed) ? 0 : 1e-12) << start;
    }
    return solved;
  }

 private:
  std::shared_ptr<const Problem> problem_;
  std::unique_ptr<Solver> solver_;
};

inline bool serves_every_path_domain(const AlgorithmEntry& entry) {
  return entry.family == Family::kPath &&
         builtins().provides<SearchFactory<NarrowDomain>>(entry.descriptor.name);
}

// Every spec of such a search whose choices differ from its defaults in one place at most.
inline std::vector<std::string> path_search_specs() {
  std::vector<std::string> specs;
  for (const AlgorithmEntry& entry : builtins().algorithms()) {
    if (!serves_every_path_domain(entry)) continue;
    Spec usual{entry.descriptor.name};
    if (usual.name == "dls") usual.arguments.push_back({"limit", "12"});
    specs.push_back(usual.text());
    for (const Option& option : entry.descriptor.options) {
      const bool is_flag = option.kind == OptionKind::kFlag;
      for (const std::string& choice :
           is_flag ? std::vector<std::string>{"true"} : option.choices) {
        if (choice == option.default_value() || (option.name == "tier" && choice != "erased"))
          continue;
        Spec spec = usual;
        spec.arguments.push_back({option.name, choice});
        specs.push_back(spec.text());
      }
    }
  }
  return specs;
}

inline const AlgorithmEntry& entry_of(const std::string& spec) {
  return builtins().algorithm(Spec::parse(spec).name);
}

// The heuristic, if the algorithm takes one.
inline std::string if_informed(const std::string& spec, const std::string& heuristic) {
  return entry_of(spec).uses_heuristic ? heuristic : "";
}

// Bound, expanded and generated, for each iteration that was completed.
inline std::vector<std::array<double, 3>> completed(const Statistics& statistics) {
  std::vector<std::array<double, 3>> iterations;
  for (const Iteration& iteration : statistics.iterations) {
    if (!iteration.complete) continue;
    iterations.push_back({iteration.bound, static_cast<double>(iteration.expanded),
                          static_cast<double>(iteration.generated)});
  }
  return iterations;
}

}  // namespace searchbench::testing
