#pragma once

#include "searchbench/local/restarts.h"

namespace searchbench {

struct LocalBeamOptions {
  static Descriptor descriptor() {
    return LocalBudget::with_options(
        {"beam",
         "Local beam search: the best neighbours of several states together, while they improve.",
         "",
         {{"width", OptionKind::kInteger, "10", "states", {}, 1, 1e5}}});
  }

  static LocalBeamOptions from(const Options& options) {
    return {LocalBudget::from(options), static_cast<std::size_t>(options.integer("width"))};
  }

  LocalBudget budget;
  std::size_t width = 10;
};

namespace detail {

// The best distinct states that one improving move makes of any in the beam.
template <LocalProblem P>
std::vector<typename P::State> next_beam(const P& problem, std::vector<typename P::State>& beam,
                                         std::size_t width, Walk<P>& walk) {
  struct Candidate {
    std::pair<double, std::uint64_t> rank;  // the cost, and a draw for ties
    std::size_t parent;
    typename P::Move move;
  };
  std::vector<Candidate> best;  // a heap with the worst on top, and spares for duplicates
  for (std::size_t parent = 0; parent < beam.size(); ++parent) {
    problem.for_each_move(beam[parent], [&](const auto& move) {
      if (!walk.step()) return false;
      if (const double price = problem.price(beam[parent], move); price < 0) {
        best.push_back({{beam[parent].cost + price, walk.random.next()}, parent, move});
        std::ranges::push_heap(best, {}, &Candidate::rank);
      }
      if (best.size() > 4 * width) {
        std::ranges::pop_heap(best, {}, &Candidate::rank);
        best.pop_back();
      }
      return true;
    });
  }
  std::ranges::sort(best, {}, &Candidate::rank);
  std::vector<typename P::State> next;
  for (const Candidate& candidate : best) {
    if (next.size() == width) break;
    typename P::State child = beam[candidate.parent];
    problem.apply(child, candidate.move);
    child.cost = candidate.rank.first;
    if (std::ranges::any_of(next, [&](const auto& other) {
          return other.cost == child.cost && other.values == child.values;
        }))
      continue;
    walk.meet(child, "move");
    next.push_back(std::move(child));
  }
  return next;
}

}  // namespace detail

template <LocalProblem P>
Assignment local_beam(const P& problem, Context& context, const LocalBeamOptions& options = {}) {
  return detail::run_restarts(problem, options.budget, context, [&](auto& walk, std::size_t index) {
    detail::require_room_for(problem, 2 * options.width * context.threads(), context);
    walk.allow(options.budget.steps_or(10 * detail::usual_steps(problem), context), detail::kNever);
    std::vector<typename P::State> beam;
    while (beam.empty() || (beam.size() < options.width && walk.step(problem.size()))) {
      beam.push_back(
          detail::first_state(problem, options.budget, index + beam.size(), walk.random));
      walk.meet(beam.back(), "start");
    }
    while (!beam.empty()) beam = detail::next_beam(problem, beam, options.width, walk);
  });
}

}  // namespace searchbench
