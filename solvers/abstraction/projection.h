#pragma once

#include <cstddef>
#include <cstring>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "searchbench/abstraction/ranked_domain.h"

// What a domain offers so that it gets pattern databases.
namespace searchbench::pdb {

// The pieces that one database tracks: numbers from 1, in rising order.
using Pattern = std::vector<int>;

// Ranges joined by '+', as in "3-4+8-9". `pieces` is what messages call them.
Pattern parse_pattern(std::string_view text, int count, std::string_view pieces);
std::string pattern_text(const Pattern& pattern);

// What a domain's patterns are made of, and how their databases combine.
struct PatternRules {
  // The domain's spec. It names the databases in the cache, so it must differ whenever the moves,
  // their costs or the goal do.
  std::string domain;
  int pieces = 0;
  // Whether each move's cost counts in at most one of any disjoint patterns, so that their sum is
  // admissible. Otherwise the largest estimate counts.
  bool is_additive = false;

  std::string pieces_name = "pieces";
  // For `pdb(memory=)`: the pieces in the order in which they fill patterns, if not 1 to n; and how
  // many of those in turn are of one kind, such as corners, and so belong together.
  std::vector<int> order;
  std::vector<int> kind_sizes;
  // Tells apart puzzles that have the same `domain`, such as two files.
  std::string checksum;
  // For `tune`: the pairs of pieces that lie side by side in the goal, if those are not the
  // neighbours in `order`. Good patterns tend to keep them together.
  std::vector<std::pair<int, int>> adjacent;
  // For `pdb(partition=)`: published sets of patterns, by name.
  std::map<std::string, std::vector<std::string>> partitions;
};

// States of any type, `stride` bytes apart.
struct StateList {
  const std::byte* operator[](std::size_t index) const { return first + (index * stride); }

  const std::byte* first = nullptr;
  std::size_t stride = 0;
  std::size_t count = 0;
};

// The map from a domain's states to the entries of one database, and the space of those entries.
class Projection {
 public:
  virtual ~Projection() = default;

  virtual double entries() const = 0;
  virtual void rank_all(StateList states, ranking::Rank* ranks) const = 0;

  // Its edges lead from a state to its predecessors.
  virtual std::unique_ptr<ranking::Space> backward_space() const = 0;
  virtual std::vector<ranking::Rank> goals() const = 0;

  virtual bool has_unit_costs() const { return true; }
  // The cost that an edge's cost of 1 stands for.
  virtual double cost_unit() const { return 1; }
};

// A smaller domain A that stands for a pattern. `project(state)` maps a real state to one of A.
template <class State, Ranked A>
class DomainProjection final : public Projection {
  static_assert(Undirected<A> || Reversible<A>,
                "a database is built backwards from the goal, so what abstracted() returns needs "
                "kUndirected = true, or goal() and reversed()");

 public:
  explicit DomainProjection(A abstract) : abstract_(std::move(abstract)) {}

  double entries() const override { return static_cast<double>(abstract_.rank_count()); }
  bool has_unit_costs() const override { return UnitCost<A>; }
  double cost_unit() const override { return ranking::cost_unit_of(abstract_); }

  void rank_all(StateList states, ranking::Rank* ranks) const override {
    for (std::size_t i = 0; i < states.count; ++i)
      ranks[i] = abstract_.rank(abstract_.project(*reinterpret_cast<const State*>(states[i])));
  }

  std::unique_ptr<ranking::Space> backward_space() const override {
    if constexpr (Undirected<A>) {
      return std::make_unique<ranking::DomainSpace<A>>(abstract_);
    } else {
      return std::make_unique<ranking::DomainSpace<A>>(abstract_.reversed(abstract_.goal()));
    }
  }

  std::vector<ranking::Rank> goals() const override {
    if constexpr (requires { abstract_.goal(); }) {
      return {abstract_.rank(abstract_.goal())};
    } else {
      std::vector<ranking::Rank> ranks;
      for (ranking::Rank rank = 0; rank < abstract_.rank_count(); ++rank) {
        if (abstract_.is_goal(abstract_.unrank(rank))) ranks.push_back(rank);
      }
      return ranks;
    }
  }

 private:
  A abstract_;
};

// `abstracted(pattern)` returns a smaller domain, or a Projection of the domain's own making.
template <class D>
concept HasPatterns = Domain<D> && requires(const D& domain, const Pattern& pattern) {
  { domain.pattern_rules() } -> std::same_as<PatternRules>;
  domain.abstracted(pattern);
};

// A domain's patterns, with its type erased.
struct Patterns {
  PatternRules rules;
  std::function<std::shared_ptr<const Projection>(const Pattern&)> project;
  // An upper bound on a projection's entries, which is quick to work out.
  std::function<double(const Pattern&)> entries;
  // Tells apart builds of a plug-in, whose moves may have changed while its spec did not.
  std::string build;
  // Set if each state has an inverse at the same distance: gives the projection of that inverse.
  std::function<std::shared_ptr<const Projection>(std::shared_ptr<const Projection>)> invert;
};

template <HasPatterns D>
[[gnu::cold]] Patterns patterns_of(const D& domain) {
  const auto project = [domain](const Pattern& pattern) -> std::shared_ptr<const Projection> {
    using Result = decltype(domain.abstracted(pattern));
    if constexpr (Domain<Result>) {
      return std::make_shared<DomainProjection<typename D::State, Result>>(
          domain.abstracted(pattern));
    } else {
      return domain.abstracted(pattern);
    }
  };
  Patterns patterns{domain.pattern_rules(), project};
  if constexpr (requires { domain.pattern_entries(Pattern()); }) {
    patterns.entries = [domain](const Pattern& pattern) { return domain.pattern_entries(pattern); };
  } else {
    patterns.entries = [project](const Pattern& pattern) { return project(pattern)->entries(); };
  }
  if constexpr (requires { patterns.invert = domain.inverse_projections(); })
    patterns.invert = domain.inverse_projections();
  return patterns;
}

}  // namespace searchbench::pdb
