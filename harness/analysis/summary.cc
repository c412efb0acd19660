#include "harness/analysis/summary.h"

#include <absl/container/flat_hash_map.h>
#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <iterator>
#include <utility>

#include "harness/analysis/comparison.h"
#include "searchbench/core/heuristic.h"

namespace searchbench::harness {
namespace {

using Records = std::vector<const Record*>;

// In the order of first appearance.
std::vector<Records> split_by(const Records& records,
                              const std::function<std::string(const Record&)>& key_of) {
  std::vector<Records> parts;
  absl::flat_hash_map<std::string, std::size_t> places;
  for (const Record* record : records) {
    const auto [place, is_new] = places.try_emplace(key_of(*record), parts.size());
    if (is_new) parts.emplace_back();
    parts[place->second].push_back(record);
  }
  return parts;
}

std::string instance_key(const Record& record) {
  return fmt::format("{}\n{}", record.instance.value_or(""), record.start.value_or(""));
}

std::string row_key(const Record& record) {
  return fmt::format("{}\n{}\n{}\n{}\n{}", record.algorithm.value_or(""),
                     record.heuristic.value_or(""), record.tier.value_or(""), record.threads,
                     record.ranks.value_or(1));
}

Cell cell_of(const Record& run) {
  Cell cell{.seconds = run.search_seconds,
            .work = static_cast<double>(work_of(run).value_or(0)),
            .cost = run.cost.value_or(0)};
  if (!run.iterations) return cell;
  for (const Iteration& iteration : *run.iterations) {
    if (!iteration.complete) continue;
    cell.completed_seconds += iteration.seconds;
    cell.completed_work += static_cast<double>(iteration.expanded);
  }
  return cell;
}

Cell median_cell(std::size_t instance, const Records& runs) {
  Cell cell{instance, runs[0]};
  std::vector<Cell> each(runs.size());
  std::ranges::transform(runs, each.begin(), [](const Record* run) { return cell_of(*run); });
  for (const auto measure : {&Cell::seconds, &Cell::work, &Cell::completed_seconds,
                             &Cell::completed_work, &Cell::cost}) {
    std::vector<double> values(runs.size());
    std::ranges::transform(each, values.begin(), measure);
    cell.*measure = median(std::move(values));
  }
  return cell;
}

Row summarise_row(const Records& runs, absl::flat_hash_map<std::string, std::size_t>& instances) {
  Row row{.sample = runs[0], .runs = runs};
  bool first = true;
  for (const Record* record : runs) {
    ++row.statuses[record->status];
    row.peak_bytes = std::max(row.peak_bytes, record->peak_bytes);
    if (!is_answered(*record)) continue;
    if (record->optimal == false) row.exact = false;
    if (std::exchange(first, false))
      row.checks = {record->verified.begin(), record->verified.end()};
    std::erase_if(row.checks, [&](auto& check) { return !has_check(*record, check); });
  }
  for (const Records& tries : split_by(runs, instance_key)) {
    const std::size_t instance =
        instances.try_emplace(instance_key(*tries[0]), instances.size()).first->second;
    if (std::ranges::all_of(tries, [](const Record* run) { return is_answered(*run); }))
      row.cells.push_back(median_cell(instance, tries));
  }
  std::ranges::sort(row.cells, {}, &Cell::instance);
  return row;
}

void find_common(Group& group) {
  std::vector<std::size_t> answering(group.instances);
  std::size_t rows = 0;
  for (const Row& row : group.rows) {
    rows += row.cells.empty() ? 0 : 1;
    for (const Cell& cell : row.cells) ++answering[cell.instance];
  }
  for (Row& row : group.rows) {
    std::ranges::copy_if(row.cells, std::back_inserter(row.common),
                         [&](const Cell& cell) { return answering[cell.instance] == rows; });
    group.common = std::max(group.common, row.common.size());
  }
}

void name_rows(std::vector<Row>& rows) {
  const bool threads_vary = std::ranges::any_of(
      rows, [&](const Row& row) { return row.sample->threads != rows[0].sample->threads; });
  std::map<std::string, int> uses;
  for (Row& row : rows) {
    row.name = method_of(*row.sample);
    if (threads_vary && row.sample->threads > 1)
      row.name += fmt::format(", {} threads", row.sample->threads);
    ++uses[row.name];
  }
  for (Row& row : rows) {
    if (uses[row.name] > 1) row.name += ", " + row.sample->tier.value_or("");
  }
}

Group summarise_group(const Records& records, const std::string& baseline) {
  Group group{title_of(*records[0])};
  absl::flat_hash_map<std::string, std::size_t> instances;
  for (const Records& runs : split_by(records, row_key))
    group.rows.push_back(summarise_row(runs, instances));
  group.instances = instances.size();
  find_common(group);
  name_rows(group.rows);
  compare_with_baseline(group, baseline);
  return group;
}

}  // namespace

double Row::total(double Cell::* measure) const {
  double sum = 0;
  for (const Cell& cell : common) sum += cell.*measure;
  return sum;
}

bool Row::counts_work() const { return !common.empty() && work_of(*common[0].sample).has_value(); }

std::uint64_t Row::peak(std::optional<std::uint64_t> Counters::* counter) const {
  std::uint64_t most = 0;
  for (const Cell& cell : common)
    most = std::max(most, (cell.sample->counters.value_or(Counters{}).*counter).value_or(0));
  return most;
}

std::optional<double> Group::least_cost() const {
  std::vector<double> totals;
  for (const Row& row : rows) {
    if (!row.common.empty()) totals.push_back(row.total(&Cell::cost));
  }
  if (totals.empty()) return std::nullopt;
  const auto [least, most] = std::ranges::minmax(totals);
  return exceeds(most, least) ? std::optional(least) : std::nullopt;
}

bool Group::varies_only_threads() const {
  const Record& first = *rows[0].sample;
  return std::ranges::all_of(rows, [&](const Row& row) {
    return method_of(*row.sample) == method_of(first) && row.sample->tier == first.tier;
  });
}

std::vector<const Row*> Group::ranking() const {
  std::vector<const Row*> ranked;
  for (const Row& row : rows) {
    if (row.time_ratio) ranked.push_back(&row);
  }
  std::ranges::stable_sort(ranked, {}, [](const Row* row) { return row->time_ratio->value; });
  return ranked;
}

Summary summarise(std::span<const Record> records, const std::string& baseline) {
  Summary summary{.runs = records.size()};
  Records all;
  for (const Record& record : records) {
    all.push_back(&record);
    if (has_failed(record)) summary.failures.push_back(&record);
    if (!is_answered(record)) continue;
    ++summary.answered;
    summary.replayed += has_check(record, "replay") ? 1 : 0;
    summary.confirmed += record.verified.size() > (has_check(record, "replay") ? 1U : 0U) ? 1 : 0;
  }
  const auto group_key = [](const Record& record) {
    return fmt::format("{}\n{}\n{}", title_of(record), record.domain, record.task);
  };
  for (const Records& group : split_by(all, group_key))
    summary.groups.push_back(summarise_group(group, baseline));
  if (!baseline.empty()) require_baseline(summary, baseline);
  return summary;
}

}  // namespace searchbench::harness
