#include "searchbench/domains/common/piece_domain.h"

#include <map>
#include <mutex>
#include <numeric>
#include <optional>
#include <utility>

#include "searchbench/abstraction/move_pruning.h"
#include "searchbench/abstraction/pieces/symmetry.h"
#include "searchbench/spec/spec.h"

namespace searchbench::pieces {
namespace {

std::vector<PieceDomain::Move> inverses_of(const Puzzle& puzzle) {
  std::map<Permutation, PieceDomain::Move> number_of;
  for (std::size_t move = 0; move < puzzle.moves.size(); ++move)
    number_of.emplace(puzzle.moves[move], move);
  std::vector<PieceDomain::Move> inverses;
  inverses.reserve(puzzle.moves.size());
  for (const Permutation& move : puzzle.moves)
    inverses.push_back(number_of.at(puzzle.inverse(move)));
  return inverses;
}

ByteRange byte_range_of(const Puzzle& puzzle) {
  ByteRange range{puzzle.size(), 0, 0};
  for (int slot = 0; slot < puzzle.size(); ++slot) {
    const Set& set = puzzle.set_of(slot);
    range.max = std::max(
        range.max, set.value_of({puzzle.piece_at(puzzle.goal, slot).label, set.orientations - 1}));
  }
  return range;
}

}  // namespace

// It can take a tenth of a second to build, and many uses never need it.
struct PieceDomain::LazyGroup {
  std::once_flag once;
  std::optional<Group> group;
};

PieceDomain::PieceDomain(Puzzle puzzle, pdb::PatternRules rules, PositionText text,
                         const std::vector<Column>& columns)
    : goal_(puzzle.goal) {
  const auto shared = std::make_shared<const Puzzle>(std::move(puzzle));
  rules.pieces = shared->size();
  for (const Set& set : shared->sets()) rules.kind_sizes.push_back(set.size);
  rules.checksum = fmt::format("{:016x}", shared->checksum());
  tables_ = std::make_shared<Tables>(Tables{
      shared, Shuffles(*shared), inverses_of(*shared), byte_range_of(*shared), std::move(rules),
      std::move(text), std::make_shared<LazyGroup>(), RowFormat(*shared, columns)});
}

std::string PieceDomain::name() const { return Spec::parse(tables_->rules.domain).name; }

Position PieceDomain::predecessor(const State& state, Move move) const {
  return successor(state, tables_->inverses[move]);
}

PieceDomain PieceDomain::reversed(const State& start) const {
  PieceDomain other = *this;
  other.goal_ = start;
  return other;
}

// The one witness is the goal of the same puzzle with all its pieces told apart.
std::shared_ptr<const MoveAutomaton> PieceDomain::move_pruning() const {
  std::vector<Set> sets = puzzle().sets();
  for (Set& set : sets) set.labels = set.size;
  Puzzle labelled(std::move(sets));
  labelled.moves = puzzle().moves;
  const PieceDomain witness(std::move(labelled), {}, nullptr);
  return pruning::learn(witness, {witness.goal()}, static_cast<unsigned>(puzzle().moves.size()));
}

std::unique_ptr<ranking::Numbering> PieceDomain::numbering(const State& start) const {
  return pieces::numbering(tables_->puzzle, start, tables_->text);
}

const Group& PieceDomain::group() const {
  LazyGroup& lazy = *tables_->group;
  std::call_once(lazy.once, [&] {
    std::vector<int> slots(puzzle().size());
    std::iota(slots.begin(), slots.end(), 0);
    lazy.group.emplace(puzzle(), SlotOrder(puzzle(), puzzle().goal, slots).slots);
  });
  return lazy.group.value();
}

Position PieceDomain::random_state(Random& random) const {
  return puzzle().apply(group().random_element(random), puzzle().goal);
}

Known PieceDomain::can_solve(const State& state) const {
  return pieces::can_solve(puzzle(), group(), state);
}

std::shared_ptr<const pdb::Projection> PieceDomain::abstracted(const pdb::Pattern& pattern) const {
  return projection(tables_->puzzle, pattern);
}

double PieceDomain::pattern_entries(const pdb::Pattern& pattern) const {
  return pieces::pattern_entries(puzzle(), pattern);
}

decltype(pdb::Patterns::invert) PieceDomain::inverse_projections() const {
  if (!Inverter::applies_to(puzzle())) return nullptr;
  return [own = tables_->puzzle](std::shared_ptr<const pdb::Projection> projection) {
    return through_inverse(*own, std::move(projection));
  };
}

}  // namespace searchbench::pieces
