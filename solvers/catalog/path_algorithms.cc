#include "searchbench/catalog/catalog.h"
#include "searchbench/catalog/erased_searches.h"

namespace searchbench::detail {

void add_path_algorithms(Registry& registry) {
  const auto add = [&](Descriptor descriptor, bool uses_heuristic, std::string parallel_form,
                       Complete complete, Optimal optimal) {
    AlgorithmEntry entry{std::move(descriptor), Family::kPath, uses_heuristic,
                         std::move(parallel_form), Guarantees{complete, optimal}};
    entry.traces = entry.descriptor.name != "hdastar";
    entry.needs_reversal = entry.descriptor.name == "bidirectional";
    entry.plain_options = {"search", "goal"};
    entry.tuned_options = {"table"};
    registry.add(std::move(entry));
  };
  add(bfs_descriptor(), false, "", Complete::kAlways, Optimal::kWithUnitCosts);
  add(dfs_descriptor(), false, "idastar", Complete::kAlways, Optimal::kNever);
  add(ucs_descriptor(), false, "hdastar", Complete::kAlways, Optimal::kAlways);
  add(dls_descriptor(), false, "idastar", Complete::kWithinItsLimit, Optimal::kNever);
  add(iddfs_descriptor(), false, "idastar", Complete::kAlways, Optimal::kWithUnitCosts);
  add(bidirectional_descriptor(), true, "hdastar", Complete::kAlways, Optimal::kIfAdmissible);
  add(greedy_descriptor(), true, "hdastar", Complete::kAlways, Optimal::kNever);
  add(AStarOptions::descriptor(), true, "hdastar", Complete::kAlways, Optimal::kIfAdmissible);
  add(hdastar_descriptor(), true, "", Complete::kAlways, Optimal::kIfAdmissible);
  add(IdaStarOptions::descriptor(), true, "", Complete::kAlways, Optimal::kIfAdmissible);
  add(rbfs_descriptor(), true, "idastar", Complete::kAlways, Optimal::kIfAdmissible);
  add(smastar_descriptor(), true, "hdastar", Complete::kWithinItsLimit, Optimal::kIfAdmissible);
  add(DfbnbOptions::descriptor(), true, "idastar", Complete::kAlways, Optimal::kIfAdmissible);
  add(bfbnb_descriptor(), true, "hdastar", Complete::kAlways, Optimal::kIfAdmissible);
  add(beam_descriptor(), true, "bfs", Complete::kNever, Optimal::kNever);
  add_narrow_searches(registry);
  add_wide_searches(registry);
}

}  // namespace searchbench::detail
