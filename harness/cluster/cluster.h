#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "searchbench/search/mpi/ranks.h"

namespace searchbench::harness {

// The ranks that a launcher has started, or else this process alone.
struct Cluster {
  // Runs `job` on this rank. Only the first rank's standard output and exit code count. A rank that
  // throws leaves without the others, at which the launcher ends them all.
  static int run(const std::function<int(const Cluster&)>& job);

  int count() const { return ranks != nullptr ? ranks->count() : 1; }
  bool leads() const { return ranks == nullptr || ranks->self() == 0; }

  // Returns when all ranks have taken this step. What one refuses, all do, and it is said once.
  void together(const std::function<void()>& step) const;

  // Refuses unless every rank gives the same text.
  void require_same(std::string_view what, std::string_view text) const;

  // A launcher gives standard input to the first rank only.
  void share_standard_input() const;

  detail::Ranks* ranks = nullptr;  // null if there is only one
  bool launched = false;
  int on_this_machine = 1;
  int on_these_cores = 1;
};

}  // namespace searchbench::harness
