#include "searchbench/domains/coloring/kernels/evolution.h"

#include <algorithm>
#include <atomic>
#include <numeric>
#include <utility>

namespace searchbench::coloring {

Descriptor tabu_descriptor() {
  return {
      "tabu",
      "Tabu search for colouring (TabuCol), inside an evolutionary search of two colourings.",
      "Hertz and de Werra 1987; Galinier and Hao 1999; Moalic and Gondran 2018",
      {Option::flag(
           "prove",
           "take turns with backtracking, until a proof, a limit or the last of the steps"),
       Option::integer(
           "steps",
           "the moves for each number of colours, rounded up to a generation; by "
           "default it\nruns to a proof or a limit, or for a number that suits the graph's size",
           {.min = 0, .max = 1e15})
           .optional()}};
}

Evolution::Evolution(const Neighbours& neighbours, int colors, const Values& start,
                     Context& context)
    : neighbours_(neighbours),
      colors_(colors),
      context_(context),
      memory_(context.memory(), 8 * sizeof(int) * neighbours.size() * context.threads()),
      pool_(context.threads()) {
  Random seeds(detail::mix(detail::mix(context.seed()) + colors));
  for (int thread = 0; thread < context.threads(); thread += 2) {
    couples_.push_back({.randoms = {Random(seeds.next()), Random(seeds.next())}});
    restart(couples_.back());
  }
  couples_[0].members[0].colors = cross(start, start, seeds);
}

// The parents may have any colours from 0 up. The vertices that are left over get random ones.
Values Evolution::cross(const Values& first, const Values& second, Random& random) const {
  const std::array parents = {&first, &second};
  std::array<std::vector<std::vector<int>>, 2> classes;
  std::array<std::vector<int>, 2> sizes;  // without the vertices that the child has coloured
  for (int parent = 0; parent < 2; ++parent) {
    classes[parent].resize(std::ranges::max(*parents[parent]) + 1);
    sizes[parent].resize(classes[parent].size());
    for (int vertex = 0; vertex < std::ssize(first); ++vertex) {
      classes[parent][(*parents[parent])[vertex]].push_back(vertex);
      ++sizes[parent][(*parents[parent])[vertex]];
    }
  }
  Values child(first.size(), -1);
  for (int color = 0; color < colors_; ++color) {
    const std::vector<int>& own_sizes = sizes[color % 2];
    const std::size_t offset = random.below(own_sizes.size());
    std::size_t largest = offset;
    for (std::size_t step = 1; step < own_sizes.size(); ++step) {
      const std::size_t other = (offset + step) % own_sizes.size();
      if (own_sizes[other] > own_sizes[largest]) largest = other;
    }
    for (const int vertex : classes[color % 2][largest]) {
      if (child[vertex] >= 0) continue;
      child[vertex] = color;
      --sizes[0][first[vertex]];
      --sizes[1][second[vertex]];
    }
  }
  for (int& color : child) color = color < 0 ? random.below(colors_) : color;
  return child;
}

// Whether nearly all vertices keep their class, if each class of the first is matched to the class
// of the second that has most of it.
bool Evolution::are_alike(const Values& first, const Values& second) const {
  std::vector<std::pair<int, int>> pairs(first.size());
  for (std::size_t vertex = 0; vertex < first.size(); ++vertex)
    pairs[vertex] = {first[vertex], second[vertex]};
  std::ranges::sort(pairs);
  std::vector<int> overlaps(colors_);
  for (int index = 0, run = 0; index < std::ssize(pairs); ++index) {
    run = index > 0 && pairs[index] == pairs[index - 1] ? run + 1 : 1;
    overlaps[pairs[index].first] = std::max(overlaps[pairs[index].first], run);
  }
  return std::reduce(overlaps.begin(), overlaps.end()) >= 0.99 * static_cast<double>(first.size());
}

void Evolution::restart(Couple& couple) const {
  // Random graphs do best with the usual tenure, and some with structure need a far longer one.
  constexpr std::array kTenures = {0.6, 2.4, 0.6, 1.2};
  constexpr std::uint64_t kStepsPerVertex = 16;
  couple.settings = {colors_, kStepsPerVertex * neighbours_.size() * (1 + (couple.restarts / 2)),
                     kTenures[couple.restarts % kTenures.size()]};
  ++couple.restarts;
  couple.generation = 0;
  couple.recent_best = {};
  for (Attempt* attempt : {&couple.members[0], &couple.members[1], &couple.earlier_best}) {
    *attempt = {Values(neighbours_.size())};
    for (int& color : attempt->colors) color = couple.randoms[0].below(colors_);
  }
}

// Replaces the members, which have just been improved, by their children.
void Evolution::breed(Couple& couple) const {
  constexpr int kCycle = 10;
  auto& [first, second] = couple.members;
  for (const Attempt& member : couple.members) {
    if (member.conflicts < couple.recent_best.conflicts) couple.recent_best = member;
  }
  if (++couple.generation % kCycle == 0)
    first = std::exchange(couple.earlier_best, std::exchange(couple.recent_best, {}));
  if (are_alike(first.colors, second.colors)) return restart(couple);
  couple.members = {Attempt{cross(first.colors, second.colors, couple.randoms[0])},
                    Attempt{cross(second.colors, first.colors, couple.randoms[0])}};
}

std::optional<Values> Evolution::advance(double steps) {
  for (const double end = steps_ + steps; steps_ < end && !context_.out_of_time();) {
    std::atomic<std::uint64_t> made = 0;
    // The member of the lowest index that succeeds is the answer, so later ones need not start.
    std::atomic<std::size_t> winner = SIZE_MAX;
    pool_.for_each(2 * couples_.size(), [&](std::size_t index) {
      if (winner < index) return;
      Couple& couple = couples_[index / 2];
      Attempt& member = couple.members[index % 2];
      detail::run_until_stopped([&] {
        made += improve_by_tabu(neighbours_, couple.settings, member, couple.randoms[index % 2],
                                context_);
      });
      for (std::size_t old = winner; member.conflicts == 0 && index < old;)
        winner.compare_exchange_weak(old, index);
    });
    steps_ += static_cast<double>(made);
    *context_.counters().nodes += made;
    if (winner != SIZE_MAX) {
      Values colors = couples_[winner / 2].members[winner % 2].colors;
      for (int& color : colors) ++color;
      return colors;
    }
    if (context_.out_of_time()) break;
    for (Couple& couple : couples_) breed(couple);
  }
  return std::nullopt;
}

}  // namespace searchbench::coloring
