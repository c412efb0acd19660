#pragma once

#include <concepts>
#include <cstddef>
#include <string>
#include <vector>

#include "searchbench/core/assignment.h"
#include "searchbench/core/random.h"
#include "searchbench/core/stop_check.h"

namespace searchbench {

// What local search needs to know about a problem whose cost is to be lowered. A State has its
// `values`, its `cost`, and whatever makes pricing a move cheap. The search keeps `cost` up to
// date.
//
// So that the limits hold at any size, a problem may also have:
//   state_bytes()          what a State allocates, if that is more than 4 ints for each variable
//   table_bytes()          what the problem itself has allocated
//   operations_per_move()  the most that pricing and applying a move may take
// Making values, a state or a repair may throw Interrupted, from a StopCheck. `random_values` and
// `cross` are given one if they take it as a further argument.
template <class P>
concept LocalProblem =
    requires(const P& problem, typename P::State& state, const typename P::Move& move,
             const Values& values, Random& random) {
      { problem.size() } -> std::same_as<std::size_t>;
      // No state costs less, so reaching it ends the search.
      { problem.least_cost() } -> std::same_as<double>;
      { problem.random_values(random) } -> std::same_as<Values>;
      { problem.state_of(values, random) } -> std::same_as<typename P::State>;
      { problem.random_move(state, random) } -> std::same_as<typename P::Move>;
      { problem.price(state, move) } -> std::same_as<double>;
      problem.apply(state, move);
      // Until `visit` returns false.
      problem.for_each_move(state, [](const typename P::Move&) { return true; });
      { problem.cross(values, values, random) } -> std::same_as<Values>;
      { problem.text(values) } -> std::same_as<std::string>;
    };

// Its cost counts conflicts. `repair` picks a variable in one, and the move that leaves the fewest.
template <class P>
concept Repairable =
    LocalProblem<P> && requires(const P& problem, typename P::State& state, Random& random) {
      { problem.greedy_values(random) } -> std::same_as<Values>;
      { problem.values_per_repair() } -> std::same_as<std::size_t>;
      { problem.repair(state, random) } -> std::same_as<typename P::Move>;
    };

// Keeps one of the equally good candidates that it is shown, each as likely as any other.
template <class T>
class FairLeast {
 public:
  explicit FairLeast(Random& random) : random_(random) {}

  void show(const T& candidate, double cost) {
    if (ties_ > 0 && cost > cost_) return;
    ties_ = ties_ > 0 && cost == cost_ ? ties_ + 1 : 1;
    cost_ = cost;
    if (ties_ == 1 || random_.below(ties_) == 0) best_ = candidate;
  }

  bool empty() const { return ties_ == 0; }
  const T& best() const { return best_; }
  double cost() const { return cost_; }

 private:
  Random& random_;
  T best_{};
  double cost_ = 0;
  std::size_t ties_ = 0;
};

// Order crossover (Davis 1985), for permutations of 0 to n - 1: a slice of one parent, and the rest
// in the other's order.
inline Values cross_orders(const Values& mother, const Values& father, Random& random,
                           StopCheck stop = {}) {
  const std::size_t size = mother.size();
  const std::size_t first = random.below(size);
  const std::size_t length = 1 + random.below(size);
  Values child = detail::zeroed_vector<int>(size, stop);
  std::vector<bool> taken(size);
  std::size_t place = first;
  for (; place < first + length; ++place) {
    taken[child[place % size] = mother[place % size]] = true;
    stop.after(1);
  }
  for (std::size_t i = first + length; place < first + size; ++i) {
    if (!taken[father[i % size]]) child[place++ % size] = father[i % size];
    stop.after(1);
  }
  return child;
}

}  // namespace searchbench
