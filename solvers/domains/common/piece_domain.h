// The Domain of `topspin`, `cube` and `puzzle`: any pieces::Puzzle whose moves cost 1.
//
//   State  a pieces::Position, with a byte for each slot; see `puzzle().piece_at(state, slot)`
//   Move   a std::uint16_t: the index in `puzzle().moves`
//   Cost   int
//
// The goal is `goal()`, which is the puzzle's except in the domain that `reversed` returns.

#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <string>

#include "searchbench/abstraction/pieces/group.h"
#include "searchbench/abstraction/pieces/spaces.h"
#include "searchbench/concepts/move_automaton.h"
#include "searchbench/domains/common/kernels/shuffle.h"
#include "searchbench/domains/common/row_format.h"

namespace searchbench::pieces {

inline constexpr std::size_t kMaxMoves = 4096;

class PieceDomain {
 public:
  using State = Position;
  using Move = std::uint16_t;
  using Cost = int;
  using Element = std::uint8_t;
  static constexpr bool kUnitCost = true;
  static constexpr bool kUndirected = true;
  static constexpr Move kNoMove = UINT16_MAX;

  // `rules` need only its `domain`, and its `pieces_name` if they are not called pieces. Without
  // `columns`, a row has the bytes of the position.
  PieceDomain(Puzzle puzzle, pdb::PatternRules rules, PositionText text,
              const std::vector<Column>& columns = {});

  const Puzzle& puzzle() const { return *tables_->puzzle; }
  // That of its spec, such as "cube".
  std::string name() const;

  const State& goal() const { return goal_; }
  bool is_goal(const State& state) const {
    return __builtin_memcmp(&state, &goal_, sizeof state) == 0;
  }

  template <class Visit>
  void for_each_successor(const State& state, Visit visit) const {
    alignas(64) std::array<State, 32> after;
    const std::size_t moves = tables_->inverses.size();
    for (std::size_t first = 0; first < moves; first += after.size()) {
      const std::size_t count = std::min(after.size(), moves - first);
      tables_->shuffles.apply(state, first, count, after.data());
      for (std::size_t i = 0; i < count; ++i) visit(static_cast<Move>(first + i), after[i], 1);
    }
  }

  // Every move applies in every state, so a random walk need make only the one that it draws.
  std::size_t move_count() const { return tables_->inverses.size(); }
  State successor(const State& state, Move move) const {
    State after;
    tables_->shuffles.apply(state, move, 1, &after);
    return after;
  }

  State predecessor(const State& state, Move move) const;
  bool undoes(Move move, Move previous) const {
    return previous != kNoMove && tables_->inverses[previous] == move;
  }
  PieceDomain reversed(const State& start) const;
  std::string text(const State& state) const { return tables_->text(state); }

  ArrayLayout array_layout() const { return tables_->rows.layout(); }
  void to_row(const State& state, Element* row) const { tables_->rows.write(state, row); }
  State from_row(const Element* row) const { return tables_->rows.read(row); }

  ByteRange byte_range() const { return tables_->byte_range; }
  std::shared_ptr<const MoveAutomaton> move_pruning() const;
  std::unique_ptr<ranking::Numbering> numbering(const State& start) const;
  State random_state(Random& random) const;
  Known can_solve(const State& state) const;

  pdb::PatternRules pattern_rules() const { return tables_->rules; }
  std::shared_ptr<const pdb::Projection> abstracted(const pdb::Pattern& pattern) const;
  double pattern_entries(const pdb::Pattern& pattern) const;
  // Empty if some pieces are identical.
  decltype(pdb::Patterns::invert) inverse_projections() const;

 private:
  struct LazyGroup;
  struct Tables {
    std::shared_ptr<const Puzzle> puzzle;
    Shuffles shuffles;
    std::vector<Move> inverses;
    ByteRange byte_range;
    pdb::PatternRules rules;
    PositionText text;
    std::shared_ptr<LazyGroup> group;
    RowFormat rows;
  };

  const Group& group() const;

  std::shared_ptr<const Tables> tables_;
  State goal_;
};

}  // namespace searchbench::pieces
