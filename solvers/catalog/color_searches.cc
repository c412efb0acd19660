#include "searchbench/catalog/color_searches.h"

#include <set>
#include <utility>

#include "searchbench/catalog/assignment_problem.h"
#include "searchbench/catalog/local_searches.h"
#include "searchbench/csp/brute_force.h"
#include "searchbench/domains/coloring/bounds.h"

namespace searchbench::detail {
namespace {

class FewestColors {
 public:
  FewestColors(const Neighbours& neighbours, const Options& algorithm, Context& context)
      : neighbours_(neighbours),
        algorithm_(algorithm),
        context_(context),
        clique_(coloring::find_clique(neighbours, context)),
        least_(static_cast<int>(clique_.size())) {
    context.counters().nodes = 0;
    accept(priced_by_colors({Status::kSolved, coloring::color_greedily(neighbours)}));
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
    if (found.status == Status::kSolved) accept(priced_by_colors(found));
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

}  // namespace

Assignment priced_by_colors(Assignment found) {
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
  return priced_by_colors(std::move(found));
}

Assignment color_with_fewest(const Neighbours& neighbours, const Options& algorithm,
                             Context& context) {
  return FewestColors(neighbours, algorithm, context).run();
}

}  // namespace searchbench::detail
