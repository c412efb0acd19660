#include "searchbench/abstraction/symmetric_table.h"

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstring>
#include <map>
#include <utility>

#include "searchbench/io/error.h"
#include "searchbench/runtime/thread_pool.h"

namespace searchbench::pdb {
namespace {

// Where an operation takes one row: column c goes to `linear[c] ^ offset` in `row`.
struct RowImage {
  const std::uint16_t* linear = nullptr;
  std::uint32_t row = 0;
  std::uint16_t offset = 0;
};

// The operations of a space and their inverses, as tables.
class OperationTables {
 public:
  struct Pair {
    std::vector<RowImage> forward;
    std::vector<RowImage> backward;
  };

  explicit OperationTables(const SymmetricSpace& space) : shape_(space.shape) {
    for (const auto& move : space.moves) moves.push_back(tabulate(move));
    for (const auto& symmetry : space.symmetries) symmetries.push_back(tabulate(symmetry));
  }

  std::vector<Pair> moves;
  std::vector<Pair> symmetries;

 private:
  using Columns = std::vector<std::uint16_t>;

  Pair tabulate(const SymmetricSpace::Operation& operation) {
    Pair pair{std::vector<RowImage>(shape_.rows), std::vector<RowImage>(shape_.rows)};
    for (std::uint32_t row = 0; row < shape_.rows; ++row) {
      const SymmetricSpace::Cell origin = operation({row, 0});
      Columns basis;
      for (std::size_t bit = 1; bit < shape_.columns; bit *= 2)
        basis.push_back(static_cast<std::uint16_t>(operation({row, bit}).column ^ origin.column));
      const auto& [linear, inverse] = linear_map(basis);
      pair.forward[row] = {linear.data(), static_cast<std::uint32_t>(origin.row),
                           static_cast<std::uint16_t>(origin.column)};
      pair.backward[origin.row] = {inverse.data(), row, inverse[origin.column]};
    }
    return pair;
  }

  // The map that takes each single bit to its image in `basis`, and its inverse.
  const std::pair<Columns, Columns>& linear_map(const Columns& basis) {
    auto& [linear, inverse] = linear_maps_[basis];
    if (linear.empty()) {
      linear = inverse = Columns(shape_.columns);
      for (std::size_t column = 1; column < shape_.columns; ++column) {
        linear[column] = linear[column & (column - 1)] ^ basis[std::countr_zero(column)];
        inverse[linear[column]] = static_cast<std::uint16_t>(column);
      }
    }
    return linear_maps_[basis];
  }

  TableShape shape_;
  std::map<Columns, std::pair<Columns, Columns>> linear_maps_;
};

// One operation after another, on one row.
struct RowMap {
  RowMap(const std::vector<RowImage>& first, const std::vector<RowImage>& second, std::size_t from)
      : inner(first[from].linear),
        outer(second[first[from].row].linear),
        row(second[first[from].row].row),
        offset(outer[first[from].offset] ^ second[first[from].row].offset) {}

  std::size_t operator()(std::size_t column) const { return outer[inner[column]] ^ offset; }

  const std::uint16_t* inner;
  const std::uint16_t* outer;
  std::size_t row;
  std::size_t offset;
};

// A Word holds the bits of that many columns.
template <class Word>
class SymmetricBuilder {
 public:
  SymmetricBuilder(const SymmetricSpace& space, Context& context)
      : space_(space),
        shape_(space.shape),
        context_(context),
        operations_(space),
        row_words_(shape_.columns / kWordBits),
        set_words_(shape_.rows * row_words_),
        table_(shape_.bytes(), context.memory()),
        minima_(table_.data() + table_bytes(shape_.entries(), 2)),
        pool_(context.threads()),
        scratch_(context.threads(), std::vector<Word>(2 * set_words_)) {}

  std::optional<Database> build() {
    std::fill_n(minima_, shape_.all_rows(), kUnreachable);
    const std::uint64_t class_entries = shape_.rows * shape_.columns;
    const std::uint64_t goal = space_.goal % class_entries;
    within(space_.goal / class_entries, 0)[goal / kWordBits] = Word{1} << (goal % kWordBits);
    minima_[space_.goal / shape_.columns] = 0;

    std::vector<std::uint64_t> reached = {1};  // by depth, with the lower depths
    for (bool is_last = false; !is_last; ++depth_) {
      // The depth that takes the count past a tenth is base + 1. The next covers most of the rest.
      is_last = reached.back() > shape_.entries() / 10 ||
                (depth_ > 0 && reached.back() == reached[depth_ - 1]);
      looks_back_ = reached.back() > shape_.entries() / 4;
      total_ = reached.back();
      if (!for_each_class([&](std::size_t index) { deepen(index, is_last); })) return std::nullopt;
      reached.push_back(total_);
    }
    if (!for_each_class([&](std::size_t index) { interleave(index); })) return std::nullopt;
    return finish(reached);
  }

 private:
  static constexpr std::size_t kWordBits = 8 * sizeof(Word);

  // The states of a class that lie within that depth, if it is one of the last two.
  Word* within(std::size_t class_index, int depth) {
    return reinterpret_cast<Word*>(table_.data()) +
           (((2 * class_index) + (depth % 2)) * set_words_);
  }

  bool is_reached(std::size_t class_index, std::size_t row) const {
    return std::atomic_ref(minima_[(class_index * shape_.rows) + row])
               .load(std::memory_order_relaxed) <= depth_;
  }

  bool for_each_class(absl::FunctionRef<void(std::size_t)> work) {
    const std::size_t batch = 32 * static_cast<std::size_t>(context_.threads());
    for (std::size_t first = 0; first < shape_.classes; first += batch) {
      if (context_.out_of_time()) return false;
      pool_.for_each(std::min<std::size_t>(batch, shape_.classes - first),
                     [&](std::size_t offset) { work(first + offset); });
      context_.report_progress("entries", total_, shape_.entries());
    }
    return true;
  }

  void deepen(std::size_t class_index, bool is_last) {
    const auto& neighbours = space_.neighbours[class_index];
    const auto has_states = [&](SymmetryClasses::Member neighbour) {
      for (std::size_t row = 0; row < shape_.rows; ++row) {
        if (is_reached(neighbour.class_index, row)) return true;
      }
      return false;
    };
    if (std::ranges::none_of(neighbours, has_states) &&
        !has_states({static_cast<std::uint16_t>(class_index)}))
      return;
    Word* next = scratch_[pool_.slot()].data();
    std::copy_n(within(class_index, depth_), set_words_, next);
    for (std::size_t move = 0; move < neighbours.size(); ++move) {
      if (looks_back_) {
        look_back(move, neighbours[move], neighbours[(move + 1) % neighbours.size()], next);
      } else {
        follow(move, neighbours[move], next);
      }
    }
    store(class_index, next, is_last);
  }

  // Adds to `next` the states from which the move leads to a reached state of the neighbour.
  void follow(std::size_t move, SymmetryClasses::Member neighbour, Word* next) {
    const Word* source = within(neighbour.class_index, depth_);
    for (std::size_t row = 0; row < shape_.rows; ++row, source += row_words_) {
      if (!is_reached(neighbour.class_index, row)) continue;
      const RowMap map(operations_.symmetries[neighbour.symmetry].backward,
                       operations_.moves[move].backward, row);
      Word* target = next + (map.row * row_words_);
      for (std::size_t word = 0, words = row_words_; word < words; ++word) {
        for (std::uint64_t rest = source[word]; rest != 0; rest &= rest - 1) {
          const std::size_t column = map((word * kWordBits) + std::countr_zero(rest));
          target[column / kWordBits] |= Word{1} << (column % kWordBits);
        }
      }
    }
  }

  // The same, by trying each state that `next` lacks. That reads the neighbour's rows out of order,
  // so those of the `upcoming` one are fetched meanwhile.
  void look_back(std::size_t move, SymmetryClasses::Member neighbour,
                 SymmetryClasses::Member upcoming, Word* next) {
    const Word* states = within(neighbour.class_index, depth_);
    for (std::size_t row = 0; row < shape_.rows; ++row, next += row_words_) {
      const Word* coming = within(upcoming.class_index, depth_) + (row * row_words_);
      for (std::size_t word = 0; word < row_words_; word += 64 / sizeof(Word))
        __builtin_prefetch(coming + word);
      const RowMap map(operations_.moves[move].forward,
                       operations_.symmetries[neighbour.symmetry].forward, row);
      const Word* source = states + (map.row * row_words_);
      for (std::size_t word = 0, words = row_words_; word < words; ++word) {
        std::uint64_t found = next[word];
        for (std::uint64_t rest = static_cast<Word>(~found); rest != 0; rest &= rest - 1) {
          const int bit = std::countr_zero(rest);
          const std::size_t column = map((word * kWordBits) + bit);
          found |= std::uint64_t{(source[column / kWordBits] >> (column % kWordBits)) & 1U} << bit;
        }
        next[word] = static_cast<Word>(found);
      }
    }
  }

  // The last depth shares its bits with the base, which the depth between them tells apart.
  void store(std::size_t class_index, const Word* next, bool is_last) {
    const Word* current = within(class_index, depth_);
    Word* other = within(class_index, depth_ + 1);
    std::uint64_t found = 0;
    for (std::size_t row = 0; row < shape_.rows; ++row) {
      const std::uint64_t found_before = found;
      for (std::size_t word = row * row_words_; word < (row + 1) * row_words_; ++word) {
        const auto fresh = static_cast<Word>(next[word] & ~current[word]);
        found += std::popcount(fresh);
        other[word] = is_last ? other[word] | fresh : next[word];
      }
      if (found > found_before && !is_reached(class_index, row)) {
        std::atomic_ref(minima_[(class_index * shape_.rows) + row])
            .store(static_cast<std::uint8_t>(depth_ + 1), std::memory_order_relaxed);
      }
    }
    total_ += found;
  }

  // Turns a class's two sets into its entries, whose two bits are the complements of theirs.
  void interleave(std::size_t class_index) {
    const auto spread = [](std::uint32_t bits) {
      bits = (bits | (bits << 8)) & 0x00ff00ff;
      bits = (bits | (bits << 4)) & 0x0f0f0f0f;
      bits = (bits | (bits << 2)) & 0x33333333;
      return (bits | (bits << 1)) & 0x55555555;
    };
    const auto* low = reinterpret_cast<const std::uint8_t*>(within(class_index, depth_));
    const auto* high = reinterpret_cast<const std::uint8_t*>(within(class_index, depth_ + 1));
    auto* entries = reinterpret_cast<std::uint8_t*>(scratch_[pool_.slot()].data());
    const std::size_t set_bytes = set_words_ * sizeof(Word);
    for (std::size_t byte = 0; byte < set_bytes; byte += 2) {
      const std::uint32_t codes = ~(spread(low[byte] | (low[byte + 1] << 8)) |
                                    (spread(high[byte] | (high[byte + 1] << 8)) << 1));
      std::memcpy(entries + (2 * byte), &codes, sizeof codes);
    }
    std::memcpy(within(class_index, 0), entries, 2 * set_bytes);
  }

  // In the summary, a distance beyond the last depth counts as one more than that.
  Database finish(const std::vector<std::uint64_t>& reached) {
    Summary summary{4 * table_.size(), static_cast<std::uint64_t>(depth_) + 1};
    for (const std::uint64_t count : reached) summary.sum += shape_.entries() - count;
    Levels levels{{0}};
    for (int distance = depth_ - 1; distance <= depth_ + 1; ++distance)
      levels.distances.push_back(static_cast<std::uint16_t>(distance));
    const auto owner = std::make_shared<detail::Buffer<std::uint8_t>>(std::move(table_));
    return {"", summary, 2, owner->span(), owner, levels};
  }

  const SymmetricSpace& space_;
  TableShape shape_;
  Context& context_;
  OperationTables operations_;
  std::size_t row_words_;
  std::size_t set_words_;
  detail::Buffer<std::uint8_t> table_;
  std::uint8_t* minima_;
  detail::ThreadPool pool_;
  std::vector<std::vector<Word>> scratch_;  // by thread
  int depth_ = 0;                           // up to which all states are reached
  bool looks_back_ = false;
  std::atomic<std::uint64_t> total_ = 0;  // of reached states
};

}  // namespace

std::optional<Database> build_symmetric_table(const SymmetricSpace& space, Context& context) {
  if (space.shape.columns < 64) return SymmetricBuilder<std::uint16_t>(space, context).build();
  return SymmetricBuilder<std::uint64_t>(space, context).build();
}

SymmetricTable::SymmetricTable(Database database, const TableShape& shape)
    : database_(std::move(database)),
      entries_(database_.bytes.data()),
      column_bits_(std::countr_zero(shape.columns)) {
  const std::vector<std::uint16_t>& distances = database_.levels.distances;
  if (database_.bytes.size() != shape.bytes() || distances.size() != value_of_code_.size())
    refuse("the database {} does not have the size of its kind", database_.identity);
  row_minima_ = entries_ + table_bytes(shape.entries(), 2);
  base_ = distances[1] - 1;
  std::ranges::copy(distances, value_of_code_.begin());
}

}  // namespace searchbench::pdb
