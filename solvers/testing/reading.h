#pragma once

#include <fmt/ranges.h>

#include <functional>
#include <map>
#include <string>

#include "searchbench/domains/coloring/reader.h"
#include "searchbench/domains/graph/reader.h"
#include "searchbench/domains/grid/reader.h"
#include "searchbench/domains/model/reader.h"
#include "searchbench/domains/timetable/reader.h"
#include "searchbench/domains/tsp/reader.h"
#include "searchbench/testing/solving.h"

// Every reader of problem files behind one call, with what it read as a line of text.
namespace searchbench::testing {

inline std::string instances_text(const std::vector<Instance>& instances) {
  std::string text;
  for (const Instance& one : instances)
    text += one.reference ? fmt::format("{}={};", one.start, *one.reference) : one.start + ';';
  return text;
}

inline std::string arcs_text(const graph::Network& network) {
  std::string text;
  for (const auto& [tail, head, cost] : network.arcs)
    text += fmt::format("{}>{}:{};", network.name(tail), network.name(head), cost);
  return text;
}

// `reader` is one of the names here, or the spec of a domain. Gives the refusal, if there is one.
inline std::string reading(const std::string& reader, const std::string& text) {
  const Source file{"file", text};
  const graph::Graph roads(graph::read_network({"", "Arad goal 1\nstart goal 2"}, false));
  const std::map<std::string, std::function<std::string()>> readers = {
      {"graph", [&] { return arcs_text(graph::read_network(file, true)); }},
      {"queries", [&] { return instances_text(graph::read_queries(file, roads)); }},
      {"coordinates", [&] { return fmt::to_string(graph::read_positions(file, roads.network())); }},
      {"table", [&] { return fmt::to_string(graph::read_estimates(file, roads.network())); }},
      {"map", [&] { return fmt::to_string(fmt::join(grid::read_map(file).rows, "/")); }},
      {"scenarios",
       [&] { return instances_text(grid::read_scenarios(file, {{"...", ".@."}}, true)); }},
      {"tsp",
       [&] {
         const tsp::Cities cities = tsp::read_cities(file);
         return fmt::format("{}{}", cities.positions, cities.weights);
       }},
      {"tour", [&] { return fmt::to_string(tsp::read_tour(file, 3)); }},
      {"students", [&] { return fmt::to_string(timetable::read_enrolment(file).students); }},
      {"periods", [&] { return fmt::to_string(timetable::read_periods(file, 2, 3)); }},
      {"coloring", [&] { return fmt::to_string(coloring::read_edges(file).neighbours()); }},
      {"csp", [&] { return fmt::to_string(model::read_model(file).model.domains); }}};
  try {
    if (readers.contains(reader)) return readers.at(reader)();
    return instances_text(open(reader, &file).instances);
  } catch (const InputError& error) {
    return error.what();
  }
}

}  // namespace searchbench::testing
