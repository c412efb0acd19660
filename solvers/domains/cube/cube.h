// Rubik's cube and the pocket cube (the spec `cube`), as a pieces::PieceDomain.
//
// Slots 0 to 7 are the corners URF, UFL, ULB, UBR, DFR, DLF, DBL and DRB. On cube(3), slots 8 to 19
// are the edges UR, UF, UL, UB, DR, DF, DL, DB, FR, FL, BL and BR. A piece's turn is how far its
// sticker of the first-named face lies clockwise from the slot's. This is Herbert Kociemba's
// convention, and so is the order of the facelets: the faces U, R, F, D, L and B, each row by row.
//
// The pocket cube has no centres, so a rotation of the whole cube changes nothing. Its stickers are
// renamed so that the corner at DBL is solved, and only U, R and F turn.

#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "searchbench/abstraction/pieces/symmetry.h"
#include "searchbench/domains/common/row_format.h"

namespace searchbench::cube {

inline constexpr std::string_view kFaces = "URFDLB";
inline constexpr int kCorners = 8;
inline constexpr int kEdges = 12;

struct Kind {
  std::string spec() const;
  std::size_t facelets() const { return kFaces.size() * side * side; }

  int side = 3;
  bool is_quarter_metric = false;
};

struct Turn {
  std::string text() const;

  int face = 0;      // in kFaces
  int quarters = 1;  // clockwise: 1, 2 or 3
};

// The solver's moves, in their order.
std::vector<Turn> turns_of(Kind kind);
pieces::Puzzle puzzle_of(Kind kind);
// A column for each facelet, which holds the number of the face whose colour it has.
std::vector<pieces::Column> columns_of(Kind kind);

// The 48 symmetries of cube(3). Number 16 * a + s first turns axis a, which is that of the face
// kFaces[a], to where U and D were, and then applies number s. The first 16 keep that axis in
// place, and number 0 changes nothing.
std::vector<pieces::Symmetry> symmetries();

// The solved cube after these turns, of any faces.
std::string facelets_after(Kind kind, const std::vector<Turn>& scramble);
std::string facelets_of(Kind kind, const pieces::Position& position);

// Whether its corners, or its edges, are an odd permutation of the solved ones.
bool is_odd(const pieces::Position& position, bool of_edges);

// The pieces that the facelets show, as they lie. Refuses stickers that make no set of pieces.
pieces::Position pieces_in(Kind kind, const std::string& facelets);
// The same as a state of the solver, which on the pocket cube has DBL solved.
pieces::Position position_in(Kind kind, std::string facelets);

// Names each law of the cube that the position breaks. Empty if it can be solved.
std::string why_unsolvable(Kind kind, const pieces::Position& position);

}  // namespace searchbench::cube
