// IDA*'s outer loop, for every tier and any number of threads. It returns a status, and the moves
// to a goal if it found one.
//
// Each iteration is a depth-first search of the nodes with f within a bound, and the next bound is
// the minimum f that was pruned. With an admissible heuristic every goal within the bound is
// optimal, so the first that any thread finds ends the search.
//
// Each worker has its own Expander, LevelStack and counters. Worker 0 starts an iteration at the
// root. While any worker is idle, busy ones split their stacks and hand the parts over through a
// WorkPool. Every node is in exactly one stack, so a completed iteration has the same counters on
// any number of threads. Small iterations run on one thread.
//
// Rao, Kumar and Ramesh, "A parallel implementation of iterative-deepening-A*", AAAI 1987.

#pragma once

#include <algorithm>
#include <atomic>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <utility>
#include <vector>

#include "searchbench/concepts/outcome.h"
#include "searchbench/containers/work_pool.h"
#include "searchbench/runtime/context.h"
#include "searchbench/runtime/team.h"
#include "searchbench/search/level_stack.h"

namespace searchbench::detail {

template <Expander E>
class Deepening {
 public:
  using Moves = std::vector<typename E::Move>;

  // Threads start once an iteration has expanded `parallel_after` states.
  Deepening(const E& expander, Context& context, std::uint64_t parallel_after)
      : context_(context), parallel_after_(parallel_after) {
    workers_.reserve(static_cast<std::size_t>(context.threads()));
    for (int index = 0; index < context.threads(); ++index)
      workers_.push_back({expander, MemoryReservation(context.memory())});
  }

  Status run() {
    const Status status = within_memory([&] { return deepen(); });
    if (status == Status::kOutOfMemory) record_iteration(false);
    report();
    return status;
  }

  Moves take_moves() { return std::move(moves_); }

 private:
  using Stack = LevelStack<E>;

  struct alignas(64) Worker {
    std::size_t bytes() const {
      if constexpr (requires { expander.bytes(); }) return stack.bytes() + expander.bytes();
      return stack.bytes();
    }

    E expander;
    MemoryReservation memory;
    Stack stack;
    DepthFirstTally tally;  // of this iteration
    std::uint64_t expanded = 0;
    std::uint64_t steals = 0;
    double busy_seconds = 0;
  };

  // The threads are started once for all remaining iterations, because starting one takes a
  // millisecond.
  Status deepen() {
    bound_ = workers_[0].expander.first_bound();
    stop_at_bound_limit();
    WorkPool<Stack> alone(1);
    while (should_continue() && (workers_.size() == 1 || expanded_before_ < parallel_after_))
      iterate(alone);
    if (should_continue()) {
      WorkPool<Stack> pool(context_.threads());
      const auto work = [&](int index) {
        while (index == 0 && should_continue() && !pool.closed()) iterate(pool);
        if (index == 0) pool.close();
        while (auto stolen = pool.take())
          resume(workers_[static_cast<std::size_t>(index)], std::move(*stolen), pool);
      };
      run_team(context_.threads(), work, [&] { pool.close(); });
    }
    if (!found_ && !timed_out_) return Status::kUnsolvable;
    record_iteration(false);
    return found_ ? Status::kSolved : Status::kTimeout;
  }

  bool should_continue() const { return std::isfinite(bound_) && !found_ && !timed_out_; }

  void iterate(WorkPool<Stack>& pool) {
    iteration_clock_ = {};
    Worker& worker = workers_[0];
    worker.stack = take_spare();
    worker.stack.start(worker.expander, bound_);
    pool.begin_job();
    search(worker, pool);
    while (auto stolen = pool.take_until_done()) resume(worker, std::move(*stolen), pool);
    if (pool.closed()) return;
    record_iteration(true);
    context_.report_progress("expanded", total_.expanded);
    if (std::isfinite(bound_) && context_.out_of_time()) timed_out_ = true;
    stop_at_bound_limit();
  }

  void stop_at_bound_limit() {
    if (std::isfinite(bound_) && bound_ > context_.settings().bound_limit) timed_out_ = true;
  }

  // Must not be called while another thread is searching.
  void record_iteration(bool complete) {
    DepthFirstTally tally;
    for (Worker& worker : workers_) {
      worker.expanded += worker.tally.expanded;
      tally.add(std::exchange(worker.tally, {}));
    }
    total_.add(tally);
    context_.statistics().iterations.push_back({bound_, tally.expanded, tally.generated, complete,
                                                std::exchange(iteration_clock_, {}).seconds()});
    expanded_before_ = tally.expanded;
    bound_ = tally.next_bound;
  }

  void resume(Worker& worker, Stack stolen, WorkPool<Stack>& pool) {
    worker.stack = std::move(stolen);
    if constexpr (requires { worker.expander.forget_path(); }) worker.expander.forget_path();
    ++worker.steals;
    search(worker, pool);
  }

  void search(Worker& worker, WorkPool<Stack>& pool) {
    const Stopwatch busy;
    const double bound = bound_;
    // A wide batch is fast but overshoots the goal, so the width grows with the tree.
    const std::size_t width =
        std::clamp<std::size_t>(expanded_before_ / 16 / Stack::kBatchUnit * Stack::kBatchUnit,
                                Stack::kBatchUnit, E::kWidestBatch);
    for (Poll poll(context_, static_cast<int>(16 * width));
         !pool.closed() && worker.stack.has_work();) {
      if (pool.hungry() && worker.stack.can_split()) {
        Stack share = take_spare();
        worker.stack.split_into(share);
        pool.give(std::move(share));
      }
      const std::size_t batch = poll.admit(worker.stack.next_batch(width));
      if (batch == 0) {
        timed_out_ = true;
        pool.close();
      } else if (auto moves = worker.stack.step(worker.expander, bound, batch, worker.tally)) {
        if (!found_.exchange(true)) moves_ = std::move(*moves);
        pool.close();
      } else {
        worker.memory.set(worker.bytes());
      }
    }
    worker.busy_seconds += busy.seconds();
    put_spare(std::move(worker.stack));
    pool.finish_task();
  }

  Stack take_spare() {
    const std::lock_guard lock(spares_mutex_);
    if (spares_.empty()) return {};
    Stack spare = std::move(spares_.back());
    spares_.pop_back();
    return spare;
  }

  void put_spare(Stack stack) {
    const std::lock_guard lock(spares_mutex_);
    spares_.push_back(std::move(stack));
  }

  void report() {
    context_.counters() = {
        .expanded = total_.expanded, .generated = total_.generated, .max_depth = total_.max_depth};
    if (workers_.size() == 1) return;
    for (const Worker& worker : workers_) {
      context_.statistics().workers.push_back(
          {.expanded = worker.expanded,
           .steals = worker.steals,
           .idle_seconds = clock_.seconds() - worker.busy_seconds});
    }
  }

  Context& context_;
  std::uint64_t parallel_after_;
  std::vector<Worker> workers_;
  std::mutex spares_mutex_;
  std::vector<Stack> spares_;  // those of idle workers, kept for their memory
  double bound_ = 0;
  std::uint64_t expanded_before_ = 0;  // by the last iteration
  DepthFirstTally total_;
  Moves moves_;
  std::atomic<bool> found_ = false;
  std::atomic<bool> timed_out_ = false;
  Stopwatch clock_;
  Stopwatch iteration_clock_;
};

}  // namespace searchbench::detail
