#include <utility>

#include "searchbench/adapters/assignment/local_searches.h"
#include "searchbench/adapters/path/generator.h"
#include "searchbench/adapters/path/problem.h"
#include "searchbench/adapters/path/searches.h"
#include "searchbench/domains/common/conflicts.h"
#include "searchbench/domains/common/kernels/piece_expander.h"
#include "searchbench/domains/common/tasks/piece_problem.h"
#include "searchbench/spec/quantities.h"

namespace searchbench {
namespace pieces {
namespace {

// Null if the domain has none.
const OwnTables* own_tables(const Registry& registry, const PieceDomain& domain) {
  using Pointer = std::shared_ptr<const OwnTables>;
  return registry.provides<Pointer>(domain.name()) ? registry.factory<Pointer>(domain.name()).get()
                                                   : nullptr;
}

class PieceProblem final : public PathProblem<PieceDomain> {
 public:
  PieceProblem(const Registry& registry, PieceParts parts)
      : PathProblem(registry, parts.spec), parts_(std::move(parts)) {}

  PieceDomain sample_domain() const override { return parts_.domain; }
  const Rules& rules() const override { return *parts_.rules; }
  bool takes_answers() const override { return parts_.takes_answers; }
  std::string default_algorithm(int /*threads*/) const override { return "idastar"; }
  std::string default_heuristic() const override { return parts_.default_heuristic; }
  std::vector<Escalation> escalations() const override { return parts_.escalations; }

  std::vector<Suggestion> suggestions(const Method& method, Status status) const override {
    std::vector<Suggestion> all;
    if (status == Status::kTimeout && method.heuristic && method.heuristic->given("memory")) {
      const std::size_t memory = parse_bytes(method.heuristic->text("memory"));
      std::ranges::copy_if(
          parts_.larger_tables, std::back_inserter(all), [&](const Suggestion& one) {
            return parse_bytes(Spec::parse(one.heuristic).arguments.at(0).value) > memory;
          });
    }
    std::ranges::move(PathProblem::suggestions(method, status), std::back_inserter(all));
    return all;
  }

  DatabasePlan plan_database(const DatabaseRequest& request) const override {
    const std::optional<pdb::BuildJob> job = own_job(request);
    if (!job) return PathProblem::plan_database(request);
    return {job->identity, job->heuristic, job->bytes, Tier::kGeneral};
  }
  std::optional<pdb::Database> build_database(const DatabaseRequest& request,
                                              Context& context) const override {
    const std::optional<pdb::BuildJob> job = own_job(request);
    return job ? job->build(context) : PathProblem::build_database(request, context);
  }

  Query load(const std::string& start) const override {
    return {parts_.domain, parts_.notation->position_of(start), start};
  }
  Query origin(const std::string& state) const override {
    return state.empty() ? audit_origin() : load(state);
  }

  std::string why_unsolvable(const Query& query) const override {
    return query.domain.can_solve(query.start) == Known::kNo
               ? parts_.notation->obstacle_in(query.start)
               : "";
  }

  std::string solution_text(const Query& query, Moves moves) const override {
    return parts_.notation->solution_text(query.text, moves);
  }

  std::vector<Instance> generate(const GenerateRequest& request,
                                 const Settings& settings) const override {
    return detail::generate_states(registry(), *this, parts_.domain, request, settings);
  }

 private:
  Query audit_origin() const override { return {parts_.domain, parts_.domain.goal()}; }

  std::optional<pdb::BuildJob> own_job(const DatabaseRequest& request) const {
    const OwnTables* tables = own_tables(registry(), parts_.domain);
    return tables != nullptr ? tables->build_job(parts_.domain, request) : std::nullopt;
  }

  PieceParts parts_;
};

// As pdb::add_databases, but a domain's own tables come first.
void add_databases(Registry& registry) {
  using D = PieceDomain;
  const auto own_job = [&registry](const D& domain, const Options& options) {
    const OwnTables* tables = own_tables(registry, domain);
    return tables != nullptr ? tables->job_for(domain, options) : std::nullopt;
  };
  registry.add(HeuristicEntry{.descriptor = pdb::descriptor(), .caches_tables = true},
               {typeid(HeuristicFactory<D>), typeid(HeuristicChecks<D>), typeid(SearchFactory<D>)});
  registry.provide<HeuristicFactory<D>>(
      "pdb", [&registry, own_job](const D& domain, const Options& options, const Settings& setup) {
        if (own_job(domain, options))
          return own_tables(registry, domain)->make(domain, options, setup);
        return AnyHeuristic<D>::of(pdb::DatabaseHeuristic<D>(
            domain, std::make_shared<pdb::DatabaseSet>(pdb::patterns_of(registry, domain), options,
                                                       setup)));
      });
  registry.provide<HeuristicChecks<D>>(
      "pdb", {.validate =
                  [&registry, own_job](const D& domain, Options& options) {
                    if (!own_job(domain, options))
                      pdb::validate(pdb::patterns_of(registry, domain), options);
                  },
              .setup_size =
                  [&registry, own_job](const D& domain, const Options& options) {
                    if (const auto job = own_job(domain, options)) return std::vector{*job};
                    return pdb::databases_to_build(pdb::patterns_of(registry, domain), options);
                  }});
}

void add_fused_idastar(Registry& registry) {
  using D = PieceDomain;
  const std::string name = fused_name("idastar", "pdb");
  registry.provide<SearchFactory<D>>(name, [&registry](const D& prototype, const Options&) {
    return
        [tables = own_tables(registry, prototype), automaton = prototype.move_pruning()](
            const D& domain, const AnyHeuristic<D>& any, const Position& start, Context& context) {
          const auto* general = any.as<pdb::DatabaseHeuristic<D>>();
          if (general == nullptr) return tables->search(any, start, context);
          const PieceExpander expander(domain, general->databases(), start, *automaton);
          return detail::deepen(domain, expander, start, any.properties(), context, {});
        };
  });
  registry.provide<SearchCondition<D>>(
      name, [](const D&, const Method& method) { return !method.algorithm.changed("prune"); });
}

}  // namespace

std::shared_ptr<const Problem> make_problem(const Registry& registry, PieceParts parts) {
  return std::make_shared<PieceProblem>(registry, std::move(parts));
}

}  // namespace pieces

// Colouring and timetabling both search a Recoloring. TopSpin, cubes and puzzles from files are
// each a PieceDomain.
void register_common(Registry& registry) {
  add_local_searches<Recoloring>(registry);
  add_packed_searches<pieces::PieceDomain>(registry);
  add_simple_heuristics<pieces::PieceDomain>(registry, "");
  pieces::add_databases(registry);
  pieces::add_fused_idastar(registry);
}

}  // namespace searchbench
