#include "searchbench/domains/graph/landmarks.h"

#include "searchbench/abstraction/landmarks.h"

namespace searchbench::graph {

Descriptor Landmarks::descriptor() { return landmarks::descriptor(2 * sizeof(double), "vertex"); }

double Landmarks::bytes(const Graph& graph, int count) {
  return 2.0 * sizeof(double) * count * graph.vertices();
}

// The first landmark is the vertex farthest from the tail of the middle arc.
Landmarks::Landmarks(const Route& route, int count, const StopCheck& stop)
    : graph_(route.graph), width_(2 * static_cast<std::size_t>(count)) {
  const auto distances_in = [&stop](const Graph* graph) {
    return [&stop, graph](std::size_t vertex) {
      return shortest_paths({graph}, static_cast<Vertex>(vertex), stop).distances;
    };
  };
  const Vertex seed = graph_->arcs().empty() ? 0 : graph_->arcs()[graph_->arcs().size() / 2].tail;
  potentials_ = std::make_shared<const std::vector<double>>(
      landmarks::build_table(count, shortest_paths({graph_}, seed, stop).order.back(),
                             distances_in(&graph_->reversed()), distances_in(graph_)));
  target_ = &(*potentials_)[route.target * width_];
}

Landmarks Landmarks::adapted_to(const Route& route) const {
  Landmarks other = *this;
  other.target_ = &(*potentials_)[route.target * width_];
  other.sign_ = route.graph == graph_ ? 1 : -1;
  return other;
}

}  // namespace searchbench::graph
