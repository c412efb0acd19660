#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <limits>
#include <vector>

#include "searchbench/core/context.h"
#include "searchbench/core/local_problem.h"

namespace searchbench::detail {

inline constexpr double kNever = std::numeric_limits<double>::infinity();

// One restart or island: its random numbers, its budget, and the best that it has seen.
template <LocalProblem P>
class Walk {
 public:
  using State = typename P::State;

  // It ends early once `winner`, the first walk to reach the least cost, comes before it.
  Walk(const P& problem, const Context& context, std::size_t index,
       const std::atomic<std::size_t>& winner)
      : random(mix(mix(context.seed()) + index)),
        problem_(problem),
        context_(context),
        index_(index),
        winner_(winner),
        tracer_(context.settings().tracer) {}

  // The next stretch ends after this many steps or seconds, either of which may be kNever.
  void allow(double steps, double seconds) {
    first_step_ = steps_;
    last_step_ = steps < kNever ? steps_ + static_cast<std::uint64_t>(steps) : UINT64_MAX;
    first_second_ = context_.seconds();
    seconds_ = seconds;
    next_look_ = steps_;
    has_ended_ = false;
  }

  // Pays for pricing a move, or for several. False once the stretch has ended.
  bool step(std::uint64_t count = 1) {
    if (steps_ >= next_look_ && !look_around()) [[unlikely]] {
      return false;
    }
    steps_ += count;
    return true;
  }

  // Of the stretch, from 0 to 1.
  double progress() const {
    if (last_step_ == UINT64_MAX)
      return std::min(1.0, (context_.seconds() - first_second_) / seconds_);
    return std::min(1.0,
                    static_cast<double>(steps_ - first_step_) /
                        static_cast<double>(std::max<std::uint64_t>(1, last_step_ - first_step_)));
  }

  // A best state is copied only when the walk is about to leave it for a worse one.
  void make(State& state, const typename P::Move& move, double price) {
    if (price > 0) keep(state);
    problem_.apply(state, move);
    state.cost += price;
    notice(state, "move");
  }

  // For a state that was not reached by `make`.
  void meet(const State& state, const char* event) {
    notice(state, event);
    keep(state);
  }

  // Must see the state that `make` moves before that is dropped.
  void keep(const State& state) {
    if (is_unkept_) best_values = state.values;
    is_unkept_ = false;
  }

  void note_best() {
    if (history.empty() || best_cost < history.back().cost)
      history.push_back({context_.seconds(), steps_, best_cost});
  }

  bool has_won() const { return best_cost <= problem_.least_cost(); }
  std::uint64_t steps() const { return steps_; }

  Random random;
  double best_cost = kNever;
  Values best_values;
  std::vector<Improvement> history;

 private:
  static constexpr std::uint64_t kStepsPerLook = 512;

  bool look_around() {
    const double now = context_.seconds();
    // A few hundred points draw a curve on a logarithmic axis.
    if (history.empty() || now > 1.1 * history.back().seconds) note_best();
    has_ended_ = has_ended_ || steps_ >= last_step_ || now - first_second_ >= seconds_ ||
                 has_won() || winner_ < index_ || context_.out_of_time();
    next_look_ = has_ended_ ? 0 : std::min(steps_ + kStepsPerLook, last_step_);
    return !has_ended_;
  }

  void notice(const State& state, const char* event) {
    if (state.cost < best_cost) {
      best_cost = state.cost;
      is_unkept_ = true;
      if (has_won()) next_look_ = 0;
    }
    if (tracer_ != nullptr) [[unlikely]] {
      trace(state, event);
    }
  }

  [[gnu::noinline]] void trace(const State& state, const char* event) {
    constexpr std::size_t kLargestShown = 2000;
    if (!tracer_->admits()) {
      tracer_ = nullptr;
      return;
    }
    tracer_->hear({.event = event,
                   .state = state.values.size() <= kLargestShown ? problem_.text(state.values) : "",
                   .depth = steps_,
                   .cost = state.cost,
                   .best = best_cost});
  }

  const P& problem_;
  const Context& context_;
  std::size_t index_;
  const std::atomic<std::size_t>& winner_;
  Tracer* tracer_;
  std::uint64_t steps_ = 0;
  std::uint64_t next_look_ = 0;
  std::uint64_t first_step_ = 0;
  std::uint64_t last_step_ = 0;
  double first_second_ = 0;
  double seconds_ = kNever;
  bool has_ended_ = false;
  bool is_unkept_ = false;
};

}  // namespace searchbench::detail
