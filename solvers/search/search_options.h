#pragma once

#include <string>
#include <utility>

#include "searchbench/core/options.h"

// The options that several path searches share.
namespace searchbench {

enum class GoalTest { kRemoval, kGeneration, kLayer };

inline Option search_option(std::string fallback) {
  return {"search",
          OptionKind::kChoice,
          std::move(fallback),
          "graph remembers every state; tree skips only those on a node's own path",
          {"graph", "tree"}};
}

inline Option goal_option() {
  return {"goal",
          OptionKind::kChoice,
          "removal",
          "when a node is tested; on generation, the first path to a goal ends the search",
          {"removal", "generation"}};
}

inline Option ties_option(std::string fallback = "fast") {
  return {"ties",
          OptionKind::kChoice,
          std::move(fallback),
          "textbook takes the lower g, then the state that sorts first",
          {"fast", "textbook"}};
}

inline bool is_tree_search(const Options& options) { return options.text("search") == "tree"; }
inline bool has_textbook_ties(const Options& options) { return options.text("ties") == "textbook"; }

inline GoalTest goal_test_of(const Options& options) {
  if (options.text("goal") == "layer") return GoalTest::kLayer;
  return options.text("goal") == "removal" ? GoalTest::kRemoval : GoalTest::kGeneration;
}

}  // namespace searchbench
