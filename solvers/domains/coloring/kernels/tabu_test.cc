#include <map>
#include <numeric>

#include "searchbench/domains/coloring/kernels/tabu_search.h"
#include "searchbench/testing/assignments.h"
#include "searchbench/testing/large_problems.h"

namespace searchbench::testing {
namespace {

Neighbours random_neighbours(int vertices, int percent, Random& random) {
  Neighbours neighbours(vertices);
  for (int vertex = 0; vertex < vertices; ++vertex) {
    for (int other = 0; other < vertex; ++other) {
      if (random.below(100) >= percent) continue;
      neighbours[vertex].push_back(other);
      neighbours[other].push_back(vertex);
    }
  }
  return neighbours;
}

// TabuCol with no tables. It lists the vertices in conflict in the tuned search's order, so that
// the same random numbers break the same ties.
class PlainTabu {
 public:
  PlainTabu(const Neighbours& neighbours, Values start)
      : neighbours_(neighbours), colors_(std::move(start)) {
    for (int vertex = 0; vertex < std::ssize(colors_); ++vertex) relist(vertex);
  }

  coloring::Attempt run(const coloring::TabuSettings& settings, Random& random) {
    coloring::Attempt best{colors_, conflicts()};
    for (std::uint64_t step = 0; step < settings.max_steps && best.conflicts > 0; ++step) {
      const auto moves = best_moves(settings.colors, step, best.conflicts);
      if (moves.empty()) continue;
      const auto [vertex, color] = moves[random.below(moves.size())];
      const auto tenure =
          static_cast<std::uint64_t>(settings.tenure * static_cast<double>(listed_.size()));
      free_from_[{vertex, colors_[vertex]}] = step + 1 + tenure + random.below(10);
      colors_[vertex] = color;
      for (const int other : neighbours_[vertex]) relist(other);
      relist(vertex);
      if (conflicts() <= best.conflicts) best = {colors_, conflicts()};
    }
    return best;
  }

 private:
  std::int64_t around(int vertex, int color) const {
    return std::ranges::count_if(neighbours_[vertex],
                                 [&](int other) { return colors_[other] == color; });
  }

  std::int64_t conflicts() const {
    std::int64_t ends = 0;
    for (const int vertex : listed_) ends += around(vertex, colors_[vertex]);
    return ends / 2;
  }

  void relist(int vertex) {
    const auto place = std::ranges::find(listed_, vertex);
    const bool is_in_conflict = around(vertex, colors_[vertex]) > 0;
    if (is_in_conflict && place == listed_.end()) {
      listed_.push_back(vertex);
    } else if (!is_in_conflict && place != listed_.end()) {
      *place = listed_.back();
      listed_.pop_back();
    }
  }

  std::vector<std::pair<int, int>> best_moves(int colors, std::uint64_t step, std::int64_t record) {
    std::map<std::int64_t, std::vector<std::pair<int, int>>> by_result;
    const std::int64_t now = conflicts();
    for (const int vertex : listed_) {
      for (int color = 0; color < colors; ++color) {
        const std::int64_t after = now + around(vertex, color) - around(vertex, colors_[vertex]);
        if (color != colors_[vertex] && (free_from_[{vertex, color}] <= step || after < record))
          by_result[after].emplace_back(vertex, color);
      }
    }
    return by_result.empty() ? std::vector<std::pair<int, int>>() : by_result.begin()->second;
  }

  const Neighbours& neighbours_;
  Values colors_;
  std::vector<int> listed_;
  std::map<std::pair<int, int>, std::uint64_t> free_from_;
};

TEST(Tabu, MakesThePlainSearchsMoves) {
  Random random(1);
  for (int round = 0; round < rounds(100); ++round) {
    const Neighbours neighbours =
        random_neighbours(2 + random.below(40), random.below(100), random);
    const coloring::TabuSettings settings{1 + random.below(12), 150, 2 * random.fraction()};
    coloring::Attempt attempt{Values(neighbours.size())};
    for (int& color : attempt.colors) color = random.below(settings.colors);
    Random same = random;
    const coloring::Attempt plain = PlainTabu(neighbours, attempt.colors).run(settings, same);
    Context context;
    coloring::improve_by_tabu(neighbours, settings, attempt, random, context);
    EXPECT_EQ(attempt.conflicts, plain.conflicts);
    EXPECT_EQ(attempt.colors, plain.colors);
  }
}

TEST(Tabu, CountsTheNeighboursOfAHub) {
  Neighbours star(70'000, {0});
  star[0].resize(star.size() - 1);
  std::iota(star[0].begin(), star[0].end(), 1);
  coloring::Attempt attempt{Values(star.size())};
  Random random(2);
  Context context;
  EXPECT_EQ(coloring::improve_by_tabu(star, {2, 5}, attempt, random, context), 1U);
  EXPECT_EQ(attempt.conflicts, 0);
}

TEST(Tabu, FindsAndProvesWhatBacktrackingDoes) {
  for (int vertices = 2; vertices < sized(30, 12); ++vertices) {
    const std::string graph = random_graph(vertices, vertices * (1 + (vertices % 7)));
    const double fewest = must(assign("coloring", graph, "backtrack").cost);
    const Solved proved = assign("coloring", graph, "tabu(prove=true)");
    EXPECT_EQ(proved.cost, fewest);
    EXPECT_EQ(proved.optimal, true);
    EXPECT_EQ(assign("coloring", graph, "tabu(steps=2000)").cost, fewest);

    const auto with = [](double colors) { return fmt::format("coloring(colors={})", colors); };
    EXPECT_EQ(assign(with(fewest), graph, "tabu").status, Status::kSolved);
    EXPECT_EQ(assign(with(fewest - 1), graph, "tabu(prove=true)").status, Status::kUnsolvable);
    EXPECT_NE(assign(with(fewest - 1), graph, "tabu(steps=100)").status, Status::kSolved);
  }
}

TEST(Tabu, ClaimsNoProofThatItLacks) {
  const std::string pentagon = "1 2\n2 3\n3 4\n4 5\n5 1\n";
  EXPECT_EQ(assign("coloring", pentagon, "tabu(steps=100)").optimal, false);
  EXPECT_EQ(assign("coloring(colors=2)", pentagon, "tabu(steps=100)").status, Status::kIncomplete);
}

TEST(HeavyTabu, ColoursHardPublicGraphs) {
  for (const auto& [name, colors] : {std::pair("DSJC250.5", 28), {"le450_15c", 15}}) {
    const std::string file = fmt::format("coloring/{}.col", name);
    SKIP_WITHOUT_DATA(file);
    EXPECT_EQ(assign(fmt::format("coloring(colors={})", colors), read_source(data_path(file)).text,
                     "tabu(steps=100000000)")
                  .status,
              Status::kSolved)
        << name;
  }
}

}  // namespace
}  // namespace searchbench::testing
