// Solving instances, with a trace or without.

#include <utility>

#include "searchbench/harness/engine/state.h"
#include "searchbench/harness/measure/escalation.h"
#include "searchbench/harness/runner/agreement.h"
#include "searchbench/harness/trace/trace_page.h"
#include "searchbench/harness/trace/trace_text.h"
#include "searchbench/registry/method.h"

namespace searchbench::engine {
namespace {

using harness::Configuration;
using harness::TracedRun;

// A launcher gives standard input to the first rank only, which passes it on to the others.
Instances shared_among_ranks(const Engine::State& state, const SolveRequest& request) {
  const harness::Cluster& cluster = state.cluster;
  Instances instances = request.instances;
  cluster.require_same("their instances", instances.source);
  if (cluster.ranks == nullptr || instances.source != "-" || instances.text) return instances;
  std::string own;
  cluster.together([&] {
    const DomainEntry& domain = state.registry.domain(Spec::parse(request.domain).name);
    if (cluster.leads()) own = detail::read_problem_file("-", domain.largest_file).text;
  });
  instances.text = cluster.ranks->gather(own)[0];
  return instances;
}

[[noreturn]] void refuse_without_instances(const std::string& domain) {
  refuse(
      "solve {} needs instances: a file, a dataset, one instance in quotes, or - for standard "
      "input",
      Spec::parse(domain).name);
}

// Reads the problem, and gives a configuration that only lacks its method.
Configuration read_problem(const Engine::State& state, const SolveRequest& request,
                           const Instances& instances, const Listener& listener) {
  Configuration configuration{.settings = state.complete(request.settings, listener),
                              .detail = request.detail,
                              .plugins = state.registry.plugins(),
                              .cluster = state.cluster,
                              .processes_on_cores = state.cluster.on_these_cores};
  configuration.settings.ranks = state.cluster.ranks;
  const Family family = state.family_of(request.domain);
  if (family == Family::kPath && instances.source.empty() && !instances.text)
    refuse_without_instances(request.domain);
  if (request.detail != Detail::kLine && family != Family::kGame)
    refuse("--all-moves and --value-only are for games");
  configuration.workload = state.open(request.domain, instances);
  if (configuration.workload->instances.empty()) refuse_without_instances(request.domain);
  return configuration;
}

// Checks the whole request on all ranks, and gives a configuration for each method.
std::vector<Configuration> configure(const Engine::State& state, const SolveRequest& request,
                                     std::vector<MethodRequest> methods, const Listener& listener) {
  const harness::Cluster& cluster = state.cluster;
  const Instances instances = shared_among_ranks(state, request);
  std::vector<Configuration> configurations;
  cluster.together([&] {
    const auto guard = guard_of(listener);  // reading a problem may build its tables
    Configuration configuration = read_problem(state, request, instances, listener);
    for (MethodRequest& method : methods) {
      method.threads = request.settings.threads;
      method.ranks = cluster.count();
      method.prefers_best = true;
      configuration.method =
          resolve_method(state.registry, *configuration.workload->problem, method);
      configurations.push_back(configuration);
    }
  });
  if (cluster.count() > 1)
    harness::require_same_work(cluster, state.program_checksum(), configurations);
  return configurations;
}

void announce_start(const Configuration& configuration, const Listener& listener) {
  configuration.cluster.together([&] { notify(listener.on_start, overview_of(configuration)); });
  for (const std::string& remark : configuration.workload->remarks)
    notify(listener.on_remark, remark);
}

struct StepLimits {
  std::size_t record = 0;
  std::size_t page = 0;
};

StepLimits step_limits(const TraceRequest& request) {
  constexpr std::size_t kDefaultRecordSteps = 1'000;
  constexpr std::size_t kDefaultPageSteps = 5'000;
  if (request.max_steps == 0U) refuse("a trace has at least 1 step");
  if (request.max_steps) return {*request.max_steps, *request.max_steps};
  return {kDefaultRecordSteps, request.make_page ? kDefaultPageSteps : kDefaultRecordSteps};
}

// Steps are told as they come, since a search that is worth watching may never end.
TracedRun trace_run(Configuration configuration, const AlgorithmEntry& entry, std::size_t run,
                    StepLimits limits, const Listener& listener) {
  // A page has more steps than a record only while their states stay within this size.
  constexpr std::size_t kPageStateBytes = 2'000'000;
  TracedRun traced(entry, configuration.method.value());
  std::size_t steps = 0;
  std::size_t bytes = 0;
  Tracer tracer(limits.page, [&](TraceStep step) {
    bytes += step.state.size() * (1 + (step.added ? step.added->size() : 0));
    if (++steps > limits.record && bytes > kPageStateBytes) return;
    const TraceStep& added = traced.add(std::move(step));
    if (listener.on_trace_text && steps <= limits.record)
      listener.on_trace_text(harness::step_text(steps, added, traced.measure));
  });
  configuration.settings.tracer = &tracer;
  Record record = harness::Measurement(configuration).run(run);
  if (tracer.truncated() || steps > traced.steps().size()) record.trace_truncated = true;
  record.trace = std::move(traced.record.trace);
  traced.record = std::move(record);
  return traced;
}

}  // namespace

std::vector<Record> Engine::solve(const SolveRequest& request, const Listener& listener) const {
  const Configuration configuration =
      configure(*state_, request, {{request.algorithm, request.heuristic}}, listener)[0];
  announce_start(configuration, listener);

  // Only a method that the user left open may change.
  const bool may_escalate =
      request.algorithm.empty() && request.heuristic.empty() && state_->cluster.count() == 1;
  harness::EscalatingMeasurement measurement(
      configuration,
      may_escalate ? configuration.workload->problem->escalations() : std::vector<Escalation>{},
      [&](const std::string& message) { notify(listener.on_escalation, message); }, listener.guard);
  std::vector<Record> records;
  for (std::size_t run = 0; run < configuration.run_count(); ++run) {
    if (listener.on_run) listener.on_run(configuration.heading(run));
    Record record = measurement.run(run);
    notify(listener.on_record, record);
    if (request.return_records) records.push_back(std::move(record));
  }
  return records;
}

TraceResult Engine::trace(const TraceRequest& request, const Listener& listener) const {
  const StepLimits limits = step_limits(request);
  const SolveRequest& job = request.solve;
  std::vector<MethodRequest> methods = {{job.algorithm, job.heuristic}};
  if (const auto& second = request.second_method)
    methods.push_back({second->algorithm, second->heuristic});
  for (MethodRequest& method : methods) method.traced = true;
  const std::vector<Configuration> configurations = configure(*state_, job, methods, listener);
  const Workload& workload = *configurations[0].workload;
  if (request.make_page && workload.instances.size() > 1)
    refuse("--trace-html plays one instance; choose it with --select");
  announce_start(configurations[0], listener);

  TraceResult result;
  std::vector<TracedRun> page_runs;
  for (std::size_t run = 0; run < workload.instances.size(); ++run) {
    for (const Configuration& configuration : configurations) {
      notify(listener.on_run, configuration.heading(run));
      const AlgorithmEntry& entry = registry().algorithm(
          configuration.method.value().algorithm.name(), state_->family_of(job.domain));
      TracedRun traced = trace_run(configuration, entry, run, limits, listener);
      if (request.make_page) page_runs.push_back(traced);
      traced.cut(limits.record);
      if (listener.on_trace_text) listener.on_trace_text(harness::closing_text(traced));
      notify(listener.on_record, traced.record);
      if (job.return_records) result.records.push_back(std::move(traced.record));
    }
  }
  if (request.make_page) result.page = harness::trace_page(workload.problem->rules(), page_runs);
  return result;
}

}  // namespace searchbench::engine
