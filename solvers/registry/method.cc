#include "searchbench/registry/method.h"

#include <absl/strings/str_join.h>

#include <algorithm>

#include "searchbench/registry/function_heuristic.h"

namespace searchbench {
namespace {

std::optional<std::string> first_changed(const Options& options,
                                         const std::vector<std::string>& keys) {
  for (const std::string& key : keys) {
    if (options.changed(key)) return key + '=' + options.text(key);
  }
  return std::nullopt;
}

// The fastest first.
std::vector<Tier> possible_tiers(const Problem& problem, const AlgorithmEntry& entry,
                                 const Method& method, bool traced, bool has_fractions) {
  auto plain = first_changed(method.algorithm, entry.plain_options);
  if (!plain && traced && entry.family == Family::kPath) plain = "a trace";
  if (!plain && has_fractions && !method.is_batched) plain = "a heuristic of real numbers";
  const auto tuned = first_changed(method.algorithm, entry.tuned_options);
  if (plain && tuned) refuse("{}: {} does not go with {}", method.algorithm.name(), *tuned, *plain);
  std::vector<Tier> tiers;
  for (const Tier tier : {Tier::kFused, Tier::kGeneral, Tier::kErased}) {
    if (tier == Tier::kFused && first_changed(method.algorithm, entry.unfused_options)) continue;
    if (!(tier == Tier::kErased ? tuned : plain) && problem.runs_on(method, tier))
      tiers.push_back(tier);
  }
  if (tiers.empty())
    refuse("{} does not apply to {}", method.algorithm.canonical(), problem.spec());
  return tiers;
}

Tier choose_tier(const Problem& problem, const Method& method, const std::vector<Tier>& tiers,
                 std::optional<Tier> requested) {
  const std::optional<Tier> named = parse_tier(method.algorithm.text("tier"));
  const Tier wanted = named.value_or(requested.value_or(tiers.front()));
  if (std::ranges::count(tiers, wanted) > 0) return wanted;
  // An experiment that asks for no fusing gets none.
  if (!named && wanted == Tier::kGeneral && tiers.front() == Tier::kErased) return Tier::kErased;
  Options without_tier = method.algorithm;
  without_tier.set("tier", {});
  refuse("there is no {} {}{} for {}; use tier={}", tier_name(wanted), without_tier.canonical(),
         method.heuristic ? " with " + method.heuristic->canonical() : "", problem.spec(),
         tier_name(tiers.front()));
}

void check_tracing(const Registry& registry, const AlgorithmEntry& entry, int threads) {
  if (threads > 1) refuse("a trace follows one thread; leave out -t");
  if (entry.traces) return;
  std::vector<std::string> able;
  for (const AlgorithmEntry& other : registry.algorithms()) {
    if (other.traces && other.family == entry.family) able.push_back(other.descriptor.name);
  }
  refuse("{} cannot be traced; these can: {}", entry.descriptor.name, absl::StrJoin(able, ", "));
}

std::string ranked_algorithm(const Registry& registry, Family family, const Problem& problem) {
  for (const AlgorithmEntry& entry : registry.algorithms()) {
    if (entry.uses_ranks && entry.family == family) return entry.descriptor.name;
  }
  refuse("no search of {} uses ranks; `run` spreads whole runs over them", problem.spec());
}

const HeuristicEntry& entry_of(const Registry& registry, const Problem& problem,
                               const std::string& heuristic) {
  return registry.heuristic(heuristic, Spec::parse(problem.spec()).name);
}

// The heuristics that this one is made of, if any.
std::vector<Options> parts_of(const Registry& registry, const Problem& problem,
                              const Options& heuristic) {
  std::vector<Options> parts;
  for (const Option& option : heuristic.descriptor().options) {
    if (option.kind != OptionKind::kHeuristic) continue;
    for (const std::string& text : heuristic.list(option.name)) {
      const Spec spec = Spec::parse(text);
      parts.emplace_back(entry_of(registry, problem, spec.name).descriptor, spec,
                         heuristic.folder());
    }
  }
  return parts;
}

// A heuristic that is made of others is consistent if they all are.
bool is_known_consistent(const Registry& registry, const Problem& problem,
                         const Options& heuristic) {
  if (entry_of(registry, problem, heuristic.name()).consistent == Known::kYes) return true;
  const std::vector<Options> parts = parts_of(registry, problem, heuristic);
  if (parts.empty()) return problem.consistency(heuristic) == Known::kYes;
  return std::ranges::all_of(
      parts, [&](const Options& part) { return is_known_consistent(registry, problem, part); });
}

// Whether the heuristic, or any that it is made of, declares that.
bool declares(const Registry& registry, const Problem& problem, const Options& heuristic,
              bool HeuristicEntry::* property) {
  return entry_of(registry, problem, heuristic.name()).*property ||
         std::ranges::any_of(parts_of(registry, problem, heuristic), [&](const Options& part) {
           return declares(registry, problem, part, property);
         });
}

bool asks_for_costly_heuristic(const Registry& registry, const Problem& problem,
                               const MethodRequest& request) {
  if (request.heuristic.empty()) return false;
  const Spec spec = Spec::parse(request.heuristic);
  return declares(registry, problem,
                  {entry_of(registry, problem, spec.name).descriptor, spec, request.folder},
                  &HeuristicEntry::is_costly);
}

std::string usual_algorithm(const Registry& registry, const Problem& problem, Family family,
                            const MethodRequest& request) {
  if (request.ranks > 1) return ranked_algorithm(registry, family, problem);
  if (request.traced) return problem.default_traced_algorithm();
  if (request.algorithm.empty() && family == Family::kPath &&
      asks_for_costly_heuristic(registry, problem, request))
    return request.threads > 1 ? "hdastar" : "astar(batch=100)";
  const std::string best = problem.best_algorithm(request.threads);
  // A plug-in may have taken its name.
  return request.prefers_best && registry.algorithm(Spec::parse(best).name, family).yields_name
             ? best
             : problem.default_algorithm(request.threads);
}

}  // namespace

Options resolve_heuristic(const Registry& registry, const Problem& problem, const std::string& text,
                          const MethodRequest& request) {
  const Spec spec = Spec::parse(text);
  const HeuristicEntry& entry = entry_of(registry, problem, spec.name);
  Options options(entry.descriptor, spec, request.folder);
  for (const Option& option : entry.descriptor.options) {
    if (option.kind != OptionKind::kHeuristic && option.placement != Placement::kPositional)
      continue;
    if (option.default_value().empty()) options.text(option.name);  // refuses if it is missing
    if (option.kind != OptionKind::kHeuristic) continue;
    std::vector<std::string> parts = options.list(option.name);
    for (std::string& part : parts)
      part = resolve_heuristic(registry, problem, part, request).canonical();
    options.set(option.name, parts);
  }
  problem.check_heuristic(options);
  if (entry.is_costly) {
    const auto& validate = registry.factory<FunctionFactory>(spec.name).validate;
    if (validate) validate(options);
  }
  if (request.memory_limit) problem.check_setup(options, *request.memory_limit);
  return options;
}

bool caches_tables(const Registry& registry, const Problem& problem, const Options& heuristic) {
  return declares(registry, problem, heuristic, &HeuristicEntry::caches_tables);
}

Method resolve_method(const Registry& registry, const Problem& problem,
                      const MethodRequest& request) {
  const Family family = registry.domain(Spec::parse(problem.spec()).name).family;
  const std::string usual = usual_algorithm(registry, problem, family, request);
  const Spec spec = Spec::parse(request.algorithm.empty() ? usual : request.algorithm);
  const AlgorithmEntry& entry = registry.algorithm(spec.name, family);
  if (entry.family == Family::kWholeSpace) refuse("{} is for explore", spec.name);
  if (entry.family != family) {
    refuse("{} does not apply to {}; try {}", spec.name, problem.spec(), usual);
  }
  if (request.ranks > 1 && !entry.uses_ranks)
    refuse("{} runs in one process; for {} ranks use {}", spec.name, request.ranks, usual);
  if (request.ranks > 1 && request.threads > 1)
    refuse("a rank has one thread; leave out -t, and start a rank for each core");
  if (request.traced) check_tracing(registry, entry, request.threads);
  if (request.threads > 1 && !entry.parallel_form.empty())
    refuse("{} is serial; for {} threads use {}", spec.name, request.threads, entry.parallel_form);
  Method method{Options(entry.descriptor, spec, request.folder)};
  auto serial = first_changed(method.algorithm, entry.plain_options);
  if (!serial) serial = first_changed(method.algorithm, entry.serial_options);
  if (request.threads > 1 && serial)
    refuse("{} with {} is serial; leave out -t", spec.name, *serial);
  method.is_serial = serial || !entry.parallel_form.empty();
  for (const Option& option : entry.descriptor.options) {
    if (!option.may_be_absent) method.algorithm.text(option.name);  // refuses if it is missing
  }
  if (entry.check_options) entry.check_options(method.algorithm);
  problem.check_algorithm(method.algorithm);
  if (entry.check_problem) entry.check_problem(problem, method.algorithm);
  method.name = method.algorithm.canonical();
  if (entry.uses_heuristic) {
    method.heuristic = resolve_heuristic(
        registry, problem,
        request.heuristic.empty() ? problem.default_heuristic() : request.heuristic, request);
  } else if (!request.heuristic.empty()) {
    refuse("{} takes no heuristic", spec.name);
  }
  const bool has_fractions = method.heuristic && declares(registry, problem, *method.heuristic,
                                                          &HeuristicEntry::has_fractions);
  const bool is_costly = method.heuristic &&
                         declares(registry, problem, *method.heuristic, &HeuristicEntry::is_costly);
  method.is_batched =
      entry.is_batched && entry.is_batched(method.algorithm, is_costly && !request.traced);
  if (method.is_batched && request.traced)
    refuse("a trace follows one node at a time, which {} does not", method.name);
  method.tier = choose_tier(problem, method,
                            possible_tiers(problem, entry, method, request.traced, has_fractions),
                            request.tier);
  return method;
}

void share_reopening_policy(const Registry& registry, const Problem& problem,
                            std::span<Method> methods) {
  if (methods.size() < 2) return;
  const Options& algorithm = methods.front().algorithm;
  const auto& reopens = registry.algorithm(algorithm.name()).reopens;
  if (!reopens || reopens(algorithm, Known::kYes) == reopens(algorithm, Known::kUnknown)) return;
  const bool can_skip = std::ranges::all_of(methods, [&](const Method& method) {
    return is_known_consistent(registry, problem, method.heuristic.value());
  });
  for (Method& method : methods) method.algorithm.set("reopen", {can_skip ? "false" : "true"});
}

std::optional<Tier> parse_tier(const std::string& name) {
  if (name == "auto") return std::nullopt;
  if (name == "fused") return Tier::kFused;
  if (name == "general") return Tier::kGeneral;
  if (name == "erased") return Tier::kErased;
  refuse("{}", unknown_name("tier", name, {"auto", "fused", "general", "erased"}));
}

}  // namespace searchbench
