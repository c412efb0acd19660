#include "harness/report/findings.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "harness/analysis/comparison.h"
#include "harness/analysis/quality.h"
#include "harness/analysis/scaling.h"
#include "harness/report/wording.h"
#include "searchbench/core/quantities.h"

namespace searchbench::harness {
namespace {

constexpr std::size_t kMostListed = 10;

std::string coverage(const Group& group) {
  const auto [least, most] =
      std::ranges::minmax_element(group.rows, {}, [](const Row& row) { return row.cells.size(); });
  if (least->cells.size() == group.instances) return "";
  if (least->cells.size() == most->cells.size())
    return fmt::format(" Each method answered {} of {}.", format_count(most->cells.size()),
                       counted(group.instances, "instance"));
  return fmt::format(" Of {}, {} answered {} and {} only {}.", counted(group.instances, "instance"),
                     most->name, format_count(most->cells.size()), least->name,
                     format_count(least->cells.size()));
}

std::string lead(const Ratio& ratio, const Row& over) {
  return fmt::format(
      "{} times as fast as {}{}", format_number(ratio.value), over.name,
      ratio.interval ? fmt::format(" (95% interval {})", format_interval(*ratio.interval)) : "");
}

std::string race(const Group& group) {
  const std::vector<const Row*> ranking = group.ranking();
  if (ranking.size() < 2) return "";
  const Row& best = *ranking[0];
  const Row& second = *ranking[1];
  const Row& baseline = group.rows[group.baseline];
  const Ratio margin = compare_rows(second, best, &Cell::seconds);
  std::string text = fmt::format(" On {}{}, ", counted(group.common, "instance"),
                                 margin.interval ? "" : " (too few for an interval)");
  const bool is_close = margin.interval && margin.interval->low <= 1;
  if (is_close) {
    text += fmt::format("{} and {} were the fastest, and too close to tell apart.", best.name,
                        second.name);
  } else {
    text += fmt::format("{} was the fastest: {}.", best.name, lead(margin, second));
  }
  if (&baseline != &best && &baseline != &second)
    text += fmt::format(" {} was {}.", is_close ? "The first" : "It",
                        lead(compare_rows(baseline, best, &Cell::seconds), baseline));
  if (!best.exact && std::ranges::any_of(group.rows, &Row::exact))
    text += " Its answers are not proved optimal.";
  return text;
}

// Among anytime searches, the first to stop is seldom the best. Those that all get there still
// race.
std::optional<std::string> best_quality(const Group& group) {
  const std::vector<Quality> qualities = qualities_of(group);
  const auto always_succeeds = [](const Quality& one) {
    return one.successes == one.row->runs.size();
  };
  if (std::ranges::all_of(qualities, always_succeeds)) return std::nullopt;
  const Quality& best = *std::ranges::min_element(qualities, {}, [](const Quality& one) {
    return std::pair(one.gaps.empty() ? HUGE_VAL : median(one.gaps), -one.success_rate());
  });
  return fmt::format(" {} {}reached the best known cost in {} of {}{}.", best.row->name,
                     qualities.size() > 1 ? "did best: it " : "", best.successes,
                     counted(best.row->runs.size(), "run"),
                     best.gaps.empty()
                         ? ""
                         : fmt::format(", with a median gap of {:.2f}%", 100 * median(best.gaps)));
}

std::string speed_up(const Group& group) {
  const std::vector<Scaling> scalings = scalings_of(group);
  if (scalings.empty() || !scalings.back().speed_up || scalings.back().too_short) return "";
  return fmt::format(" {} threads were {:.2f} times as fast as one.",
                     scalings.back().row->sample->threads, *scalings.back().speed_up);
}

std::string verdict_on(const Group& group) {
  if (const auto quality = best_quality(group)) return *quality;
  return coverage(group) + (group.varies_only_threads() ? speed_up(group) : race(group));
}

std::vector<std::string> caveats(const Collection& collection) {
  std::vector<std::string> lines = collection.caveats;
  std::set<std::string> processors;
  std::set<std::string> commits;
  bool mixed = false;
  for (const Manifest& manifest : collection.manifests) {
    processors.insert(manifest.processor);
    commits.insert(manifest.commit);
    mixed = mixed || !manifest.earlier_commits.empty();
  }
  if (processors.size() > 1)
    lines.push_back(
        fmt::format("The times come from different processors: {}.", fmt::join(processors, "; ")));
  if (mixed || commits.size() > 1)
    lines.emplace_back("The runs come from different builds of the program.");
  return lines;
}

}  // namespace

std::vector<std::string> failures_of(const Report& report) {
  const auto& failures = report.summary.failures;
  if (failures.empty()) return {};
  std::vector<std::string> lines = {fmt::format(
      "FAILED: {} of the runs gave a wrong answer or crashed.", format_count(failures.size()))};
  for (const Record* record : std::span(failures).first(std::min(failures.size(), kMostListed))) {
    lines.push_back(fmt::format("{}, {}: {}", describe_run(*record), status_name(record->status),
                                record->note.value_or("no reason is stored")));
  }
  return lines;
}

std::vector<std::string> findings_of(const Report& report) {
  const Summary& summary = report.summary;
  std::vector<std::string> lines = caveats(report.collection);
  lines.push_back(fmt::format(
      "{} of {} answered: {} replayed, {} confirmed by a known answer, parity or another "
      "solver, {} unconfirmed.",
      format_count(summary.answered), counted(summary.runs, "run"), format_count(summary.replayed),
      format_count(summary.confirmed), format_count(summary.answered - summary.confirmed)));
  const std::size_t most = lines.size() + kMostListed;
  for (const Group& group : summary.groups) {
    if (lines.size() == most) break;
    const std::string verdict = verdict_on(group);
    if (!verdict.empty()) lines.push_back(group.title + ':' + verdict);
  }
  return lines;
}

}  // namespace searchbench::harness
