#include "searchbench/domains/graph/query.h"

#include <algorithm>

namespace searchbench::graph {

bool Query::is_keyword(const std::string& field) {
  const std::string word = lower(field.substr(0, field.find('=')));
  return word == "avoid" || word == "route";
}

Query Query::parse(Fields fields, const Network& network) {
  if (fields.size() < 2 || (fields.size() > 2 && !is_keyword(fields[2])))
    refuse(
        "expected 'SOURCE TARGET', and perhaps 'avoid VERTEX...' or 'route VERTEX...', all with "
        "one separator");
  Query query{network.vertex(fields[0]), network.vertex(fields[1])};
  std::vector<Vertex>* list = nullptr;
  for (std::string field : fields.subspan(2)) {
    if (is_keyword(field)) {
      if (list != nullptr && network.find(field))
        refuse("{} could be a vertex or begin a list", quote(field));
      list = lower(field).starts_with('a') ? &query.avoided : &query.known_route;
      field.erase(0, field.find('=') == std::string::npos ? field.size() : field.find('=') + 1);
    }
    if (!field.empty() && list != nullptr) list->push_back(network.vertex(field));
  }
  std::ranges::sort(query.avoided);
  query.avoided.erase(std::unique(query.avoided.begin(), query.avoided.end()), query.avoided.end());
  const std::vector<Vertex>& known = query.known_route;
  if (!known.empty() && (known.front() != query.source || known.back() != query.target))
    refuse("the route must run from the source to the target");
  for (const Vertex vertex : known.empty() ? std::vector{query.source, query.target} : known) {
    if (std::ranges::binary_search(query.avoided, vertex))
      refuse("{} is to be avoided, but the path must pass it", quote(network.name(vertex)));
  }
  return query;
}

std::string Query::text(const Network& network) const {
  std::vector<std::string> fields = {network.name(source), network.name(target)};
  for (const auto& [keyword, list] : {std::pair{"avoid", &avoided}, {"route", &known_route}}) {
    if (!list->empty()) fields.emplace_back(keyword);
    for (const Vertex vertex : *list) fields.push_back(network.name(vertex));
  }
  return join_fields(fields);
}

Route Query::route_in(const Graph& graph) const {
  Route route{&graph, target};
  if (!avoided.empty()) {
    auto marks = std::make_shared<std::vector<bool>>(graph.vertices());
    for (const Vertex vertex : avoided) (*marks)[vertex] = true;
    route.avoided = std::move(marks);
  }
  if (!known_route.empty()) route.known.emplace();
  for (std::size_t i = 1; i < known_route.size(); ++i) {
    const auto arc = graph.find_arc(known_route[i - 1], known_route[i]);
    if (!arc) {
      refuse("the route has no arc from {} to {}", quote(graph.network().name(known_route[i - 1])),
             quote(graph.network().name(known_route[i])));
    }
    route.known->push_back(*arc);
  }
  return route;
}

}  // namespace searchbench::graph
