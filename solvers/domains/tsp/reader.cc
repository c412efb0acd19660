#include "searchbench/domains/tsp/reader.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>

#include <cmath>
#include <map>

#include "searchbench/core/quantities.h"

namespace searchbench::tsp {
namespace {

constexpr int kMostCities = 100'000;
constexpr int kMostCitiesOffThePlane = 10'000;
constexpr double kLargestCoordinate = 5e8;

// A keyword's line, and the lines of numbers that follow it.
struct Entry {
  std::string value;
  std::size_t line = 0;
  std::vector<Line> data;
};

class Tsplib {
 public:
  explicit Tsplib(const Source& source) : source_(source) {
    Entry* current = &entries_[""];
    for (const Line& line : lines_of(source)) {
      const std::string_view text =
          line.text.substr(std::min(line.text.find_first_not_of("\",;"), line.text.size()));
      if (text.empty() || text[0] == '#') continue;
      if (!absl::ascii_isalpha(text[0])) {
        current->data.push_back(line);
        continue;
      }
      const std::size_t end = std::min(text.find_first_of(" \t:,;\""), text.size());
      const std::string key = lower(text.substr(0, end));
      if (key == "eof") break;
      const std::string_view rest =
          text.substr(std::min(text.find_first_not_of(" \t:,;\"", end), text.size()));
      if (entries_.contains(key) && (key == "dimension" || key.ends_with("_section")))
        refuse_line(source, line.number, quote(text) + " is there twice");
      current = &(entries_[key] = {std::string(rest.substr(0, rest.find_first_of(" \t,;\""))),
                                   line.number});
    }
  }

  bool has(const std::string& key) const { return entries_.contains(key); }

  const Entry& at(const std::string& key) const {
    if (!has(key)) refuse("{}: there is no {}", source_.name, absl::AsciiStrToUpper(key));
    return entries_.at(key);
  }

  [[noreturn]] void refuse_at(const std::string& key, std::string_view message) const {
    refuse_line(source_, at(key).line, message);
  }

  // Each within `largest` of 0.
  std::vector<double> numbers(const std::string& key, double largest) const {
    std::vector<double> all;
    for (const Line& line : at(key).data) {
      const std::string content(line.text.substr(0, line.text.find(" #")));
      for (const auto word :
           absl::StrSplit(content, absl::ByAnyChar(" \t,;\""), absl::SkipEmpty())) {
        all.push_back(to_number({word.data(), word.size()}).value_or(NAN));
        if (!(std::abs(all.back()) <= largest))
          refuse_line(source_, line.number,
                      fmt::format("{} is not a number within {} of 0",
                                  quote({word.data(), word.size()}), largest));
      }
    }
    return all;
  }

 private:
  const Source& source_;
  std::map<std::string, Entry> entries_;
};

std::vector<std::array<double, 2>> positions_in(const Tsplib& file, const std::string& section,
                                                std::size_t count) {
  const std::vector<double> numbers = file.numbers(section, kLargestCoordinate);
  if (numbers.size() != 3 * count)
    file.refuse_at(section, fmt::format("{} cities need {} numbers, as 'CITY X Y', but {} follow",
                                        count, 3 * count, numbers.size()));
  std::vector<std::array<double, 2>> positions(count, {NAN, NAN});
  for (std::size_t i = 0; i < numbers.size(); i += 3) {
    const double city = numbers[i];
    if (city < 1 || city > static_cast<double>(count) || city != std::floor(city) ||
        !std::isnan(positions[static_cast<std::size_t>(city) - 1][0]))
      file.refuse_at(section, fmt::format("the cities must be 1 to {}, each once, which {} breaks",
                                          count, city));
    positions[static_cast<std::size_t>(city) - 1] = {numbers[i + 1], numbers[i + 2]};
  }
  return positions;
}

// A triangle by columns has the order of the opposite one by rows.
std::vector<std::int32_t> weights_in(const Tsplib& file, std::size_t count) {
  const std::string format = lower(file.at("edge_weight_format").value);
  const std::vector<std::string> formats = {"full_matrix",    "upper_row",      "lower_row",
                                            "upper_diag_row", "lower_diag_row", "upper_col",
                                            "lower_col",      "upper_diag_col", "lower_diag_col"};
  if (std::ranges::count(formats, format) == 0)
    file.refuse_at("edge_weight_format", unknown_name("format", format, formats));
  const bool is_full = format == "full_matrix";
  const bool is_upper = format.starts_with("upper") == format.ends_with("row");
  const std::size_t diagonal = format.find("diag") != std::string::npos ? 1 : 0;
  const std::vector<double> numbers = file.numbers("edge_weight_section", INT32_MAX);
  const std::size_t needed =
      is_full ? count * count : (count * (count - 1) / 2) + (diagonal * count);
  if (numbers.size() != needed)
    file.refuse_at("edge_weight_section",
                   fmt::format("{} cities need {} weights as {}, but {} follow", count, needed,
                               format, numbers.size()));
  std::vector<std::int32_t> weights(count * count);
  auto next = numbers.begin();
  for (std::size_t row = 0; row < count; ++row) {
    const std::size_t end = is_full || is_upper ? count : row + diagonal;
    for (std::size_t column = !is_full && is_upper ? row + 1 - diagonal : 0; column < end;
         ++column, ++next) {
      if (row != column && (*next < 0 || *next != std::floor(*next)))
        file.refuse_at("edge_weight_section",
                       fmt::format("the weight {} is not a whole number of 0 or more", *next));
      weights[(row * count) + column] = static_cast<std::int32_t>(*next);
      if (!is_full) weights[(column * count) + row] = static_cast<std::int32_t>(*next);
    }
  }
  return weights;
}

Metric metric_in(const Tsplib& file) {
  const std::vector<std::string> names = {"explicit", "euc_2d", "ceil_2d", "man_2d",
                                          "max_2d",   "att",    "geo"};
  const auto found = std::ranges::find(names, lower(file.at("edge_weight_type").value));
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
  if (source.typed) refuse("there is no file or dataset {}", quote(source.text));
  const Tsplib file(source);
  if (const std::string type = file.has("type") ? lower(file.at("type").value) : "tsp";
      type != "tsp" && type != "atsp")
    file.refuse_at("type", fmt::format("the type is {}, not TSP or ATSP{}", quote(type),
                                       type == "tour" ? "; give a tour as tsp(start=FILE)" : ""));
  if (file.has("fixed_edges_section"))
    file.refuse_at("fixed_edges_section", "fixed edges are not supported");
  Cities cities{file.has("name") ? file.at("name").value : "", 0, metric_in(file)};
  const int most = cities.metric == Metric::kExplicit || cities.metric == Metric::kGeographic
                       ? kMostCitiesOffThePlane
                       : kMostCities;
  const std::int64_t count = to_integer(file.at("dimension").value).value_or(0);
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
  std::vector<double> numbers =
      file.numbers(file.has("tour_section") ? "tour_section" : "", kMostCities);
  numbers.erase(std::ranges::find(numbers, -1), numbers.end());
  Values tour;
  std::vector<bool> visited(cities);
  for (const double city : numbers) {
    if (city < 1 || city > cities || city != std::floor(city) ||
        visited[static_cast<int>(city) - 1])
      refuse("{}: the tour must have the cities 1 to {}, each once, which {} breaks", source.name,
             cities, city);
    visited[tour.emplace_back(static_cast<int>(city) - 1)] = true;
  }
  if (std::ssize(tour) != cities)
    refuse("{}: the tour has {} of the {} cities", source.name, tour.size(), cities);
  return tour;
}

}  // namespace searchbench::tsp
