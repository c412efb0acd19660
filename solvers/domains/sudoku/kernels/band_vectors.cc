// `propagate` of bands.h, on vectors of any width.

#include <cstdint>

#include "searchbench/domains/sudoku/kernels/bands.h"

// Highway compiles this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "searchbench/domains/sudoku/kernels/band_vectors.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace searchbench::sudoku::HWY_NAMESPACE {
namespace {

#if HWY_TARGET == HWY_SCALAR || HWY_HAVE_SCALABLE || HWY_TARGET == HWY_SVE_256 || \
    HWY_TARGET == HWY_SVE2_128

bool propagate_bands(Bands& bands, OpenCells& open) { return propagate_plainly(bands, open); }

#else

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<std::uint32_t, 16>;
using Vector = hn::Vec<Tag>;

constexpr std::size_t kLanes = hn::MaxLanes(Tag());
constexpr std::size_t kVectors = (36 + kLanes - 1) / kLanes;

// In octal, a digit is a triad, and three digits are a row.
constexpr std::uint32_t kRowStarts = 0001001001;
constexpr std::uint32_t kTriadStarts = 0111111111;

HWY_INLINE Vector all(std::uint32_t bits) { return hn::Set(Tag(), bits); }

HWY_INLINE Vector select(std::uint32_t mask, Vector where_set, Vector elsewhere) {
  return hn::Or(hn::And(all(mask), where_set), hn::AndNot(all(mask), elsewhere));
}

// Each band takes the word of the band that is this many further on, round the three.
template <int kSteps>
HWY_INLINE Vector rotate_bands(Vector words) {
  const auto lane = [](std::uint32_t from) { return 0x03020100 + (0x04040404 * from); };
  alignas(16) static constexpr Bands::Words kBytes = {lane(kSteps), lane((kSteps + 1) % 3),
                                                      lane((kSteps + 2) % 3), lane(3)};
  return hn::TableLookupBytes(words, hn::LoadDup128(Tag(), kBytes.data()));
}

// The rotations leave stray bits, but none where a triad's or a column's own bit is.
HWY_INLINE Vector keep_row_triads(Vector places) {
  const Vector triads = hn::And(
      hn::Or3(places, hn::ShiftRight<1>(places), hn::ShiftRight<2>(places)), all(kTriadStarts));
  const Vector next_row = hn::Or(hn::ShiftRight<9>(triads), hn::ShiftLeft<18>(triads));
  const Vector last_row = hn::Or(hn::ShiftRight<18>(triads), hn::ShiftLeft<9>(triads));
  const auto next_box = [](Vector row) {
    return select(0077077077, hn::ShiftRight<3>(row), hn::ShiftLeft<6>(row));
  };
  // Turning by one box and then by another is turning by two.
  const Vector fits = hn::And(triads, next_box(hn::OrAnd(hn::And(next_row, next_box(last_row)),
                                                         last_row, next_box(next_row))));
  return hn::Sub(hn::ShiftLeft<3>(fits), fits);
}

HWY_INLINE Vector keep_column_triads(Vector places) {
  const Vector columns = hn::Or3(places, hn::ShiftRight<9>(places), hn::ShiftRight<18>(places));
  const Vector next = select(0333, hn::ShiftRight<1>(columns), hn::ShiftLeft<2>(columns));
  const Vector last = select(0111, hn::ShiftRight<2>(columns), hn::ShiftLeft<1>(columns));
  const Vector fits =
      hn::And(all(0777), hn::OrAnd(hn::And(rotate_bands<1>(next), rotate_bands<2>(last)),
                                   rotate_bands<2>(next), rotate_bands<1>(last)));
  return hn::Or3(fits, hn::ShiftLeft<9>(fits), hn::ShiftLeft<18>(fits));
}

// All cells of the rows that have any.
HWY_INLINE Vector whole_rows(Vector cells) {
  const Vector carried = hn::Add(hn::And(cells, all(0377377377)), all(0377377377));
  const Vector tops = hn::And(hn::Or(carried, cells), all(0400400400));
  return hn::Sub(hn::Add(tops, tops), hn::ShiftRight<8>(tops));
}

// By cell, over some digits: whether at least one of them may go there, two, and three.
struct Counts {
  HWY_INLINE void add(const Counts& other) {
    three = hn::OrAnd(hn::OrAnd(hn::Or(three, other.three), two, other.one), one, other.two);
    two = hn::OrAnd(hn::Or(two, other.two), one, other.one);
    one = hn::Or(one, other.one);
  }

  Vector one;
  Vector two;
  Vector three;
};

HWY_INLINE Counts of_one_digit(Vector places) { return {places, all(0), all(0)}; }

HWY_INLINE Vector swap_digits(Vector words, std::uint32_t lanes) {
  const auto indices = hn::Xor(hn::Iota(Tag(), 0), all(lanes));
  return hn::TableLookupLanes(words, hn::IndicesFromVec(Tag(), indices));
}

// Gives each digit of the vector the counts of all.
HWY_INLINE Counts over_all_digits(Counts counts) {
#pragma GCC unroll 2
  for (std::uint32_t lanes = 4; lanes < kLanes; lanes *= 2) {
    counts.add({swap_digits(counts.one, lanes), swap_digits(counts.two, lanes),
                swap_digits(counts.three, lanes)});
  }
  return counts;
}

HWY_INLINE bool is_empty(Vector words) { return hn::AllTrue(Tag(), hn::Eq(words, all(0))); }

HWY_INLINE Bands::Words first_digit(Vector words) {
  std::array<std::uint32_t, kLanes> lanes;
  hn::StoreU(words, Tag(), lanes.data());
  return {lanes[0], lanes[1], lanes[2], 0};
}

bool propagate_bands(Bands& bands, OpenCells& open) {
  alignas(16) static constexpr Bands::Words kBoard = {Bands::kAllCells, Bands::kAllCells,
                                                      Bands::kAllCells, 0};
  static constexpr Bands kEmptyGrid = {
      {kBoard, kBoard, kBoard, kBoard, kBoard, kBoard, kBoard, kBoard, kBoard}};
  auto* words = reinterpret_cast<std::uint32_t*>(&bands);
  Vector places[kVectors];
#pragma GCC unroll 9
  for (std::size_t i = 0; i < kVectors; ++i) places[i] = hn::Load(Tag(), words + (i * kLanes));

  // A row in which two cells have only the same digit shows once nothing changes.
  Vector crowded = all(0);
  for (Vector changes = all(1); !is_empty(changes);) {
    Vector narrowed[kVectors];
    Vector only_places[kVectors];
    Counts digits = of_one_digit(all(0));
    Counts claims = digits;
#pragma GCC unroll 9
    for (std::size_t i = 0; i < kVectors; ++i) {
      const Vector own = narrowed[i] =
          hn::And(places[i], hn::And(keep_row_triads(places[i]), keep_column_triads(places[i])));
      // An empty row borrows from the next, but then the whole band empties in the next round.
      only_places[i] = hn::AndNot(whole_rows(hn::And(own, hn::Sub(own, all(kRowStarts)))), own);
      digits.add(of_one_digit(own));
      claims.add(of_one_digit(only_places[i]));
    }
    digits = over_all_digits(digits);
    claims = over_all_digits(claims);
    if (!is_empty(hn::Or(claims.two, hn::Xor(digits.one, hn::LoadDup128(Tag(), kBoard.data())))))
      return false;
    changes = crowded = all(0);
#pragma GCC unroll 9
    for (std::size_t i = 0; i < kVectors; ++i) {
      const Vector singles = hn::AndNot(digits.two, narrowed[i]);
      const Vector kept = hn::Or3(hn::AndNot(hn::Or(claims.one, whole_rows(singles)), narrowed[i]),
                                  only_places[i], singles);
      crowded = hn::Or(crowded, hn::AndNot(only_places[i], singles));
      changes = hn::Or(changes, hn::Xor(kept, places[i]));
      places[i] = kept;
    }
  }

  Counts digits = of_one_digit(all(0));
#pragma GCC unroll 9
  for (std::size_t i = 0; i < kVectors; ++i) {
    hn::Store(places[i], Tag(), words + (i * kLanes));
    digits.add(of_one_digit(places[i]));
    // So does a band without a digit.
    const Vector wanted =
        hn::Load(Tag(), reinterpret_cast<const std::uint32_t*>(&kEmptyGrid) + (i * kLanes));
    crowded = hn::Or(crowded, hn::IfThenElseZero(hn::Eq(places[i], all(0)), wanted));
  }
  if (!is_empty(crowded)) return false;
  digits = over_all_digits(digits);
  open = {first_digit(hn::AndNot(digits.three, digits.two)), first_digit(digits.three)};
  return true;
}

#endif

}  // namespace
}  // namespace searchbench::sudoku::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace searchbench::sudoku {

HWY_EXPORT(propagate_bands);

bool propagate(Bands& bands, OpenCells& open) {
  return HWY_DYNAMIC_DISPATCH(propagate_bands)(bands, open);
}

}  // namespace searchbench::sudoku
#endif
