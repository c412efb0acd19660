#include "harness/analysis/quality.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "searchbench/core/heuristic.h"

namespace searchbench::harness {
namespace {

bool is_priced(const Record* run) { return run->status == Status::kSolved && run->cost; }

std::map<std::string, double> least_costs(const Group& group) {
  std::map<std::string, double> least;
  for (const Row& row : group.rows) {
    for (const Record* run : row.runs) {
      if (!is_priced(run)) continue;
      double& known =
          least.try_emplace(run->start.value_or(""), run->reference_cost.value_or(HUGE_VAL))
              .first->second;
      known = std::min(known, *run->cost);
    }
  }
  return least;
}

bool is_of_first_instance(const Group& group, const Record* run) {
  return run->start == group.rows[0].sample->start;
}

}  // namespace

double Quality::success_rate() const {
  return static_cast<double>(successes) / static_cast<double>(row->runs.size());
}

bool is_anytime(const Group& group) {
  return std::ranges::any_of(group.rows, [](const Row& row) {
    return std::ranges::any_of(row.runs,
                               [](const Record* run) { return run->history.has_value(); });
  });
}

std::vector<Quality> qualities_of(const Group& group) {
  if (!is_anytime(group)) return {};
  const std::map<std::string, double> least = least_costs(group);
  std::vector<Quality> qualities;
  for (const Row& row : group.rows) {
    Quality& quality = qualities.emplace_back(Quality{&row});
    std::vector<const Record*> firsts;
    for (const Record* run : row.runs) {
      if (run->history && !run->history->empty() && is_of_first_instance(group, run))
        firsts.push_back(run);
      if (!is_priced(run)) continue;
      const double known = least.at(run->start.value_or(""));
      quality.successes += has_check(*run, "reference") || !exceeds(*run->cost, known) ? 1 : 0;
      if (known != 0) quality.gaps.push_back((*run->cost - known) / std::abs(known));
    }
    std::ranges::stable_sort(firsts, {},
                             [](const Record* run) { return run->history.value().back().cost; });
    if (!firsts.empty()) quality.typical = firsts[firsts.size() / 2];
  }
  return qualities;
}

std::optional<double> best_known(const Group& group, const Record& run) {
  const std::map<std::string, double> least = least_costs(group);
  const auto found = least.find(run.start.value_or(""));
  return found == least.end() ? run.reference_cost : found->second;
}

const Record* best_run(const Group& group) {
  const Record* best = nullptr;
  for (const Row& row : group.rows) {
    for (const Record* run : row.runs) {
      if (is_priced(run) && is_of_first_instance(group, run) &&
          (best == nullptr || run->cost < best->cost))
        best = run;
    }
  }
  return best;
}

}  // namespace searchbench::harness
