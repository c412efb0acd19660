#include "searchbench/adapters/assignment/problem.h"
#include "searchbench/domains/coloring/kernels/evolution.h"
#include "searchbench/domains/coloring/rules.h"
#include "searchbench/domains/coloring/tasks/fewest_colors.h"

namespace searchbench {
namespace {

constexpr const char* kProver = "backtrack(variable=weighted,inference=ac3)";

// A search that takes the graph as it is. `colors` is 0 for as few as can be.
using GraphSearchFactory = std::function<AssignmentSearch(const Neighbours& neighbours, int colors,
                                                          const Options& options)>;

coloring::Probe probe_by(const Registry& registry, const Options& algorithm, Context& context) {
  return [&registry, &algorithm, &context](const Model& model, std::uint64_t nodes) {
    const auto& make_search = registry.factory<ModelSearchFactory>(algorithm.name());
    return make_search(model, algorithm, {BuildLimits(context), nodes})(context);
  };
}

class ColoringProblem final : public AssignmentProblem {
 public:
  ColoringProblem(const Registry& registry, const Options& options, coloring::EdgeList graph)
      : AssignmentProblem(registry, options.canonical()),
        colors_(options.given("colors") ? options.integer("colors") : 0),
        graph_(std::move(graph)),
        neighbours_(graph_.neighbours()),
        rules_(graph_, colors_ > 0 ? colors_ : graph_.vertices) {}

  Instance instance(const Source& source) const { return instance_of(source, neighbours_); }

  const Rules& rules() const override { return rules_; }
  bool takes_answers() const override { return colors_ == 0; }
  std::string default_algorithm(int /*threads*/) const override { return kProver; }
  std::string best_algorithm(int /*threads*/) const override { return "tabu(prove=true)"; }

  void check_algorithm(const Options& algorithm) const override {
    AssignmentProblem::check_algorithm(algorithm);
    if (colors_ == 0 && (algorithm.changed("all") || algorithm.changed("count")))
      refuse("counting needs the number of colours, as in coloring(colors=3)");
  }

  bool fits(const AlgorithmEntry& entry, Tier tier) const override {
    return provides_model_search(registry(), entry, tier) ||
           provides_local_search<Recoloring>(registry(), entry, tier) ||
           (tier == entry.tier && registry().provides<GraphSearchFactory>(entry.descriptor.name));
  }

  AssignmentSearch search_for(const Method& method, const std::string& /*start*/,
                              const BuildLimits& limits) const override {
    if (const std::string& name = method.algorithm.name();
        registry().provides<GraphSearchFactory>(name))
      return registry().factory<GraphSearchFactory>(name)(neighbours_, colors_, method.algorithm);
    if (form_for(method) == ProblemForm::kModel) return prove(method, limits);
    return [this, search = make_local_search<Recoloring>(registry(), method)](Context& context) {
      return colors_ == 0 ? coloring::reduce_colors(neighbours_, search, context)
                          : coloring::recolor(neighbours_, colors_, search, context);
    };
  }

 private:
  AssignmentSearch prove(const Method& method, const BuildLimits& limits) const {
    if (colors_ > 0) {
      return
          [search = model_search(method, coloring_model(neighbours_, colors_, 1, limits), limits)](
              Context& context) { return coloring::with_color_count(search(context)); };
    }
    return [this, algorithm = method.algorithm](Context& context) {
      return coloring::prove_fewest_colors(neighbours_, probe_by(registry(), algorithm, context),
                                           context);
    };
  }

  int colors_;  // 0 for as few as can be
  coloring::EdgeList graph_;
  Neighbours neighbours_;
  coloring::PlainRules rules_;
};

void add_tabu(Registry& registry) {
  registry.add(AlgorithmEntry{.descriptor = coloring::tabu_descriptor(),
                              .family = Family::kAssignment,
                              .yields_name = true});
  registry.provide_default<GraphSearchFactory>(
      "tabu", [&registry](const Neighbours& neighbours, int colors, const Options& options) {
        const Options prover(registry.algorithm("backtrack", Family::kAssignment).descriptor,
                             Spec::parse(kProver));
        return [&registry, &neighbours, colors, options, prover](Context& context) {
          coloring::TabuRequest request{.colors = colors};
          if (options.given("steps")) request.steps = options.number("steps");
          if (options.flag("prove")) request.probe = probe_by(registry, prover, context);
          return coloring::color_by_tabu(neighbours, request, context);
        };
      });
}

}  // namespace

void register_coloring(Registry& registry) {
  const auto open = [&registry](const Options& options, const Source* source) {
    const auto problem = std::make_shared<ColoringProblem>(
        registry, options, coloring::read_edges(required_source(source, options)));
    return Workload{problem, {problem->instance(*source)}};
  };
  registry.add(DomainEntry{coloring::descriptor(), Family::kAssignment, open});
  add_tabu(registry);
}

}  // namespace searchbench
