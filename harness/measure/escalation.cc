#include "searchbench/harness/measure/escalation.h"

#include <absl/strings/str_join.h>
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "searchbench/registry/method.h"
#include "searchbench/spec/quantities.h"

namespace searchbench::harness {

EscalatingMeasurement::Stage::Stage(Configuration own, std::uint64_t nodes, SetupGuard guard)
    : configuration(std::move(own)),
      measurement(configuration, {.guard_setup = std::move(guard)}),
      after_nodes(nodes) {}

EscalatingMeasurement::EscalatingMeasurement(const Configuration& first,
                                             std::span<const Escalation> steps, Announce announce,
                                             SetupGuard guard_first_setup)
    : limits_(first.settings), announce_(std::move(announce)) {
  stages_.emplace_back(first, 0, std::move(guard_first_setup));
  for (const Escalation& step : steps) {
    Configuration stronger = first;
    try {
      stronger.method = resolve_method(*first.workload->registry, *first.workload->problem,
                                       {.heuristic = step.heuristic,
                                        .threads = limits_.threads,
                                        .memory_limit = limits_.memory_limit});
    } catch (const InputError&) {
      continue;
    }
    stages_.emplace_back(std::move(stronger), step.after_nodes, nullptr);
    stages_.back().advice = step.advice;
  }
}

Record EscalatingMeasurement::run(std::size_t run) {
  Spent spent;
  for (Stage* stage = &stages_.front();;) {
    Stage* const next = stage_after(*stage, spent);
    Settings& settings = stage->configuration.settings;
    settings.time_limit = limits_.time_limit - spent.seconds;
    settings.node_limit = next != nullptr ? next->after_nodes : nodes_left(spent);
    Record record = stage->measurement.run(run);
    const std::optional<Limit> limit = stage->measurement.limit_reached();
    if (next == nullptr || is_answered(record) || limit != Limit::kNodes)
      return finish(std::move(record), *stage, limit, spent);

    const std::string attempt =
        fmt::format("{} did not finish in {} expansions", record.heuristic.value_or(""),
                    format_count(next->after_nodes));
    announce_(fmt::format("instance {} is hard: {}, so it moves on to {}",
                          record.instance.value_or(""), attempt,
                          next->configuration.method->heuristic->canonical()));
    if (!next->advice.empty()) announce_(std::exchange(next->advice, {}));
    const Spent before = spent;
    spent.nodes += next->after_nodes;
    spent.seconds += record.search_seconds;
    spent.attempts.push_back(attempt);
    const bool is_ready = set_up(*next, run, spent);
    if (spent.seconds >= limits_.time_limit) {
      record.setup_seconds += spent.seconds - before.seconds - record.search_seconds;
      return finish(std::move(record), *stage, Limit::kTime, before);
    }
    if (is_ready) stage = next;
  }
}

std::uint64_t EscalatingMeasurement::nodes_left(const Spent& spent) const {
  return limits_.node_limit == kNoNodeLimit ? kNoNodeLimit : limits_.node_limit - spent.nodes;
}

// Returns null if there is no next stage, or if the node limit would come first.
EscalatingMeasurement::Stage* EscalatingMeasurement::stage_after(const Stage& stage,
                                                                 const Spent& spent) {
  const auto current = std::ranges::find(stages_, &stage, [](const Stage& own) { return &own; });
  const auto next = current + 1;
  const bool is_reachable =
      next != stages_.end() && next->is_usable && next->after_nodes < nodes_left(spent);
  return is_reachable ? &*next : nullptr;
}

// A stage that cannot be set up, say for a full disk, is no reason to give up on the instance.
bool EscalatingMeasurement::set_up(Stage& stage, std::size_t run, Spent& spent) {
  stage.configuration.settings.setup_limit =
      std::min(limits_.setup_limit, limits_.time_limit - spent.seconds);
  const Stopwatch elapsed;
  std::string obstacle = "its tables cannot be built within the limits";
  try {
    stage.is_usable = stage.measurement.prepare(run);
  } catch (const InputError& error) {
    stage.is_usable = false;
    obstacle = error.what();
  }
  spent.seconds += elapsed.seconds();
  if (!stage.is_usable) {
    announce_(fmt::format("{} is left out: {}", stage.configuration.method->heuristic->canonical(),
                          obstacle));
  }
  return stage.is_usable;
}

Record EscalatingMeasurement::finish(Record record, Stage& stage, std::optional<Limit> limit,
                                     const Spent& spent) const {
  if (stages_.size() == 1) return record;
  // The advice names the user's limits, and not what was left of them.
  stage.configuration.settings = limits_;
  if (limit && !is_answered(record) && !has_failed(record))
    record.note = limit_note(stage.configuration, *limit);
  if (spent.attempts.empty()) return record;
  record.setup_seconds += spent.seconds;
  std::vector<std::string> notes = {
      fmt::format("before this, {}", absl::StrJoin(spent.attempts, ", and "))};
  if (record.note) notes.insert(notes.begin(), *record.note);
  record.note = absl::StrJoin(notes, "; ");
  return record;
}

}  // namespace searchbench::harness
