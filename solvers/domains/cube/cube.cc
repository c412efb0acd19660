#include "searchbench/domains/cube/cube.h"

#include <absl/strings/str_join.h>

#include <algorithm>
#include <array>
#include <functional>

#include "searchbench/io/text.h"

namespace searchbench::cube {
namespace {

using pieces::Permutation;
using pieces::Position;
using pieces::Puzzle;

constexpr int kHeldCorner = 6;  // DBL

// A clockwise quarter turn takes the piece in each of these slots to the next one.
struct FaceCycles {
  std::array<int, 4> corners;
  std::array<int, 4> edges;
  bool twists_corners;  // by 1 and 2 in turn, as they arrive in those slots
  bool flips_edges;
};
constexpr std::array<FaceCycles, 6> kCycles = {{{{0, 1, 2, 3}, {0, 1, 2, 3}, false, false},
                                                {{3, 7, 4, 0}, {0, 11, 4, 8}, true, false},
                                                {{0, 4, 5, 1}, {1, 8, 5, 9}, true, true},
                                                {{4, 7, 6, 5}, {4, 7, 6, 5}, false, false},
                                                {{1, 5, 6, 2}, {2, 9, 6, 10}, true, false},
                                                {{2, 6, 7, 3}, {3, 10, 7, 11}, true, true}}};

// The facelets of each slot on cube(3), in the order of its name.
const std::vector<std::vector<int>> kSlotFacelets = {
    {8, 9, 20},   {6, 18, 38}, {0, 36, 47}, {2, 45, 11}, {29, 26, 15}, {27, 44, 24}, {33, 53, 42},
    {35, 17, 51}, {5, 10},     {7, 19},     {3, 37},     {1, 46},      {32, 16},     {28, 25},
    {30, 43},     {34, 52},    {23, 12},    {21, 41},    {50, 39},     {48, 14}};

int facelet_of(Kind kind, int slot, int sticker) {
  const int facelet = kSlotFacelets[slot][sticker % kSlotFacelets[slot].size()];
  return kind.side == 3 ? facelet : (facelet / 9 * 4) + (facelet % 9 / 6 * 2) + (facelet % 3 / 2);
}

std::string name_of(int slot) {
  std::string name;
  for (const int facelet : kSlotFacelets[slot]) name += kFaces[facelet / 9];
  return name;
}

Puzzle without_moves(Kind kind) {
  std::vector<pieces::Set> sets = {{kCorners, 3, kCorners}};
  if (kind.side == 3) sets.push_back({kEdges, 2, kEdges});
  return Puzzle(sets);
}

Permutation effect_of(const Puzzle& puzzle, Turn turn) {
  const FaceCycles& cycles = kCycles[turn.face];
  Permutation quarter = Permutation::identity();
  for (std::size_t from = 0; from < 4; ++from) {
    const std::size_t to = (from + 1) % 4;
    quarter.to[cycles.corners[from]] = static_cast<std::uint8_t>(cycles.corners[to]);
    quarter.turn[cycles.corners[from]] = cycles.twists_corners ? 1 + (to % 2) : 0;
    if (puzzle.size() == kCorners) continue;
    quarter.to[kCorners + cycles.edges[from]] =
        static_cast<std::uint8_t>(kCorners + cycles.edges[to]);
    quarter.turn[kCorners + cycles.edges[from]] = cycles.flips_edges ? 1 : 0;
  }
  Permutation whole = quarter;
  for (int done = 1; done < turn.quarters; ++done) whole = puzzle.compose(whole, quarter);
  return whole;
}

// The symmetry that takes each face to `image_of(face)`.
pieces::Symmetry symmetry_of(const std::function<int(int)>& image_of) {
  pieces::Symmetry symmetry{Permutation::identity()};
  for (int slot = 0; slot < kCorners + kEdges; ++slot) {
    std::string image = name_of(slot);
    for (char& face : image) face = kFaces[image_of(static_cast<int>(kFaces.find(face)))];
    int to = 0;
    while (!std::ranges::is_permutation(name_of(to), image)) ++to;
    const std::size_t turn = name_of(to).find(image[0]);
    symmetry.slots.to[slot] = static_cast<std::uint8_t>(to);
    symmetry.slots.turn[slot] = static_cast<std::uint8_t>(turn);
    if (slot < kCorners) symmetry.is_mirror = name_of(to)[(turn + 1) % 3] != image[1];
  }
  return symmetry;
}

}  // namespace

std::string Kind::spec() const {
  return fmt::format("cube({}{})", side, is_quarter_metric ? ",metric=quarter" : "");
}

std::string Turn::text() const {
  return kFaces[face] + std::string(quarters == 1 ? "" : quarters == 2 ? "2" : "'");
}

std::vector<Turn> turns_of(Kind kind) {
  std::vector<Turn> turns;
  for (int face = 0; face < (kind.side == 3 ? 6 : 3); ++face) {
    for (int quarters = 1; quarters <= 3; quarters += kind.is_quarter_metric ? 2 : 1)
      turns.push_back({face, quarters});
  }
  return turns;
}

Puzzle puzzle_of(Kind kind) {
  Puzzle puzzle = without_moves(kind);
  for (const Turn turn : turns_of(kind)) puzzle.moves.push_back(effect_of(puzzle, turn));
  return puzzle;
}

std::vector<pieces::Column> columns_of(Kind kind) {
  // The centres belong to no slot.
  std::vector<pieces::Column> columns(kind.facelets());
  for (int facelet = 0; facelet < std::ssize(columns); ++facelet)
    columns[facelet].element_of = [facelet](pieces::Piece) { return facelet / 9; };
  for (int slot = 0; slot < (kind.side == 3 ? kCorners + kEdges : kCorners); ++slot) {
    const int stickers = slot < kCorners ? 3 : 2;
    for (int place = 0; place < stickers; ++place) {
      const auto colour = [slot, stickers, place](pieces::Piece piece) {
        const int home = slot < kCorners ? piece.label : kCorners + piece.label;
        return kSlotFacelets[home][(place + stickers - piece.turn) % stickers] / 9;
      };
      columns[facelet_of(kind, slot, place)] = {slot, colour};
    }
  }
  return columns;
}

// Faces f and f + 3 lie on axis f. Of the last four bits of a symmetry's number, three reverse an
// axis each, and the highest exchanges the two axes that U and D are not on.
std::vector<pieces::Symmetry> symmetries() {
  std::vector<pieces::Symmetry> all(48);
  for (int number = 0; number < std::ssize(all); ++number) {
    all[number] = symmetry_of([number](int face) {
      int axis = (face + 3 - (number / 16)) % 3;
      if ((number & 8) != 0) axis = (3 - axis) % 3;
      return axis + (3 * ((face / 3) ^ ((number >> axis) & 1)));
    });
  }
  return all;
}

std::string facelets_after(Kind kind, const std::vector<Turn>& scramble) {
  const Puzzle puzzle = without_moves(kind);
  Position position = puzzle.goal;
  for (const Turn turn : scramble) position = puzzle.apply(effect_of(puzzle, turn), position);
  return facelets_of(kind, position);
}

std::string facelets_of(Kind kind, const Position& position) {
  const Puzzle puzzle = without_moves(kind);
  std::string facelets;
  for (const char face : kFaces) facelets.append(kind.facelets() / kFaces.size(), face);
  for (int slot = 0; slot < puzzle.size(); ++slot) {
    const auto [label, turn] = puzzle.piece_at(position, slot);
    const std::string colours = name_of(slot < kCorners ? label : kCorners + label);
    for (int sticker = 0; sticker < std::ssize(colours); ++sticker)
      facelets[facelet_of(kind, slot, sticker + turn)] = colours[sticker];
  }
  return facelets;
}

Position pieces_in(Kind kind, const std::string& facelets) {
  const Puzzle puzzle = without_moves(kind);
  Position position{};
  std::vector<std::string> names(puzzle.size());
  for (int slot = 0; slot < puzzle.size(); ++slot) names[slot] = name_of(slot);
  std::vector<bool> is_found(names.size());
  for (int slot = 0; slot < puzzle.size(); ++slot) {
    const pieces::Set& set = puzzle.set_of(slot);
    std::string colours;
    for (int sticker = 0; sticker < set.orientations; ++sticker)
      colours += facelets[facelet_of(kind, slot, sticker)];
    int turn = 0;
    for (; turn < set.orientations && std::ranges::count(names, colours) == 0; ++turn)
      std::ranges::rotate(colours, colours.begin() + 1);
    if (turn == set.orientations)
      refuse("the stickers at {} are {}, which no piece has", names[slot], quote(colours));
    const int piece = static_cast<int>(std::ranges::find(names, colours) - names.begin());
    if (is_found[piece]) refuse("the piece {} is there twice", colours);
    is_found[piece] = true;
    position[slot] = set.value_of({slot < kCorners ? piece : piece - kCorners, turn});
  }
  return position;
}

Position position_in(Kind kind, std::string facelets) {
  if (kind.side == 2) {
    pieces_in(kind, facelets);
    std::array<char, 6> renamed{};
    for (int sticker = 0; sticker < 3; ++sticker) {
      const std::size_t shown = kFaces.find(facelets[facelet_of(kind, kHeldCorner, sticker)]);
      const std::size_t wanted = kFaces.find(name_of(kHeldCorner)[sticker]);
      renamed[shown] = kFaces[wanted];
      renamed[(shown + 3) % 6] = kFaces[(wanted + 3) % 6];
    }
    for (char& facelet : facelets) facelet = renamed[kFaces.find(facelet)];
  }
  return pieces_in(kind, facelets);
}

bool is_odd(const Position& position, bool of_edges) {
  const int count = of_edges ? kEdges : kCorners;
  const auto own = std::span(position).subspan(of_edges ? kCorners : 0, count);
  bool odd = false;
  for (int slot = 0; slot < count; ++slot) {
    for (int earlier = 0; earlier < slot; ++earlier)
      odd ^= own[earlier] % count > own[slot] % count;
  }
  return odd;
}

std::string why_unsolvable(Kind kind, const Position& position) {
  int twists = 0;
  int flips = 0;
  for (int slot = 0; slot < kCorners; ++slot) twists += position[slot] / kCorners;
  for (int slot = 0; slot < kEdges; ++slot) flips += position[kCorners + slot] / kEdges;
  std::vector<std::string> faults;
  if (twists % 3 != 0) faults.emplace_back("a corner is twisted");
  if (flips % 2 != 0) faults.emplace_back("an edge is flipped");
  if (kind.side == 3 && is_odd(position, false) != is_odd(position, true))
    faults.emplace_back("a pair of pieces is swapped");
  return faults.empty() ? "" : absl::StrJoin(faults, " and ") + ", which no turns can undo";
}

}  // namespace searchbench::cube
