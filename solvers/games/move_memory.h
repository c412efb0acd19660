#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>

namespace searchbench::detail {

// The killer and history heuristics (Akl and Newborn 1977; Schaeffer 1989). Plies and moves wrap
// round the arrays, which at worst costs a little order.
class MoveMemory {
 public:
  MoveMemory(bool killers, bool history) : use_killers_(killers), use_history_(history) {
    killers_.fill(-1);
  }

  void note_cutoff(int ply, int move, int depth) {
    if (use_killers_) killers_[slot(ply)] = move;
    if (use_history_) history_[ply % 2][slot(move)] += static_cast<std::uint64_t>(depth) * depth;
  }

  // The table's move, then the killer, then by history; otherwise as they were.
  void sort(std::span<int> moves, int ply, int table_move) const {
    if (use_history_) {
      const auto merit = [&](int move) { return history_[ply % 2][slot(move)]; };
      // Insertion is the fastest for a few moves, but quadratic for the many of a wide tree.
      if (moves.size() > kSlots) std::ranges::stable_sort(moves, std::greater(), merit);
      for (auto next = moves.begin(); next != moves.end(); ++next) {
        std::rotate(
            std::ranges::upper_bound(moves.begin(), next, merit(*next), std::greater(), merit),
            next, next + 1);
      }
    }
    for (const int favourite : {killers_[slot(ply)], table_move}) {
      if (favourite < 0) continue;
      if (const auto found = std::ranges::find(moves, favourite); found != moves.end()) {
        std::rotate(moves.begin(), found, found + 1);
      }
    }
  }

 private:
  static constexpr std::size_t kSlots = 64;
  static std::size_t slot(int index) { return static_cast<std::size_t>(index) % kSlots; }

  bool use_killers_;
  bool use_history_;
  std::array<int, kSlots> killers_{};
  std::array<std::array<std::uint64_t, kSlots>, 2> history_{};
};

}  // namespace searchbench::detail
