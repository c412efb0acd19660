#include <algorithm>
#include <set>

#include "searchbench/catalog/assignment_problem.h"
#include "searchbench/catalog/catalog.h"
#include "searchbench/catalog/local_searches.h"
#include "searchbench/csp/brute_force.h"
#include "searchbench/domains/coloring/bounds.h"
#include "searchbench/domains/coloring/rules.h"

namespace searchbench::detail {
namespace {

// Colours from 1, and as their cost how many there are.
Assignment priced(Assignment found) {
  if (found.status == Status::kSolved)
    found.cost = static_cast<double>(std::set(found.values.begin(), found.values.end()).size());
  found.optimal = false;
  return found;
}

Assignment recolor(const Neighbours& neighbours, int colors, const Options& algorithm,
                   Context& context) {
  Assignment found = without_conflicts(
      search_locally(Recoloring(neighbours, colors), algorithm, context), context);
  for (int& color : found.values) ++color;
  return priced(std::move(found));
}

// Closes the gap between a clique and a greedy colouring, by searches for a given number.
class FewestColors {
 public:
  FewestColors(const Neighbours& neighbours, const Options& algorithm, Context& context)
      : neighbours_(neighbours),
        algorithm_(algorithm),
        context_(context),
        clique_(coloring::find_clique(neighbours, context)),
        least_(static_cast<int>(clique_.size())) {
    context.counters().nodes = 0;
    accept(priced({Status::kSolved, coloring::color_greedily(neighbours)}));
  }

  Assignment run() {
    is_constraint_search(algorithm_) ? prove() : descend();
    best_.optimal = most() == least_;
    if (!best_.optimal) best_.note = fmt::format("at least {} colours are needed", least_);
    return best_;
  }

 private:
  int most() const { return static_cast<int>(best_.cost); }

  // A tight number of colours often takes the fewest nodes, so both ends get turns, of rising
  // length.
  void prove() {
    for (std::uint64_t nodes = 10'000; least_ < most() && !context_.out_of_time(); nodes *= 4) {
      while (least_ < most() && decide(least_, nodes)) {
      }
      while (least_ < most() - 1 && decide(most() - 1, nodes / 4)) {
      }
      if (is_out_of_memory_) return;
    }
  }

  // The clique takes the first colours, which loses no colouring but for their names.
  bool decide(int colors, std::uint64_t nodes) {
    Model model = coloring_model(neighbours_, colors, 1);
    for (int place = 0; place < std::ssize(clique_); ++place)
      model.domains[clique_[place]] = {place + 1};
    const Assignment found = within_own_context([&](Context& own) {
      if (algorithm_.name() != "backtrack") return generate_and_test(model, own);
      BacktrackOptions options = BacktrackOptions::from(algorithm_);
      options.wanted.up_to_symmetry = true;
      options.most_nodes = nodes;
      return backtrack(model, options)(own);
    });
    if (found.status == Status::kSolved) accept(priced(found));
    if (found.status == Status::kUnsolvable) least_ = colors + 1;
    is_out_of_memory_ = is_out_of_memory_ || found.status == Status::kOutOfMemory;
    return found.status == Status::kSolved || found.status == Status::kUnsolvable;
  }

  void descend() {
    while (least_ < most()) {
      Assignment found = within_own_context(
          [&](Context& own) { return recolor(neighbours_, most() - 1, algorithm_, own); });
      if (found.status != Status::kSolved) return;
      accept(std::move(found));
    }
  }

  template <class Search>
  Assignment within_own_context(Search search) {
    Settings settings = context_.settings();
    settings.time_limit -= context_.seconds();
    Context own(std::move(settings));
    Assignment found = search(own);
    Counters& total = context_.counters();
    *total.nodes += own.counters().nodes.value_or(0);
    if (own.counters().dead_ends)
      total.dead_ends = total.dead_ends.value_or(0) + *own.counters().dead_ends;
    return found;
  }

  void accept(Assignment found) {
    best_ = std::move(found);
    context_.statistics().history.push_back(
        {context_.seconds(), *context_.counters().nodes, best_.cost});
  }

  const Neighbours& neighbours_;
  const Options& algorithm_;
  Context& context_;
  std::vector<int> clique_;
  int least_;
  Assignment best_;
  bool is_out_of_memory_ = false;
};

class ColoringProblem final : public AssignmentProblem {
 public:
  ColoringProblem(const Options& options, coloring::EdgeList graph)
      : AssignmentProblem(options.canonical(), all_assignment_searches()),
        colors_(options.given("colors") ? options.integer("colors") : 0),
        graph_(std::move(graph)),
        neighbours_(graph_.neighbours()),
        rules_(graph_, colors_ > 0 ? colors_ : graph_.vertices) {}

  Instance instance(const Source& source) const { return instance_of(source, neighbours_); }

  const Rules& rules() const override { return rules_; }
  bool takes_answers() const override { return colors_ == 0; }
  std::string default_algorithm(int /*threads*/) const override {
    return "backtrack(variable=weighted,inference=ac3)";
  }

  void check_algorithm(const Options& algorithm) const override {
    AssignmentProblem::check_algorithm(algorithm);
    if (colors_ == 0 && (algorithm.changed("all") || algorithm.changed("count")))
      refuse("counting needs the number of colours, as in coloring(colors=3)");
  }

  AssignmentSearch search_for(const Options& algorithm,
                              const std::string& /*start*/) const override {
    if (colors_ == 0)
      return [this, algorithm](Context& context) {
        return FewestColors(neighbours_, algorithm, context).run();
      };
    if (!is_constraint_search(algorithm))
      return [this, algorithm](Context& context) {
        return recolor(neighbours_, colors_, algorithm, context);
      };
    return [search = constraint_search(coloring_model(neighbours_, colors_, 1), algorithm)](
               Context& context) { return priced(search(context)); };
  }

 private:
  int colors_;  // 0 for as few as can be
  coloring::EdgeList graph_;
  Neighbours neighbours_;
  coloring::PlainRules rules_;
};

}  // namespace

void add_coloring(Registry& registry) {
  const auto open = [](const Options& options, const Source* source) {
    const auto problem =
        std::make_shared<ColoringProblem>(options, coloring::read_edges(needed(source, options)));
    return Workload{problem, {problem->instance(*source)}};
  };
  registry.add(DomainEntry{coloring::descriptor(), Family::kAssignment, open});
}

}  // namespace searchbench::detail
