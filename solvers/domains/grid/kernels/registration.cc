#include "searchbench/domains/grid/kernels/registration.h"

#include "searchbench/adapters/path/problem_base.h"
#include "searchbench/domains/grid/kernels/jump_search.h"
#include "searchbench/domains/grid/landmarks.h"

namespace searchbench::grid {
namespace {

Descriptor jps_descriptor() {
  return {
      "jps",
      "Jump point search, for grids with 8 moves: A* that stops only where a path may have to "
      "turn.",
      "Harabor and Grastien 2014",
      {Option::choice("jumps",
                      "scanned finds each jump in rows of bits; stored reads it from a table of "
                      "16 bytes\nfor each cell, which set-up builds, as JPS+ does",
                      {"scanned", "stored"})}};
}

void require_diagonal_grid(const Problem& problem, const Options& /*options*/) {
  const auto* paths = dynamic_cast<const PathProblemBase<Walk>*>(&problem);
  if (paths == nullptr) refuse("jps does not apply to {}; it is for grids", problem.spec());
  if (!paths->sample_domain().grid->diagonals())
    refuse("jps does not apply to moves=4; it needs diagonal moves, so use astar");
}

template <class H>
void provide_jump_search(Registry& registry, const std::string& name) {
  registry.provide_default<SearchFactory<Walk>>(name, [](const Walk& any, const Options& options) {
    return
        [workspace = std::make_shared<JumpWorkspace>(*any.grid, options.changed("jumps"))](
            const Walk& walk, const AnyHeuristic<Walk>& heuristic, Cell start, Context& context) {
          if constexpr (std::same_as<H, AnyHeuristic<Walk>>) {
            return JumpSearch(walk, start, heuristic, *workspace, context).run();
          } else {
            return JumpSearch(walk, start, *heuristic.as<H>(), *workspace, context).run();
          }
        };
  });
}

}  // namespace

void add_jump_search(Registry& registry) {
  registry.add(AlgorithmEntry{.descriptor = jps_descriptor(),
                              .uses_heuristic = true,
                              .parallel_form = "hdastar",
                              .guarantees = Guarantees{Complete::kAlways, Optimal::kIfAdmissible},
                              .check_problem = require_diagonal_grid,
                              .yields_name = true});
  registry.provide_default<SearchSetupBytes>("jps", [](const Grid& grid, const Options& options) {
    return JumpPoints::bytes(grid, options.changed("jumps"));
  });
  provide_jump_search<AnyHeuristic<Walk>>(registry, "jps");
  provide_jump_search<Octile>(registry, fused_name("jps", "octile"));
  provide_jump_search<Landmarks>(registry, fused_name("jps", "landmarks"));
}

}  // namespace searchbench::grid
