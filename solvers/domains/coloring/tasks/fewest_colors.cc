#include "searchbench/domains/coloring/tasks/fewest_colors.h"

#include <cmath>
#include <new>
#include <set>
#include <utility>

#include "searchbench/adapters/assignment/problem.h"
#include "searchbench/domains/coloring/bounds.h"
#include "searchbench/domains/coloring/kernels/evolution.h"
#include "searchbench/runtime/memory_reservation.h"

namespace searchbench::coloring {
namespace {

double mean_degree(const Neighbours& neighbours) {
  std::size_t ends = 0;
  for (const std::vector<int>& own : neighbours) ends += own.size();
  return static_cast<double>(ends) / static_cast<double>(neighbours.size());
}

class FewestColors {
 public:
  FewestColors(const Neighbours& neighbours, Context& context)
      : neighbours_(neighbours), context_(context) {}

  // Finds the first bounds, and then calls `close_gap`.
  Assignment run(const std::function<void()>& close_gap) {
    context_.counters().nodes = 0;
    const Status status = searchbench::detail::within_limits([&] {
      // The best colouring, and the lists that the two bounds work in.
      const MemoryReservation memory(context_.memory(), 3 * neighbours_.size() * sizeof(int));
      // The colouring comes first, since it is the answer if time runs out.
      accept(with_color_count({Status::kSolved, color_greedily(neighbours_, context_)}));
      clique_ = find_clique(neighbours_, context_);
      lower_bound_ = static_cast<int>(clique_.size());
      close_gap();
      return Status::kSolved;
    });
    if (status == Status::kOutOfMemory) {
      if (best_.status != Status::kSolved) return {status};
      return {.status = status,
              .note = fmt::format("from {} to {} colours are needed", lower_bound_, upper_bound())};
    }
    best_.optimal = upper_bound() == lower_bound_;
    if (!best_.optimal) best_.note = fmt::format("at least {} colours are needed", lower_bound_);
    return best_;
  }

  // Either bound may be the easy one to move, so they take turns, with a growing budget of nodes.
  void prove(const Probe& probe) {
    for (std::uint64_t nodes = 10'000; lower_bound_ < upper_bound() && !context_.out_of_time();
         nodes *= 4) {
      while (lower_bound_ < upper_bound() && decide(probe, lower_bound_, nodes)) {
      }
      while (lower_bound_ < upper_bound() - 1 && decide(probe, upper_bound() - 1, nodes / 4)) {
      }
    }
  }

  void descend(const LocalSearch<Recoloring>& search) {
    while (lower_bound_ < upper_bound() && !context_.out_of_time()) {
      Assignment found =
          run_round([&] { return recolor(neighbours_, upper_bound() - 1, search, context_); });
      if (found.status != Status::kSolved) return;
      accept(std::move(found));
    }
  }

  // A turn that gains nothing doubles the budget of the next. The probes get about a fifth of the
  // time, since one of their nodes costs more the denser the graph is.
  void evolve(const TabuRequest& request, double max_steps) {
    const auto is_open = [&] {
      return std::max(lower_bound_, request.colors) < upper_bound() &&
             (request.colors == 0 || lower_bound_ <= request.colors) && !context_.out_of_time();
    };
    const auto wanted = [&] { return request.colors > 0 ? request.colors : upper_bound() - 1; };
    const double nodes_per_step = kNodesPerStep / (1 + mean_degree(neighbours_));
    std::optional<Evolution> evolution;
    for (double turn = kFirstTurn; is_open();) {
      if (!evolution || evolution->colors() != wanted())
        evolution.emplace(neighbours_, wanted(), best_.values, context_);
      if (auto found = evolution->advance(std::min(turn, max_steps - evolution->steps()))) {
        accept(with_color_count({Status::kSolved, std::move(*found)}));
        continue;
      }
      const bool is_spent = evolution->steps() >= max_steps;
      const auto nodes = static_cast<std::uint64_t>(std::min(turn * nodes_per_step, 1e18));
      while (request.probe && is_open() && decide(request.probe, wanted(), nodes)) {
      }
      while (request.probe && request.colors == 0 && lower_bound_ < wanted() &&
             decide(request.probe, lower_bound_, nodes / 4)) {
      }
      if (is_spent && evolution->colors() == wanted()) return;
      turn *= 2;
    }
  }

  int lower_bound() const { return lower_bound_; }

 private:
  static constexpr double kFirstTurn = 2000;
  static constexpr double kNodesPerStep = 4;

  int upper_bound() const { return static_cast<int>(best_.cost); }

  // Returns whether it moved a bound. The clique is given the first colours, which rules out only
  // renamed colourings.
  bool decide(const Probe& probe, int colors, std::uint64_t nodes) {
    if (context_.out_of_time()) return false;
    Model model = coloring_model(neighbours_, colors, 1, BuildLimits(context_));
    for (int place = 0; place < std::ssize(clique_); ++place)
      model.domains[clique_[place]] = {place + 1};
    const Assignment found = run_round([&] { return probe(model, nodes); });
    if (found.status == Status::kSolved) accept(with_color_count(found));
    if (found.status == Status::kUnsolvable) lower_bound_ = colors + 1;
    return found.status == Status::kSolved || found.status == Status::kUnsolvable;
  }

  // The rounds share the limits. Each reports statistics as a whole search does, so those of the
  // earlier rounds are put aside meanwhile.
  template <class Search>
  Assignment run_round(Search search) {
    Statistics total = std::exchange(context_.statistics(), {});
    Assignment found;
    found.status = searchbench::detail::within_limits([&] {
      found = search();
      return found.status;
    });
    const Counters& own = context_.counters();
    *total.counters.nodes += own.nodes.value_or(0);
    if (own.dead_ends)
      total.counters.dead_ends = total.counters.dead_ends.value_or(0) + *own.dead_ends;
    context_.statistics() = std::move(total);
    if (found.status == Status::kOutOfMemory) throw std::bad_alloc();
    return found;
  }

  void accept(Assignment found) {
    best_ = std::move(found);
    context_.statistics().history.push_back(
        {context_.seconds(), *context_.counters().nodes, best_.cost});
  }

  const Neighbours& neighbours_;
  Context& context_;
  std::vector<int> clique_;
  int lower_bound_ = 0;
  Assignment best_;
};

}  // namespace

Assignment with_color_count(Assignment found) {
  if (found.status == Status::kSolved)
    found.cost = static_cast<double>(std::set(found.values.begin(), found.values.end()).size());
  found.optimal = false;
  return found;
}

Assignment recolor(const Neighbours& neighbours, int colors, const LocalSearch<Recoloring>& search,
                   Context& context) {
  const Recoloring problem(neighbours, colors, StopCheck(context));
  Assignment found = without_conflicts(search(problem, std::nullopt, context), context);
  for (int& color : found.values) ++color;
  return with_color_count(std::move(found));
}

Assignment reduce_colors(const Neighbours& neighbours, const LocalSearch<Recoloring>& search,
                         Context& context) {
  FewestColors fewest(neighbours, context);
  return fewest.run([&] { fewest.descend(search); });
}

Assignment prove_fewest_colors(const Neighbours& neighbours, const Probe& probe, Context& context) {
  FewestColors fewest(neighbours, context);
  return fewest.run([&] { fewest.prove(probe); });
}

Assignment color_by_tabu(const Neighbours& neighbours, const TabuRequest& request,
                         Context& context) {
  const Settings& limits = context.settings();
  const bool has_end =
      request.probe || std::isfinite(limits.time_limit) || limits.node_limit != kNoNodeLimit;
  const double usual_steps = std::min(5e3 * static_cast<double>(neighbours.size()), 5e6);
  FewestColors fewest(neighbours, context);
  Assignment best = fewest.run(
      [&] { fewest.evolve(request, request.steps.value_or(has_end ? INFINITY : usual_steps)); });
  if (request.colors == 0 || best.status != Status::kSolved) return best;
  if (best.cost <= request.colors) return {Status::kSolved, std::move(best.values), best.cost};
  context.statistics().history.clear();
  if (fewest.lower_bound() > request.colors) return {Status::kUnsolvable};
  return {.status = context.out_of_time() ? Status::kTimeout : Status::kIncomplete,
          .note = fmt::format("the best colouring found has {} colours", best.cost)};
}

}  // namespace searchbench::coloring
