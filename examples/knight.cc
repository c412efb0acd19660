// The library without the program: a knight's shortest way across a large board.
#include <searchbench/search/parallel/hdastar.h>
#include <searchbench/search/serial/astar.h>

#include <cstdio>

using namespace searchbench;

constexpr int kLast = 999;

struct Knight {
  using State = std::array<int, 2>;
  using Move = int;
  using Cost = int;
  static constexpr bool kUnitCost = true;

  static bool is_goal(const State& square) { return square == State{kLast, kLast}; }

  static void for_each_successor(const State& square, auto visit) {
    constexpr std::array<int, 8> kLeaps = {1, 2, 2, 1, -1, -2, -2, -1};
    for (int move = 0; move < 8; ++move) {
      const State next = {square[0] + kLeaps[move], square[1] + kLeaps[(move + 2) % 8]};
      if (std::ranges::min(next) >= 0 && std::ranges::max(next) <= kLast) visit(move, next, 1);
    }
  }
};

// A leap covers three squares at most.
struct ThirdOfTheWay {
  static int estimate(const Knight::State& square) {
    return ((2 * kLast) - square[0] - square[1] + 2) / 3;
  }
  static HeuristicProperties properties() { return {Known::kYes, Known::kYes}; }
};

int main() {
  Context serial;
  Context parallel({.threads = 2, .time_limit = 60});
  for (const Outcome<Knight>& found : {astar(Knight(), ThirdOfTheWay(), {0, 0}, serial),
                                       hdastar(Knight(), ThirdOfTheWay(), {0, 0}, parallel)}) {
    std::printf("%d moves, %s\n", found.cost, found.optimal ? "optimal" : "not proved optimal");
  }
}
