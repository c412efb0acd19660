#include "searchbench/csp/backtrack.h"

#include <memory>

#include "searchbench/containers/work_pool.h"
#include "searchbench/csp/chooser.h"
#include "searchbench/csp/solution_list.h"

namespace searchbench {
namespace detail {
namespace {

template <std::size_t kWords>
struct Choice {
  std::uint32_t variable;
  int value;  // the one being tried, or -1
  std::size_t mark;
  ValueSet<kWords> untried;
  ValueSet<kWords> used;  // by the choices above, or from the start
};

// The choices from the root. Only the last has values to try.
template <std::size_t kWords>
using Branch = std::vector<Choice<kWords>>;

// One thread's search. A thief makes the choices above its branch again, so nothing is shared.
template <std::size_t kWords>
class alignas(64) Backtracker {
 public:
  using Set = ValueSet<kWords>;

  Backtracker(const ConstraintNetwork<kWords>& network, const BacktrackOptions& options,
              const Context& context, WorkPool<Branch<kWords>>& pool, std::atomic<Status>& status)
      : solutions(options.wanted),
        network_(network),
        options_(options),
        context_(context),
        pool_(pool),
        status_(status),
        store_(network, options),
        chooser_(network, store_, options),
        is_consistent_(store_.start()),
        values_(network.domains.size()) {}

  void search_from_root() {
    const Stopwatch busy;
    ++nodes;
    Set used;
    for (const Set& domain : network_.domains) used = used | (domain.size() == 1 ? domain : Set{});
    trace(is_consistent_ ? "start" : "dead-end");
    is_consistent_ ? descend(0, used) : static_cast<void>(++dead_ends);
    search(busy);
  }

  void resume(Branch<kWords> branch) {
    const Stopwatch busy;
    ++steals;
    stack_ = std::move(branch);
    for (Choice<kWords>& choice : stack_) {
      choice.mark = store_.mark();
      if (choice.value >= 0) store_.assign(choice.variable, choice.value);
    }
    search(busy);
  }

  SolutionList solutions;
  std::uint64_t nodes = 0;
  std::uint64_t dead_ends = 0;
  std::uint64_t steals = 0;
  double busy_seconds = 0;

 private:
  void search(const Stopwatch& busy) {
    for (Poll poll(context_, 256); !stack_.empty() && !pool_.closed();) {
      Choice<kWords>& choice = stack_.back();
      store_.undo(choice.mark, choice.variable);
      if (choice.untried.empty()) {
        stack_.pop_back();
        continue;
      }
      choice.value = chooser_.value(choice.variable, choice.untried);
      choice.untried.erase(choice.value);
      if (pool_.hungry()) share();
      if (store_.assign(choice.variable, choice.value)) {
        ++nodes;
        trace("assign");
        descend(choice.variable, choice.used | Set::of(choice.value));
      } else {
        ++dead_ends;
        chooser_.note_failure();
        trace("dead-end");
      }
      if (nodes >= options_.most_nodes) stop(Status::kIncomplete);
      if (poll.out_of_time()) stop(Status::kTimeout);
    }
    busy_seconds += busy.seconds();
    pool_.finish_task();
  }

  void descend(std::uint32_t previous, Set used) {
    const auto variable = chooser_.variable(previous);
    if (!variable) return accept();
    Set candidates = store_.domain(*variable);
    // Values that nothing has yet are all alike, so one of them will do.
    if (const Set fresh = candidates - used; options_.wanted.up_to_symmetry &&
                                             network_.model.values_are_interchangeable &&
                                             !fresh.empty())
      candidates = (candidates & used) | Set::of(fresh.first());
    dead_ends += candidates.empty() ? 1 : 0;
    stack_.push_back({*variable, -1, store_.mark(), candidates, used});
  }

  void accept() {
    for (std::size_t i = 0; i < values_.size(); ++i)
      values_[i] = network_.values[store_.domain(i).first()];
    const Model& model = network_.model;
    if (options_.wanted.up_to_symmetry && model.is_canonical && !model.is_canonical(values_))
      return;
    solutions.add(values_);
    trace("solution");
    if (!options_.wanted.every) stop(Status::kSolved);
  }

  // Half of the shallowest untried values, whose subtrees are the largest.
  void share() {
    const auto open =
        std::ranges::find_if(stack_, [](const auto& choice) { return !choice.untried.empty(); });
    if (open == stack_.end()) return;
    Branch<kWords> branch(stack_.begin(), open + 1);
    branch.back().value = -1;
    branch.back().untried = {};
    for (int count = (open->untried.size() + 1) / 2; count > 0; --count) {
      branch.back().untried.insert(open->untried.last());
      open->untried.erase(open->untried.last());
    }
    pool_.give(std::move(branch));
  }

  void stop(Status why) {
    status_ = why;
    pool_.close();
  }

  void trace(const char* event) {
    Tracer* const tracer = context_.settings().tracer;
    if (tracer != nullptr && tracer->admits()) [[unlikely]] {
      tracer->hear(step(event));
    }
  }

  [[gnu::noinline]] TraceStep step(const char* event) const {
    Values shown(values_.size(), Model::kUnassigned);
    for (std::size_t i = 0; i < shown.size(); ++i) {
      if (!store_.is_open(i) && !store_.domain(i).empty())
        shown[i] = network_.values[store_.domain(i).first()];
    }
    for (const auto& choice : stack_) shown[choice.variable] = network_.values[choice.value];
    TraceStep step{.event = event,
                   .state = network_.model.text ? network_.model.text(shown) : values_text(shown),
                   .depth = stack_.size()};
    if (!stack_.empty()) {
      step.variable = stack_.back().variable + 1;
      step.value = shown[stack_.back().variable];
    }
    return step;
  }

  const ConstraintNetwork<kWords>& network_;
  const BacktrackOptions& options_;
  const Context& context_;
  WorkPool<Branch<kWords>>& pool_;
  std::atomic<Status>& status_;
  Store<kWords> store_;
  Chooser<kWords> chooser_;
  bool is_consistent_;
  Branch<kWords> stack_;
  Values values_;
};

template <std::size_t kWords>
Assignment search_network(const ConstraintNetwork<kWords>& network, const BacktrackOptions& options,
                          Context& context) {
  const Stopwatch clock;
  WorkPool<Branch<kWords>> pool(context.threads());
  std::atomic<Status> status = Status::kUnsolvable;
  std::vector<std::unique_ptr<Backtracker<kWords>>> workers(context.threads());
  const auto work = [&](int index) {
    // Made by its own thread, so that no two threads' arrays share a cache line.
    workers[index] = std::make_unique<Backtracker<kWords>>(network, options, context, pool, status);
    if (index == 0) workers[0]->search_from_root();
    while (auto branch = pool.take_until_done()) workers[index]->resume(std::move(*branch));
  };
  pool.begin_job();
  const Status ending = within_memory([&] {
    context.threads() == 1 ? work(0) : run_team(context.threads(), work, [&] { pool.close(); });
    return status.load();
  });
  SolutionList solutions(options.wanted);
  Counters& counters = context.counters() = {.nodes = 0, .dead_ends = 0};
  for (const auto& worker : workers) {
    if (!worker) continue;
    solutions.add(worker->solutions);
    *counters.nodes += worker->nodes;
    *counters.dead_ends += worker->dead_ends;
    if (workers.size() > 1)
      context.statistics().workers.push_back(
          {.nodes = worker->nodes,
           .steals = worker->steals,
           .idle_seconds = clock.seconds() - worker->busy_seconds});
  }
  return solutions.finish(ending);
}

template <std::size_t kWords>
ConstraintSearch search_of(const Model& model, const Values& values,
                           const BacktrackOptions& options) {
  return [network = std::make_shared<const ConstraintNetwork<kWords>>(model, values),
          options](Context& context) { return search_network(*network, options, context); };
}

}  // namespace
}  // namespace detail

ConstraintSearch backtrack(const Model& model, const BacktrackOptions& options) {
  const Values values = detail::values_of(model);
  return values.size() <= 64 ? detail::search_of<1>(model, values, options)
                             : detail::search_of<Model::kMostValues / 64>(model, values, options);
}

}  // namespace searchbench
