#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "searchbench/containers/mailbox.h"
#include "searchbench/containers/team.h"
#include "searchbench/core/context.h"
#include "searchbench/core/options.h"
#include "searchbench/search/best_first_engine.h"
#include "searchbench/search/parallel/rounds.h"

namespace searchbench {

inline Descriptor hdastar_descriptor() {
  return {"hdastar",
          "A* with the states shared out among threads by a hash.",
          "Kishimoto, Fukunaga and Botea 2009; Jinnai and Fukunaga 2016",
          {}};
}

namespace detail {

template <Domain D, Heuristic<D> H>
class HashDistributedSearch {
 public:
  using State = typename D::State;

  HashDistributedSearch(const D& domain, const H& heuristic, const State& start, Context& context)
      : domain_(domain),
        heuristic_(heuristic),
        start_(start),
        context_(context),
        threads_(static_cast<std::size_t>(context.threads())),
        rounds_(context.threads(), heuristic.estimate(start), !UnitCost<D>) {}

  Outcome<D> run() {
    const Status status = within_memory([&] {
      for (std::size_t i = 0; i < threads_; ++i)
        workers_.push_back(std::make_unique<Worker>(*this));
      Engine& first = workers_[owner(start_)]->engine;
      first.open().push(first.root(start_));
      run_team(
          context_.threads(), [&](int worker) { work(static_cast<std::size_t>(worker)); },
          [&] { stop(); });
      if (timed_out_) return Status::kTimeout;
      return goal_ ? Status::kSolved : Status::kUnsolvable;
    });
    const bool overflowed = report();
    if (status == Status::kUnsolvable && overflowed) return {Status::kIncomplete};
    if (status != Status::kSolved || !goal_) return {status};
    const auto link_of = [&](const State& state) {
      return workers_[owner(state)]->engine.link_of(state);
    };
    return solved(domain_, start_, retrace(domain_, start_, *goal_, link_of),
                  heuristic_.properties().admissible == Known::kYes && !overflowed);
  }

 private:
  using Engine = BestFirstEngine<D, H, FastestOpen<D>, StateTable>;
  using Node = OpenNode<D>;

  // Sending often keeps the best nodes moving; sending seldom keeps the mailboxes quiet.
  static constexpr int kStepsPerExchange = 8;

  struct Worker {
    explicit Worker(HashDistributedSearch& search)
        : mailbox(search.context_.memory()),
          engine(search.domain_, search.heuristic_, {}, true, search.context_.memory()),
          received(budget_vector<Node>(search.context_.memory())),
          outboxes(search.threads_) {}

    Mailbox<Node> mailbox;
    Engine engine;
    BudgetVector<Node> received;
    std::vector<std::vector<Node>> outboxes;
    std::uint64_t sent = 0;
    double idle_seconds = 0;
  };

  std::size_t owner(const State& state) const {
    if constexpr (HasAbstractHash<D>) {
      return (domain_.abstract_hash(state) * threads_) >> 32;
    } else {
      // The low half: the tables index by the high one.
      return ((stable_hash(state) & UINT32_MAX) * threads_) >> 32;
    }
  }

  void work(std::size_t self) {
    Worker& worker = *workers_[self];
    for (Poll poll(context_, 32); !stopped_;) {
      if (poll.out_of_time()) {
        timed_out_ = true;
        stop();
        return;
      }
      if (const std::size_t batches = receive(worker); batches > 0) rounds_.return_tokens(batches);
      for (int step = 0; step < kStepsPerExchange && has_work(worker); ++step) expand(self, worker);
      send(worker);
      if (!has_work(worker)) rest(self, worker);
    }
  }

  double least_f(Worker& worker) const {
    auto& open = worker.engine.open();
    return open.size() == 0 ? Rounds::kNothingOpen : static_cast<double>(open.least_priority());
  }

  bool has_work(Worker& worker) const {
    const double f = least_f(worker);
    return f <= rounds_.limit() && f < incumbent_.load(std::memory_order_relaxed);
  }

  void expand(std::size_t self, Worker& worker) {
    const auto goal = worker.engine.expand_best([&](const Node& node) {
      const std::size_t to = owner(node.state);
      to == self ? worker.engine.open().push(node) : worker.outboxes[to].push_back(node);
    });
    if (!goal) return;
    const std::lock_guard lock(goal_mutex_);
    if (goal->g < incumbent_) {
      incumbent_ = goal->g;
      goal_ = goal->state;
    }
    if (incumbent_ <= rounds_.floor()) stop();
  }

  std::size_t receive(Worker& worker) {
    const std::size_t batches = worker.mailbox.collect(worker.received);
    for (const Node& node : worker.received) worker.engine.open().push(node);
    return batches;
  }

  void send(Worker& worker) {
    for (std::size_t to = 0; to < threads_; ++to) {
      std::vector<Node>& outbox = worker.outboxes[to];
      if (outbox.empty()) continue;
      rounds_.take_tokens(1);
      workers_[to]->mailbox.post(outbox);
      worker.sent += outbox.size();
      outbox.clear();
    }
  }

  void rest(std::size_t self, Worker& worker) {
    const Stopwatch idle;
    if (rounds_.rest(self, least_f(worker), worker.engine.expanded())) {
      rounds_.start_next(incumbent_) ? wake_all() : stop();
    }
    // A stop's own wake-up may have been collected already.
    if (!stopped_) worker.mailbox.wait_for_mail();
    worker.idle_seconds += idle.seconds();
    // The mail's token keeps the round open until this worker has its own again.
    if (!stopped_) rounds_.take_tokens(1);
  }

  void wake_all() {
    rounds_.take_tokens(threads_);
    for (const auto& worker : workers_) worker->mailbox.post({});
  }

  void stop() {
    stopped_ = true;
    wake_all();
  }

  // Returns whether any worker's table overflowed.
  bool report() {
    BestFirstTally{}.add_to(context_.counters());
    bool overflowed = false;
    for (const auto& worker : workers_) {
      worker->engine.tally().add_to(context_.counters());
      overflowed = overflowed || worker->engine.overflowed();
      if (threads_ == 1) continue;
      context_.statistics().workers.push_back({.expanded = worker->engine.expanded(),
                                               .sent = worker->sent,
                                               .idle_seconds = worker->idle_seconds});
    }
    return overflowed;
  }

  const D& domain_;
  const H& heuristic_;
  State start_;
  Context& context_;
  std::size_t threads_;
  std::vector<std::unique_ptr<Worker>> workers_;
  std::mutex goal_mutex_;
  std::optional<State> goal_;
  std::atomic<double> incumbent_ = Rounds::kNothingOpen;
  std::atomic<bool> stopped_ = false;
  std::atomic<bool> timed_out_ = false;
  Rounds rounds_;
};

}  // namespace detail

// Hash-distributed A* (Kishimoto, Fukunaga and Botea 2009). Each state has one owner, so the open
// lists and tables need no locks; successors travel to their owners in batches.
template <Domain D, Heuristic<D> H>
Outcome<D> hdastar(const D& domain, const H& heuristic, const typename D::State& start,
                   Context& context) {
  return detail::HashDistributedSearch<D, H>(domain, heuristic, start, context).run();
}

}  // namespace searchbench
