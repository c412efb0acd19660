#include "searchbench/domains/coloring/kernels/tabu_search.h"

#include <algorithm>
#include <limits>
#include <queue>
#include <utility>

#include "searchbench/runtime/memory_reservation.h"

namespace searchbench::coloring {
namespace {

// Every degree must be below kBarred.
template <class Count>
class TabuCol {
 public:
  static constexpr Count kBarred = (std::numeric_limits<Count>::max() / 2) + 1;

  TabuCol(const Neighbours& neighbours, int colors, const Values& start, Context& context)
      : neighbours_(neighbours),
        stride_((colors + kBlock - 1) / kBlock * kBlock),
        memory_(
            context.memory(),
            neighbours.size() * ((stride_ * ((2 * sizeof(Count)) + sizeof(std::uint64_t))) + 64)),
        colors_(start),
        around_(neighbours.size() * stride_),
        barred_(around_.size()),
        barred_until_(around_.size()),
        places_(neighbours.size(), -1) {
    StopCheck stop(context);
    for (int vertex = 0; vertex < std::ssize(neighbours); ++vertex) {
      // The padding of a row is never the best.
      for (std::size_t color = colors; color < stride_; ++color) {
        around_[slot(vertex, color)] = kBarred - 1;
        barred_[slot(vertex, color)] = kBarred;
      }
      for (const int other : neighbours[vertex]) ++around_[slot(vertex, colors_[other])];
      barred_[slot(vertex, colors_[vertex])] = kBarred;
      conflicts_ += around_[slot(vertex, colors_[vertex])];
      if (around_[slot(vertex, colors_[vertex])] > 0) add_conflicted(vertex);
      stop.after(stride_ + neighbours[vertex].size());
    }
    conflicts_ /= 2;
  }

  std::uint64_t run(const TabuSettings& settings, Attempt& best, Random& random, Context& context) {
    best.conflicts = conflicts_;
    Poll poll(context, 256);
    std::uint64_t step = 0;
    for (; step < settings.max_steps && conflicts_ > 0 && !poll.out_of_time(); ++step) {
      release(step);
      const int change = list_best_moves(best.conflicts);
      if (best_moves_.empty()) continue;
      if (change > 0 && conflicts_ == best.conflicts) best.colors = colors_;
      const auto [vertex, color] = best_moves_[random.below(best_moves_.size())];
      const auto tenure =
          static_cast<std::uint64_t>(settings.tenure * static_cast<double>(conflicted_.size()));
      recolor(vertex, color, step + 1 + tenure + random.below(10));
      conflicts_ += change;
      best.conflicts = std::min(best.conflicts, conflicts_);
    }
    if (conflicts_ == best.conflicts) best.colors = colors_;
    return step;
  }

 private:
  static constexpr std::size_t kBlock = 8;

  std::size_t slot(int vertex, std::size_t color) const { return (vertex * stride_) + color; }

  void add_conflicted(int vertex) {
    places_[vertex] = static_cast<int>(conflicted_.size());
    conflicted_.push_back(vertex);
  }
  void remove_conflicted(int vertex) {
    conflicted_[places_[vertex]] = conflicted_.back();
    places_[conflicted_.back()] = places_[vertex];
    conflicted_.pop_back();
  }

  void release(std::uint64_t step) {
    for (; !releases_.empty() && releases_.top().first <= step; releases_.pop()) {
      const auto [until, barred] = releases_.top();
      if (barred_until_[barred] == until) barred_[barred] = 0;
    }
  }

  // `mask` is kBarred to leave the barred colours out, and 0 to take them too.
  Count lowest_in_row(int vertex, Count mask) const {
    const Count* around = &around_[slot(vertex, 0)];
    const Count* barred = &barred_[slot(vertex, 0)];
    Count lowest = std::numeric_limits<Count>::max();
    for (std::size_t color = 0; color < stride_ / kBlock * kBlock; ++color)
      lowest = std::min(lowest, static_cast<Count>(around[color] | (barred[color] & mask)));
    return lowest;
  }

  // Returns the change in conflicts that each of them makes.
  int list_best_moves(std::int64_t record) {
    int best_change = std::numeric_limits<int>::max();
    leaders_.clear();
    for (const int vertex : conflicted_) {
      const int own = around_[slot(vertex, colors_[vertex])];
      const bool beats_record =
          conflicts_ - own < record && conflicts_ - own + lowest_in_row(vertex, 0) < record;
      const Count mask = beats_record ? 0 : kBarred;
      const int lowest = lowest_in_row(vertex, mask);
      if (lowest - own > best_change || lowest >= kBarred) continue;
      if (lowest - own < best_change) leaders_.clear();
      best_change = lowest - own;
      leaders_.emplace_back(vertex, mask);
    }
    best_moves_.clear();
    for (const auto& [vertex, mask] : leaders_) {
      const int wanted = around_[slot(vertex, colors_[vertex])] + best_change;
      for (std::size_t at = slot(vertex, 0); at < slot(vertex, stride_); ++at) {
        if ((around_[at] | (barred_[at] & mask)) == wanted)
          best_moves_.emplace_back(vertex, static_cast<int>(at - slot(vertex, 0)));
      }
    }
    return best_change;
  }

  void recolor(int vertex, int color, std::uint64_t until) {
    const int old = std::exchange(colors_[vertex], color);
    barred_until_[slot(vertex, old)] = until;
    releases_.emplace(until, slot(vertex, old));
    barred_[slot(vertex, color)] = kBarred;
    barred_until_[slot(vertex, color)] = UINT64_MAX;
    Count* const around = around_.data();
    const int* const colors = colors_.data();
    for (const std::size_t stride = stride_; const int other : neighbours_[vertex]) {
      const int left = --around[(other * stride) + old];
      const int joined = ++around[(other * stride) + color];
      if ((left | (colors[other] ^ old)) == 0) remove_conflicted(other);
      if (((joined - 1) | (colors[other] ^ color)) == 0) add_conflicted(other);
    }
    if (around[slot(vertex, color)] == 0) remove_conflicted(vertex);
  }

  using Release = std::pair<std::uint64_t, std::size_t>;  // a step, and a slot

  const Neighbours& neighbours_;
  std::size_t stride_;
  MemoryReservation memory_;
  Values colors_;
  std::vector<Count> around_;
  std::vector<Count> barred_;  // a vertex's own colour is, too
  std::vector<std::uint64_t> barred_until_;
  std::priority_queue<Release, std::vector<Release>, std::greater<>> releases_;
  std::vector<int> conflicted_;
  std::vector<int> places_;  // of each of those vertices in that list
  std::int64_t conflicts_ = 0;
  std::vector<std::pair<int, Count>> leaders_;  // vertices with a best move, and their masks
  std::vector<std::pair<int, int>> best_moves_;
};

}  // namespace

std::uint64_t improve_by_tabu(const Neighbours& neighbours, const TabuSettings& settings,
                              Attempt& attempt, Random& random, Context& context) {
  const auto run = [&]<class Count>(Count /*type*/) {
    return TabuCol<Count>(neighbours, settings.colors, attempt.colors, context)
        .run(settings, attempt, random, context);
  };
  const auto has_few = [](const std::vector<int>& own) {
    return own.size() + 1 < TabuCol<std::int16_t>::kBarred;
  };
  return std::ranges::all_of(neighbours, has_few) ? run(std::int16_t{}) : run(std::int32_t{});
}

}  // namespace searchbench::coloring
