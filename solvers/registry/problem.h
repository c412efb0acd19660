#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "searchbench/abstraction/database.h"
#include "searchbench/audit/audit.h"
#include "searchbench/concepts/heuristic.h"
#include "searchbench/concepts/instance.h"
#include "searchbench/concepts/rules.h"
#include "searchbench/concepts/solver.h"
#include "searchbench/io/error.h"
#include "searchbench/registry/state_arrays.h"
#include "searchbench/runtime/context.h"
#include "searchbench/spec/options.h"

namespace searchbench {
namespace pdb {
struct TuningSpace;
}

// An algorithm and its heuristic, checked against a problem.
struct Method {
  Options algorithm;
  std::optional<Options> heuristic;
  Tier tier = Tier::kGeneral;
  bool is_serial = false;

  // The algorithm's canonical spec as it was asked for, before an experiment settled any `auto`.
  std::string name;
  bool is_batched = false;  // see AlgorithmEntry::is_batched
};

// A stronger heuristic, which is worth its set-up once the search before it has expanded
// `after_nodes` nodes.
struct Escalation {
  std::uint64_t after_nodes = 0;
  std::string heuristic;
  std::string advice;  // said on moving to it: what would be better still, at a price
};

// Something to try next. An empty heuristic stays as it was.
struct Suggestion {
  std::string algorithm;
  std::string heuristic;
  std::string benefit;  // completes "try this method, which ..."
};

struct ExplorationRequest {
  std::optional<Tier> tier;
  std::string algorithm;     // empty for the problem's own choice
  std::string start;         // the same
  std::optional<int> depth;  // count only the layers up to it
};

struct ExplorationPlan {
  std::string algorithm;
  Tier tier = Tier::kGeneral;
  double bytes = 0;  // 0 where it cannot be told in advance
  bool parallel = false;
  std::string start;          // empty if the problem has no choice
  std::optional<int> depth;   // the request's; a problem that cannot stop there leaves it out
  bool uses_ranking = false;  // it keeps bits for each rank, and no states
  // If `bytes` exceeds the memory limit, it is not refused, but counts layers until it meets the
  // limit.
  bool may_exceed_limit = false;
};

struct DatabaseRequest {
  std::string pattern;
  bool regions = false;
  unsigned bits = 8;
  Tier tier = Tier::kFused;
};

struct DatabasePlan {
  std::string identity;
  std::string heuristic;     // the spec that uses it
  double bytes = 0;          // to build it
  std::optional<Tier> tier;  // if it is built on another than the request's
};

struct GenerateRequest {
  std::int64_t count = 1;
  std::uint64_t seed = 0;
  std::optional<std::int64_t> walk;
  std::optional<int> depth;
  bool answers = false;
  bool every_state = false;
};

struct AuditRequest {
  std::vector<Options> heuristics;
  std::vector<Instance> instances;
  std::uint64_t most_states = 2'000'000;  // a space of this size is audited whole
  std::uint64_t samples = 1'000'000;
};

// A domain with its options settled, and all that the harness can do with it.
class Problem {
 public:
  virtual ~Problem() = default;

  virtual std::string spec() const = 0;
  virtual const Rules& rules() const = 0;

  // False if the options make a dataset's answers the wrong ones.
  virtual bool takes_answers() const { return true; }

  // The best exact choices that need no long set-up.
  virtual std::string default_algorithm(int threads) const = 0;
  virtual std::string default_traced_algorithm() const { return default_algorithm(1); }
  virtual std::string default_heuristic() const { return "zero"; }

  // For `solve` without a method. Experiments keep `default_algorithm`, so that their baselines
  // still compare when a better method is added.
  virtual std::string best_algorithm(int threads) const { return default_algorithm(threads); }

  // For `solve` without a heuristic: what to move on to when the default proves too weak.
  virtual std::vector<Escalation> escalations() const { return {}; }

  // Other methods to suggest when one has ended at a limit, the most promising first.
  virtual std::vector<Suggestion> suggestions(const Method& /*method*/, Status /*status*/) const {
    return {};
  }

  // What `auto` comes to for an option of an algorithm, where that depends on the problem alone.
  virtual std::string automatic_value(const std::string& /*option*/) const { return "auto"; }

  // Whether a heuristic is consistent on every instance, as far as its options tell before any
  // table is built. Asked only where its type does not declare that.
  virtual Known consistency(const Options& /*heuristic*/) const { return Known::kUnknown; }

  // Refuses an algorithm that does not fit, and options of it that do not.
  virtual void check_algorithm(const Options& /*algorithm*/) const {}

  // Refuses a heuristic that does not fit, and puts its arguments in canonical form.
  virtual void check_heuristic(Options& /*heuristic*/) const {}
  // Refuses a heuristic whose tables could not be built within the limit.
  virtual void check_setup(const Options& /*heuristic*/, std::size_t /*memory_limit*/) const {}
  virtual bool runs_on(const Method& /*method*/, Tier tier) const { return tier == Tier::kGeneral; }

  // `setup` governs the building of tables. The problem must outlive the solver.
  virtual std::unique_ptr<Solver> make_solver(const Method& method,
                                              const Settings& setup) const = 0;

  virtual ExplorationPlan plan_exploration(const ExplorationRequest& /*request*/) const {
    unsupported("explore");
  }
  virtual Exploration explore(const ExplorationPlan& /*plan*/, Context& /*context*/) const {
    unsupported("explore");
  }

  virtual DatabasePlan plan_database(const DatabaseRequest& /*request*/) const {
    unsupported("pdb");
  }
  // Nothing if time ran out. The context must outlive the database.
  virtual std::optional<pdb::Database> build_database(const DatabaseRequest& /*request*/,
                                                      Context& /*context*/) const {
    unsupported("pdb");
  }

  // The pattern databases that `tune` may choose among.
  virtual std::shared_ptr<const pdb::TuningSpace> tuning_space(double /*max_bytes*/) const {
    refuse("tune chooses pattern databases, which {} does not have", spec());
  }

  virtual std::vector<Instance> generate(const GenerateRequest& /*request*/,
                                         const Settings& /*settings*/) const {
    unsupported("generate");
  }

  // Whether a row of its files is `ID START ANSWER`. Otherwise it is `START = ANSWER`.
  virtual bool rows_have_ids() const { return true; }

  // The time limit holds for each search for an exact distance.
  virtual Audit audit(const AuditRequest& /*request*/, const Settings& /*settings*/) const {
    unsupported("audit");
  }

  virtual std::unique_ptr<StateArrays> arrays() const {
    refuse("{} has no array layout for its states", spec());
  }

 private:
  [[noreturn]] void unsupported(std::string_view task) const {
    refuse("{} does not apply to {}", task, spec());
  }
};

struct Workload {
  std::shared_ptr<const Problem> problem;
  std::vector<Instance> instances;
  std::vector<std::string> remarks;  // what a reader had to assume, which the output says
};

}  // namespace searchbench
