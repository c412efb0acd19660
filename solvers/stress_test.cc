// Seeded runs of each parallel solver on 2 to 16 threads, against an oracle or the serial answer.
// A hang meets the test's time limit.
#include <set>

#include "searchbench/domains/connect4/kernels/expert.h"
#include "searchbench/search/parallel/hdastar.h"
#include "searchbench/search/parallel/idastar.h"
#include "searchbench/testing/assignments.h"
#include "searchbench/testing/game_conformance.h"
#include "searchbench/testing/large_problems.h"
#include "searchbench/testing/mock_network.h"
#include "searchbench/testing/random_query.h"
#include "searchbench/testing/tile_oracle.h"

namespace searchbench::testing {
namespace {

using Trial = std::function<void(Random& random, int threads)>;

// `solver` is its name in the catalog, and `prepare` makes what its runs share.
struct Stress {
  std::string solver;
  std::string on;
  std::function<Trial()> prepare;
};

// Long enough for IDA* to start its threads, and for a layer to be more than one block.
Stress on_tiles(const std::string& solver, const std::string& heuristic, int moves) {
  return {solver, "tiles", [=] {
            const Puzzle puzzle = Puzzle::with_goal({3, 3});
            const auto solve = std::make_shared<Solving>(puzzle.spec(), solver, heuristic);
            return [=, distances = exact_distances(puzzle)](Random& random, int threads) {
              const Board board = scrambled(puzzle, random.below(moves), random);
              EXPECT_EQ((*solve)(tiles::board_text(board), {.threads = threads}).cost,
                        distances.at(board));
            };
          }};
}

Stress each_alone(const std::string& solver, const std::string& on, const Trial& trial) {
  return {solver, on, [=] { return trial; }};
}

void hdastar_on_a_graph(Random& random, int threads) {
  const RandomQuery query(random, 150);
  Context context({.threads = threads});
  query.expect_optimal(
      hdastar(query.route, graph::TableHeuristic(query.route, query.estimates), 0, context));
}

void hdastar_on_mock_ranks(Random& random, int ranks) {
  const RandomQuery query(random, 150);
  const graph::TableHeuristic heuristic(query.route, query.estimates);
  MockNetwork network(ranks - 1, 1 + random.below(4), random.next());
  network.run([&](detail::Ranks& own) {
    Context context({.ranks = &own});
    query.expect_optimal(hdastar(query.route, heuristic, 0, context));
  });
  EXPECT_EQ(network.on_the_wire(), 0U);
}

void idastar_on_a_graph(Random& random, int threads) {
  const RandomQuery query(random, 12);
  Context context({.threads = threads});
  query.expect_optimal(idastar(query.route, graph::TableHeuristic(query.route, query.estimates), 0,
                               context, {.parallel_after = 0}));
}

Stress on_a_game(const std::string& solver, const std::string& options) {
  return each_alone(solver, "mnk", [=](Random& random, int threads) {
    const auto problem = open("mnk(3,4,3)").problem;
    const auto& rules = dynamic_cast<const GameRules&>(problem->rules());
    const std::string position = random_position(rules, std::string(12, '.'), 5, random);
    EXPECT_EQ(Solving(problem, solver + options)(position, {.threads = threads}).value,
              value_by_plain_rules(rules, position));
  });
}

// It only estimates, so its playouts must add up and its seed must decide the result.
void mcts_twice(Random& random, int threads) {
  const Solving solve("tictactoe", "mcts(playouts=400)");
  const Settings settings{.threads = threads, .seed = random.next()};
  const Solved first = solve("X...O....", settings);
  EXPECT_EQ(first.counters.leaves, 400U);
  EXPECT_EQ(first.value, solve("X...O....", settings).value);
}

void expert_on_connect4(Random& random, int threads) {
  const connect4::Connect4 game({5, 4});
  connect4::Connect4::Position position;
  std::vector<int> moves;
  for (int plies = 2 + random.below(8); plies > 0; --plies, moves.clear()) {
    game.inspect(position, moves);
    if (!moves.empty()) position = game.play(position, moves[random.below(moves.size())]);
  }
  Context serial;
  Context parallel({.threads = threads});
  EXPECT_EQ(connect4::expert(game, position, parallel, {1 << 15, 0}).value,
            connect4::expert(game, position, serial, {1 << 15}).value);
}

void backtrack_on_colourings(Random& random, int threads) {
  std::string edges;
  for (int edge = 0; edge < 24; ++edge)
    edges += fmt::format("{} {}\n", 1 + (edge % 12), 1 + ((edge + 1 + random.below(11)) % 12));
  const bool counts = random.below(2) == 0;
  const std::string spec = fmt::format("backtrack(variable=mrv,inference=ac3,count={})", counts);
  const Solved serial = assign("coloring(colors=4)", edges, spec);
  const Solved parallel = assign("coloring(colors=4)", edges, spec, {.threads = threads});
  EXPECT_EQ(parallel.status, serial.status);
  EXPECT_EQ(parallel.solutions, serial.solutions);
}

void tabu_on_colourings(Random& random, int threads) {
  const std::string edges = random_graph(8 + random.below(8), 40);
  EXPECT_EQ(assign("coloring", edges, "tabu(prove=true)", {.threads = threads}).cost,
            assign("coloring", edges, "backtrack").cost);
}

// Whatever the threads' timing, the seed and their number decide the tour.
void lk_twice(Random& random, int threads) {
  const std::string cities = random_cities(8 + random.below(40), "EUC_2D");
  const Settings settings{.threads = threads, .seed = random.next()};
  EXPECT_EQ(assign("tsp", cities, "lk(steps=8000)", settings).solution,
            assign("tsp", cities, "lk(steps=8000)", settings).solution);
}

void bitboard_counting(Random& random, int threads) {
  std::string puzzle(81, '.');
  for (int clue = 0; clue < 34; ++clue) {
    const int cell = random.below(81);
    puzzle[cell] = static_cast<char>('1' + (((cell / 9 * 3) + (cell / 27) + cell) % 9));
  }
  EXPECT_EQ(assign("sudoku", puzzle, "bitboard(count=true)", {.threads = threads}).solutions,
            assign("sudoku", puzzle, "bitboard(count=true)").solutions);
}

Stress on_queens(const std::string& solver, const std::string& options) {
  return each_alone(solver, "queens", [=](Random& random, int threads) {
    const std::uint64_t seed = random.next();
    const Solved serial = assign("queens(10)", "", solver + options, {.seed = seed});
    const Solved parallel =
        assign("queens(10)", "", solver + options, {.threads = threads, .seed = seed});
    EXPECT_EQ(parallel.status, serial.status);
    EXPECT_EQ(parallel.solution, serial.solution);
  });
}

// Distances to a goal do not depend on what the tiles are called, so one oracle serves all names.
Stress on_a_whole_space(const std::string& solver) {
  return {
      solver, "a_whole_space", [=] {
        std::vector<std::uint64_t> layers(37);
        for (const auto& [board, distance] : exact_distances(Puzzle::with_goal({2, 4})))
          ++layers.at(distance);
        return [=](Random& random, int threads) {
          Puzzle puzzle = with_random_goal({2, 4}, random);
          std::iter_swap(std::ranges::find(puzzle.goal, 0), puzzle.goal.end() - 1);
          const auto problem = open(puzzle.spec()).problem;
          Context context({.threads = threads});
          EXPECT_EQ(
              problem->explore(problem->plan_exploration({.algorithm = solver}), context).layers,
              layers);
        };
      }};
}

void build_a_database(Random& random, int threads) {
  const auto problem = open(with_random_goal({3, 4}, random).spec()).problem;
  const DatabaseRequest request{"1-4", random.below(2) == 0};
  Context serial;
  Context parallel({.threads = threads});
  EXPECT_TRUE(std::ranges::equal(must(problem->build_database(request, parallel)).bytes,
                                 must(problem->build_database(request, serial)).bytes));
}

std::vector<Stress> stresses() {
  return {on_tiles("bfs", "", 40),
          on_tiles("hdastar", "manhattan", 80),
          on_tiles("bae", "zero", 80),
          on_tiles("idastar", "misplaced", 30),
          each_alone("hdastar", "graphs", hdastar_on_a_graph),
          each_alone("hdastar", "mock_ranks", hdastar_on_mock_ranks),
          each_alone("idastar", "graphs", idastar_on_a_graph),
          on_a_game("ybwc", "(split=2,table=4KiB)"),
          on_a_game("lazysmp", "(table=4KiB)"),
          each_alone("mcts", "tictactoe", mcts_twice),
          each_alone("expert", "connect4", expert_on_connect4),
          each_alone("backtrack", "colourings", backtrack_on_colourings),
          each_alone("tabu", "colourings", tabu_on_colourings),
          each_alone("lk", "tours", lk_twice),
          each_alone("bitboard", "sudoku", bitboard_counting),
          on_queens("hillclimb", "(restarts=20,steps=300)"),
          on_queens("anneal", "(restarts=20,steps=300)"),
          on_queens("beam", "(width=3,restarts=20,steps=300)"),
          on_queens("genetic", "(population=4,islands=16,steps=300)"),
          on_queens("minconflicts", "(restarts=20,steps=10)"),
          on_a_whole_space("bfs"),
          on_a_whole_space("sweep"),
          each_alone("pdb", "tiles", build_a_database)};
}

void hammer(const Stress& stress, int runs) {
  const Trial trial = stress.prepare();
  for (int seed = 0; seed < runs && !::testing::Test::HasFailure(); ++seed) {
    SCOPED_TRACE(fmt::format("{} on {}, seed {}", stress.solver, stress.on, seed));
    Random random(seed);
    trial(random, 2 + (seed % 15));
  }
}

TEST(ConcurrentStress, EveryParallelSolverBriefly) {
  std::set<std::string> covered;
  for (const Stress& stress : stresses()) {
    hammer(stress, rounds(150));
    covered.insert(stress.solver);
  }
  for (const AlgorithmEntry& entry : builtins().algorithms()) {
    if (entry.parallel_form.empty()) {
      EXPECT_THAT(covered, Contains(entry.descriptor.name));
    }
  }
}

class LongStress : public ::testing::TestWithParam<std::size_t> {};

TEST_P(LongStress, TenThousandRuns) { hammer(stresses()[GetParam()], 10'000); }

INSTANTIATE_TEST_SUITE_P(, LongStress, ::testing::Range(std::size_t{0}, stresses().size()),
                         [](const auto& test) {
                           const Stress stress = stresses()[test.param];
                           return stress.solver + "_on_" + stress.on;
                         });

}  // namespace
}  // namespace searchbench::testing
