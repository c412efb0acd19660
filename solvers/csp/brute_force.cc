#include "searchbench/csp/brute_force.h"

#include <set>

#include "searchbench/csp/solution_list.h"

namespace searchbench {
namespace {

// Whether the values that no variable is fixed to first appear in rising order, with none left out.
bool names_values_in_order(const Model& model, const Values& values) {
  std::set<int> unused;
  for (const Values& domain : model.domains) unused.insert(domain.begin(), domain.end());
  for (const Values& domain : model.domains) {
    if (domain.size() == 1) unused.erase(domain[0]);
  }
  for (const int value : values) {
    if (unused.contains(value) && value != *unused.begin()) return false;
    unused.erase(value);
  }
  return true;
}

bool is_wanted(const Model& model, const Values& values, const Wanted& wanted) {
  if (!model.is_solution(values)) return false;
  if (!wanted.up_to_symmetry) return true;
  return model.is_canonical
             ? model.is_canonical(values)
             : !model.values_are_interchangeable || names_values_in_order(model, values);
}

}  // namespace

Descriptor generate_and_test_descriptor() {
  return {"generate-and-test", "Every full assignment in turn: the baseline of constraint search.",
          "", Wanted::options()};
}

Assignment generate_and_test(const Model& model, Context& context, const Wanted& wanted) {
  detail::SolutionList solutions(wanted);
  std::uint64_t& nodes = context.counters().nodes.emplace(0);
  if (std::ranges::any_of(model.domains, &Values::empty))
    return solutions.finish(Status::kUnsolvable);
  std::vector<std::size_t> places(model.domains.size());
  Values values(places.size());
  for (Poll poll(context, 256); !poll.out_of_time();) {
    ++nodes;
    for (std::size_t i = 0; i < places.size(); ++i) values[i] = model.domains[i][places[i]];
    if (is_wanted(model, values, wanted)) {
      solutions.add(values);
      if (!wanted.every) return solutions.finish(Status::kSolved);
    }
    std::size_t wheel = places.size();
    for (; wheel > 0 && ++places[wheel - 1] == model.domains[wheel - 1].size(); --wheel)
      places[wheel - 1] = 0;
    if (wheel == 0) return solutions.finish(Status::kUnsolvable);
  }
  return solutions.finish(Status::kTimeout);
}

}  // namespace searchbench
