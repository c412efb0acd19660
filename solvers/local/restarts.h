#pragma once

#include <cmath>
#include <mutex>
#include <numeric>
#include <optional>
#include <string>
#include <utility>

#include "searchbench/containers/arena.h"
#include "searchbench/core/options.h"
#include "searchbench/local/walk.h"

namespace searchbench {

// What every local search takes.
struct LocalBudget {
  static Descriptor with_options(Descriptor descriptor, const std::string& walks = "restarts") {
    descriptor.options.push_back({walks,
                                  OptionKind::kInteger,
                                  "1",
                                  "how many; threads share them out",
                                  {},
                                  1,
                                  walks == "restarts" ? 1e6 : 1024});
    descriptor.options.push_back({.name = "steps",
                                  .kind = OptionKind::kInteger,
                                  .help = "moves to price in each; by default until the time "
                                          "limit, or a number that suits the size",
                                  .most = 1e15,
                                  .may_be_absent = true});
    return descriptor;
  }

  static LocalBudget from(const Options& options, const std::string& walks = "restarts") {
    return {static_cast<std::size_t>(options.integer(walks)),
            options.given("steps") ? std::optional(options.number("steps")) : std::nullopt};
  }

  // Without `steps` or a time limit.
  double steps_or(double usual, const Context& context) const {
    return steps.value_or(std::isinf(context.settings().time_limit) ? usual : detail::kNever);
  }

  // For a search that paces itself: each walk's part of the time that is left.
  double seconds_each(const Context& context) const {
    if (steps) return detail::kNever;
    const double turns = std::ceil(static_cast<double>(walks) / context.threads());
    return (context.settings().time_limit - context.seconds()) / turns;
  }

  std::size_t walks = 1;
  std::optional<double> steps;
  std::optional<Values> start;  // of the first walk
};

namespace detail {

template <LocalProblem P>
double usual_steps(const P& problem) {
  return std::min(1e8, 2e4 * static_cast<double>(problem.size()));
}

template <LocalProblem P>
typename P::State first_state(const P& problem, const LocalBudget& budget, std::size_t index,
                              Random& random) {
  return problem.state_of(
      index == 0 && budget.start ? *budget.start : problem.random_values(random), random);
}

// Throws std::bad_alloc if so many states cannot fit.
template <LocalProblem P>
void require_room_for(const P& problem, std::size_t copies, Context& context) {
  std::size_t bytes = sizeof(typename P::State) + (4 * sizeof(int) * problem.size());
  if constexpr (requires { problem.state_bytes(); }) bytes = problem.state_bytes();
  context.memory().charge(bytes * copies);
  context.memory().refund(bytes * copies);
}

// Gathers walks in any order, with the same result.
class Harvest {
 public:
  explicit Harvest(std::size_t walks) : steps_(walks) {}

  std::atomic<std::size_t> winner = SIZE_MAX;

  template <class Walk>
  void add(Walk& walk, std::size_t index) {
    walk.note_best();
    const std::lock_guard lock(mutex_);
    steps_[index] = walk.steps();
    if (walk.has_won()) winner = std::min(winner.load(), index);
    history_.insert(history_.end(), walk.history.begin(), walk.history.end());
    if (history_.size() > 4096) drop_all_but_records();
    if (std::pair(walk.best_cost, index) >= std::pair(best_.cost, best_index_)) return;
    best_.cost = walk.best_cost;
    best_.values = std::move(walk.best_values);
    best_index_ = index;
  }

  // Walks after the winner were cut short at some moment, so they do not count.
  Assignment finish(Status status, Context& context) {
    if (winner < steps_.size()) steps_.resize(winner + 1);
    context.counters() = {.nodes = std::accumulate(steps_.begin(), steps_.end(), std::uint64_t{0})};
    drop_all_but_records();
    context.statistics().history = std::move(history_);
    if (best_.cost == kNever) return {status};
    best_.status = Status::kSolved;
    best_.optimal = winner != SIZE_MAX;
    return std::move(best_);
  }

 private:
  void drop_all_but_records() {
    std::ranges::sort(history_, {}, &Improvement::seconds);
    double best = kNever;
    std::erase_if(history_, [&](const Improvement& one) {
      return std::exchange(best, std::min(best, one.cost)) <= one.cost;
    });
  }

  std::mutex mutex_;
  std::vector<std::uint64_t> steps_;
  std::vector<Improvement> history_;
  Assignment best_{.cost = kNever};
  std::size_t best_index_ = SIZE_MAX;
};

// `search(walk, index)` makes one restart. A restart's random numbers depend on its index alone.
template <LocalProblem P, class Search>
Assignment run_restarts(const P& problem, const LocalBudget& budget, Context& context,
                        Search search) {
  Harvest harvest(budget.walks);
  const Status status = within_memory([&] {
    std::atomic<std::size_t> next = 0;
    const auto threads = std::min<std::size_t>(context.threads(), budget.walks);
    require_room_for(problem, threads, context);
    Arena(static_cast<int>(threads)).for_each(threads, [&](std::size_t /*thread*/) {
      for (std::size_t index = next++; index < budget.walks && index < harvest.winner;
           index = next++) {
        if (index > 0 && context.out_of_time()) return;
        Walk<P> walk(problem, context, index, harvest.winner);
        search(walk, index);
        harvest.add(walk, index);
      }
    });
    return Status::kTimeout;
  });
  return harvest.finish(status, context);
}

}  // namespace detail
}  // namespace searchbench
