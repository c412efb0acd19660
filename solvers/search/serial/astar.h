#pragma once

#include <optional>

#include "searchbench/containers/abseil_table.h"
#include "searchbench/core/context.h"
#include "searchbench/core/options.h"
#include "searchbench/search/best_first_engine.h"
#include "searchbench/search/search_options.h"
#include "searchbench/search/weighting.h"

namespace searchbench {

struct AStarOptions {
  static Descriptor descriptor() {
    return {"astar",
            "Best-first search on f = g + weight * h.",
            "Hart, Nilsson and Raphael 1968; Pohl 1970",
            {{"weight",
              OptionKind::kNumber,
              "1",
              "the answer costs at most this many times the optimum",
              {},
              1,
              100},
             {"table",
              OptionKind::kChoice,
              "flat",
              "the closed table: our own (an array on grids and graphs), or Abseil's flat_hash_map "
              "as a baseline",
              {"flat", "abseil"}},
             ties_option(),
             search_option("graph"),
             goal_option()}};
  }

  static AStarOptions from(const Options& options) {
    return {options.number("weight"), options.text("table") == "abseil",
            has_textbook_ties(options)};
  }

  double weight = 1;
  bool abseil_table = false;
  bool textbook_ties = false;
};

namespace detail {

template <class Open, template <class, class> class Table, Domain D, Heuristic<D> H>
Outcome<D> best_first(const D& domain, const H& heuristic, double weight,
                      const typename D::State& start, Context& context) {
  const HeuristicProperties properties = heuristic.properties();
  const bool reopen = needs_reopening(weight, properties);
  std::optional<BestFirstEngine<D, H, Open, Table>> engine;
  Outcome<D> outcome;
  outcome.status = within_memory([&] {
    engine.emplace(domain, heuristic, WeightedSum<typename D::Cost>{weight}, reopen,
                   context.memory());
    Open& open = engine->open();
    open.push(engine->root(start));
    for (Poll poll(context, 256); open.size() > 0;) {
      if (poll.out_of_time()) return Status::kTimeout;
      if (const auto goal = engine->expand_best([&](const auto& node) { open.push(node); })) {
        const auto link_of = [&](const auto& state) { return engine->link_of(state); };
        outcome = solved(domain, start, retrace(domain, start, goal->state, link_of),
                         properties.admissible == Known::kYes && !engine->overflowed());
        allow_for_weight(outcome, weight);
        return Status::kSolved;
      }
    }
    return engine->overflowed() ? Status::kIncomplete : Status::kUnsolvable;
  });
  (engine ? engine->tally() : BestFirstTally{}).add_to(context.counters());
  return outcome;
}

}  // namespace detail

// A* (Hart, Nilsson and Raphael 1968). A closed state reopens when a cheaper path reaches it, so
// an admissible but inconsistent heuristic still gives an optimal path.
template <Domain D, Heuristic<D> H>
Outcome<D> astar(const D& domain, const H& heuristic, const typename D::State& start,
                 Context& context, const AStarOptions& options = {}) {
  const auto with_open = [&]<class Open>() {
    return options.abseil_table ? detail::best_first<Open, detail::AbseilTable>(
                                      domain, heuristic, options.weight, start, context)
                                : detail::best_first<Open, detail::StateTable>(
                                      domain, heuristic, options.weight, start, context);
  };
  return options.textbook_ties ? with_open.template operator()<detail::HeapOpen<D, true>>()
                               : with_open.template operator()<detail::FastestOpen<D>>();
}

}  // namespace searchbench
