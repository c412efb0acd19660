#include "searchbench/domains/tsp/kernels/chained_search.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "searchbench/domains/tsp/kernels/edge_assembly.h"
#include "searchbench/domains/tsp/kernels/kicks.h"
#include "searchbench/domains/tsp/kernels/lin_kernighan.h"
#include "searchbench/runtime/memory_reservation.h"
#include "searchbench/runtime/thread_pool.h"

namespace searchbench::tsp {
namespace {

double length_of(const Tours& tours, const Values& cities) {
  std::int64_t length = 0;
  for (std::size_t place = 0; place < cities.size(); ++place)
    length += tours.distance(cities[place], cities[(place + 1) % cities.size()]);
  return static_cast<double>(length);
}

// For problems that are too small to kick.
Assignment best_of_all_tours(const Tours& tours) {
  Values cities(tours.size());
  std::iota(cities.begin(), cities.end(), 0);
  Assignment best{Status::kSolved, cities, length_of(tours, cities), true};
  while (std::next_permutation(cities.begin() + 1, cities.end())) {
    if (const double length = length_of(tours, cities); length < best.cost)
      best = {Status::kSolved, cities, length, true};
  }
  return best;
}

// One thread's tour, random numbers and share of the steps.
struct alignas(64) TourWorker {
  // The longest chain: in a descent to a member of a population, and otherwise.
  static constexpr int kShortChain = 8;
  static constexpr int kLongChain = 30;

  bool take_steps(std::uint64_t wanted) {
    const std::uint64_t taken = is_stopped ? 0 : poll.admit(std::min(wanted, max_steps - steps));
    steps += taken;
    is_stopped = taken < wanted;
    return !is_stopped;
  }

  void descend(std::vector<int> order, int max_chain = kShortChain) {
    search = LinKernighan(*graph, std::move(order));
    for (int node = 0; node < graph->size(); ++node) search.queue(node);
    while (search.has_queued() && take_steps(1)) {
      search.improve_next({.max_steps = max_chain});
      search.settle();
    }
  }

  // Notes the exchanges in `gains` if they made the tour lighter.
  void kick() {
    const std::optional<Exchange> exchange = kicks.draw(search.tour, random);
    if (!take_steps(1) || !exchange) return;
    search.tour.save(checkpoint);
    search.apply(*exchange);
    while (search.has_queued() && take_steps(1))
      search.improve_next({.max_steps = kLongChain, .only_new_edges = true});
    if (search.tour.weight() > checkpoint.weight) search.tour.restore(checkpoint);
    if (search.tour.weight() < checkpoint.weight) gains.push_back(search.made);
    search.settle();
  }

  // Makes another thread's exchanges, unless this tour has changed so that they do not fit.
  void repeat(const std::vector<Exchange>& exchanges) {
    SegmentTour& tour = search.tour;
    tour.save(checkpoint);
    for (const Exchange& exchange : exchanges) {
      if (!tour.has_edges_of(exchange) || !tour.allows(exchange)) return tour.restore(checkpoint);
      tour.apply(exchange);
    }
    tour.settle();
  }

  const TourGraph* graph;
  LinKernighan search;
  Kicks kicks;
  EdgeAssembly assembly;
  Random random;
  Poll poll;
  std::uint64_t max_steps = 0;
  std::uint64_t steps = 0;
  bool is_stopped = false;
  SegmentTour::Checkpoint checkpoint;
  std::vector<std::vector<Exchange>> gains;
};

class ChainedSearch {
 public:
  ChainedSearch(const Tours& tours, const TourGraph& graph, Context& context,
                std::optional<double> max_steps)
      : tours_(tours),
        graph_(graph),
        context_(context),
        planned_steps_(max_steps.value_or(static_cast<double>(context.settings().node_limit))),
        pool_(context.threads()) {
    const std::uint64_t all_steps = max_steps ? static_cast<std::uint64_t>(*max_steps) : UINT64_MAX;
    for (int thread = 0; thread < context.threads(); ++thread) {
      workers_.push_back({&graph, LinKernighan(graph, graph.first_tour()), Kicks(graph),
                          EdgeAssembly(graph),
                          Random(detail::mix(detail::mix(context.seed()) + thread)),
                          Poll(context, 32), thread == 0 ? all_steps : 0});
    }
  }

  Values run(std::vector<int> start, bool merges) {
    const double before = progress();
    workers_[0].descend(std::move(start));
    share_steps();
    const double one_descent = (progress() - before) / context_.threads();
    note(workers_[0].search.tour);
    while (merges && !is_stopped() && kMinPopulation * one_descent < budget_for_starts()) {
      const std::optional<LinkedTour> merged = merge(population());
      if (!merged) break;
      kick(merged->order, graph_.size());
    }
    workers_[0].descend(best_.order, TourWorker::kLongChain);
    note(workers_[0].search.tour);
    kick(best_.order, INT64_MAX);
    context_.counters().nodes = steps();
    return graph_.cities_of(best_.order);
  }

 private:
  static constexpr double kMinPopulation = 15;
  static constexpr std::size_t kMaxPopulation = 200;

  bool is_stopped() const { return std::ranges::any_of(workers_, &TourWorker::is_stopped); }

  std::uint64_t steps() const {
    std::uint64_t total = 0;
    for (const TourWorker& worker : workers_) total += worker.steps;
    return total;
  }

  // The first worker has them all until its first descent has ended.
  void share_steps() {
    const std::uint64_t share = (workers_[0].max_steps - workers_[0].steps) / workers_.size();
    for (TourWorker& worker : workers_) worker.max_steps = worker.steps + share;
  }

  // How much of the budget is spent, from 0 to 1.
  double progress() const {
    return std::max(static_cast<double>(steps()) / std::max(planned_steps_, 1.0),
                    context_.seconds() / context_.settings().time_limit);
  }

  // What building a population may take. A generation improves each member in only one place, so a
  // large problem must leave more for breeding.
  double budget_for_starts() const {
    const double scale = std::max(1.0, graph_.size() / 1e4);
    return 0.25 * (1 - progress()) / (scale * scale);
  }

  void note(LinkedTour tour) {
    if (!best_.order.empty() && tour.weight > best_.weight) return;
    std::vector<Improvement>& history = context_.statistics().history;
    if (best_.order.empty() || tour.weight < best_.weight)
      history.push_back(
          {context_.seconds(), steps(), length_of(tours_, graph_.cities_of(tour.order))});
    best_ = std::move(tour);
  }
  void note(const SegmentTour& tour) { note({tour.order(), tour.weight()}); }

  void for_each_worker(absl::FunctionRef<void(TourWorker&, std::size_t)> work) {
    pool_.for_each(workers_.size(), [&](std::size_t index) { work(workers_[index], index); });
  }

  void kick(std::vector<int> order, std::int64_t kicks) {
    TourWorker& first = workers_[0];
    first.search = LinKernighan(graph_, std::move(order));
    const int round = std::max(100, graph_.size() / 32);
    for (std::int64_t done = 0; done < kicks && !is_stopped();
         done += std::ssize(workers_) * round) {
      for (TourWorker& other : std::span(workers_).subspan(1)) other.search = first.search;
      for_each_worker([round](TourWorker& worker, std::size_t /*index*/) {
        worker.gains.clear();
        for (int count = 0; count < round && !worker.is_stopped; ++count) worker.kick();
      });
      for (const TourWorker& other : std::span(workers_).subspan(1)) {
        for (const std::vector<Exchange>& exchanges : other.gains) first.repeat(exchanges);
      }
      if (first.search.tour.weight() < best_.weight) note(first.search.tour);
    }
  }

  // The members and their children take at most half of the free memory.
  std::vector<LinkedTour> population() {
    const std::size_t room = (context_.memory().limit() - context_.memory().used()) /
                             (4 * LinkedTour::kBytesPerNode * graph_.size());
    const double end = progress() + budget_for_starts();
    std::vector<LinkedTour> members;
    while (members.size() + workers_.size() <= std::min(kMaxPopulation, room) && progress() < end &&
           !is_stopped()) {
      members.resize(members.size() + workers_.size());
      for_each_worker([&](TourWorker& worker, std::size_t index) {
        worker.descend(graph_.random_tour(worker.random));
        members[members.size() - 1 - index] = {worker.search.tour.order(),
                                               worker.search.tour.weight()};
      });
    }
    return members;
  }

  // The best tour so far joins late, or all members would soon be copies of it.
  std::optional<LinkedTour> merge(std::vector<LinkedTour> members) {
    constexpr int kPatience = 5;
    if (members.size() < 2) return std::nullopt;
    const MemoryReservation memory(context_.memory(),
                                   2 * members.size() * LinkedTour::kBytesPerNode * graph_.size());
    const double last_moment = 1 - (0.1 * (1 - progress()));
    for (const bool is_late : {false, true}) {
      if (is_late) members.push_back(best_);
      for (int idle = 0; idle < kPatience && !is_stopped() && progress() < last_moment;)
        idle = breed(members) ? 0 : idle + 1;
    }
    LinkedTour& winner = *std::ranges::min_element(members, {}, &LinkedTour::weight);
    note(winner);
    return std::move(winner);
  }

  // One generation. Returns whether any member has improved.
  bool breed(std::vector<LinkedTour>& members) {
    workers_[0].random.shuffle(members);
    std::vector<std::optional<LinkedTour>> children(members.size());
    for_each_worker([&](TourWorker& worker, std::size_t first) {
      for (std::size_t index = first;
           index < members.size() && worker.take_steps(EdgeAssembly::kChildren);
           index += workers_.size()) {
        children[index] = worker.assembly.cross(
            members[index], members[(index + 1) % members.size()], members, worker.random);
      }
    });
    bool has_improved = false;
    for (std::size_t index = 0; index < members.size(); ++index) {
      if (!children[index]) continue;
      members[index] = std::move(*children[index]);
      has_improved = true;
    }
    return has_improved;
  }

  const Tours& tours_;
  const TourGraph& graph_;
  Context& context_;
  double planned_steps_;
  detail::ThreadPool pool_;
  std::vector<TourWorker> workers_;
  LinkedTour best_;
};

}  // namespace

Descriptor LkOptions::descriptor() {
  return {
      "lk",
      "Chained Lin-Kernighan, for tours: kicks, each repaired by chains of 2-opt and Or-opt "
      "moves.",
      "Lin and Kernighan 1973; Applegate, Cook and Rohe 2003; Helsgaun 2000; Nagata and "
      "Kobayashi 2013",
      {Option::flag("merge", "where the budget allows, merge many tours by edge assembly crossover",
                    true),
       Option::integer("steps",
                       "the kicks, starts of chains and children in all; by default it runs to "
                       "the\ntime or node limit, or for a number that suits the problem's size",
                       {.min = 0, .max = 1e15})
           .optional()}};
}

LkOptions LkOptions::from(const Options& options) {
  return {options.given("steps") ? std::optional(options.number("steps")) : std::nullopt,
          options.flag("merge")};
}

Assignment chained_lin_kernighan(const Tours& tours, const std::optional<Values>& start,
                                 Context& context, const LkOptions& options) {
  // At their peak, by measurement.
  constexpr std::size_t kGraphBytesPerNode = 700;
  constexpr std::size_t kWorkerBytesPerNode = 170;
  constexpr double kShareOfPenalties = 0.1;

  context.counters().nodes = 0;
  if (tours.size() < 8) return best_of_all_tours(tours);
  const Settings& limits = context.settings();
  const auto size = static_cast<double>(tours.size());
  std::optional<double> steps = options.steps;
  if (!steps && std::isinf(limits.time_limit) && limits.node_limit == kNoNodeLimit)
    steps = std::clamp(2e6, 50 * size, 1000 * size);

  // Until there is a better tour, the cities in their order are the answer to a time limit.
  Values best(tours.size());
  std::iota(best.begin(), best.end(), 0);
  if (start) best = *start;
  const Status status = detail::within_limits([&] {
    const MemoryReservation memory(
        context.memory(), tours.size() * (tours.is_symmetric() ? 1 : 2) *
                              (kGraphBytesPerNode + (context.threads() * kWorkerBytesPerNode)));
    StopCheck stop(context);
    TourGraph graph(tours, stop);
    if (!start) best = graph.cities_of(graph.first_tour());
    graph.choose_candidates(context, context.seconds() + (kShareOfPenalties * limits.time_limit));
    best = ChainedSearch(tours, graph, context, steps)
               .run(start ? graph.nodes_of(*start) : graph.first_tour(), options.merges);
    return Status::kSolved;
  });
  if (status == Status::kOutOfMemory) return {status};
  const double length = length_of(tours, best);
  if (status == Status::kTimeout)
    context.statistics().history.push_back({context.seconds(), 0, length});
  return {Status::kSolved, best, length};
}

}  // namespace searchbench::tsp
