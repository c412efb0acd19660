// The search behind `tabu`: a hybrid evolutionary search for a colouring with a given number of
// colours, with a population of two.
//
// Each generation crosses the pair both ways and improves each child by tabu_search.h. A child
// takes the largest colour class that is left, from each parent in turn. The two would soon be
// alike, so every ten generations one is replaced by the best colouring of the ten before those.
// When they are alike all the same, the pair starts afresh, with longer tabu searches and another
// tenure.
//
// A pair keeps two threads busy, and further threads get pairs of their own.
//
// Galinier and Hao, "Hybrid evolutionary algorithms for graph coloring", Journal of Combinatorial
// Optimization, 1999. Moalic and Gondran, "Variations on memetic algorithms for graph coloring
// problems", Journal of Heuristics, 2018.

#pragma once

#include <array>
#include <optional>
#include <vector>

#include "searchbench/domains/coloring/kernels/tabu_search.h"
#include "searchbench/runtime/memory_reservation.h"
#include "searchbench/runtime/thread_pool.h"
#include "searchbench/spec/options.h"

namespace searchbench::coloring {

Descriptor tabu_descriptor();

class Evolution {
 public:
  // The largest classes of `start`, a colouring with more colours, begin the first member.
  Evolution(const Neighbours& neighbours, int colors, const Values& start, Context& context);

  int colors() const { return colors_; }
  double steps() const { return steps_; }

  // Goes on for whole generations, until it has made that many more steps or met a limit. Returns a
  // colouring without conflicts, whose colours count from 1, if it finds one.
  std::optional<Values> advance(double steps);

 private:
  struct Couple {
    std::array<Attempt, 2> members;
    std::array<Random, 2> randoms;
    Attempt recent_best;
    Attempt earlier_best;
    TabuSettings settings;
    int generation = 0;
    int restarts = 0;
  };

  Values cross(const Values& first, const Values& second, Random& random) const;
  bool are_alike(const Values& first, const Values& second) const;
  void restart(Couple& couple) const;
  void breed(Couple& couple) const;

  const Neighbours& neighbours_;
  int colors_;
  Context& context_;
  MemoryReservation memory_;
  detail::ThreadPool pool_;
  std::vector<Couple> couples_;
  double steps_ = 0;
};

}  // namespace searchbench::coloring
