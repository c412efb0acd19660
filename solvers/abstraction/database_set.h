// The databases of one `pdb(...)` spec, on any domain that has patterns: building them, finding
// them in the cache or in files, and looking states up in them.
//
// A database holds the distance to the goal in a smaller space, in which only the pattern's pieces
// count. Any real solution solves the smaller problem too, so the distance never overestimates.
//
// Look-ups miss the cache, so they are made in batches: a few states are ranked and their entries
// prefetched, and the entries are read only after the rest of the batch has been ranked.
//
// Culberson and Schaeffer, "Pattern databases", Computational Intelligence, 1998.

#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "searchbench/abstraction/database.h"
#include "searchbench/abstraction/projection.h"
#include "searchbench/concepts/heuristic.h"
#include "searchbench/spec/options.h"

namespace searchbench::pdb {

// Everything that determines the contents of one database.
class Recipe {
 public:
  Recipe(const Patterns& patterns, Pattern pattern, unsigned bits);

  // The same as text, which names its file in the cache.
  const std::string& identity() const { return identity_; }
  // The spec of the heuristic that reads this database alone.
  std::string heuristic() const;
  const Pattern& pattern() const { return pattern_; }
  const std::shared_ptr<const Projection>& projection() const { return projection_; }

  double bytes_to_build() const;
  // Nothing if time ran out. The context must outlive the database.
  std::optional<Database> build(Context& context) const;

 private:
  Pattern pattern_;
  unsigned bits_;
  std::string identity_;
  std::shared_ptr<const Projection> projection_;
};

// The options that `recipes_in` and DatabaseSet read.
Descriptor descriptor();

// The databases that a spec names by `patterns` or `memory`. Refuses a spec that does not fit.
std::vector<Recipe> recipes_in(const Patterns& patterns, const Options& options);

class DatabaseSet {
 public:
  // An estimate at least this high means that the state cannot reach the goal.
  static constexpr std::int32_t kDeadEnd = 1 << 24;

  // Builds the databases that are not in the cache.
  DatabaseSet(const Patterns& patterns, const Options& options, const Settings& setup);

  // The same patterns with another state for their goal. Every move must be reversible at its cost.
  DatabaseSet towards(const std::byte* state, const Settings& setup) const;

  // The estimates are in units of `cost_unit()`.
  void estimate_all(StateList states, std::int32_t* estimates) const;

  // The same by one of the databases alone.
  std::size_t size() const { return terms_.size(); }
  void estimate_by(std::size_t database, StateList states, std::int32_t* estimates) const;

  double cost_unit() const { return terms_.front().projection->cost_unit(); }
  HeuristicProperties properties() const;
  bool finds_dead_ends() const;

 private:
  struct Term {
    std::shared_ptr<const Projection> projection;
    Database database;
    std::array<std::int32_t, 256> estimate_of_code;
  };

  void add(std::shared_ptr<const Projection> projection, Database database);

  bool is_additive_;
  std::vector<Term> terms_;
  std::size_t direct_terms_ = 0;  // the others look up the inverse
};

}  // namespace searchbench::pdb
