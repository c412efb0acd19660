// Jump point search, `jps`: A* on a grid with 8 moves that stops only where a path may have to
// turn. It returns a cheapest path if the heuristic is admissible.
//
// Of the many cheapest paths between two cells, it follows only those that move diagonally as early
// as they can. From a cell it goes diagonally, and from each cell on the way straight on in the two
// directions that make up the diagonal. The successors are the jump points that those straight
// jumps end at (jumps.h), and the target if one passes it. The cells on the diagonal are never
// queued.
//
// The open list is a ring of buckets, each for a quarter of a move of f, and a bucket is a stack.
// The order of expansion is therefore not exact, and a cell is expanded again if a cheaper path
// reaches it. The search ends when no bucket can hold a cheaper path than the best to the target.
//
// Harabor and Grastien, "Improving jump point search", ICAPS 2014.

#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "searchbench/concepts/heuristic.h"
#include "searchbench/containers/buffer.h"
#include "searchbench/domains/grid/kernels/jumps.h"
#include "searchbench/runtime/memory_reservation.h"
#include "searchbench/runtime/stop_check.h"

namespace searchbench::grid {

// What successive searches reuse. A cell's record counts only if it has the search's stamp.
struct JumpWorkspace {
  static constexpr std::size_t kBuckets = 4096;

  struct Record {
    double g;
    Cell parent;
    std::uint16_t stamp;
    std::uint8_t arrival;  // the direction of the last move
    bool is_open;
  };

  struct Entry {
    Cell cell;
    std::uint32_t next;  // in its bucket, or 0
  };

  explicit JumpWorkspace(const Grid& grid) : records(grid.cell_limit(), unlimited) {}

  void begin_search() {
    if (++stamp == 0) {
      std::ranges::fill(records.span(), Record{});
      stamp = 1;
    }
    filled = {};
  }

  MemoryBudget unlimited;  // each search charges the arrays to its own budget
  detail::Buffer<Record> records;
  std::uint16_t stamp = 0;
  std::vector<Entry> entries = std::vector<Entry>(1024);
  std::array<std::uint32_t, kBuckets> heads{};
  std::array<std::uint64_t, kBuckets / 64> filled{};  // a bit for each bucket whose head counts
};

template <class Jumps, Heuristic<Walk> H>
class JumpSearch {
 public:
  JumpSearch(const Walk& walk, const Jumps& jumps, const H& heuristic, JumpWorkspace& workspace,
             Context& context)
      : grid_(*walk.grid),
        jumps_(jumps),
        heuristic_(heuristic),
        space_(workspace),
        records_(workspace.records.data()),
        context_(context),
        memory_(context.memory()),
        target_(walk.target),
        goal_(grid_.point(target_)) {}

  Outcome<Walk> run(Cell start) {
    const Status status = detail::within_memory([&] { return search(start); });
    context_.counters() = {.expanded = expanded_, .generated = generated_};
    if (status != Status::kSolved) return {status};
    return {status, moves_from(start), best_, heuristic_.properties().admissible == Known::kYes};
  }

 private:
  static constexpr std::size_t kBuckets = JumpWorkspace::kBuckets;
  static constexpr double kBucketsPerMove = 4;
  static constexpr unsigned kNoArrival = 8;

  Status search(Cell start) {
    memory_.add(Jumps::bytes(grid_) + (grid_.cell_limit() * sizeof(JumpWorkspace::Record)) +
                (space_.entries.size() * sizeof(JumpWorkspace::Entry)));
    space_.begin_search();
    bucket_ = static_cast<std::size_t>(std::clamp(heuristic_.estimate(start), 0.0, 1e15) *
                                       kBucketsPerMove);
    parent_ = start;
    reach(start, 0, kNoArrival);
    for (Poll poll(context_, 1024); waiting_ > 0;) {
      const Cell cell = pop();
      if (static_cast<double>(bucket_) >= best_ * kBucketsPerMove) break;
      if (!std::exchange(records_[cell].is_open, false)) continue;
      if (poll.out_of_time()) return Status::kTimeout;
      expand(cell);
    }
    return std::isinf(best_) ? Status::kUnsolvable : Status::kSolved;
  }

  void expand(Cell cell) {
    ++expanded_;
    parent_ = cell;
    const double g = records_[cell].g;
    switch (records_[cell].arrival) {
      case kNorth:
        return go_on<kNorth, kWest, kEast, kNorthWest, kNorthEast>(cell, g);
      case kWest:
        return go_on<kWest, kNorth, kSouth, kNorthWest, kSouthWest>(cell, g);
      case kEast:
        return go_on<kEast, kNorth, kSouth, kNorthEast, kSouthEast>(cell, g);
      case kSouth:
        return go_on<kSouth, kWest, kEast, kSouthWest, kSouthEast>(cell, g);
      default:
        return go_all<0, 1, 2, 3, 4, 5, 6, 7>(cell, g, grid_.exits(cell));
    }
  }

  template <unsigned kArrival, unsigned... kTurns>
  void go_on(Cell cell, double g) {
    const unsigned directions = (1U << kArrival) | forced_turns<kArrival>(grid_, cell);
    go_all<kArrival, kTurns...>(cell, g, directions & grid_.exits(cell));
  }

  template <unsigned... kChoices>
  void go_all(Cell cell, double g, unsigned directions) {
    ((((directions >> kChoices) & 1) != 0 ? go<kChoices>(cell, g) : void()), ...);
  }

  // How many moves in that direction lead to the target, or a number above any jump's length.
  template <unsigned kStraight>
  unsigned moves_to_target(Cell cell) const {
    constexpr Point kStep = kDirections[kStraight];
    const Point here = grid_.point(cell);
    const bool is_in_line = kStep.x == 0 ? here.x == goal_.x : here.y == goal_.y;
    return is_in_line ? ((goal_.x - here.x) * kStep.x) + ((goal_.y - here.y) * kStep.y) : -1;
  }

  template <unsigned kStraight>
  [[gnu::always_inline]] void jump(Cell cell, double g) {
    const Jump ahead = jumps_.template straight<kStraight>(cell);
    if (ahead.is_found)
      reach(cell + (ahead.length * grid_.offset(kStraight)), g + ahead.length, kStraight);
  }

  template <unsigned kStraight>
  void look_for_target(Cell cell, double g) {
    const unsigned moves = moves_to_target<kStraight>(cell);
    if (moves == -1U || (moves > 0 && ((grid_.exits(cell) >> kStraight) & 1) == 0)) return;
    if (moves == 0 || moves <= jumps_.template straight<kStraight>(cell).length)
      reach(target_, g + moves, kStraight);
  }

  template <unsigned kDirection>
    requires(!is_diagonal(kDirection))
  void go(Cell cell, double g) {
    look_for_target<kDirection>(cell, g);
    jump<kDirection>(cell, g);
  }

  template <unsigned kDirection>
    requires(is_diagonal(kDirection))
  [[gnu::noinline]] void go(Cell origin, double g) {
    constexpr unsigned kAcross = across_of(kDirection);
    constexpr unsigned kUpright = upright_of(kDirection);
    const Cell offset = grid_.offset(kDirection);
    unsigned length = 0;
    for (Cell cell = origin;;) {
      const Jump ahead = jumps_.template diagonal<kDirection>(cell);
      length += ahead.length;
      if (!ahead.is_found) break;
      cell += ahead.length * offset;
      const unsigned exits = grid_.exits(cell);
      if (((exits >> kAcross) & 1) != 0) jump<kAcross>(cell, g + (length * kDiagonal));
      if (((exits >> kUpright) & 1) != 0) jump<kUpright>(cell, g + (length * kDiagonal));
    }
    // Only from one cell of the diagonal can a straight jump meet the target.
    const Point from = grid_.point(origin);
    const int crossing = std::min((goal_.x - from.x) * kDirections[kDirection].x,
                                  (goal_.y - from.y) * kDirections[kDirection].y);
    if (static_cast<unsigned>(crossing - 1) >= length) return;
    look_for_target<kAcross>(origin + (crossing * offset), g + (crossing * kDiagonal));
    look_for_target<kUpright>(origin + (crossing * offset), g + (crossing * kDiagonal));
  }

  [[gnu::always_inline]] void reach(Cell cell, double g, unsigned arrival) {
    ++generated_;
    const JumpWorkspace::Record& record = records_[cell];
    if (record.stamp != space_.stamp || g < record.g) open(cell, g, arrival);
  }

  void open(Cell cell, double g, unsigned arrival) {
    records_[cell] = {g, parent_, space_.stamp, static_cast<std::uint8_t>(arrival), true};
    if (cell == target_) best_ = g;
    const double f = g + (cell == target_ ? 0 : heuristic_.estimate(cell));
    if (f >= best_) return;
    // A cell beyond the ring is expanded too early, which costs only time.
    const double ahead =
        std::clamp((f * kBucketsPerMove) - static_cast<double>(bucket_), 0.0, double{kBuckets - 1});
    const std::size_t bucket = (bucket_ + static_cast<int>(ahead)) % kBuckets;
    if (++last_entry_ == space_.entries.size()) {
      memory_.add(space_.entries.size() * sizeof(JumpWorkspace::Entry));
      space_.entries.resize(2 * space_.entries.size());
    }
    std::uint64_t& filled = space_.filled[bucket / 64];
    const std::uint32_t has_head = (filled >> (bucket % 64)) & 1;
    space_.entries[last_entry_] = {cell, space_.heads[bucket] * has_head};
    space_.heads[bucket] = last_entry_;
    filled |= std::uint64_t{1} << (bucket % 64);
    ++waiting_;
  }

  Cell pop() {
    std::uint64_t word = 0;
    while ((word = space_.filled[bucket_ % kBuckets / 64] >> (bucket_ % 64)) == 0)
      bucket_ = (bucket_ | 63) + 1;
    bucket_ += std::countr_zero(word);
    const std::size_t bucket = bucket_ % kBuckets;
    const auto [cell, next] = space_.entries[space_.heads[bucket]];
    space_.heads[bucket] = next;
    space_.filled[bucket / 64] ^= std::uint64_t{next == 0 ? 1U : 0U} << (bucket % 64);
    --waiting_;
    return cell;
  }

  // From its parent, a cell is reached by diagonal moves and then straight ones.
  std::vector<Walk::Move> moves_from(Cell start) {
    std::vector<Walk::Move> moves;
    moves.reserve(static_cast<std::size_t>(best_) + 1);
    for (Cell cell = target_; cell != start; cell = records_[cell].parent) {
      const Point to = grid_.point(cell);
      const Point from = grid_.point(records_[cell].parent);
      const int across = std::abs(to.x - from.x);
      const int down = std::abs(to.y - from.y);
      const unsigned diagonal = kNorthWest + (to.x > from.x ? 1 : 0) + (to.y > from.y ? 2 : 0);
      moves.insert(moves.end(), std::abs(across - down), records_[cell].arrival);
      moves.insert(moves.end(), std::min(across, down), diagonal);
    }
    std::ranges::reverse(moves);
    best_ = cost_of(moves);
    return moves;
  }

  // With a heuristic that overestimates, a parent may have become cheaper since the target's g.
  static double cost_of(const std::vector<Walk::Move>& moves) {
    const auto diagonals = static_cast<double>(std::ranges::count_if(moves, is_diagonal));
    return static_cast<double>(moves.size()) + (diagonals * (kDiagonal - 1));
  }

  const Grid& grid_;
  const Jumps& jumps_;
  const H& heuristic_;
  JumpWorkspace& space_;
  JumpWorkspace::Record* records_;
  Context& context_;
  MemoryReservation memory_;
  Cell target_;
  Point goal_;
  Cell parent_ = 0;  // the cell that is being expanded
  double best_ = INFINITY;
  std::size_t bucket_ = 0;  // the lowest that may be filled, counted from an f of 0
  std::uint32_t last_entry_ = 0;
  std::size_t waiting_ = 0;
  std::uint64_t expanded_ = 0;
  std::uint64_t generated_ = 0;
};

}  // namespace searchbench::grid
