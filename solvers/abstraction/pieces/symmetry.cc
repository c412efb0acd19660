#include "searchbench/abstraction/pieces/symmetry.h"

#include <algorithm>
#include <utility>

namespace searchbench::pieces {
namespace {

class InverseProjection final : public pdb::Projection {
 public:
  InverseProjection(const Puzzle& puzzle, std::shared_ptr<const pdb::Projection> original)
      : invert_(puzzle), original_(std::move(original)) {}

  void rank_all(pdb::StateList states, ranking::Rank* ranks) const override {
    for (std::size_t i = 0; i < states.count; ++i) {
      const Position inverse = invert_(*reinterpret_cast<const Position*>(states[i]));
      original_->rank_all({reinterpret_cast<const std::byte*>(&inverse), 0, 1}, &ranks[i]);
    }
  }

  double entries() const override { return original_->entries(); }
  std::unique_ptr<ranking::Space> backward_space() const override {
    return original_->backward_space();
  }
  std::vector<ranking::Rank> goals() const override { return original_->goals(); }

 private:
  Inverter invert_;
  std::shared_ptr<const pdb::Projection> original_;
};

}  // namespace

Position conjugate(const Puzzle& puzzle, const Symmetry& symmetry, const Position& position) {
  const auto& [to, turn] = symmetry.slots;
  Position image{};
  int first = 0;
  for (const Set& set : puzzle.sets()) {
    for (int slot = first; slot < first + set.size; ++slot) {
      const Piece piece = set.piece_of(position[slot]);
      const int home = first + piece.label;
      const int seen_turn = symmetry.is_mirror ? -piece.turn : piece.turn;
      image[to[slot]] = set.value_of(
          {to[home] - first, (2 * set.orientations) + turn[slot] + seen_turn - turn[home]});
    }
    first += set.size;
  }
  return image;
}

bool Inverter::applies_to(const Puzzle& puzzle) {
  return std::ranges::all_of(puzzle.sets(), [](const Set& set) { return set.labels == set.size; });
}

Inverter::Inverter(const Puzzle& puzzle) : placements_(puzzle.size()) {
  for (int slot = 0; slot < puzzle.size(); ++slot) {
    const Set& set = puzzle.set_of(slot);
    const Piece native = puzzle.piece_at(puzzle.goal, slot);
    for (int home = 0; home < puzzle.size(); ++home) {
      if (&puzzle.set_of(home) != &set) continue;
      const Piece visitor = puzzle.piece_at(puzzle.goal, home);
      for (int turn = 0; turn < set.orientations; ++turn) {
        placements_[slot][set.value_of({visitor.label, visitor.turn + turn})] = {
            static_cast<std::uint8_t>(home),
            set.value_of({native.label, native.turn + set.orientations - turn})};
      }
    }
  }
}

Position Inverter::operator()(const Position& position) const {
  Position inverse{};
  for (std::size_t slot = 0; slot < placements_.size(); ++slot) {
    const Placement placement = placements_[slot][position[slot]];
    inverse[placement.slot] = placement.value;
  }
  return inverse;
}

std::shared_ptr<const pdb::Projection> through_inverse(
    const Puzzle& puzzle, std::shared_ptr<const pdb::Projection> projection) {
  return std::make_shared<InverseProjection>(puzzle, std::move(projection));
}

}  // namespace searchbench::pieces
