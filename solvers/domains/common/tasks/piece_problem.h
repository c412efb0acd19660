#pragma once

#include <memory>
#include <string>

#include "searchbench/abstraction/database_file.h"
#include "searchbench/domains/common/piece_domain.h"
#include "searchbench/registry/path_factories.h"

namespace searchbench::pieces {

// How one kind of piece puzzle writes its instances and solutions.
class Notation {
 public:
  virtual ~Notation() = default;

  // Reads an instance's canonical text, or what a user typed as a start for `explore`.
  virtual Position position_of(const std::string& start) const = 0;
  virtual std::string solution_text(const std::string& start,
                                    std::span<const PieceDomain::Move> moves) const = 0;
  // Why no moves solve a position, for which that is known.
  virtual std::string obstacle_in(const Position& /*position*/) const {
    return "no sequence of the moves leads from this position to the goal";
  }
};

// Tables of a puzzle's own design, which take the place of the general ones in some specs of `pdb`.
// A domain provides this to the registry under its name, as a shared pointer.
class OwnTables {
 public:
  virtual ~OwnTables() = default;

  // What set-up must do for the spec. Nothing if the general tables serve it, and the next two
  // functions are then not called.
  virtual std::optional<SetupJob> job_for(const PieceDomain& domain,
                                          const Options& options) const = 0;
  virtual AnyHeuristic<PieceDomain> make(const PieceDomain& domain, const Options& options,
                                         const Settings& setup) const = 0;
  // The fused IDA*, with a heuristic from `make`.
  virtual Outcome<PieceDomain> search(const AnyHeuristic<PieceDomain>& heuristic,
                                      const Position& start, Context& context) const = 0;

  // For `pdb build`. Nothing if the request names a general pattern.
  virtual std::optional<pdb::BuildJob> build_job(const PieceDomain& domain,
                                                 const DatabaseRequest& request) const = 0;
};

struct PieceParts {
  std::string spec;
  PieceDomain domain;
  std::shared_ptr<const Notation> notation;
  std::shared_ptr<const Rules> rules;
  bool takes_answers = true;  // false if a dataset's answers are for other moves

  std::string default_heuristic = "pdb(memory=4MiB)";
  // Each limit allows a search of about as long as the next tables take to build.
  std::vector<Escalation> escalations = {{2'000'000, "pdb(memory=128MiB)"},
                                         {20'000'000, "pdb(memory=1GiB)"}};
  // For a search that has run out of time. Only those of more memory than it had are made.
  std::vector<Suggestion> larger_tables;
};

// The searches are compiled once for all these puzzles, in register.cc, and so is this.
std::shared_ptr<const Problem> make_problem(const Registry& registry, PieceParts parts);

}  // namespace searchbench::pieces
