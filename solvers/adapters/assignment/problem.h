#pragma once

#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "searchbench/registry/assignment_factories.h"

namespace searchbench {

// The base of every problem whose solution gives each variable a value. A subclass offers itself as
// a Model, as a LocalProblem or as both; domains/queens/register.cc is a short one.
class AssignmentProblem : public Problem {
 public:
  AssignmentProblem(const Registry& registry, std::string spec)
      : registry_(registry), spec_(std::move(spec)) {}

  // Whether the algorithm exists on that tier for a form that this problem has. See
  // provides_model_search and provides_local_search.
  virtual bool fits(const AlgorithmEntry& entry, Tier tier) const = 0;

  // Sets a search up for one instance.
  virtual AssignmentSearch search_for(const Method& method, const std::string& start,
                                      const BuildLimits& limits) const = 0;

  virtual std::string text(const Values& values) const { return values_text(values); }

  // May add a drawing of the solution to the answer.
  virtual void illustrate(const Values& /*values*/, Answer& /*answer*/) const {}

  // The note for an instance that a search has found unsolvable. Empty if no reason is plain to
  // see.
  virtual std::string why_unsolvable(const std::string& /*start*/) const { return ""; }

  std::string spec() const override { return spec_; }
  std::vector<Suggestion> suggestions(const Method& method, Status status) const override;
  void check_algorithm(const Options& algorithm) const override;
  bool runs_on(const Method& method, Tier tier) const override;
  std::unique_ptr<Solver> make_solver(const Method& method, const Settings& setup) const override;

 protected:
  const Registry& registry() const { return registry_; }
  const AlgorithmEntry& entry_of(const Options& algorithm) const;
  ProblemForm form_for(const Method& method) const { return entry_of(method.algorithm).needs; }

  // The method's search of a model, which it keeps.
  AssignmentSearch model_search(const Method& method, Model model, BuildLimits limits) const;

 private:
  const Registry& registry_;
  std::string spec_;
};

// For a local search whose cost counts conflicts: with any left, it has no answer.
Assignment without_conflicts(Assignment found, const Context& context);

// The one instance that a whole file holds. It is named after the file, and its text is a checksum
// of the content.
Instance instance_of(const Source& source, std::span<const std::byte> content);
Instance instance_of(const Source& source, const std::vector<std::vector<int>>& lists);

// Refuses if the user gave no instance.
const Source& required_source(const Source* source, const Options& domain);

}  // namespace searchbench
