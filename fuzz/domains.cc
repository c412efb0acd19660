// A target for each domain. Its parts are the options, the instances, a solution of the first
// instance, and the text of each file that the options name.

#include <memory>
#include <utility>

#include "fuzz/target.h"
#include "searchbench/domains/coloring/reader.h"
#include "searchbench/domains/coloring/rules.h"
#include "searchbench/domains/connect4/reader.h"
#include "searchbench/domains/connect4/rules.h"
#include "searchbench/domains/graph/reader.h"
#include "searchbench/domains/graph/rules.h"
#include "searchbench/domains/grid/reader.h"
#include "searchbench/domains/grid/rules.h"
#include "searchbench/domains/jugs/reader.h"
#include "searchbench/domains/jugs/rules.h"
#include "searchbench/domains/landscape/landscape.h"
#include "searchbench/domains/mnk/reader.h"
#include "searchbench/domains/mnk/rules.h"
#include "searchbench/domains/model/reader.h"
#include "searchbench/domains/pancake/reader.h"
#include "searchbench/domains/pancake/rules.h"
#include "searchbench/domains/pig/reader.h"
#include "searchbench/domains/pig/rules.h"
#include "searchbench/domains/queens/queens.h"
#include "searchbench/domains/queens/rules.h"
#include "searchbench/domains/sudoku/reader.h"
#include "searchbench/domains/sudoku/rules.h"
#include "searchbench/domains/tiles/reader.h"
#include "searchbench/domains/tiles/rules.h"
#include "searchbench/domains/timetable/reader.h"
#include "searchbench/domains/timetable/rules.h"
#include "searchbench/domains/tree/reader.h"
#include "searchbench/domains/tree/rules.h"
#include "searchbench/domains/tree/tree.h"
#include "searchbench/domains/tsp/reader.h"
#include "searchbench/domains/tsp/rules.h"

namespace searchbench::fuzz {
namespace {

class ReadProblem final : public Problem {
 public:
  // The rules may point into `data`.
  ReadProblem(std::string spec, std::unique_ptr<Rules> rules, std::shared_ptr<const void> data)
      : spec_(std::move(spec)), data_(std::move(data)), rules_(std::move(rules)) {}

  std::string spec() const override { return spec_; }
  const Rules& rules() const override { return *rules_; }
  std::string default_algorithm(int /*threads*/) const override { return "search"; }
  std::unique_ptr<Solver> make_solver(const Method& /*method*/,
                                      const Settings& /*setup*/) const override {
    refuse("this program has no searches");
  }
  ExplorationPlan plan_exploration(const ExplorationRequest& request) const override {
    return {.algorithm = request.algorithm, .start = request.start};
  }
  DatabasePlan plan_database(const DatabaseRequest& request) const override {
    return {request.pattern, request.pattern};
  }

 private:
  std::string spec_;
  std::shared_ptr<const void> data_;
  std::unique_ptr<Rules> rules_;
};

struct Opened {
  std::unique_ptr<Rules> rules;
  std::vector<Instance> instances = {{"whole", ""}};  // where the file is the instance
  std::shared_ptr<const void> data;
  std::string spec;  // if the instances settle some options
};

Opened open_tiles(const Options& options, const Source& source) {
  const tiles::BoardSet boards = tiles::read_boards(source, options);
  return {std::make_unique<tiles::PlainRules>(boards.puzzle), boards.instances, nullptr,
          boards.puzzle.spec()};
}

Opened open_grid(const Options& options, const Source& source) {
  const auto map = std::make_shared<grid::Map>(grid::read_map(options.read("file")));
  const bool diagonals = options.text("moves") == "8";
  return {std::make_unique<grid::PlainRules>(*map, diagonals),
          grid::read_scenarios(source, *map, diagonals), map};
}

Opened open_graph(const Options& options, const Source& source) {
  graph::Network network = graph::read_network(options.read("file"), options.flag("directed"));
  if (options.given("coordinates"))
    network.positions = graph::read_positions(options.read("coordinates"), network);
  const auto graph = std::make_shared<graph::Graph>(std::move(network));
  return {std::make_unique<graph::PlainRules>(graph->network()),
          graph::read_queries(source, *graph), graph};
}

Opened open_pancake(const Options& options, const Source& source) {
  const pancake::Stacks stacks = pancake::read_stacks(source, options);
  return {std::make_unique<pancake::PlainRules>(stacks.size), stacks.instances};
}

Opened open_jugs(const Options& options, const Source& source) {
  const jugs::Amounts sizes = jugs::sizes_of(options);
  return {std::make_unique<jugs::PlainRules>(sizes), jugs::read_tasks(source, sizes)};
}

Opened open_mnk(const Options& options, const Source& source) {
  const mnk::Size size = mnk::size_of(options);
  return {std::make_unique<mnk::PlainRules>(size), mnk::read_positions(source, size)};
}

Opened open_connect4(const Options& options, const Source& source) {
  const connect4::Size size = connect4::size_of(options);
  return {std::make_unique<connect4::PlainRules>(size), connect4::read_positions(source, size)};
}

Opened open_tree(const Options& /*options*/, const Source& source) {
  const std::vector<Instance> trees = tree::read_trees(source);
  for (const Instance& one : trees) const tree::Tree flattened(one.start);
  return {std::make_unique<tree::PlainRules>(), trees};
}

Opened open_pig(const Options& options, const Source& source) {
  return {std::make_unique<pig::PlainRules>(options.integer("goal")),
          pig::read_positions(source, options)};
}

Opened open_tsp(const Options& options, const Source& source) {
  const auto read = std::make_shared<tsp::TourProblem>(tsp::read_problem(source));
  if (options.given("start")) tsp::read_tour(options.read("start"), read->cities.count);
  if (!read->fixed.edges.empty()) const tsp::TolledCities tolled(read->cities, read->fixed);
  return {.rules = std::make_unique<tsp::PlainRules>(read->cities, read->fixed), .data = read};
}

Opened open_timetable(const Options& options, const Source& source) {
  const auto students = std::make_shared<timetable::Enrolment>(timetable::read_enrolment(source));
  const int periods = options.integer("periods");
  if (options.given("start"))
    timetable::read_periods(options.read("start"), students->exams, periods);
  return {.rules = std::make_unique<timetable::PlainRules>(*students, periods), .data = students};
}

Opened open_coloring(const Options& /*options*/, const Source& source) {
  const auto graph = std::make_shared<coloring::EdgeList>(coloring::read_edges(source));
  return {.rules = std::make_unique<coloring::PlainRules>(*graph, graph->vertices), .data = graph};
}

Opened open_queens(const Options& options, const Source& /*source*/) {
  return {std::make_unique<queens::PlainRules>(options.integer("size"))};
}

Opened open_sudoku(const Options& /*options*/, const Source& source) {
  return {std::make_unique<sudoku::PlainRules>(), sudoku::read_puzzles(source)};
}

Opened open_model(const Options& /*options*/, const Source& source) {
  const auto named = std::make_shared<model::NamedModel>(model::read_model(source));
  return {.rules = std::make_unique<model::PlainRules>(*named), .data = named};
}

Opened open_landscape(const Options& /*options*/, const Source& source) {
  return {std::make_unique<landscape::PlainRules>(), landscape::read_starts(source)};
}

void check_workload(const DomainEntry& domain, Options options, const Source& source,
                    const std::string& solution) {
  const Workload workload = domain.open(options, &source);
  if (!workload.instances.at(0).fault.empty()) return;
  const std::string& start = workload.instances[0].start;
  const Rules& rules = workload.problem->rules();
  rules.draw(start);
  rules.parity_forbids(start);
  if (rules.replay(start, solution).fault.empty()) {
    rules.draw_solution(solution);
    rules.solution_file(solution);
  }
  if (start.empty()) return;
  // What a record says of its domain and start must be enough to type the instance again.
  require_same(start, [&] {
    if (options.name() == "tiles")
      options = {domain.descriptor, Spec::parse(workload.problem->spec())};
    const Source typed{"again", start, true};
    return domain.open(options, &typed).instances.at(0).start;
  });
}

void read_domain(const DomainEntry& domain, Parts& parts) {
  Options options(domain.descriptor,
                  Spec::parse(fmt::format("{}({})", domain.descriptor.name, parts.next())));
  Source source = parts.next_file();
  const std::string solution(trim(parts.next()));
  std::map<std::string, std::string> files;
  for (const Option& option : domain.descriptor.options) {
    if (option.kind == OptionKind::kFile)
      options.supply(option.name, files[option.name] = parts.next());
  }
  // A leading '>' marks an instance from the command line.
  source.typed = source.text.starts_with('>');
  if (source.typed) source.text.erase(0, 1);
  check_workload(domain, options, source, solution);
}

// The parts are a graph and a table of estimates.
void read_graph_estimates(Parts& parts) {
  const graph::Network network = graph::read_network(parts.next_file(), true);
  graph::read_estimates(parts.next_file(), network);
}

}  // namespace

Registry domains_alone() {
  Registry registry;
  const auto add = [&](Descriptor descriptor, Family family,
                       Opened (*open)(const Options&, const Source&)) {
    registry.add(DomainEntry{
        std::move(descriptor), family, [open](const Options& options, const Source* source) {
          if (source == nullptr)
            return Workload{std::make_shared<ReadProblem>(options.canonical(), nullptr, nullptr)};
          Opened opened = open(options, *source);
          return Workload{
              std::make_shared<ReadProblem>(opened.spec.empty() ? options.canonical() : opened.spec,
                                            std::move(opened.rules), opened.data),
              opened.instances};
        }});
  };
  add(tiles::descriptor(), Family::kPath, open_tiles);
  add(grid::descriptor(), Family::kPath, open_grid);
  add(graph::descriptor(), Family::kPath, open_graph);
  add(pancake::descriptor(), Family::kPath, open_pancake);
  add(jugs::descriptor(), Family::kPath, open_jugs);
  add(mnk::descriptor(), Family::kGame, open_mnk);
  add(connect4::descriptor(), Family::kGame, open_connect4);
  add(tree::descriptor(), Family::kGame, open_tree);
  add(pig::descriptor(), Family::kGame, open_pig);
  add(tsp::descriptor(), Family::kAssignment, open_tsp);
  add(timetable::descriptor(), Family::kAssignment, open_timetable);
  add(coloring::descriptor(), Family::kAssignment, open_coloring);
  add(queens::descriptor(), Family::kAssignment, open_queens);
  add(sudoku::descriptor(), Family::kAssignment, open_sudoku);
  add(model::descriptor(), Family::kAssignment, open_model);
  add(landscape::descriptor(), Family::kAssignment, open_landscape);
  return registry;
}

Targets domain_targets() {
  Targets targets = {{"graph-estimates", read_graph_estimates}};
  const Registry registry = domains_alone();
  for (const DomainEntry& domain : registry.domains())
    targets[domain.descriptor.name] = [domain](Parts& parts) { read_domain(domain, parts); };
  return targets;
}

}  // namespace searchbench::fuzz
