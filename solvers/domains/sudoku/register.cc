#include <numeric>

#include "searchbench/adapters/assignment/problem.h"
#include "searchbench/csp/backtrack.h"
#include "searchbench/domains/sudoku/kernels/bitboard.h"
#include "searchbench/domains/sudoku/reader.h"
#include "searchbench/domains/sudoku/rules.h"
#include "searchbench/domains/sudoku/sudoku.h"
#include "searchbench/runtime/random.h"

namespace searchbench {
namespace {

Assignment fill(const Model& model) {
  Context context;
  return backtrack(model, {BacktrackOptions::Variable::kMrv, false,
                           BacktrackOptions::Inference::kArcs, true})(context);
}

// The three boxes of the diagonal cannot disagree. A clue goes if no other digit would do for it.
std::string minimal_puzzle(Random& random) {
  std::string puzzle(81, '.');
  for (int box = 0; box < 3; ++box) {
    std::vector<char> digits(sudoku::kDigits.begin(), sudoku::kDigits.begin() + 9);
    random.shuffle(digits);
    for (int i = 0; i < 9; ++i) puzzle[(30 * box) + (i / 3 * 9) + (i % 3)] = digits[i];
  }
  puzzle = sudoku::cells_text(fill(sudoku::model_of(puzzle)).values);
  std::vector<int> cells(puzzle.size());
  std::iota(cells.begin(), cells.end(), 0);
  random.shuffle(cells);
  for (const int cell : cells) {
    const char clue = std::exchange(puzzle[cell], '.');
    Model others = sudoku::model_of(puzzle);
    std::erase(others.domains[cell], clue - '0');
    if (fill(others).status == Status::kSolved) puzzle[cell] = clue;
  }
  return puzzle;
}

// A search that takes a 9x9 puzzle as it is, and not as a Model.
using GridSearchFactory =
    std::function<AssignmentSearch(const std::string& puzzle, const Options& options)>;

class SudokuProblem final : public AssignmentProblem {
 public:
  SudokuProblem(const Registry& registry, bool has_other_sizes)
      : AssignmentProblem(registry, "sudoku"), has_other_sizes_(has_other_sizes) {}

  const Rules& rules() const override { return rules_; }
  std::string default_algorithm(int /*threads*/) const override {
    return "backtrack(variable=weighted,inference=ac3,alldiff=counting)";
  }
  std::string best_algorithm(int threads) const override {
    return has_other_sizes_ ? default_algorithm(threads) : "bitboard";
  }
  std::string text(const Values& values) const override { return sudoku::cells_text(values); }

  bool fits(const AlgorithmEntry& entry, Tier tier) const override {
    return provides_model_search(registry(), entry, tier) ||
           (tier == entry.tier && registry().provides<GridSearchFactory>(entry.descriptor.name));
  }

  void check_algorithm(const Options& algorithm) const override {
    AssignmentProblem::check_algorithm(algorithm);
    if (has_other_sizes_) refuse_if_only_9x9(algorithm);
  }

  // No search of the model is faster than one of the grid.
  std::vector<Suggestion> suggestions(const Method& method, Status status) const override {
    if (registry().provides<GridSearchFactory>(method.algorithm.name())) return {};
    return AssignmentProblem::suggestions(method, status);
  }

  AssignmentSearch search_for(const Method& method, const std::string& start,
                              const BuildLimits& limits) const override {
    // A library's caller may bring a puzzle that was not among the instances.
    if (start.size() != 81) refuse_if_only_9x9(method.algorithm);
    if (const std::string& name = method.algorithm.name();
        registry().provides<GridSearchFactory>(name))
      return registry().factory<GridSearchFactory>(name)(start, method.algorithm);
    return model_search(method, sudoku::model_of(start), limits);
  }

  std::string why_unsolvable(const std::string& start) const override {
    return sudoku::clash_in(start);
  }

  std::vector<Instance> generate(const GenerateRequest& request,
                                 const Settings& settings) const override {
    if (request.depth || request.walk || request.answers)
      refuse("Sudoku puzzles take only --count and --seed");
    const Context context(settings);
    Random random(request.seed);
    std::vector<Instance> puzzles(request.count);
    for (Instance& puzzle : puzzles) {
      if (context.out_of_time()) throw Interrupted();
      puzzle.start = minimal_puzzle(random);
    }
    return puzzles;
  }

 private:
  void refuse_if_only_9x9(const Options& algorithm) const {
    if (registry().provides<GridSearchFactory>(algorithm.name()))
      refuse("{} takes only 9x9 puzzles; use backtrack", algorithm.name());
  }

  sudoku::PlainRules rules_;
  bool has_other_sizes_;  // than 9x9, among the instances
};

}  // namespace

void register_sudoku(Registry& registry) {
  const auto open = [&registry](const Options& /*options*/, const Source* source) {
    std::vector<Instance> puzzles;
    if (source != nullptr) puzzles = sudoku::read_puzzles(*source);
    const bool has_other_sizes =
        std::ranges::any_of(puzzles, [](const Instance& one) { return one.start.size() != 81; });
    return Workload{std::make_shared<SudokuProblem>(registry, has_other_sizes), std::move(puzzles)};
  };
  registry.add(DomainEntry{sudoku::descriptor(), Family::kAssignment, open});
  registry.add(AlgorithmEntry{.descriptor = sudoku::bitboard_descriptor(),
                              .family = Family::kAssignment,
                              .tier = Tier::kFused,
                              .yields_name = true});
  registry.provide_default<GridSearchFactory>(
      "bitboard", [](const std::string& puzzle, const Options& options) {
        return [puzzle, wanted = Wanted::from(options)](Context& context) {
          return sudoku::bitboard_search(puzzle, wanted, context);
        };
      });
}

}  // namespace searchbench
