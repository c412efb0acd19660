#include <set>

#include "searchbench/domains/tsp/kernels/kicks.h"
#include "searchbench/domains/tsp/kernels/segment_tour.h"
#include "searchbench/domains/tsp/kernels/spanning_trees.h"
#include "searchbench/domains/tsp/quadrant_neighbours.h"
#include "searchbench/domains/tsp/reader.h"
#include "searchbench/testing/assignments.h"
#include "searchbench/testing/large_problems.h"

namespace searchbench::testing {
namespace {

// A tour as a set of edges, each in both directions.
struct EdgeSet {
  explicit EdgeSet(const std::vector<int>& order) {
    for (std::size_t place = 0; place < order.size(); ++place)
      link(order[place], order[(place + 1) % order.size()]);
  }

  void link(int node, int other) { edges.insert({{node, other}, {other, node}}); }

  void apply(const tsp::Exchange& exchange) {
    for (int end = 0; end < 2 * exchange.edges; ++end)
      edges.erase({exchange.ends[end], exchange.ends[end ^ 1]});
    for (int end = 1; end < 2 * exchange.edges; end += 2)
      link(exchange.ends[end], exchange.ends[exchange.joined_to(end)]);
  }

  bool is_one_cycle(int nodes) const {
    tsp::DisjointSets parts(nodes);
    int joins = 0;
    for (const auto& [node, other] : edges) joins += parts.unite(node, other) ? 1 : 0;
    return joins == nodes - 1 && std::ssize(edges) == 2L * nodes;
  }

  std::set<std::pair<int, int>> edges;
};

// Its edges have no node in common.
tsp::Exchange random_exchange(const std::vector<int>& order, Random& random) {
  tsp::Exchange exchange{.edges = 2 + random.below(tsp::Exchange::kMaxEdges - 1)};
  exchange.is_double_bridge = exchange.edges == 4 && random.below(2) == 0;
  std::vector<std::size_t> pairs(order.size() / 2);
  std::iota(pairs.begin(), pairs.end(), 0);
  random.shuffle(pairs);
  const std::size_t shift = random.below(2);
  for (int edge = 0; edge < exchange.edges; ++edge) {
    const int flip = random.below(2);
    for (const int end : {0, 1})
      exchange.ends[(2 * edge) + (end ^ flip)] =
          order[((2 * pairs[edge]) + shift + end) % order.size()];
  }
  return exchange;
}

void expect_tour_to_be(const tsp::SegmentTour& tour, const EdgeSet& plain,
                       const tsp::TourGraph& graph) {
  const std::vector<int> order = tour.order();
  ASSERT_EQ(EdgeSet(order).edges, plain.edges);
  tsp::Weight twice = 0;
  for (const auto& [node, other] : plain.edges) {
    EXPECT_TRUE(tour.links(node).has(other));
    EXPECT_EQ(order[tour.position(node)], node);
    twice += graph.weight(node, other);
  }
  EXPECT_EQ(2 * tour.weight(), twice);
}

TEST(SegmentTours, ChangeAsASetOfEdgesDoes) {
  Random random(1);
  for (int round = 0; round < rounds(20); ++round) {
    const tsp::Cities cities =
        tsp::read_cities({"", random_cities(8 + random.below(200), "EUC_2D")});
    const tsp::Tours tours(cities);
    StopCheck stop;
    const tsp::TourGraph graph(tours, stop);
    tsp::SegmentTour tour(graph, graph.first_tour());
    for (int trial = 0; trial < 10; ++trial) {
      const EdgeSet before(tour.order());
      tsp::SegmentTour::Checkpoint checkpoint;
      tour.save(checkpoint);
      for (int step = 0; step < 10; ++step) {
        const tsp::Exchange exchange = random_exchange(tour.order(), random);
        EdgeSet plain(tour.order());
        plain.apply(exchange);
        ASSERT_EQ(tour.allows(exchange), plain.is_one_cycle(graph.size()));
        if (!tour.allows(exchange)) continue;
        tour.apply(exchange);
        expect_tour_to_be(tour, plain, graph);
      }
      if (random.below(2) == 0) {
        tour.restore(checkpoint);
        expect_tour_to_be(tour, before, graph);
      }
      tour.settle();
    }
  }
}

TEST(TourKicks, LeaveOneCycle) {
  Random random(4);
  std::set<int> sizes;
  for (int round = 0; round < rounds(20); ++round) {
    const tsp::Cities cities =
        tsp::read_cities({"", random_cities(8 + random.below(100), "EUC_2D")});
    const tsp::Tours tours(cities);
    StopCheck stop;
    tsp::TourGraph graph(tours, stop);
    graph.choose_candidates(Context(), 0);
    tsp::SegmentTour tour(graph, graph.first_tour());
    tsp::Kicks kicks(graph);
    for (int draw = 0; draw < 100; ++draw) {
      const std::optional<tsp::Exchange> kick = kicks.draw(tour, random);
      if (!kick) continue;
      ASSERT_TRUE(tour.has_edges_of(*kick));
      EdgeSet plain(tour.order());
      plain.apply(*kick);
      ASSERT_TRUE(plain.is_one_cycle(graph.size()));
      tour.apply(*kick);
      tour.settle();
      sizes.insert(kick->edges);
    }
  }
  EXPECT_EQ(sizes, (std::set{2, 4}));
}

TEST(TourCandidates, AlphaIsWhatAnEdgeAddsToTheLightestTree) {
  Random random(2);
  constexpr int kNodes = 20;
  std::vector<tsp::WeightedEdge> edges;
  for (int node = 1; node < kNodes; ++node) {
    for (int count = 0; count < 3; ++count)
      edges.push_back({random.below(50), node, random.below(node)});
  }
  tsp::sort_edges(edges);
  const auto lightest_tree_with = [&](const tsp::WeightedEdge& first) {
    tsp::DisjointSets parts(kNodes);
    parts.unite(first.from, first.to);
    tsp::Weight total = first.weight;
    for (const auto& [weight, from, to] : edges) total += parts.unite(from, to) ? weight : 0;
    return total;
  };
  const std::vector<tsp::Weight> alphas = tsp::alpha_values(kNodes, edges);
  for (std::size_t index = 0; index < edges.size(); ++index)
    EXPECT_EQ(alphas[index], lightest_tree_with(edges[index]) - lightest_tree_with(edges[0]));
}

TEST(TourCandidates, AreTheNearestInEachQuadrant) {
  Random random(3);
  std::vector<std::array<double, 2>> points(150);
  for (auto& point : points) point = {1.0 * random.below(20), 1.0 * random.below(20)};
  // By a point and a quadrant: squared distances.
  using Distances = std::map<std::pair<int, std::size_t>, std::multiset<double>>;
  const auto add = [&](Distances& distances, int from, int to) {
    const double across = points[to][0] - points[from][0];
    const double up = points[to][1] - points[from][1];
    auto& own = distances[{from, tsp::quadrant_of(across, up)}];
    own.insert((across * across) + (up * up));
    if (own.size() > 2) own.erase(std::prev(own.end()));
  };
  Distances plain;
  for (int from = 0; from < std::ssize(points); ++from) {
    for (int to = 0; to < std::ssize(points); ++to) {
      if (to != from) add(plain, from, to);
    }
  }
  Distances found;
  StopCheck stop;
  for (const auto& [from, to] : tsp::quadrant_neighbours(points, 2, stop)) add(found, from, to);
  EXPECT_EQ(found, plain);
}

std::string random_matrix(int cities, bool is_symmetric, Random& random) {
  std::vector<int> weights(static_cast<std::size_t>(cities) * cities);
  const int longest = 1 + random.below(200);
  for (int from = 0; from < cities; ++from) {
    for (int to = 0; to < cities; ++to) {
      weights[(from * cities) + to] =
          is_symmetric && to < from ? weights[(to * cities) + from] : random.below(longest);
    }
  }
  return fmt::format(
      "TYPE: {}\nDIMENSION: {}\nEDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_FORMAT: FULL_MATRIX\n"
      "EDGE_WEIGHT_SECTION\n{}\n",
      is_symmetric ? "TSP" : "ATSP", cities, fmt::join(weights, " "));
}

TEST(ConcurrentLinKernighan, FindsTheProvedOptimumOfSmallProblems) {
  Random random(4);
  for (int round = 0; round < rounds(120); ++round) {
    const int cities = 4 + random.below(12);
    std::string text = round % 4 < 2 ? random_matrix(cities, round % 4 == 0, random)
                                     : random_cities(cities, round % 4 == 2 ? "CEIL_2D" : "GEO");
    if (round % 3 == 0) text += "FIXED_EDGES_SECTION\n1 3\n3 4\n-1\n";
    const Settings settings{.threads = 1 + (round % 5 / 3), .seed = random.next()};
    EXPECT_EQ(assign("tsp", text, "lk(steps=20000)", settings).cost,
              assign("tsp", text, "dfbnb").cost)
        << text;
  }
}

TEST(LinKernighan, TakesCitiesThatCoincideOrLieOnALine) {
  std::string stacked;
  std::string line;
  for (int city = 0; city < 60; ++city) {
    stacked += fmt::format("{} {}\n", 30 * (city % 2), 40 * (city % 2));
    line += fmt::format("{} 5\n", city * 7 % 60 * 10);
  }
  const auto ratio = [](const std::string& text) {
    const tsp::Cities cities = tsp::read_cities({"", text});
    int longest = 0;
    for (int city = 0; city < cities.count; ++city)
      longest = std::max(longest, cities.distance(0, city));
    return must(assign("tsp", text, "lk(steps=20000)").cost) / longest;
  };
  EXPECT_EQ(ratio(stacked), 2);
  EXPECT_EQ(ratio(line), 2);
}

TEST(ConcurrentLinKernighan, GivesTheFirstDescentAllOfAFewSteps) {
  const std::string text = random_cities(300, "EUC_2D");
  const Solved alone = assign("tsp", text, "lk(steps=200)");
  const Solved shared = assign("tsp", text, "lk(steps=200)", {.threads = 4});
  EXPECT_EQ(shared.counters.nodes, 200U);
  EXPECT_EQ(shared.cost, alone.cost);
}

// A shortest tour of an even lattice has only edges of its spacing.
TEST(HeavyLinKernighan, NearsTheOptimumOfALargeLattice) {
  constexpr int kSide = 150;
  std::string text;
  for (int city = 0; city < kSide * kSide; ++city)
    text += fmt::format("{} {}\n", 100 * (city % kSide), 100 * (city / kSide));
  EXPECT_LE(must(assign("tsp", text, "lk(steps=200000)").cost), 1.002 * 100 * kSide * kSide);
}

TEST(HeavyLinKernighan, NearsThePublicOptima) {
  for (const auto& [name, optimum] : {std::pair("br17.atsp", 39),
                                      {"si175.tsp", 21'407},
                                      {"pcb442.tsp", 50'778},
                                      {"dsj1000.tsp", 18'660'188}}) {
    const std::string file = std::string("tsp/") + name;
    SKIP_WITHOUT_DATA(file);
    for (const char* spec : {"lk", "lk(merge=false)"})
      EXPECT_LE(must(assign("tsp", read_source(data_path(file)).text, spec).cost), 1.003 * optimum)
          << name << ' ' << spec;
  }
}

}  // namespace
}  // namespace searchbench::testing
