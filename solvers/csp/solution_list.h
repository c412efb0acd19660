#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "searchbench/csp/backtrack.h"

namespace searchbench::detail {

// Counts solutions and keeps those that sort first, so that the order of finding does not matter.
class SolutionList {
 public:
  explicit SolutionList(const Wanted& wanted) : wanted_(wanted) {}

  void add(const Values& values) {
    ++count_;
    keep(values);
  }

  void add(const SolutionList& other) {
    count_ += other.count_;
    for (const Values& values : other.heap_) keep(values);
  }

  // `status` is kUnsolvable if the search ran to its end.
  Assignment finish(Status status) {
    if (wanted_.every && status != Status::kUnsolvable)
      return {.status = status,
              .note = fmt::format("{} solutions were found before the limit", count_)};
    Assignment found{count_ > 0 ? Status::kSolved : status};
    std::ranges::sort(heap_);
    if (count_ > 0) found.values = heap_.front();
    found.optimal = true;
    if (wanted_.every) found.solutions = count_;
    if (wanted_.listed > 0) found.listed = std::move(heap_);
    return found;
  }

 private:
  void keep(const Values& values) {
    if (heap_.size() == std::max<std::size_t>(wanted_.listed, 1)) {
      if (heap_.front() < values) return;
      std::ranges::pop_heap(heap_);
      heap_.pop_back();
    }
    heap_.push_back(values);
    std::ranges::push_heap(heap_);
  }

  Wanted wanted_;
  std::uint64_t count_ = 0;
  std::vector<Values> heap_;
};

}  // namespace searchbench::detail
