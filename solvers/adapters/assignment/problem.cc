#include "searchbench/adapters/assignment/problem.h"

#include <absl/strings/str_join.h>
#include <xxhash.h>

#include <algorithm>

namespace searchbench {
namespace {

class AssignmentSolver final : public Solver {
 public:
  AssignmentSolver(const AssignmentProblem& problem, const AlgorithmEntry& entry, Method method,
                   Settings setup)
      : problem_(problem),
        parallel_option_(entry.parallel_option),
        method_(std::move(method)),
        setup_(std::move(setup)) {}

  void prepare(const std::string& start) override {
    search_ = nullptr;  // The last instance's tables go before the next are built.
    search_ = problem_.search_for(method_, start, BuildLimits(setup_));
    start_ = start;
  }
  void solve(Context& context) override { found_ = search_(context); }

  Answer answer(Context& context, Detail /*detail*/) const override {
    Answer answer{.status = found_.status, .note = found_.note, .solutions = found_.solutions};
    answer.up_to_symmetry = found_.solutions && method_.algorithm.changed("symmetry");
    if (found_.status == Status::kUnsolvable && answer.note.empty())
      answer.note = problem_.why_unsolvable(start_);
    if (found_.status != Status::kSolved) return answer;
    answer.cost = found_.cost;
    answer.optimal = found_.optimal;
    answer.solution = problem_.text(found_.values);
    for (const Values& values : found_.listed)
      answer.all_solutions.push_back(problem_.text(values));
    problem_.illustrate(found_.values, answer);
    if (!parallel_option_.empty() && answer.note.empty() &&
        method_.algorithm.integer(parallel_option_) < context.threads()) {
      answer.note = fmt::format("some threads were idle; give {}={} or more", parallel_option_,
                                context.threads());
    }
    return answer;
  }

 private:
  const AssignmentProblem& problem_;
  std::string parallel_option_;
  Method method_;
  Settings setup_;
  std::string start_;
  AssignmentSearch search_;
  Assignment found_;
};

}  // namespace

// The caller drops those that do not fit the problem, and the one that has just run.
std::vector<Suggestion> AssignmentProblem::suggestions(const Method& method,
                                                       Status /*status*/) const {
  // A search for one solution is no substitute for a count.
  std::string counting;
  for (const char* option : {"all", "count", "symmetry"}) {
    if (method.algorithm.given(option) && method.algorithm.flag(option))
      counting += fmt::format(",{}=true", option);
  }
  if (!counting.empty())
    return {{fmt::format("backtrack(variable=mrv,inference=ac3{})", counting), "", "prunes more"}};
  return {{best_algorithm(1), "", "is the usual choice for this problem"},
          {"minconflicts", "", "repairs an assignment quickly, but proves nothing"},
          {"anneal", "", "finds good answers quickly, but proves nothing"}};
}

void AssignmentProblem::check_algorithm(const Options& algorithm) const {
  std::vector<std::string> able;
  for (const AlgorithmEntry& entry : registry_.algorithms()) {
    if (entry.family == Family::kAssignment &&
        (fits(entry, entry.tier) || fits(entry, Tier::kErased)))
      able.push_back(entry.descriptor.name);
  }
  if (std::ranges::count(able, algorithm.name()) == 0)
    refuse("{} does not apply to {}; these do: {}", algorithm.name(), spec(),
           absl::StrJoin(able, ", "));
}

bool AssignmentProblem::runs_on(const Method& method, Tier tier) const {
  return fits(entry_of(method.algorithm), tier);
}

std::unique_ptr<Solver> AssignmentProblem::make_solver(const Method& method,
                                                       const Settings& setup) const {
  return std::make_unique<AssignmentSolver>(*this, entry_of(method.algorithm), method, setup);
}

const AlgorithmEntry& AssignmentProblem::entry_of(const Options& algorithm) const {
  return registry_.algorithm(algorithm.name(), Family::kAssignment);
}

AssignmentSearch AssignmentProblem::model_search(const Method& method, Model model,
                                                 BuildLimits limits) const {
  const Options& algorithm = method.algorithm;
  const auto held = std::make_shared<const Model>(std::move(model));
  if (algorithm.changed("symmetry") && !held->is_canonical && !held->values_are_interchangeable)
    refuse("symmetry=true is for queens, coloring and timetable");
  const auto& make_search = registry_.factory<ModelSearchFactory>(algorithm.name());
  return [held, search = make_search(*held, algorithm, {limits})](Context& context) {
    return search(context);
  };
}

Assignment without_conflicts(Assignment found, const Context& context) {
  if (found.status != Status::kSolved || found.cost == 0) return found;
  return {.status = context.out_of_time() ? Status::kTimeout : Status::kIncomplete,
          .note = fmt::format("the best assignment found still has {} in conflict",
                              found.cost == 1 ? "1 pair" : fmt::format("{} pairs", found.cost))};
}

Instance instance_of(const Source& source, std::span<const std::byte> content) {
  return {source.typed ? "1" : std::filesystem::path(source.name).stem().string(),
          fmt::format("{:016x}", XXH3_64bits(content.data(), content.size()))};
}

Instance instance_of(const Source& source, const std::vector<std::vector<int>>& lists) {
  std::vector<int> content;
  for (const std::vector<int>& list : lists) {
    content.insert(content.end(), list.begin(), list.end());
    content.push_back(-1);
  }
  return instance_of(source, std::as_bytes(std::span(content)));
}

const Source& required_source(const Source* source, const Options& domain) {
  if (source == nullptr)
    refuse("{} needs an instance: a file, a dataset, or - for standard input", domain.name());
  return *source;
}

}  // namespace searchbench
