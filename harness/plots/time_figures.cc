#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "harness/plots/group_figures.h"
#include "harness/report/wording.h"
#include "searchbench/core/quantities.h"

namespace searchbench::harness {
namespace {

constexpr std::size_t kFewestInstances = 5;

template <class Measure>
std::vector<double> sorted_cells(const Row& row, Measure measure) {
  std::vector<double> values(row.cells.size());
  std::ranges::transform(row.cells, values.begin(), measure);
  std::ranges::sort(values);
  return values;
}

std::optional<Figure> coverage(const Group& group) {
  const auto is_whole = [&](const Row& row) { return row.cells.size() == group.instances; };
  if (std::ranges::all_of(group.rows, is_whole) || group.instances == 1) return std::nullopt;
  std::vector<Bar> bars;
  bars.reserve(group.rows.size());
  for (const Row& row : group.rows) {
    bars.push_back({"", row.name,
                    static_cast<double>(row.cells.size()) / static_cast<double>(group.instances),
                    format_count(row.cells.size())});
  }
  return bar_figure(
      "Coverage",
      fmt::format("Of {}, those answered every time.", counted(group.instances, "instance")),
      {"instances answered", Unit::kPercent}, bars);
}

std::optional<Figure> cactus(const Group& group) {
  const ColouredRows shown(group);
  if (group.instances < kFewestInstances || shown.rows.empty()) return std::nullopt;
  return Figure{"Cactus plot",
                "The instances that each method answers within a time. Further right is better." +
                    shown.remark,
                line_plot({"instances answered", Unit::kWhole, false, true},
                          {"time for each", Unit::kSeconds, true}, shown.lines([](const Row& row) {
                            std::vector<Point> points;
                            for (const double seconds : sorted_cells(row, &Cell::seconds))
                              points.emplace_back(points.size() + 1, seconds);
                            return Series{row.name, points};
                          }))};
}

// Dolan and Moré (2002).
std::optional<Figure> profile(const Group& group) {
  const ColouredRows shown(group);
  if (group.instances < kFewestInstances || shown.rows.size() < 2) return std::nullopt;
  std::vector<double> best(group.instances, HUGE_VAL);
  for (const Row* row : shown.rows) {
    for (const Cell& cell : row->cells)
      best[cell.instance] = std::min(best[cell.instance], std::max(cell.seconds, 1e-9));
  }
  double widest = 1;
  std::vector<Series> steps = shown.lines([&](const Row& row) {
    Series series{row.name, {{1, 0}}, Stroke::kSteps};
    for (const double factor :
         sorted_cells(row, [&](const Cell& cell) { return cell.seconds / best[cell.instance]; })) {
      series.points.emplace_back(
          factor, static_cast<double>(series.points.size()) / static_cast<double>(group.instances));
      widest = std::max(widest, factor);
    }
    return series;
  });
  for (Series& series : steps) series.points.emplace_back(widest, series.points.back().second);
  return Figure{"Performance profile",
                "The share of all instances that each method answers within a factor of the "
                "fastest. Higher is better." +
                    shown.remark,
                line_plot({"time over the fastest", Unit::kNumber, true},
                          {"instances", Unit::kPercent}, steps)};
}

std::optional<Figure> scatter(const Group& group) {
  const ColouredRows shown(group);
  if (group.common < kFewestInstances || shown.rows.size() < 2) return std::nullopt;
  const Row& baseline = group.rows[group.baseline];
  const std::vector<const Row*> ranking = group.ranking();
  const Row& other = *ranking[ranking[0] == &baseline ? 1 : 0];
  Series dots{"an instance", {}, Stroke::kDots};
  double least = HUGE_VAL;
  double most = 0;
  for (std::size_t i = 0; i < group.common; ++i) {
    const auto [x, y] =
        dots.points.emplace_back(baseline.common[i].seconds, other.common[i].seconds);
    least = std::min({least, x, y});
    most = std::max({most, x, y});
  }
  return Figure{
      "Instance by instance",
      fmt::format("{} against {}. Below the line it is faster.", other.name, baseline.name),
      line_plot({baseline.name, Unit::kSeconds, true}, {other.name, Unit::kSeconds, true},
                {dots, {"equal times", {{least, least}, {most, most}}, Stroke::kGuide}})};
}

}  // namespace

std::vector<Figure> time_figures_of(const Group& group) {
  return drawable_figures(group, {coverage, cactus, profile, scatter});
}

}  // namespace searchbench::harness
