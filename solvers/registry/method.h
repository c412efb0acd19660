#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>

#include "searchbench/registry/registry.h"

namespace searchbench {

// Specs as the user wrote them. An empty one leaves the choice to the problem.
struct MethodRequest {
  std::string algorithm;
  std::string heuristic;
  int threads = 1;
  std::optional<Tier> tier;                 // unless the algorithm's spec names one
  std::filesystem::path folder;             // of relative file names
  std::optional<std::size_t> memory_limit;  // to refuse now what set-up would refuse later
  bool traced = false;
  int ranks = 1;
  bool prefers_best = false;  // see Problem::best_algorithm
};

// Checks the whole request without building anything.
Method resolve_method(const Registry& registry, const Problem& problem,
                      const MethodRequest& request);

// The same for a heuristic alone, as `audit` needs it. Of the request, only the folder and the
// memory limit count.
Options resolve_heuristic(const Registry& registry, const Problem& problem, const std::string& text,
                          const MethodRequest& request = {});

// Whether the heuristic, or a part of it, keeps its tables in the cache, so that only the first run
// to need them pays for building them.
bool caches_tables(const Registry& registry, const Problem& problem, const Options& heuristic);

// For one algorithm with several heuristics. Where `reopen=auto` depends on the heuristic, it is
// settled for all of them: they reopen unless each is known to be consistent. A table of the
// methods then compares heuristics, and not two algorithms under one name.
void share_reopening_policy(const Registry& registry, const Problem& problem,
                            std::span<Method> methods);

// Nothing for "auto".
std::optional<Tier> parse_tier(const std::string& name);

}  // namespace searchbench
