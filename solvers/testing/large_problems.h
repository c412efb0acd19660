#pragma once

#include <fmt/ranges.h>

#include <string>
#include <vector>

#include "searchbench/runtime/random.h"

// The text of problem files of any size. The same arguments give the same text.
namespace searchbench::testing {

// A square MovingAI map. The wall runs down the middle, with a gap only in the last row.
inline std::string grid_map(int side, bool has_wall) {
  std::string text = fmt::format("type octile\nheight {0}\nwidth {0}\nmap\n", side);
  for (int y = 0; y < side; ++y) {
    std::string row(side, '.');
    if (has_wall && y + 1 < side) row[side / 2] = '@';
    text += row + '\n';
  }
  return text;
}

// The same with the wall, and with a pillar in every fourth cell, at which a path may turn.
inline std::string pillared_map(int side) {
  std::string text = grid_map(side, true);
  const std::size_t first_row = text.find("map\n") + 4;
  for (int y = 1; y + 1 < side; y += 2) {
    for (int x = 1; x < side; x += 2) text[first_row + (y * (side + 1)) + x] = '@';
  }
  return text;
}

// An edge list over the vertices from 1, each of which has an edge. Some edges may repeat.
inline std::string random_graph(int vertices, int edges, bool has_costs = false) {
  Random random(1);
  std::string text;
  for (int edge = 0; edge < edges; ++edge) {
    const int from = edge % vertices;
    const int to = (from + 1 + random.below(vertices - 1)) % vertices;
    text += has_costs ? fmt::format("{} {} {}\n", from + 1, to + 1, 1 + random.below(9))
                      : fmt::format("{} {}\n", from + 1, to + 1);
  }
  return text;
}

// A TSPLIB file whose coordinates also serve as latitudes and longitudes.
inline std::string random_cities(int count, const std::string& weight_type) {
  Random random(2);
  std::string text = fmt::format(
      "TYPE: TSP\nDIMENSION: {}\nEDGE_WEIGHT_TYPE: {}\nNODE_COORD_SECTION\n", count, weight_type);
  for (int city = 1; city <= count; ++city) {
    const double x = (170 * random.fraction()) - 85;
    const double y = (358 * random.fraction()) - 179;
    text += fmt::format("{} {:.2f} {:.2f}\n", city, x, y);
  }
  return text;
}

// A Toronto .stu file in which each student has up to four exams.
inline std::string random_enrolment(int exams, int students) {
  Random random(3);
  std::string text;
  for (int student = 0; student < students; ++student) {
    for (int exam = 0; exam < 4; ++exam) text += fmt::format("{} ", 1 + random.below(exams));
    text += '\n';
  }
  return text;
}

// A `csp` model of the variables x0, x1 and so on, each with the values from 1.
inline std::string csp_model(int variables, int values,
                             const std::vector<std::string>& constraints) {
  std::vector<std::string> domains(variables);
  for (int i = 0; i < variables; ++i)
    domains[i] = fmt::format(R"("x{}": {{"min": 1, "max": {}}})", i, values);
  return fmt::format(R"({{"variables": {{{}}}, "constraints": [{}]}})", fmt::join(domains, ",\n"),
                     fmt::join(constraints, ",\n"));
}

inline std::string all_different_model(int variables, int values) {
  std::vector<std::string> names(variables);
  for (int i = 0; i < variables; ++i) names[i] = fmt::format(R"("x{}")", i);
  return csp_model(
      variables, values,
      {fmt::format(R"({{"type": "alldifferent", "variables": [{}]}})", fmt::join(names, ","))});
}

}  // namespace searchbench::testing
