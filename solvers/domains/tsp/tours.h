// The travelling salesman problem (the spec `tsp`) as a LocalProblem.
//
//   State  `values[p]` is the city at position p of the tour, and `places[c]` is the position of
//          city c, all counted from 0
//   Move   a 2-opt move, which reverses a segment of the tour, or an Or-opt move, which puts a
//          segment of up to 3 cities elsewhere
//   cost   a double: the length of the closed tour, a sum of the integers `distance(from, to)`
//
// Moves make a city adjacent to one of its 8 nearest, or occasionally to a random one. Evaluating a
// move (`price`) takes constant time, and `apply` takes time in proportion to the part of the tour
// that shifts. Reversing a segment changes its length in an asymmetric problem. Such a problem has
// only Or-opt moves that keep the direction, and its random moves take segments of any length.
//
// 2-opt: Croes 1958. Or-opt: Or 1976.

#pragma once

#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

#include "searchbench/concepts/local_problem.h"
#include "searchbench/domains/tsp/cities.h"
#include "searchbench/runtime/build_limits.h"
#include "searchbench/runtime/random_choices.h"
#include "searchbench/runtime/stop_check.h"

namespace searchbench::tsp {

class Tours {
 public:
  struct State {
    Values values;  // the cities in order
    double cost = 0;
    std::vector<int> places;  // each city's index in `values`
  };

  // `first` and `after` are positions in the tour. If `length` is 0, this is a 2-opt move that
  // reverses the positions from `first` + 1 to `after`. Otherwise the `length` cities from `first`
  // on are inserted after position `after`, and turned round if `reversed`.
  struct Move {
    int first = 0;
    int after = 0;
    int length = 0;
    bool reversed = false;
  };

  // `cities` must outlive this object.
  explicit Tours(const Cities& cities, BuildLimits limits = {});

  std::size_t size() const { return count_; }
  std::size_t state_bytes() const { return 2 * size() * sizeof(int); }
  std::size_t table_bytes() const { return (computed_matrix_.size() + near_.size()) * sizeof(int); }
  std::size_t operations_per_move() const { return size() / 4; }
  const Cities& cities() const { return cities_; }
  std::span<const int> nearest(int city) const { return {&near_[city * kNear], kNear}; }
  bool is_symmetric() const { return is_symmetric_; }
  static double least_cost() { return 0; }
  static std::string text(const Values& tour);

  std::int64_t distance(int from, int to) const {
    if (matrix_ != nullptr) return matrix_[(static_cast<std::size_t>(from) * count_) + to];
    if (cities_.metric != Metric::kEuclidean) return cities_.distance(from, to);
    const double across = cities_.positions[from][0] - cities_.positions[to][0];
    const double up = cities_.positions[from][1] - cities_.positions[to][1];
    // NOLINTNEXTLINE(bugprone-incorrect-roundings): TSPLIB's rule
    return static_cast<std::int64_t>(std::sqrt((across * across) + (up * up)) + 0.5);
  }

  Values random_values(Random& random, StopCheck stop = {}) const;
  State state_of(const Values& tour, Random& random) const;
  static Values cross(const Values& mother, const Values& father, Random& random) {
    return cross_orders(mother, father, random);
  }

  // One random number usually chooses the position, the partner city and the kind of move. One
  // partner in 32 is any city instead of a near one, so that distant clusters can be reconnected.
  Move random_move(const State& state, Random& random) const {
    const std::uint64_t draw = random.next();
    const auto place = static_cast<int>(detail::reduce(draw, count_));
    const int partner = draw % 32 == 0
                            ? random.below(count_)
                            : near_[(state.values[place] * kNear) + ((draw >> 5) % kNear)];
    const auto kind = static_cast<int>((draw >> 8) % 16);
    if (!is_symmetric_ && kind >= 8)
      return ending_at(place, 1 + random.below(count_), state.places[partner]);
    return move_of(place, state.places[partner],
                   is_symmetric_ && kind >= kKinds ? kind % 2 : kind % kinds_);
  }

  template <class Visit>
  void for_each_move(const State& state, Visit visit) const {
    for (int place = 0; place < count_; ++place) {
      for (int i = 0; i < kNear * kinds_; ++i) {
        const int partner = near_[(state.values[place] * kNear) + (i / kinds_)];
        const Move move = move_of(place, state.places[partner], i % kinds_);
        if (!changes_nothing(move) && !visit(move)) return;
      }
    }
  }

  double price(const State& state, const Move& move) const {
    if (changes_nothing(move)) return 0;
    const auto at = [&](int place) { return state.values[wrapped(place)]; };
    const int left = state.values[move.after];
    const int right = at(move.after + 1);
    const int first = state.values[move.first];
    if (move.length == 0) {
      const int second = at(move.first + 1);
      return static_cast<double>(distance(first, left) + distance(second, right) -
                                 distance(first, second) - distance(left, right));
    }
    const int last = at(move.first + move.length - 1);
    const int before = at(move.first + count_ - 1);
    const int behind = at(move.first + move.length);
    return static_cast<double>(
        distance(before, behind) + distance(left, move.reversed ? last : first) +
        distance(move.reversed ? first : last, right) - distance(before, first) -
        distance(last, behind) - distance(left, right));
  }

  void apply(State& state, const Move& move) const;

 private:
  static constexpr int kNear = 8;
  static constexpr int kKinds = 12;

  // Reduces a position below 2 * count_ modulo count_.
  int wrapped(int place) const { return place >= count_ ? place - count_ : place; }
  int back(int place, int steps) const { return wrapped(place + count_ - steps); }

  Move ending_at(int place, int length, int partner) const {
    return {back(place, length - 1), back(partner, 1), length};
  }

  // The move of this kind that makes the cities at the two positions adjacent. In a symmetric
  // problem, kinds 0 and 1 are 2-opt and the others Or-opt.
  Move move_of(int place, int partner, int kind) const {
    if (!is_symmetric_) return ending_at(place, std::min(kind + 1, count_), partner);
    if (kind < 2) return {back(place, kind), back(partner, kind)};
    const int length = std::min((kind / 4) + 1, count_);
    const bool is_first = kind % 2 == 0;
    const bool goes_behind = kind / 2 % 2 == 0 || (length == 1 && is_first);
    return {is_first ? place : back(place, length - 1), back(partner, goes_behind ? 0 : 1), length,
            is_first != goes_behind};
  }

  bool changes_nothing(const Move& move) const {
    const int ahead = back(move.after, move.first);
    if (move.length == 0) return ahead <= 1 || ahead == count_ - 1;
    return ahead < move.length || ahead == count_ - 1;
  }

  void reverse(State& state, int first, int length) const;
  void tabulate_distances(BuildLimits& limits);
  void find_near_cities(BuildLimits& limits);

  const Cities& cities_;
  int count_;
  bool is_symmetric_ = true;
  int kinds_ = kKinds;
  std::vector<std::int32_t> computed_matrix_;
  const std::int32_t* matrix_ = nullptr;
  std::vector<int> near_;
};

}  // namespace searchbench::tsp
