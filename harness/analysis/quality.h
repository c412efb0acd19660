#pragma once

#include <optional>
#include <vector>

#include "harness/analysis/summary.h"

// How good the answers of anytime searches are, over their seeds.
namespace searchbench::harness {

struct Quality {
  double success_rate() const;

  const Row* row = nullptr;
  std::size_t successes = 0;  // runs that reached the best known cost
  std::vector<double> gaps;   // of each solved run, as a fraction; none where that cost is 0

  // The median run on the group's first instance, if it has a history.
  const Record* typical = nullptr;
};

// Whether any of its runs has a history.
bool is_anytime(const Group& group);

// Empty unless the group is anytime.
std::vector<Quality> qualities_of(const Group& group);

// Of the run's instance: its known answer, or any lower cost in the group.
std::optional<double> best_known(const Group& group, const Record& run);

// The cheapest run on the group's first instance, if any is solved.
const Record* best_run(const Group& group);

}  // namespace searchbench::harness
