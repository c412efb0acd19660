#pragma once

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <numeric>
#include <span>
#include <string>

namespace searchbench::pancake {

inline constexpr int kMostPancakes = 64;

// Sorting by prefix reversals, as a Domain. A state lists the sizes from the top, from 1, and a
// move is how many are flipped.
class Pancake {
 public:
  using State = std::array<std::uint8_t, kMostPancakes>;
  using Move = std::uint8_t;
  using Cost = int;
  static constexpr bool kUnitCost = true;
  static constexpr Move kNoMove = 0;

  explicit Pancake(int size) : size_(size) { std::iota(goal_.begin(), goal_.begin() + size, 1); }

  static State pack(std::span<const int> stack) {
    State state{};
    std::ranges::copy(stack, state.begin());
    return state;
  }

  int size() const { return size_; }
  const State& goal() const { return goal_; }
  bool is_goal(const State& state) const { return state == goal_; }

  template <class Visit>
  void for_each_successor(const State& state, Visit visit) const {
    State upturned;
    std::reverse_copy(state.begin(), state.end(), upturned.begin());
    State next = state;
    for (int count = 2; count <= size_; ++count) {
      std::copy_n(upturned.begin() + (kMostPancakes - count), count, next.begin());
      visit(static_cast<Move>(count), next, 1);
    }
  }

  static State predecessor(State state, Move count) {
    std::reverse(state.begin(), state.begin() + std::min<int>(count, kMostPancakes));
    return state;
  }

  static bool undoes(Move move, Move previous) { return move == previous; }

  Pancake reversed(const State& start) const {
    Pancake other = *this;
    other.goal_ = start;
    return other;
  }

  std::string text(const State& state) const {
    return fmt::format("{}", fmt::join(std::span(state).first(size_), " "));
  }

 private:
  int size_;
  State goal_{};
};

}  // namespace searchbench::pancake
