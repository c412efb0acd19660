#include <absl/strings/str_join.h>

#include <algorithm>
#include <numbers>

#include "searchbench/adapters/path/problem.h"
#include "searchbench/adapters/path/searches.h"
#include "searchbench/domains/grid/distances.h"
#include "searchbench/domains/grid/kernels/registration.h"
#include "searchbench/domains/grid/landmarks.h"
#include "searchbench/domains/grid/reader.h"
#include "searchbench/domains/grid/rules.h"

namespace searchbench {
namespace {

class GridProblem final : public PathProblem<grid::Walk> {
 public:
  GridProblem(const Registry& registry, const Options& options)
      : PathProblem(registry, options.canonical()),
        map_(grid::read_map(options.read("file"))),
        grid_(map_, options.text("moves") == "8"),
        rules_(map_, grid_.diagonals()) {}

  std::vector<Instance> read(const Source& source) const {
    return grid::read_scenarios(source, map_, grid_.diagonals());
  }

  grid::Walk sample_domain() const override { return {&grid_, grid_.cell({0, 0})}; }
  const Rules& rules() const override { return rules_; }
  std::string default_heuristic() const override {
    return grid_.diagonals() ? "octile" : "manhattan";
  }

  // The heuristics that do not declare it are cheap to make, and the same for every target.
  Known consistency(const Options& heuristic) const override {
    return make_heuristic(registry(), sample_domain(), heuristic, {}).properties().consistent;
  }

  std::unique_ptr<Solver> make_solver(const Method& method, const Settings& setup) const override {
    if (const Options& search = method.algorithm;
        registry().provides<grid::SearchSetupBytes>(search.name())) {
      const std::size_t bytes =
          registry().factory<grid::SearchSetupBytes>(search.name())(grid_, search);
      require_memory(search.canonical(), static_cast<double>(bytes), setup.memory_limit);
    }
    return PathProblem::make_solver(method, setup);
  }

  Query load(const std::string& start) const override {
    const std::vector<grid::Point> ends = grid::points_in(split_fields(start), map_);
    return {{&grid_, grid_.cell(ends.back())}, grid_.cell(ends.front())};
  }

  Query origin(const std::string& state) const override {
    if (split_fields(state).size() != 2) refuse("a grid is explored from a cell, such as '3 5'");
    return load(state);
  }

  std::string solution_text(const Query& /*query*/, Moves moves) const override {
    std::vector<std::string> names;
    for (const auto move : moves) names.emplace_back(grid::kDirectionNames[move]);
    return absl::StrJoin(names, " ");
  }

  Audit audit(const AuditRequest& request, const Settings& settings) const override {
    AuditRequest searchable = request;
    std::erase_if(searchable.instances, [](const Instance& one) { return !one.fault.empty(); });
    if (searchable.instances.empty() && !request.instances.empty())
      refuse("{}", request.instances.front().fault);
    return PathProblem::audit(searchable, settings);
  }

  // The search rounds √2 up, and the answer does not.
  void refine(Answer& answer, Moves moves) const override {
    const auto diagonals = static_cast<double>(std::ranges::count_if(moves, grid::is_diagonal));
    const double cost =
        (static_cast<double>(moves.size()) - diagonals) + (diagonals * std::numbers::sqrt2);
    if (answer.initial_h == answer.cost) answer.initial_h = cost;
    answer.cost = cost;
  }

 private:
  grid::Map map_;
  grid::Grid grid_;
  grid::PlainRules rules_;
};

}  // namespace

void register_grid(Registry& registry) {
  using grid::Walk;
  const auto open = [&registry](const Options& options, const Source* source) {
    const auto problem = std::make_shared<GridProblem>(registry, options);
    return source == nullptr ? Workload{problem} : Workload{problem, problem->read(*source)};
  };
  registry.add(DomainEntry{.descriptor = grid::descriptor(),
                           .family = Family::kPath,
                           .open = open,
                           .paths_of_own_file = grid::paths_of_map});
  add_general_searches<Walk>(registry);
  add_simple_heuristics<Walk>(registry, "grid");
  add_heuristic<Walk, grid::Manhattan>(registry, "grid");
  add_heuristic<Walk, grid::Octile>(registry, "grid");
  add_heuristic<Walk, grid::Euclidean>(registry, "grid");
  add_heuristic<Walk, grid::Landmarks>(
      registry, "grid", [](const Walk& walk, const Options& options, const Settings& setup) {
        return grid::Landmarks(walk, options.integer("count"), StopCheck(setup));
      });
  const auto setup_size = [](const Walk& walk, const Options& options) -> std::vector<SetupJob> {
    return {{options.canonical(), grid::Landmarks::bytes(*walk.grid, options.integer("count"))}};
  };
  add_heuristic_checks<Walk, grid::Landmarks>(registry, {.setup_size = setup_size});
  grid::add_jump_search(registry);
  add_fused_astar<Walk, grid::Manhattan>(registry);
  add_fused_astar<Walk, grid::Octile>(registry);
}

}  // namespace searchbench
