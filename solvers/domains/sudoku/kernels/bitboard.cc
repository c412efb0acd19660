#include "searchbench/domains/sudoku/kernels/bitboard.h"

#include <bit>
#include <deque>

#include "searchbench/csp/solution_list.h"
#include "searchbench/domains/sudoku/kernels/bands.h"
#include "searchbench/runtime/thread_pool.h"

namespace searchbench::sudoku {
namespace {

struct BandCell {
  int band = 0;
  std::uint32_t bit = 0;  // 0 if every cell has its digit
};

BandCell cell_to_branch_on(const OpenCells& open) {
  const bool has_pairs = (open.pairs[0] | open.pairs[1] | open.pairs[2]) != 0;
  const Bands::Words& choices = has_pairs ? open.pairs : open.larger;
  // By band, the open cells, and above them the pairs, which count twice.
  std::array<std::uint64_t, 3> weights{};
  for (int band = 0; band < 3; ++band)
    weights[band] = open.pairs[band] | open.larger[band] | (std::uint64_t{open.pairs[band]} << 27);
  constexpr std::uint64_t kBoth = 1 + (1 << 27);
  unsigned best = 0;
  for (unsigned band = 0; band < 3; ++band) {
    for (std::uint32_t rest = choices[band]; rest != 0; rest &= rest - 1) {
      const unsigned cell = std::countr_zero(rest);
      const std::uint64_t column = (kBoth * 0001001001) << (cell % 9);
      const std::uint64_t row_and_box =
          ((kBoth * 0777) << (cell / 9 * 9)) | ((kBoth * 0007007007) << (cell % 9 / 3 * 3));
      const unsigned seen = std::popcount(weights[band] & row_and_box) +
                            std::popcount(weights[(band + 1) % 3] & column) +
                            std::popcount(weights[(band + 2) % 3] & column);
      best = std::max(best, (seen << 8) | (band << 5) | cell);
    }
  }
  return {static_cast<int>((best >> 5) & 3), best == 0 ? 0 : 1U << (best & 31)};
}

class BandSearch {
 public:
  BandSearch(const Wanted& wanted, Context& context)
      : solutions(wanted, context.memory()), wants_every_(wanted.every), poll_(context, 4096) {}

  void search(Bands& bands) {
    expand(bands, [this](Bands& child) { search(child); });
  }

  // Calls `visit` with a copy for each digit of one open cell.
  template <class Visit>
  void expand(Bands& bands, Visit visit) {
    has_run_out = has_run_out || poll_.out_of_time();
    if (has_run_out) return;
    ++nodes;
    OpenCells open;
    if (!propagate(bands, open)) {
      ++dead_ends;
      return;
    }
    const auto [band, bit] = cell_to_branch_on(open);
    if (bit == 0) {
      solutions.add(bands.digits());
      is_satisfied_ = !wants_every_;
      return;
    }
    unsigned digits = 0;
    for (int digit = 0; digit < 9; ++digit) {
      digits |= (bands.places[digit][band] & bit) != 0 ? 1U << digit : 0;
      bands.places[digit][band] &= ~bit;
    }
    for (; digits != 0 && !is_satisfied_ && !has_run_out; digits &= digits - 1) {
      Bands child = bands;
      child.places[std::countr_zero(digits)][band] |= bit;
      visit(child);
    }
  }

  detail::SolutionList solutions;
  std::uint64_t nodes = 0;
  std::uint64_t dead_ends = 0;
  bool has_run_out = false;

 private:
  bool wants_every_;
  bool is_satisfied_ = false;
  Poll poll_;
};

// `first` expands the tree breadth-first, and in the end has all counts and solutions.
void count_in_parallel(const Bands& root, BandSearch& first, std::deque<BandSearch>& helpers,
                       const Wanted& wanted, Context& context) {
  std::deque<Bands> subtrees = {root};
  for (; !subtrees.empty() && std::ssize(subtrees) < 64 * context.threads(); subtrees.pop_front())
    first.expand(subtrees.front(), [&](const Bands& child) { subtrees.push_back(child); });
  if (subtrees.empty()) return;
  for (int thread = 1; thread < context.threads(); ++thread) helpers.emplace_back(wanted, context);
  detail::ThreadPool pool(context.threads());
  pool.for_each(subtrees.size(), [&](std::size_t index) {
    (pool.slot() == 0 ? first : helpers[pool.slot() - 1]).search(subtrees[index]);
  });
  for (BandSearch& helper : helpers) {
    first.solutions.take_from(helper.solutions);
    first.nodes += helper.nodes;
    first.dead_ends += helper.dead_ends;
    first.has_run_out = first.has_run_out || helper.has_run_out;
  }
}

}  // namespace

Descriptor bitboard_descriptor() {
  std::vector<Option> options = Wanted::options();
  std::erase_if(options, [](const Option& option) { return option.name == "symmetry"; });
  return {"bitboard",
          "Backtracking for 9x9 Sudoku, with singles and locked candidates found for all digits at "
          "once.",
          "Dillon 2019", options};
}

Assignment bitboard_search(std::string_view puzzle, const Wanted& wanted, Context& context) {
  Bands root = Bands::of(puzzle);
  BandSearch search(wanted, context);
  std::optional<std::deque<BandSearch>> helpers;  // their solutions stay charged to them
  const Status status = detail::within_memory([&] {
    if (wanted.every && context.threads() > 1) {
      count_in_parallel(root, search, helpers.emplace(), wanted, context);
    } else {
      search.search(root);
    }
    return search.has_run_out ? Status::kTimeout : Status::kUnsolvable;
  });
  context.counters() = {.nodes = search.nodes, .dead_ends = search.dead_ends};
  return search.solutions.finish(status);
}

}  // namespace searchbench::sudoku
