#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <set>

#include "harness/analysis/guidance.h"
#include "harness/analysis/quality.h"
#include "harness/plots/figures.h"
#include "harness/plots/svg.h"
#include "harness/report/wording.h"
#include "searchbench/core/quantities.h"

namespace searchbench::harness {
namespace {

constexpr std::size_t kFewestInstances = 5;
constexpr std::size_t kMostBars = 40;
constexpr std::uint64_t kMemoryNoise = 8 << 20;  // a few huge pages

// The rows that get a colour: the baseline and the fastest, each method once before any twice.
std::vector<const Row*> coloured_rows(const Group& group) {
  std::vector<const Row*> ranked = group.ranking();
  if (ranked.size() > kColours) {
    std::ranges::stable_sort(ranked, {}, [&](const Row* row) {
      return row == &group.rows[group.baseline] ? 0 : row->sample->threads;
    });
    ranked.resize(kColours);
  }
  std::ranges::sort(ranked);
  return ranked;
}

class GroupPlots {
 public:
  explicit GroupPlots(const Group& group) : group_(group), rows_(coloured_rows(group)) {
    if (rows_.size() < group.ranking().size())
      selection_ =
          fmt::format(" The baseline and the fastest {} of the other rows.", rows_.size() - 1);
  }

  std::optional<Figure> coverage() const {
    const auto is_whole = [&](const Row& row) { return row.cells.size() == group_.instances; };
    if (std::ranges::all_of(group_.rows, is_whole) || group_.instances == 1) return std::nullopt;
    std::vector<Bar> bars;
    bars.reserve(group_.rows.size());
    for (const Row& row : group_.rows) {
      bars.push_back({"", row.name,
                      static_cast<double>(row.cells.size()) / static_cast<double>(group_.instances),
                      format_count(row.cells.size())});
    }
    return bar_figure(
        "Coverage",
        fmt::format("Of {}, those answered every time.", counted(group_.instances, "instance")),
        {"instances answered", Unit::kPercent}, bars);
  }

  std::optional<Figure> cactus() const {
    if (group_.instances < kFewestInstances || rows_.empty()) return std::nullopt;
    return Figure{"Cactus plot",
                  "The instances that each method answers within a time. Further right is better." +
                      selection_,
                  line_plot({"instances answered", Unit::kWhole, false, true},
                            {"time for each", Unit::kSeconds, true}, lines([](const Row& row) {
                              std::vector<Point> points;
                              for (const double seconds : sorted(row, &Cell::seconds))
                                points.emplace_back(points.size() + 1, seconds);
                              return Series{row.name, points};
                            }))};
  }

  // Dolan and Moré (2002).
  std::optional<Figure> profile() const {
    if (group_.instances < kFewestInstances || rows_.size() < 2) return std::nullopt;
    std::vector<double> best(group_.instances, HUGE_VAL);
    for (const Row* row : rows_) {
      for (const Cell& cell : row->cells)
        best[cell.instance] = std::min(best[cell.instance], std::max(cell.seconds, 1e-9));
    }
    double widest = 1;
    std::vector<Series> steps = lines([&](const Row& row) {
      Series series{row.name, {{1, 0}}, Stroke::kSteps};
      for (const double factor :
           sorted(row, [&](const Cell& cell) { return cell.seconds / best[cell.instance]; })) {
        series.points.emplace_back(factor, static_cast<double>(series.points.size()) /
                                               static_cast<double>(group_.instances));
        widest = std::max(widest, factor);
      }
      return series;
    });
    for (Series& series : steps) series.points.emplace_back(widest, series.points.back().second);
    return Figure{"Performance profile",
                  "The share of all instances that each method answers within a factor of the "
                  "fastest. Higher is better." +
                      selection_,
                  line_plot({"time over the fastest", Unit::kNumber, true},
                            {"instances", Unit::kPercent}, steps)};
  }

  std::optional<Figure> scatter() const {
    if (group_.common < kFewestInstances || rows_.size() < 2) return std::nullopt;
    const Row& baseline = group_.rows[group_.baseline];
    const std::vector<const Row*> ranking = group_.ranking();
    const Row& other = *ranking[ranking[0] == &baseline ? 1 : 0];
    Series dots{"an instance", {}, Stroke::kDots};
    double least = HUGE_VAL;
    double most = 0;
    for (std::size_t i = 0; i < group_.common; ++i) {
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

  std::optional<Figure> nodes_by_depth() const {
    const std::vector<Series> series = lines([](const Row& row) {
      std::map<std::uint64_t, std::vector<double>> by_depth;
      for (const Cell& cell : row.common) {
        if (cell.sample->length > 0U && cell.work > 0)
          by_depth[*cell.sample->length].push_back(cell.work);
      }
      const auto factor = mean_branching_factor(row);
      Series line{factor ? fmt::format("b* = {:.2f}: {}", *factor, row.name) : row.name};
      for (const auto& [depth, work] : by_depth) line.points.emplace_back(depth, median(work));
      return line;
    });
    if (std::ranges::none_of(series, [](const Series& line) { return line.points.size() >= 3; }))
      return std::nullopt;
    return Figure{
        "Nodes by solution depth",
        "The median at each depth, and the mean effective branching factor b*." + selection_,
        line_plot({"moves in the solution", Unit::kWhole}, {"expanded", Unit::kWhole, true},
                  series)};
  }

  std::optional<Figure> nodes_by_method() const {
    std::vector<Bar> bars;
    std::set<std::string> shown;
    std::set<std::string> heuristics;
    std::map<std::string, std::size_t> colours;
    for (const Row& row : group_.rows) {
      const Record& run = *row.sample;
      if (run.task != "solve" || !row.counts_work() || !shown.insert(method_of(run)).second)
        continue;
      if (run.heuristic) heuristics.insert(*run.heuristic);
      const std::string heading = run.heuristic || unit_of_work(*row.common[0].sample) == "expanded"
                                      ? run.algorithm.value_or("")
                                      : "";
      const double work = row.total(&Cell::work);
      bars.push_back({heading, run.label.value_or(run.heuristic.value_or(method_of(run))), work,
                      format_whole(work),
                      colours.try_emplace(heading, colours.size()).first->second});
    }
    if (heuristics.size() < 2 && bars.size() < 3) return std::nullopt;
    if (heuristics.size() == 1)
      return by_row(
          "Nodes by search", "Summed over {}.", {"expanded", Unit::kWhole, true},
          [](const Row& row) { return row.total(&Cell::work); }, format_whole);
    return bar_figure(heuristics.empty() ? "Nodes by search" : "Nodes by heuristic",
                      fmt::format("Summed over {}, on the fewest threads run.",
                                  counted(group_.common, "instance")),
                      {heuristics.empty() ? "nodes" : "expanded", Unit::kWhole, true}, bars);
  }

  std::optional<Figure> cost() const {
    const double least = group_.least_cost().value_or(0);
    if (least <= 0 || is_anytime(group_)) return std::nullopt;
    return by_row(
        "Cost of the paths", "Summed over {}.", {"cost over the least", Unit::kNumber, true},
        [&](const Row& row) { return row.total(&Cell::cost) / least; },
        [](double ratio) { return fmt::format("{:.2f}", ratio); });
  }

  std::optional<Figure> nodes_held() const {
    if (!group_.least_cost()) return std::nullopt;
    return by_row(
        "Nodes held",
        "The most at once, in any of {}. Searches that do not count them are left out.",
        {"nodes", Unit::kWhole, true},
        [](const Row& row) { return static_cast<double>(row.peak(&Counters::stored)); },
        format_whole);
  }

  std::optional<Figure> guidance() const {
    std::set<std::string> heuristics;
    std::vector<Series> dots = lines([&](const Row& row) {
      const double work = row.total(&Cell::work);
      if (row.sample->task != "solve" || work == 0) return Series{row.name, {}, Stroke::kDots};
      if (row.sample->heuristic) heuristics.insert(*row.sample->heuristic);
      return Series{row.name, {{row.total(&Cell::seconds) / work, work}}, Stroke::kDots};
    });
    if (heuristics.size() < 2) return std::nullopt;
    return Figure{
        "Guidance against cost per node",
        "Time is the product of the two, so down and left is better." + selection_,
        line_plot({"time per node", Unit::kSeconds, true}, {"expanded", Unit::kWhole, true}, dots)};
  }

  std::optional<Figure> memory() const {
    const auto [least, most] = std::ranges::minmax_element(group_.rows, {}, &Row::peak_bytes);
    if (most->peak_bytes <= (least->peak_bytes * 3 / 2) + kMemoryNoise) return std::nullopt;
    std::vector<Bar> bars;
    for (const Row& row : group_.rows) {
      const auto bytes = static_cast<double>(row.peak_bytes);
      bars.push_back({"", row.name, bytes / (1 << 20), format_bytes(bytes)});
    }
    return bar_figure("Memory",
                      "The highest peak of any run, with the program and its mapped databases.",
                      {"MiB"}, bars);
  }

 private:
  template <class Measure>
  static std::vector<double> sorted(const Row& row, Measure measure) {
    std::vector<double> values(row.cells.size());
    std::ranges::transform(row.cells, values.begin(), measure);
    std::ranges::sort(values);
    return values;
  }

  // A bar for each row whose measure is above 0. The caption has a place for the instances.
  template <class Measure, class Text>
  std::optional<Figure> by_row(const std::string& title, fmt::format_string<std::string> caption,
                               const Axis& axis, Measure measure, Text text) const {
    std::vector<Bar> bars;
    for (const Row& row : group_.rows) {
      if (const double value = measure(row); value > 0)
        bars.push_back({"", row.name, value, text(value)});
    }
    if (bars.size() < 2) return std::nullopt;
    return bar_figure(title, fmt::format(caption, counted(group_.common, "instance")), axis, bars);
  }

  template <class Make>
  std::vector<Series> lines(Make make) const {
    std::vector<Series> series(rows_.size());
    std::ranges::transform(rows_, series.begin(), [&](const Row* row) { return make(*row); });
    return series;
  }

  static Figure bar_figure(const std::string& title, std::string caption, const Axis& axis,
                           std::vector<Bar> bars) {
    if (bars.size() > kMostBars)
      caption += fmt::format(" The first {} of {} rows.", kMostBars, bars.size());
    bars.resize(std::min(bars.size(), kMostBars));
    return {title, caption, bar_plot(axis, bars)};
  }

  const Group& group_;
  std::vector<const Row*> rows_;
  std::string selection_;  // says so if rows are left out
};

}  // namespace

std::vector<Figure> figures_of(const Group& group) {
  const GroupPlots plots(group);
  std::vector<Figure> figures = quality_figures_of(group);
  for (const auto plot :
       {&GroupPlots::coverage, &GroupPlots::cactus, &GroupPlots::profile, &GroupPlots::scatter,
        &GroupPlots::nodes_by_depth, &GroupPlots::nodes_by_method, &GroupPlots::cost,
        &GroupPlots::nodes_held, &GroupPlots::guidance, &GroupPlots::memory}) {
    if (auto figure = (plots.*plot)()) figures.push_back(std::move(*figure));
  }
  return figures;
}

}  // namespace searchbench::harness
