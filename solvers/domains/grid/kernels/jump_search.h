// Jump point search, `jps`: A* on a grid with 8 moves that stops only where a path may have to
// turn. It returns a cheapest path if the heuristic is admissible. Its successors are those of
// jump_points.h.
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
#include "searchbench/domains/grid/kernels/jump_points.h"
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

  JumpWorkspace(const Grid& grid, bool stores_jumps)
      : jump_points(JumpPoints::of(grid, stores_jumps)),
        numbers(grid),
        records(numbers.count() + 2),
        bytes(JumpPoints::bytes(grid, stores_jumps) + (records.size() * sizeof(Record))) {}

  void begin_search() {
    if (++stamp == 0) {
      std::ranges::fill(records, Record{});
      stamp = 1;
    }
    filled = {};
  }

  std::unique_ptr<JumpPoints> jump_points;
  JumpPointNumbers numbers;
  std::vector<Record> records;  // of the start, of the target, and of each jump point
  std::size_t bytes;            // of those three, which each search charges to its own budget
  std::uint16_t stamp = 0;
  std::vector<Entry> entries = std::vector<Entry>(1024);
  std::array<std::uint32_t, kBuckets> heads{};
  std::array<std::uint64_t, kBuckets / 64> filled{};  // a bit for each bucket whose head counts
};

template <Heuristic<Walk> H>
class JumpSearch {
 public:
  JumpSearch(const Walk& walk, Cell start, const H& heuristic, JumpWorkspace& workspace,
             Context& context)
      : grid_(*walk.grid),
        heuristic_(heuristic),
        space_(workspace),
        records_(workspace.records.data()),
        context_(context),
        memory_(context.memory()),
        start_(start),
        target_(walk.target) {}

  Outcome<Walk> run() {
    const Status status = detail::within_memory([&] { return search(); });
    context_.counters() = {.expanded = expanded_, .generated = generated_};
    if (status != Status::kSolved) return {status};
    Outcome<Walk> outcome = path();
    outcome.optimal = heuristic_.properties().admissible == Known::kYes;
    return outcome;
  }

 private:
  static constexpr std::size_t kBuckets = JumpWorkspace::kBuckets;
  static constexpr double kBucketsPerMove = 4;

  Status search() {
    memory_.add(space_.bytes + (space_.entries.size() * sizeof(JumpWorkspace::Entry)));
    space_.begin_search();
    first_f_ = heuristic_.estimate(start_);
    parent_ = start_;
    open(start_, 0, JumpPoints::kNoArrival);
    for (Poll poll(context_, 1024); waiting_ > 0;) {
      const Cell cell = pop();
      if (static_cast<double>(bucket_) >= (best_ - first_f_) * kBucketsPerMove) break;
      if (!std::exchange(record_of(cell).is_open, false)) continue;
      if (poll.out_of_time()) return Status::kTimeout;
      expand(cell);
    }
    return std::isinf(best_) ? Status::kUnsolvable : Status::kSolved;
  }

  JumpWorkspace::Record& record_of(Cell cell) const {
    const std::size_t number = 2 + space_.numbers.of(cell);
    return records_[cell == start_ ? 0 : (cell == target_ ? 1 : number)];
  }

  void expand(Cell cell) {
    ++expanded_;
    parent_ = cell;
    const double g = record_of(cell).g;
    const auto successors = space_.jump_points->after(cell, record_of(cell).arrival, target_);
    generated_ += successors.size();
    if constexpr (requires { heuristic_.prefetch(cell); }) {
      for (const JumpPoints::Successor& next : successors) heuristic_.prefetch(next.cell);
    }
    for (const JumpPoints::Successor& next : successors) {
      const JumpWorkspace::Record& record = record_of(next.cell);
      const double next_g = g + next.cost();
      if (record.stamp != space_.stamp || next_g < record.g) open(next.cell, next_g, next.arrival);
    }
  }

  void open(Cell cell, double g, unsigned arrival) {
    record_of(cell) = {g, parent_, space_.stamp, static_cast<std::uint8_t>(arrival), true};
    if (cell == target_) best_ = g;
    const double f = g + (cell == target_ ? 0 : heuristic_.estimate(cell));
    if (f >= best_) return;
    // A cell beyond the ring is expanded too early, which costs only time.
    const double ahead =
        std::clamp(((f - first_f_) * kBucketsPerMove) - static_cast<double>(bucket_), 0.0,
                   double{kBuckets - 1});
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

  // From its parent, a cell is reached by diagonal moves and then straight ones. The cost is summed
  // afresh, since with a heuristic that overestimates, a parent may have become cheaper.
  Outcome<Walk> path() const {
    std::vector<Walk::Move> moves(static_cast<std::size_t>(best_) + 1);
    auto first = moves.end();
    double cost = 0;
    for (Cell cell = target_; cell != start_; cell = record_of(cell).parent) {
      const Point to = grid_.point(cell);
      const Point from = grid_.point(record_of(cell).parent);
      const int diagonals = std::min(std::abs(to.x - from.x), std::abs(to.y - from.y));
      const int straights = std::abs(std::abs(to.x - from.x) - std::abs(to.y - from.y));
      first -= diagonals + straights;
      std::fill_n(std::fill_n(first, diagonals, diagonal_towards(to.x > from.x, to.y > from.y)),
                  straights, record_of(cell).arrival);
      cost += straights + (diagonals * kDiagonal);
    }
    moves.erase(moves.begin(), first);
    return {Status::kSolved, std::move(moves), cost};
  }

  const Grid& grid_;
  const H& heuristic_;
  JumpWorkspace& space_;
  JumpWorkspace::Record* records_;
  Context& context_;
  MemoryReservation memory_;
  Cell start_;
  Cell target_;
  Cell parent_ = 0;  // the cell that is being expanded
  double best_ = INFINITY;
  double first_f_ = 0;
  std::size_t bucket_ = 0;  // the lowest that may be filled, counted from that f
  std::uint32_t last_entry_ = 0;
  std::size_t waiting_ = 0;
  std::uint64_t expanded_ = 0;
  std::uint64_t generated_ = 0;
};

}  // namespace searchbench::grid
