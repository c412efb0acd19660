#pragma once

#include <cstddef>

#include "searchbench/core/memory_budget.h"

namespace searchbench {

// What the allocator adds to a small block, at most.
inline constexpr std::size_t kAllocationOverhead = 32;

// Holds part of a budget for memory that ordinary containers allocate. Like the budget, it throws
// std::bad_alloc rather than pass the limit.
class MemoryReservation {
 public:
  explicit MemoryReservation(MemoryBudget& budget, std::size_t bytes = 0) : budget_(budget) {
    add(bytes);
  }
  MemoryReservation(const MemoryReservation&) = delete;
  MemoryReservation& operator=(const MemoryReservation&) = delete;
  ~MemoryReservation() { budget_.refund(bytes_); }

  void add(std::size_t bytes) {
    budget_.charge(bytes);
    bytes_ += bytes;
  }

 private:
  MemoryBudget& budget_;
  std::size_t bytes_ = 0;
};

}  // namespace searchbench
