#include "searchbench/domains/grid/kernels/jump_points.h"

#include <algorithm>

#include "searchbench/domains/grid/kernels/jumps.h"

namespace searchbench::grid {
namespace {

template <class Jumps>
class JumpPointsBy final : public JumpPoints {
 public:
  // The four diagonals are together at most twice as long as the shorter side.
  explicit JumpPointsBy(const Grid& grid)
      : grid_(grid), jumps_(grid), found_((4 * std::min(grid.size().x, grid.size().y)) + 32) {}

  std::span<const Successor> after(Cell cell, unsigned arrival, Cell target) override {
    target_ = target;
    const Point from = grid_.point(cell);
    to_target_ = {grid_.point(target).x - from.x, grid_.point(target).y - from.y};
    next_ = found_.data();
    switch (arrival) {
      case kNorth:
        go_on<kNorth, kWest, kEast, kNorthWest, kNorthEast>(cell);
        break;
      case kWest:
        go_on<kWest, kNorth, kSouth, kNorthWest, kSouthWest>(cell);
        break;
      case kEast:
        go_on<kEast, kNorth, kSouth, kNorthEast, kSouthEast>(cell);
        break;
      case kSouth:
        go_on<kSouth, kWest, kEast, kSouthWest, kSouthEast>(cell);
        break;
      default:
        go_all<0, 1, 2, 3, 4, 5, 6, 7>(cell, grid_.exits(cell));
    }
    return {found_.data(), next_};
  }

 private:
  template <unsigned kArrival, unsigned... kTurns>
  void go_on(Cell cell) {
    const unsigned directions = (1U << kArrival) | forced_turns<kArrival>(grid_, cell);
    go_all<kArrival, kTurns...>(cell, directions & grid_.exits(cell));
  }

  template <unsigned... kChoices>
  [[gnu::always_inline]] void go_all(Cell cell, unsigned directions) {
    (go<kChoices>(cell, ((directions >> kChoices) & 1) != 0), ...);
  }

  // Whether a jump finds a point is hard to predict, so it is written in any case, and then kept or
  // not. Returns where the next one goes.
  template <unsigned kStraight>
  [[gnu::always_inline]] static Successor* note(Jump jump, Cell from, Cell offset,
                                                unsigned diagonals, Successor* next) {
    *next = {from + (jump.length * offset), jump.length, static_cast<std::uint16_t>(diagonals),
             kStraight};
    return next + (jump.is_found ? 1 : 0);
  }

  // The target must lie that many moves ahead.
  template <unsigned kStraight>
  void look_for_target(Cell cell, unsigned diagonals, unsigned moves) {
    if (moves <= jumps_.template straight<kStraight>(cell).length)
      *next_++ = {target_, moves, static_cast<std::uint16_t>(diagonals), kStraight};
  }

  template <unsigned kDirection>
    requires(!is_diagonal(kDirection))
  [[gnu::always_inline]] void go(Cell cell, bool is_wanted) {
    constexpr Point kStep = kDirections[kDirection];
    Jump ahead = jumps_.template straight<kDirection>(cell);
    ahead.is_found &= is_wanted;
    next_ = note<kDirection>(ahead, cell, grid_.offset(kDirection), 0, next_);
    if ((kStep.x == 0 ? to_target_.x : to_target_.y) == 0 && is_wanted)
      look_for_target<kDirection>(cell, 0, (to_target_.x * kStep.x) + (to_target_.y * kStep.y));
  }

  template <unsigned kDirection>
    requires(is_diagonal(kDirection))
  [[gnu::always_inline]] void go(Cell cell, bool is_wanted) {
    if (is_wanted) go_diagonally<kDirection>(cell);
  }

  template <unsigned kSlant>
  [[gnu::noinline]] void go_diagonally(Cell origin) {
    constexpr unsigned kAcross = across_of(kSlant);
    constexpr unsigned kUpright = upright_of(kSlant);
    const Cell offset = grid_.offset(kSlant);
    Successor* next = next_;
    const Cell down = grid_.offset(kUpright);
    const int length =
        jumps_.template along<kSlant>(origin, [&](int moves, Jump across, Jump upright) {
          const Cell cell = origin + (moves * offset);
          next = note<kAcross>(across, cell, kDirections[kAcross].x, moves, next);
          next = note<kUpright>(upright, cell, down, moves, next);
        });
    next_ = next;
    // Only from one cell of the diagonal can a straight jump meet the target.
    const int across = to_target_.x * kDirections[kSlant].x;
    const int upright = to_target_.y * kDirections[kSlant].y;
    const int crossing = std::min(across, upright);
    if (static_cast<unsigned>(crossing - 1) >= static_cast<unsigned>(length)) return;
    const Cell cell = origin + (crossing * offset);
    if (across > upright) return look_for_target<kAcross>(cell, crossing, across - upright);
    look_for_target<kUpright>(cell, crossing, upright - across);
  }

  const Grid& grid_;
  Jumps jumps_;
  std::vector<Successor> found_;
  Successor* next_ = nullptr;
  Cell target_ = 0;
  Point to_target_;  // from the cell that is being expanded
};

}  // namespace

std::size_t JumpPoints::bytes(const Grid& grid, bool stores_jumps) {
  return stores_jumps ? StoredJumps::bytes(grid) : ScannedJumps::bytes(grid);
}

std::unique_ptr<JumpPoints> JumpPoints::of(const Grid& grid, bool stores_jumps) {
  if (stores_jumps) return std::make_unique<JumpPointsBy<StoredJumps>>(grid);
  return std::make_unique<JumpPointsBy<ScannedJumps>>(grid);
}

}  // namespace searchbench::grid
