// The parts of coset_expander.h that work on vectors: making a child's cube, and finding its entry.

#include <cstdint>
#include <cstring>

#include "searchbench/domains/cube/kernels/coset_expander.h"

// Highway compiles this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "searchbench/domains/cube/kernels/coset_vectors.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace searchbench::cube::HWY_NAMESPACE {
namespace {

using Batch = CosetExpander::Batch;
using Candidate = CosetExpander::Candidate;

// The product of two cubes, as it is seen along an axis.
struct View {
  const VectorCube* first;
  const VectorCube* second;
  std::size_t axis;
};

#if HWY_TARGET == HWY_SCALAR

VectorCube product(const VectorCube& first, const VectorCube& second) { return first.then(second); }

std::uint32_t corner_key(const CosetIndex& /*tables*/, const View& /*view*/) { return 0; }

template <bool kHasAllFlips>
std::uint64_t entry_of(const CosetIndex& tables, const View& view, std::uint32_t /*key*/) {
  return tables.cosets.entry_of(view.first->then(*view.second).position(), view.axis);
}

#else

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::Full128<std::uint8_t>;
using Vector = hn::Vec<Tag>;

HWY_INLINE Vector load(const Bytes& bytes) { return hn::LoadU(Tag(), bytes.data()); }

HWY_INLINE unsigned slots_with_bit(Vector pieces, std::uint8_t bit) {
  std::array<std::uint16_t, 4> mask{};
  hn::StoreMaskBits(Tag(), hn::TestBit(pieces, hn::Set(Tag(), bit)),
                    reinterpret_cast<std::uint8_t*>(mask.data()));
  return mask[0];
}

HWY_INLINE std::uint64_t first_eight(Vector bytes) {
  return hn::GetLane(hn::BitCast(hn::Full128<std::uint64_t>(), bytes));
}

HWY_INLINE Vector corner_product(Vector first, Vector second) {
  const Vector from = hn::And(second, hn::Set(Tag(), 15));
  const Vector sum = hn::Add(hn::TableLookupBytes(first, from), hn::Xor(second, from));
  return hn::Min(sum, hn::Sub(sum, hn::Set(Tag(), 3 * 16)));
}

HWY_INLINE Vector edge_product(Vector first, Vector second) {
  const Vector from = hn::And(second, hn::Set(Tag(), 15));
  return hn::Xor(hn::TableLookupBytes(first, from), hn::Xor(second, from));
}

HWY_INLINE VectorCube product(const VectorCube& first, const VectorCube& second) {
  VectorCube both;
  hn::StoreU(corner_product(load(first.corners), load(second.corners)), Tag(), both.corners.data());
  hn::StoreU(edge_product(load(first.edges), load(second.edges)), Tag(), both.edges.data());
  return both;
}

// The corners' coordinate, before symmetry.
HWY_INLINE std::uint32_t corner_key(const CosetIndex& tables, const View& view) {
  const Transform& rotation = tables.symmetries[Cosets::kSymmetries * view.axis];
  const Vector corners =
      corner_product(corner_product(load(rotation.backward.corners), load(view.first->corners)),
                     corner_product(load(view.second->corners), load(rotation.forward.corners)));
  // Pairs of twists become digits in base 9, which one multiplication adds up in its top bits.
  const std::uint64_t twists = (first_eight(corners) >> 4) & 0x0003030303030303;
  const std::uint64_t pairs = (twists + (3 * (twists >> 8))) & 0x00ff00ff00ff00ff;
  const std::uint64_t sum = (pairs * ((1ULL << 48) | (9ULL << 32) | (81ULL << 16) | 729)) >> 48;
  return (tables.cosets.layer_rank[slots_with_bit(corners, 4) & 255] * Cosets::kTwists) + sum;
}

template <bool kHasAllFlips>
HWY_INLINE std::uint64_t entry_of(const CosetIndex& tables, const View& view, std::uint32_t key) {
  const Cosets& cosets = tables.cosets;
  const auto [class_index, symmetry] = cosets.classes->members[key];
  const Transform& turning = tables.symmetries[(Cosets::kSymmetries * view.axis) + symmetry];
  const Vector edges =
      edge_product(edge_product(load(turning.backward.edges),
                                edge_product(load(view.first->edges), load(view.second->edges))),
                   load(turning.forward.edges));
  std::uint64_t row = cosets.slice_rank[slots_with_bit(edges, 8) & 4095];
  if constexpr (kHasAllFlips) {
    return (((class_index * Cosets::kSlices) + row) * 2048) + (slots_with_bit(edges, 16) & 2047);
  } else {
    const Vector sorted = hn::TableLookupBytes(edges, load(tables.middle_first[row]));
    if (cosets.detail.has_order) {
      // The multiplication gathers two bits from each of four bytes.
      const auto labels = static_cast<std::uint32_t>(first_eight(sorted)) & 0x03030303;
      row = (row * Cosets::kOrders) + cosets.order_rank[(labels * 0x01041040) >> 24];
    }
    const unsigned flips = slots_with_bit(sorted, 16);
    return (((class_index * tables.shape.rows) + row) * tables.shape.columns) +
           (cosets.detail.flips == CosetDetail::Flips::kOuter ? flips >> 4 : flips & 15);
  }
}

#endif

bool has_all_flips(const CosetIndex& tables) {
  return tables.cosets.detail.flips == CosetDetail::Flips::kAll;
}

std::uint64_t find_entry(const CosetIndex& tables, const VectorCube& cube, std::size_t axis) {
  const View view{&cube, &tables.symmetries[0].forward, axis};
  const std::uint32_t key = corner_key(tables, view);
  return has_all_flips(tables) ? entry_of<true>(tables, view, key)
                               : entry_of<false>(tables, view, key);
}

// One look-up for all candidates. Each chunk of them passes three short loops, whose iterations the
// processor overlaps far better than those of one long loop. The second and the third read what the
// one before has prefetched, so they lag behind it.
class LookUp {
 public:
  // The first three look-ups are on the side of the move, and the last two on the other.
  LookUp(const CosetTable& tables, Batch& batch, std::size_t number)
      : tables_(tables), batch_(batch), number_(number) {}

  void run() {
    const std::size_t count = batch_.count;
    const auto chunk = [count](std::size_t step, std::size_t lag) {
      const std::size_t first = step < lag ? count : std::min(count, (step - lag) * kChunk);
      return Chunk{first, std::min(kChunk, count - first)};
    };
    for (std::size_t step = 0; step < ((count + kChunk - 1) / kChunk) + kReadLag; ++step) {
      number_ < 3 ? find_keys<true>(chunk(step, 0)) : find_keys<false>(chunk(step, 0));
      has_all_flips(tables_) ? find_entries<true>(chunk(step, 1))
                             : find_entries<false>(chunk(step, 1));
      read_entries(chunk(step, kReadLag));
    }
    batch_.count = kept_;
  }

 private:
  static constexpr std::size_t kChunk = 128;
  static constexpr std::size_t kReadLag = 2;
  static constexpr std::size_t kRing = 4 * kChunk;

  struct Chunk {
    std::size_t first;
    std::size_t size;
  };

  struct Slot {
    View view;
    std::uint64_t index;  // the corners' key, and then the entry
  };

  template <bool kIsOnOwnSide>
  HWY_NOINLINE void find_keys(Chunk chunk) {
    constexpr std::array<std::uint8_t, 5> kAxes = {0, 1, 2, 0, 1};
    const CosetTable& tables = tables_;
    const std::size_t number = number_;
    const CosetExpander::Node* parents = batch_.parents;
    const CosetExpander::Plan* plans = batch_.plans.data();
    const Candidate* candidates = batch_.candidates.data() + chunk.first;
    Slot* HWY_RESTRICT slots = &ring_[chunk.first % kRing];
    for (std::size_t i = 0; i < chunk.size; ++i) {
      const auto& sides = parents[candidates[i].parent].sides;
      const CosetExpander::Plan& plan = plans[candidates[i].parent];
      const std::size_t move = candidates[i].move;
      const View view =
          kIsOnOwnSide ? View{&sides[plan.side], &tables.moves[move].forward, plan.axes[number]}
                       : View{&tables.moves[move].backward, &sides[1 - plan.side],
                              kAxes[tables.axis_of_move[move] + number - 2]};
      const std::uint32_t key = corner_key(tables, view);
      slots[i] = {view, key};
      __builtin_prefetch(&tables.cosets.classes->members[key]);
    }
  }

  template <bool kHasAllFlips>
  HWY_NOINLINE void find_entries(Chunk chunk) {
    const CosetTable& tables = tables_;
    const std::span slots = std::span(ring_).subspan(chunk.first % kRing, chunk.size);
    for (Slot& slot : slots) slot.index = entry_of<kHasAllFlips>(tables, slot.view, slot.index);
    // A prefetch that misses the TLB holds up all after it, so they must come close together.
    for (const Slot& slot : slots) __builtin_prefetch(tables.table.address(slot.index));
  }

  HWY_NOINLINE void read_entries(Chunk chunk) {
    const pdb::SymmetricTable& table = tables_.table;
    const int left = batch_.moves_left;
    // Until the end of a solution is near, a distance up to the base prunes nothing.
    const bool is_coarse = left > table.base();
    const std::size_t number = number_;
    // This look-up's side has three tight bounds if its digits match these. A solved cube has too.
    const std::size_t shift = number < 3 ? 0 : 12;
    const std::uint32_t all_tight = left > 0 ? 0x111 * left : UINT32_MAX;
    const Slot* slots = &ring_[chunk.first % kRing];
    Candidate* candidates = batch_.candidates.data();
    std::size_t kept = kept_;
    for (std::size_t i = 0; i < chunk.size; ++i) {
      Candidate candidate = candidates[chunk.first + i];
      const int bound =
          is_coarse ? table.coarse_value(slots[i].index) : table.value(slots[i].index);
      candidate.bounds |= static_cast<std::uint32_t>(bound) << (4 * number);
      candidates[kept] = candidate;
      kept += int{bound <= left} & int{((candidate.bounds >> shift) & 0xfff) != all_tight};
    }
    kept_ = kept;
  }

  const CosetTable& tables_;
  Batch& batch_;
  std::size_t number_;
  std::size_t kept_ = 0;
  std::array<Slot, kRing> ring_;
};

void look_up_all(const CosetTable& tables, Batch& batch) {
  for (std::size_t number = 0; number < CosetExpander::kLookUps && batch.count > 0; ++number)
    LookUp(tables, batch, number).run();
}

void multiply_all(const CosetTable& tables, const Batch& batch, CosetExpander::Node* children) {
  for (const Candidate& candidate : std::span(batch.candidates).first(batch.count)) {
    const auto& sides = batch.parents[candidate.parent].sides;
    const std::size_t side = batch.plans[candidate.parent].side;
    const Transform& move = tables.moves[candidate.move];
    children->sides[side] = product(sides[side], move.forward);
    children->sides[1 - side] = product(move.backward, sides[1 - side]);
    ++children;
  }
}

}  // namespace
}  // namespace searchbench::cube::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace searchbench::cube {

HWY_EXPORT(find_entry);
HWY_EXPORT(look_up_all);
HWY_EXPORT(multiply_all);

std::uint64_t vector_entry_of(const CosetIndex& tables, const VectorCube& cube, std::size_t axis) {
  return HWY_DYNAMIC_DISPATCH(find_entry)(tables, cube, axis);
}

void prune_candidates(const CosetTable& tables, CosetExpander::Batch& batch) {
  HWY_DYNAMIC_DISPATCH(look_up_all)(tables, batch);
}

void make_cubes(const CosetTable& tables, const CosetExpander::Batch& batch,
                CosetExpander::Node* children) {
  HWY_DYNAMIC_DISPATCH(multiply_all)(tables, batch, children);
}

}  // namespace searchbench::cube
#endif
