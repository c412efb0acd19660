#include "searchbench/domains/coloring/reader.h"

#include <absl/container/flat_hash_map.h>

#include <algorithm>

#include "searchbench/core/fields.h"
#include "searchbench/core/quantities.h"

namespace searchbench::coloring {
namespace {

constexpr int kMostColoredVertices = 100'000;

bool is_dimacs_header(Fields fields) { return fields.size() == 4 && lower(fields[0]) == "p"; }

// Files count an edge once or twice, whichever way they list it.
EdgeList read_dimacs_edges(const Source& source) {
  EdgeList graph;
  std::int64_t announced = 0;
  for_each_row(
      source, [](Fields fields) { return !is_dimacs_header(fields); },
      [&](Fields fields) {
        const std::string kind = lower(fields[0].substr(0, fields[0].find(' ')));
        if (kind == "c" || kind == "n") return;
        if (graph.vertices == 0) {
          graph.vertices = static_cast<int>(
              parse_integer(fields[2], "the number of vertices", 1, kMostColoredVertices));
          announced = parse_integer(fields[3], "the number of edges", 0, INT32_MAX);
          return;
        }
        if (fields.size() != 3 || kind != "e") refuse("expected 'e VERTEX VERTEX'");
        graph.edges.emplace_back(parse_integer(fields[1], "a vertex", 1, graph.vertices) - 1,
                                 parse_integer(fields[2], "a vertex", 1, graph.vertices) - 1);
      });
  const auto listed = std::ssize(graph.edges);
  if (listed != announced && listed != 2 * announced && 2 * listed != announced)
    refuse("{}: {} edges are announced, but the file has {}", source.name, announced, listed);
  return graph;
}

EdgeList read_named_edges(const Source& source) {
  EdgeList graph;
  absl::flat_hash_map<std::string, int> numbers;
  const auto number_of = [&](const std::string& name) {
    if (name.empty()) refuse("a vertex has no name");
    if (numbers.try_emplace(name, graph.vertices).second) graph.names.push_back(name);
    if ((graph.vertices = static_cast<int>(graph.names.size())) > kMostColoredVertices)
      refuse("a graph may have {} vertices at most", format_count(kMostColoredVertices));
    return numbers[name];
  };
  const auto is_heading = [](Fields fields) {
    static constexpr std::array kFirstColumns = {"source", "from", "node1", "vertex1"};
    return fields.size() > 2 ? is_mostly_words(fields.last(1))
                             : std::ranges::count(kFirstColumns, lower(fields[0])) > 0;
  };
  for_each_row(source, is_heading, [&](Fields fields) {
    if (fields.size() > 2) refuse("expected two vertices, or one alone");
    const int first = number_of(fields.front());
    graph.edges.emplace_back(first, number_of(fields.back()));
  });
  return graph;
}

}  // namespace

Neighbours EdgeList::neighbours() const {
  Neighbours all(vertices);
  for (const auto& [one, other] : edges) {
    all[one].push_back(other);
    all[other].push_back(one);
  }
  for (std::vector<int>& own : all) {
    std::ranges::sort(own);
    own.erase(std::unique(own.begin(), own.end()), own.end());
  }
  return all;
}

Descriptor descriptor() {
  return {"coloring",
          "Colour a graph so that neighbours differ. The instance is a DIMACS .col file or an edge "
          "list.",
          "",
          {{"colors",
            OptionKind::kInteger,
            "",
            "how many; without it, as few as can be",
            {},
            1,
            Model::kMostValues}}};
}

EdgeList read_edges(const Source& source) {
  if (source.typed) refuse("there is no file or dataset {}", quote(source.text));
  const auto is_header = [](const Line& line) {
    return (line.text[0] == 'p' || line.text[0] == 'P') &&
           is_dimacs_header(split_fields(line.text));
  };
  EdgeList graph = std::ranges::any_of(lines_of(source), is_header) ? read_dimacs_edges(source)
                                                                    : read_named_edges(source);
  if (graph.vertices == 0) refuse("{}: no vertices found", source.name);
  std::erase_if(graph.edges, [](const auto& edge) { return edge.first == edge.second; });
  return graph;
}

}  // namespace searchbench::coloring
