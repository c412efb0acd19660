#include "searchbench/adapters/assignment/local_searches.h"
#include "searchbench/adapters/assignment/problem.h"
#include "searchbench/domains/tsp/kernels/chained_search.h"
#include "searchbench/domains/tsp/kernels/tour_proof.h"
#include "searchbench/domains/tsp/reader.h"
#include "searchbench/domains/tsp/rules.h"

namespace searchbench {
namespace {

class TspProblem final : public AssignmentProblem {
 public:
  TspProblem(const Registry& registry, const Options& options, tsp::Cities cities,
             tsp::FixedEdges fixed)
      : AssignmentProblem(registry, options.canonical()),
        cities_(std::move(cities)),
        fixed_(std::move(fixed)),
        rules_(cities_, fixed_) {
    if (!fixed_.edges.empty()) tolled_.emplace(cities_, fixed_);
    if (options.given("start")) start_ = tsp::read_tour(options.read("start"), cities_.count);
  }

  Instance instance(const Source& source) const {
    const bool is_explicit = cities_.metric == tsp::Metric::kExplicit;
    Instance own = instance_of(source, is_explicit ? std::as_bytes(std::span(cities_.weights))
                                                   : std::as_bytes(std::span(cities_.positions)));
    own.start += std::to_string(static_cast<int>(cities_.metric));
    if (cities_.metric == tsp::Metric::kInSpace) {
      own.start += instance_of(source, std::as_bytes(std::span(cities_.space.positions))).start;
      own.start += std::to_string(static_cast<int>(cities_.space.metric));
    }
    if (tolled_) own.start += instance_of(source, std::as_bytes(std::span(fixed_.edges))).start;
    return own;
  }

  int cities() const { return cities_.count; }
  const Rules& rules() const override { return rules_; }
  std::string default_algorithm(int threads) const override {
    return cities_.count <= 30 && threads == 1 ? "dfbnb"
                                               : fmt::format("anneal(restarts={})", threads);
  }
  std::string best_algorithm(int threads) const override {
    return cities_.count <= 30 ? default_algorithm(threads) : "lk";
  }
  std::string default_traced_algorithm() const override { return "anneal"; }

  bool fits(const AlgorithmEntry& entry, Tier tier) const override {
    return provides_local_search<tsp::Tours>(registry(), entry, tier);
  }

  AssignmentSearch search_for(const Method& method, const std::string& /*start*/,
                              const BuildLimits& limits) const override {
    return
        [this, search = make_local_search<tsp::Tours>(registry(), method),
         tours = std::make_shared<const tsp::Tours>(tolled_ ? tolled_->cities : cities_, limits)](
            Context& context) { return without_tolls(search(*tours, start_, context), context); };
  }

  std::string text(const Values& values) const override { return tsp::Tours::text(values); }

  void illustrate(const Values& values, Answer& answer) const override {
    constexpr std::size_t kMostDrawn = 5000;
    if (cities_.positions.empty() || values.size() > kMostDrawn) return;
    for (const int city : values) {
      const auto [x, y] = tsp::drawn_position(cities_, city);
      answer.tour.push_back({x, y});
    }
    answer.drawing = Drawing{.title = "The best tour", .outline = answer.tour};
  }

 private:
  Assignment without_tolls(Assignment found, Context& context) const {
    if (!tolled_ || found.status != Status::kSolved) return found;
    for (Improvement& one : context.statistics().history) one.cost -= tolled_->tolls;
    found.cost -= tolled_->tolls;
    if (!fixed_.missing_from(found.values)) return found;
    context.statistics().history.clear();
    return {.status = context.out_of_time() ? Status::kTimeout : Status::kIncomplete,
            .note = "the best tour found still lacks a fixed edge"};
  }

  tsp::Cities cities_;
  tsp::FixedEdges fixed_;
  std::optional<tsp::TolledCities> tolled_;  // what is searched, if there are fixed edges
  tsp::PlainRules rules_;
  std::optional<Values> start_;
};

void add_branch_and_bound(Registry& registry) {
  const auto check_size = [](const Problem& problem, const Options&) {
    if (dynamic_cast<const TspProblem&>(problem).cities() > tsp::kMostProvedCities)
      refuse("dfbnb takes {} cities at most; use lk", tsp::kMostProvedCities);
  };
  add_local_algorithm_for<tsp::Tours>(
      registry,
      {.descriptor = tsp::dfbnb_descriptor(),
       .parallel_form = "anneal",
       .check_problem = check_size},
      [](const tsp::Tours& tours, const std::optional<Values>& start, Context& context,
         const Options&) { return tsp::shortest_tour(tours, start, context); });
}

void add_lin_kernighan(Registry& registry) {
  registry.add(AlgorithmEntry{.descriptor = tsp::LkOptions::descriptor(),
                              .family = Family::kAssignment,
                              .yields_name = true});
  registry.provide_default<LocalSearchFactory<tsp::Tours>>("lk", [](const Options& options) {
    return [settings = tsp::LkOptions::from(options)](
               const tsp::Tours& tours, const std::optional<Values>& start, Context& context) {
      return tsp::chained_lin_kernighan(tours, start, context, settings);
    };
  });
}

}  // namespace

void register_tsp(Registry& registry) {
  const auto open = [&registry](const Options& options, const Source* source) {
    tsp::TourProblem read = tsp::read_problem(required_source(source, options));
    const auto problem = std::make_shared<TspProblem>(registry, options, std::move(read.cities),
                                                      std::move(read.fixed));
    return Workload{problem, {problem->instance(*source)}, std::move(read.remarks)};
  };
  registry.add(DomainEntry{tsp::descriptor(), Family::kAssignment, open});
  add_local_searches<tsp::Tours>(registry);
  add_branch_and_bound(registry);
  add_lin_kernighan(registry);
}

}  // namespace searchbench
