#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <string_view>
#include <utility>

#include "searchbench/core/counters.h"
#include "searchbench/core/memory_budget.h"
#include "searchbench/core/stopwatch.h"
#include "searchbench/core/trace.h"

namespace searchbench {
namespace detail {
class Ranks;
}

// Hears how far a long job has come. `total` is 0 where it is not known.
using ProgressListener =
    std::function<void(std::string_view what, std::uint64_t done, std::uint64_t total)>;

struct Settings {
  int threads = 1;
  std::uint64_t seed = 0;
  double time_limit = std::numeric_limits<double>::infinity();
  std::size_t memory_limit = std::numeric_limits<std::size_t>::max();
  const std::atomic<bool>* interrupted = nullptr;
  ProgressListener progress;
  Tracer* tracer = nullptr;
  detail::Ranks* ranks = nullptr;  // other processes that make the same call, and share its search
};

// One search's limits going in and its statistics coming out. The clock starts at construction.
class Context {
 public:
  explicit Context(Settings settings = {})
      : settings_(std::move(settings)), memory_(settings_.memory_limit) {}

  const Settings& settings() const { return settings_; }
  int threads() const { return settings_.threads; }
  std::uint64_t seed() const { return settings_.seed; }
  MemoryBudget& memory() { return memory_; }
  Statistics& statistics() { return statistics_; }
  Counters& counters() { return statistics_.counters; }

  double seconds() const { return clock_.seconds(); }

  // Reads the clock, so hot loops ask through a Poll. Any thread may call it.
  bool out_of_time() const {
    return (settings_.interrupted != nullptr && settings_.interrupted->load()) ||
           clock_.seconds() > settings_.time_limit;
  }

  void report_progress(std::string_view what, std::uint64_t done, std::uint64_t total = 0) const {
    if (settings_.progress) settings_.progress(what, done, total);
  }

 private:
  Settings settings_;
  MemoryBudget memory_;
  Statistics statistics_;
  Stopwatch clock_;
};

// Asks for the time once in `period` calls. Each thread has its own.
class Poll {
 public:
  Poll(const Context& context, int period) : context_(&context), period_(period), left_(period) {}

  bool out_of_time() {
    if (--left_ > 0) return false;
    const bool expired = context_->out_of_time();
    left_ = expired ? 1 : period_;
    return expired;
  }

 private:
  const Context* context_;
  int period_;
  int left_;
};

}  // namespace searchbench
