#include "harness/trace/trace_page.h"

#include <absl/strings/str_replace.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <set>

#include "harness/embedded.h"
#include "harness/records/json_lines.h"
#include "harness/report/page.h"
#include "searchbench/core/game_rules.h"

namespace searchbench::harness {
namespace {

using nlohmann::json;
using Pictures = std::map<std::string, std::string>;

std::set<std::string> states_met(std::span<const Record> runs) {
  std::set<std::string> met;
  for (const Record& run : runs) {
    for (const TraceStep& step : run.trace.value()) {
      met.insert(step.state);
      for (const TracedNode& node : step.added.value_or(std::vector<TracedNode>{}))
        met.insert(node.state);
    }
  }
  return met;
}

// A game's steps name their moves, and the rules say where those lead.
Pictures game_pictures(const GameRules& rules, std::span<const Record> runs) {
  std::map<std::string, std::string> positions = {{"", runs[0].start.value()}};
  Pictures pictures;
  if (rules.draw(positions[""]).empty()) return pictures;
  for (const Record& run : runs) {
    for (const TraceStep& step : run.trace.value()) {
      const std::string position = positions.at(step.state);
      pictures[step.state] = rules.draw(position);
      if (step.event != "enter") continue;
      for (const GameRules::Turn& turn : rules.turns(position))
        positions[fmt::format("{}{}{}", step.state, step.depth > 0 ? " " : "", turn.move)] =
            turn.after;
    }
  }
  return pictures;
}

json scene_json(const Scene& scene) {
  json out = {{"rows", scene.rows},     {"left", scene.left},      {"top", scene.top},
              {"target", scene.target}, {"places", json::array()}, {"links", json::array()}};
  for (const Scene::Place& place : scene.places)
    out["places"].push_back(
        {{"state", place.state}, {"position", place.position ? json(*place.position) : json()}});
  for (const Scene::Link& link : scene.links)
    out["links"].push_back({link.from, link.to, link.cost});
  return out;
}

}  // namespace

std::string trace_page(const Rules& rules, std::span<const Record> runs) {
  const Record& first = runs[0];
  Pictures pictures;
  Scene scene;
  if (const auto* game = dynamic_cast<const GameRules*>(&rules)) {
    pictures = game_pictures(*game, runs);
  } else {
    const std::set<std::string> met = states_met(runs);
    scene = rules.scene(first.start.value(), met);
    const bool is_path = std::ranges::any_of(
        runs, [](const Record& run) { return !run.trace.value().empty() && run.trace->front().g; });
    for (const std::string& state : met) {
      if (state.empty()) continue;
      if (std::string picture = is_path ? rules.draw(state) : rules.draw_solution(state);
          !picture.empty())
        pictures[state] = std::move(picture);
    }
  }
  json data = {{"scene", scene_json(scene)}, {"pictures", pictures}};
  for (const Record& run : runs) data["runs"].push_back(json::parse(to_json_line(run)));
  // With no '<' in it, no name can end the script.
  const std::string text = absl::StrReplaceAll(
      data.dump(-1, ' ', false, json::error_handler_t::replace), {{"<", "\\u003c"}});
  const auto& files = embedded_files();
  return whole_page(
      fmt::format(
          "{}: {}", first.domain,
          first.instance.value().size() > 3 ? *first.instance : first.start.value().substr(0, 100)),
      fmt::format("{}<script type=\"application/json\" id=\"data\">{}</script>\n",
                  files.at("harness/trace/controls.html"), text),
      files.at("harness/trace/trace.css"),
      fmt::format("{}{}{}", files.at("harness/trace/search_tree.js"),
                  files.at("harness/trace/stages.js"), files.at("harness/trace/player.js")));
}

}  // namespace searchbench::harness
