#include "searchbench/domains/tsp/reader.h"

#include <algorithm>
#include <cmath>

#include "searchbench/core/quantities.h"
#include "searchbench/domains/tsp/tsplib.h"

namespace searchbench::tsp {
namespace {

using detail::Tsplib;

constexpr int kMostCities = 100'000;
constexpr int kMostCitiesOffThePlane = 10'000;
constexpr double kLargestCoordinate = 5e8;

bool is_city(double number, std::size_t count) {
  return number >= 1 && number <= static_cast<double>(count) && number == std::floor(number);
}

std::vector<std::array<double, 2>> positions_in(const Tsplib& file, const std::string& section,
                                                std::size_t count) {
  if (const std::size_t given = file.count_numbers(section); given != 3 * count)
    file.refuse_at(section, fmt::format("{} cities need {} numbers, as 'CITY X Y', but {} follow",
                                        count, 3 * count, given));
  std::vector<std::array<double, 2>> positions(count, {NAN, NAN});
  std::size_t taken = 0;
  std::size_t city = 0;
  file.for_each_number(section, kLargestCoordinate, [&](double number) {
    if (const std::size_t column = taken++ % 3; column > 0) {
      positions[city][column - 1] = number;
      return;
    }
    if (!is_city(number, count) || !std::isnan(positions[static_cast<std::size_t>(number) - 1][0]))
      refuse("the cities must be 1 to {}, each once, which {} breaks", count, number);
    city = static_cast<std::size_t>(number) - 1;
  });
  return positions;
}

// A triangle by columns has the order of the opposite one by rows.
std::vector<std::int32_t> weights_in(const Tsplib& file, std::size_t count) {
  const std::string format = lower(file.value("edge_weight_format"));
  const std::vector<std::string> formats = {"full_matrix",    "upper_row",      "lower_row",
                                            "upper_diag_row", "lower_diag_row", "upper_col",
                                            "lower_col",      "upper_diag_col", "lower_diag_col"};
  if (std::ranges::count(formats, format) == 0)
    file.refuse_at("edge_weight_format", unknown_name("format", format, formats));
  const bool is_full = format == "full_matrix";
  const bool is_upper = format.starts_with("upper") == format.ends_with("row");
  const std::size_t diagonal = format.find("diag") != std::string::npos ? 1 : 0;
  const std::size_t needed =
      is_full ? count * count : (count * (count - 1) / 2) + (diagonal * count);
  if (const std::size_t given = file.count_numbers("edge_weight_section"); given != needed)
    file.refuse_at("edge_weight_section",
                   fmt::format("{} cities need {} weights as {}, but {} follow", count, needed,
                               format, given));
  std::vector<std::int32_t> weights(count * count);
  const auto first_of = [&](std::size_t row) {
    return !is_full && is_upper ? row + 1 - diagonal : 0;
  };
  const auto end_of = [&](std::size_t row) { return is_full || is_upper ? count : row + diagonal; };
  std::size_t row = 0;
  std::size_t column = first_of(row);
  file.for_each_number("edge_weight_section", INT32_MAX, [&](double weight) {
    while (column >= end_of(row)) column = first_of(++row);
    if (row != column && (weight < 0 || weight != std::floor(weight)))
      refuse("the weight {} is not a whole number of 0 or more", weight);
    weights[(row * count) + column] = static_cast<std::int32_t>(weight);
    if (!is_full) weights[(column * count) + row] = static_cast<std::int32_t>(weight);
    ++column;
  });
  return weights;
}

Metric metric_in(const Tsplib& file) {
  const std::vector<std::string> names = {"explicit", "euc_2d", "ceil_2d", "man_2d",
                                          "max_2d",   "att",    "geo"};
  const auto found = std::ranges::find(names, lower(file.value("edge_weight_type")));
  if (found == names.end())
    file.refuse_at("edge_weight_type",
                   "the weight types are EXPLICIT, EUC_2D, CEIL_2D, MAN_2D, MAX_2D, ATT and GEO");
  return static_cast<Metric>(found - names.begin());
}

}  // namespace

Descriptor descriptor() {
  return {"tsp",
          "The shortest tour. The instance is a TSPLIB .tsp or .atsp file.",
          "Reinelt 1991",
          {{"start", OptionKind::kFile, "", "a .tour file to improve on"}}};
}

Cities read_cities(const Source& source) {
  detail::require_file(source);
  const Tsplib file(source);
  if (const std::string type = file.has("type") ? lower(file.value("type")) : "tsp";
      type != "tsp" && type != "atsp")
    file.refuse_at("type", fmt::format("the type is {}, not TSP or ATSP{}", quote(type),
                                       type == "tour" ? "; give a tour as tsp(start=FILE)" : ""));
  if (file.has("fixed_edges_section"))
    file.refuse_at("fixed_edges_section", "fixed edges are not supported");
  Cities cities{file.has("name") ? file.value("name") : "", 0, metric_in(file)};
  const int most = cities.metric == Metric::kExplicit || cities.metric == Metric::kGeographic
                       ? kMostCitiesOffThePlane
                       : kMostCities;
  const std::int64_t count = to_integer(file.value("dimension")).value_or(0);
  if (count < 1 || count > most)
    file.refuse_at("dimension",
                   fmt::format("with this weight type, the dimension is a number from 1 to {}",
                               format_count(most)));
  cities.count = static_cast<int>(count);
  if (cities.metric == Metric::kExplicit) cities.weights = weights_in(file, count);
  if (cities.metric != Metric::kExplicit || file.has("node_coord_section")) {
    cities.positions = positions_in(file, "node_coord_section", count);
  } else if (file.has("display_data_section")) {
    cities.positions = positions_in(file, "display_data_section", count);
  }
  return cities;
}

Values read_tour(const Source& source, int cities) {
  const Tsplib file(source);
  Values tour;
  std::vector<bool> visited(cities);
  bool has_ended = false;
  file.for_each_number(
      file.has("tour_section") ? "tour_section" : "", kMostCities, [&](double city) {
        has_ended = has_ended || city == -1;
        if (has_ended) return;
        if (!is_city(city, cities) || visited[static_cast<int>(city) - 1])
          refuse("the tour must have the cities 1 to {}, each once, which {} breaks", cities, city);
        visited[tour.emplace_back(static_cast<int>(city) - 1)] = true;
      });
  if (std::ssize(tour) != cities)
    refuse("{}: the tour has {} of the {} cities", source.name, tour.size(), cities);
  return tour;
}

}  // namespace searchbench::tsp
