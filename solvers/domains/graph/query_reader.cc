#include "searchbench/domains/edge_list.h"
#include "searchbench/domains/graph/fields.h"
#include "searchbench/domains/graph/query.h"
#include "searchbench/domains/graph/reader.h"

namespace searchbench::graph {

std::vector<Instance> read_queries(const Source& source, const Graph& graph) {
  const Network& network = graph.network();
  const detail::TableLayout layout{
      .columns = {detail::tail_column(), detail::head_column(), detail::cost_column()},
      .is_title =
          [&](Fields fields) {
            const bool has_list = fields.size() > 2 && Query::is_keyword(fields[2]);
            return detail::is_graph_title(fields) && !network.find(fields[0]) && !has_list;
          },
      .is_data =
          [&](Fields fields) {
            return fields.size() > 1 && network.find(fields[0]) && network.find(fields[1]);
          },
      .keeps_other_columns = true};
  std::vector<Instance> queries;
  read_table(source, layout, [&](Fields row) {
    std::vector<std::string> fields(row.begin(), row.end());
    std::optional<double> distance;
    if (!source.typed && fields.size() > 2 && !Query::is_keyword(fields[2])) {
      if (!fields[2].empty()) distance = detail::cost_in(fields[2], "distance");
      fields.erase(fields.begin() + 2);
    }
    Query query = Query::parse(fields, network);
    const std::string text = query.text(network);
    queries.push_back({text, text, distance});
    // Only the known route is left to check, and marking what is avoided takes a pass of the graph.
    query.avoided.clear();
    query.route_in(graph);
  });
  if (queries.empty()) refuse("{}: no queries found", source.name);
  return queries;
}

}  // namespace searchbench::graph
