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

bool names_columns(Fields fields) {
  static constexpr std::array kColumns = {"source", "target", "from",    "to",
                                          "node1",  "node2",  "vertex1", "vertex2"};
  return fields.size() == 2 && std::ranges::all_of(fields, [](const std::string& field) {
           return std::ranges::count(kColumns, lower(field)) > 0;
         });
}

bool has_column_names(const Source& source) {
  return std::ranges::any_of(field_rows(source),
                             [](const FieldRow& row) { return names_columns(row.fields); });
}

// Words in the first row that no other row has might as well be a title.
void refuse_possible_title(const Source& source, const EdgeList& graph) {
  if (graph.edges.size() < 3 || to_number(graph.names[0]) || has_column_names(source)) return;
  const int last = graph.edges[0].second;
  const auto is_apart = [&](const auto& edge) { return edge.first > last && edge.second > last; };
  const bool is_list_of_vertices = graph.edges[1].first == graph.edges[1].second;
  const bool is_word = graph.names[0].size() > 3 || graph.names[last].size() > 3;
  if (is_word && !is_list_of_vertices &&
      std::all_of(graph.edges.begin() + 1, graph.edges.end(), is_apart)) {
    refuse(
        "{}: {} is in no later row, so the first may be a title; start a title with #, or else "
        "move that row down",
        source.name, quote(graph.names[0]));
  }
}

EdgeList read_named_edges(const Source& source) {
  EdgeList graph;
  absl::flat_hash_map<std::string, int> numbers;
  const auto number_of = [&](const std::string& name) {
    if (name.empty()) refuse("a vertex has no name");
    if (numbers.try_emplace(name, graph.vertices).second) graph.names.push_back(name);
    graph.vertices = static_cast<int>(graph.names.size());
    if (graph.vertices > kMostColoredVertices)
      refuse("a graph may have {} vertices at most", format_count(kMostColoredVertices));
    return numbers[name];
  };
  // Rows of longer prose, a row of column names, and any that come before that.
  bool is_header_to_come = has_column_names(source);
  const auto is_heading = [&](Fields fields) {
    const bool is_early = is_header_to_come;
    is_header_to_come = is_early && !names_columns(fields);
    return is_early || (fields.size() > 2 && is_mostly_words(fields.last(1)));
  };
  for_each_row(source, is_heading, [&](Fields fields) {
    if (fields.size() > 2) refuse("expected two vertices, or one alone");
    const int first = number_of(fields.front());
    graph.edges.emplace_back(first, number_of(fields.back()));
  });
  refuse_possible_title(source, graph);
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
  if (graph.vertices == 0)
    refuse("{}: no vertices found; a row has two names, or one", source.name);
  std::erase_if(graph.edges, [](const auto& edge) { return edge.first == edge.second; });
  return graph;
}

}  // namespace searchbench::coloring
