#pragma once

#include <cstddef>
#include <utility>

#include "searchbench/core/memory_budget.h"

namespace searchbench::detail {

// Counts memory against a budget on behalf of containers that cannot take a BudgetAllocator. Their
// owner keeps the figure up to date, and it is refunded when this object ends.
class MemoryCharge {
 public:
  explicit MemoryCharge(MemoryBudget& budget, std::size_t bytes = 0) : budget_(&budget) {
    set(bytes);
  }
  MemoryCharge(MemoryCharge&& other) noexcept
      : budget_(other.budget_), bytes_(std::exchange(other.bytes_, 0)) {}
  MemoryCharge& operator=(MemoryCharge&&) = delete;
  ~MemoryCharge() { budget_->refund(bytes_); }

  // Throws std::bad_alloc rather than pass the limit.
  void set(std::size_t bytes) {
    if (bytes == bytes_) [[likely]] {
      return;
    }
    bytes > bytes_ ? budget_->charge(bytes - bytes_) : budget_->refund(bytes_ - bytes);
    bytes_ = bytes;
  }

 private:
  MemoryBudget* budget_;
  std::size_t bytes_ = 0;
};

// The memory that a vector or one of Abseil's flat hash tables may need soon. One that is nearly
// full is about to double, and then holds its old array and its new one for a moment.
template <class Container>
std::size_t peak_bytes_of(const Container& container) {
  const std::size_t bytes = container.capacity() * (sizeof(typename Container::value_type) + 1);
  return container.size() * 4 >= container.capacity() * 3 ? 3 * bytes : bytes;
}

}  // namespace searchbench::detail
