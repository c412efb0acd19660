#include "searchbench/domains/graph/reader.h"

#include <absl/container/flat_hash_map.h>
#include <absl/container/inlined_vector.h>
#include <absl/strings/ascii.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <span>
#include <utility>

#include "searchbench/domains/graph/query.h"

namespace searchbench::graph {
namespace {

constexpr std::int64_t kMostVertices = 50'000'000;

// Sums of whole costs stay exact in a double far beyond any real path.
constexpr double kLargestCost = 1e15;

double cost_in(std::string_view field, std::string_view what) {
  const auto cost = to_number(field);
  if (!cost) refuse("the {} {} is not a number", what, quote(field));
  if (!(*cost >= 0 && *cost <= kLargestCost)) {
    refuse("the {} {} is not between 0 and {}", what, quote(field), kLargestCost);
  }
  return *cost + 0.0;  // no negative zero
}

// Column names, or a line that could not be data. A line that might be a mistyped row is not one.
bool is_heading(Fields fields) {
  static constexpr std::array kColumnNames = {
      "source",   "src",   "from",     "start", "tail",        "origin", "target",
      "dst",      "to",    "end",      "head",  "destination", "goal",   "node",
      "node1",    "node2", "vertex",   "name",  "cost",        "weight", "length",
      "distance", "value", "estimate", "h",     "heuristic"};
  const auto is_number = [](const std::string& field) { return to_number(field).has_value(); };
  const auto names_column = [](const std::string& field) {
    return std::ranges::count(kColumnNames, lower(field)) > 0;
  };
  if (fields.size() == 1) return !is_number(fields[0]);
  if (fields.size() > 3) return !is_number(fields[2]) && !is_number(fields[0]);
  return !is_number(fields.back()) && names_column(fields.back()) &&
         (fields.size() == 3 || names_column(fields[0]));
}

// A lone vertex of `known` is a row that lacks a field, and no title.
void for_each_graph_row(const Source& source, const std::function<void(Fields)>& read,
                        const Network& known = {}) {
  for_each_row(
      source,
      [&](Fields fields) {
        return is_heading(fields) && !(fields.size() != 2 && known.find(fields[0]));
      },
      read);
}

// Up to a comment. They point into the line, since a graph may have millions of them.
using DimacsWords = absl::InlinedVector<std::string_view, 8>;

DimacsWords dimacs_words(std::string_view line) {
  const auto is_separator = [](char letter) {
    return letter == ' ' || letter == '\t' || letter == ',' || letter == ';' || letter == '"';
  };
  DimacsWords words;
  for (const auto* begin = line.begin();;) {
    begin = std::find_if_not(begin, line.end(), is_separator);
    if (begin == line.end() || *begin == '#') return words;
    const auto* end = std::find_if(begin, line.end(), is_separator);
    words.emplace_back(std::exchange(begin, end), end);
  }
}

bool is_letter(std::string_view word, char letter) {
  return word.size() == 1 && absl::ascii_tolower(word[0]) == letter;
}

bool is_problem_line(const Line& line) {
  const auto words = dimacs_words(line.text);
  return words.size() == 4 && is_letter(words[0], 'p') && !to_number(words[1]);
}

template <class Read>
void for_each_dimacs_line(const Source& source, std::span<const Line> lines, char kind,
                          std::string_view form, Read read) {
  for (const Line& line : lines) {
    const DimacsWords words = dimacs_words(line.text);
    if (words.empty() || is_letter(words[0], 'c')) continue;
    try {
      if (words.size() != 4 || !is_letter(words[0], kind)) refuse("expected '{}'", form);
      read(words);
    } catch (const InputError& error) {
      refuse_line(source, line.number, error.what());
    }
  }
}

Network read_dimacs(const Source& source, std::span<const Line> lines) {
  const auto problem = dimacs_words(lines.front().text);
  const std::int64_t vertices = to_integer(problem[2]).value_or(0);
  const auto arcs = to_integer(problem[3]);
  if (lower(problem[1]) != "sp" || !arcs || vertices < 1 || vertices > kMostVertices) {
    refuse_line(source, lines.front().number,
                fmt::format("expected 'p sp VERTICES ARCS', with 1 to {} vertices", kMostVertices));
  }
  Network network{static_cast<Vertex>(vertices)};
  network.arcs.reserve(lines.size());
  for_each_dimacs_line(
      source, lines.subspan(1), 'a', "a FROM TO COST", [&](const DimacsWords& words) {
        network.arcs.push_back(
            {network.vertex(words[1]), network.vertex(words[2]), cost_in(words[3], "cost")});
      });
  if (std::ssize(network.arcs) != *arcs) {
    refuse_line(
        source, lines.front().number,
        fmt::format("{} arcs are announced, but the file has {}", *arcs, network.arcs.size()));
  }
  return network;
}

// Renumbers the vertices by name, so that neighbours are tried in alphabetical order.
void sort_names(Network& network) {
  std::vector<std::pair<std::string, Vertex>> as_met;
  as_met.reserve(network.vertices);
  for (std::string& name : network.names) as_met.emplace_back(std::move(name), as_met.size());
  std::ranges::sort(as_met);
  std::vector<Vertex> renumbered(network.vertices);
  for (Vertex vertex = 0; vertex < network.vertices; ++vertex) {
    network.names[vertex] = std::move(as_met[vertex].first);
    renumbered[as_met[vertex].second] = vertex;
  }
  for (Arc& arc : network.arcs) arc = {renumbered[arc.tail], renumbered[arc.head], arc.cost};
}

Network read_edge_list(const Source& source, bool directed) {
  Network network;
  absl::flat_hash_map<std::string, Vertex> numbers;
  const auto number_of = [&](const std::string& name) {
    if (name.empty()) refuse("a vertex has no name");
    const auto [entry, is_new] = numbers.try_emplace(name, network.vertices);
    if (is_new) {
      network.names.push_back(name);
      ++network.vertices;
    }
    return entry->second;
  };
  std::size_t width = 0;
  for_each_graph_row(source, [&](Fields fields) {
    if (fields.size() != 2 && fields.size() != 3) refuse("expected 'FROM TO' or 'FROM TO COST'");
    if (width != 0 && fields.size() != width) {
      refuse("{} fields, but the first row has {} (if that is a title, start it with #)",
             fields.size(), width);
    }
    width = fields.size();
    const Arc arc{number_of(fields[0]), number_of(fields[1]),
                  width == 3 ? cost_in(fields[2], "cost") : 1};
    network.arcs.push_back(arc);
    if (!directed) network.arcs.push_back({arc.head, arc.tail, arc.cost});
  });
  if (network.arcs.empty()) refuse("{}: no edges found", source.name);
  sort_names(network);
  return network;
}

}  // namespace

Descriptor descriptor() {
  return {"graph",
          "Shortest paths. An instance is \"SOURCE TARGET\", perhaps with \"avoid V...\" or "
          "\"route V...\".",
          "",
          {{.name = "file",
            .kind = OptionKind::kFile,
            .help = "DIMACS .gr, or an edge list in text or CSV, as in graph(roads.csv)",
            .placement = Placement::kPositional},
           {"directed", OptionKind::kFlag, "false",
            "an edge list's rows go one way only; DIMACS arcs always do"},
           {"coordinates", OptionKind::kFile, "", "DIMACS .co, or rows of VERTEX X Y"}}};
}

Network read_network(const Source& source, bool directed) {
  const std::vector<Line> lines = lines_of(source);
  const auto problem = std::ranges::find_if(lines, is_problem_line);
  if (problem == lines.end()) return read_edge_list(source, directed);
  return read_dimacs(source, {problem, lines.end()});
}

std::vector<Position> read_positions(const Source& source, const Network& network) {
  std::vector<Position> positions(network.vertices, {NAN, NAN});
  const auto read = [&](Fields fields) {
    if (fields.size() != 3) refuse("expected 'VERTEX X Y'");
    if (!network.names.empty() && !network.find(fields[0])) return;  // a place without edges
    Position& position = positions[network.vertex(fields[0])];
    if (!std::isnan(position[0])) refuse("vertex {} is listed twice", quote(fields[0]));
    for (const std::size_t axis : {0, 1}) {
      position[axis] = to_number(fields[axis + 1]).value_or(NAN);
      if (!(std::abs(position[axis]) <= kLargestCost))
        refuse("the coordinate {} is not a number within {} of 0", quote(fields[axis + 1]),
               kLargestCost);
    }
  };
  const std::vector<Line> lines = lines_of(source);
  const auto problem = std::ranges::find_if(lines, [](const Line& line) {
    const DimacsWords words = dimacs_words(line.text);
    return words.size() == 5 && is_letter(words[0], 'p');
  });
  if (problem == lines.end()) {
    for_each_row(
        source, [&](Fields fields) { return is_mostly_words(fields) && !network.find(fields[0]); },
        read);
  } else {
    for_each_dimacs_line(source, {problem + 1, lines.end()}, 'v', "v VERTEX X Y",
                         [&](const DimacsWords& words) {
                           read(std::vector<std::string>(words.begin() + 1, words.end()));
                         });
  }
  for (Vertex vertex = 0; vertex < network.vertices; ++vertex) {
    if (std::isnan(positions[vertex][0]))
      refuse("{}: vertex {} has no coordinates", source.name, quote(network.name(vertex)));
  }
  return positions;
}

std::vector<Instance> read_queries(const Source& source, const Graph& graph) {
  const Network& network = graph.network();
  std::vector<Instance> queries;
  for_each_graph_row(
      source,
      [&](Fields row) {
        std::vector<std::string> fields(row.begin(), row.end());
        std::optional<double> distance;
        if (!source.typed && fields.size() > 2 && !Query::is_keyword(fields[2])) {
          if (!fields[2].empty()) distance = cost_in(fields[2], "distance");
          fields.erase(fields.begin() + 2);
        }
        const Query query = Query::parse(fields, network);
        query.route_in(graph);
        queries.push_back({query.text(network), query.text(network), distance});
      },
      network);
  if (queries.empty()) refuse("{}: no queries found", source.name);
  return queries;
}

std::vector<double> read_estimates(const Source& source, const Network& network) {
  std::vector<double> estimates(network.vertices);
  std::vector<bool> listed(network.vertices);
  for_each_graph_row(
      source,
      [&](Fields fields) {
        if (fields.size() != 2) refuse("expected 'VERTEX VALUE'");
        const Vertex vertex = network.vertex(fields[0]);
        if (listed[vertex]) refuse("vertex {} is listed twice", quote(fields[0]));
        listed[vertex] = true;
        estimates[vertex] = cost_in(fields[1], "estimate");
      },
      network);
  if (std::ranges::count(listed, true) == 0) refuse("{}: no estimates found", source.name);
  return estimates;
}

}  // namespace searchbench::graph
