#include "searchbench/domains/pancake/rules.h"

#include <algorithm>

#include "searchbench/domains/pancake/reader.h"

namespace searchbench::pancake {

Replay PlainRules::replay(const std::string& start, const std::string& solution) const {
  std::vector<int> stack = stack_in(split_fields(start), size_);
  std::uint64_t played = 0;
  for (const std::string& move : split_fields(solution)) {
    ++played;
    const std::int64_t count = to_integer(move).value_or(0);
    if (count < 2 || count > size_)
      return {0, fmt::format("move {} does not flip 2 to {} pancakes", played, size_)};
    std::reverse(stack.begin(), stack.begin() + count);
  }
  if (!std::ranges::is_sorted(stack)) return {0, "the moves do not sort the stack"};
  return {static_cast<double>(played), "", played};
}

std::optional<std::uint64_t> PlainRules::state_count() const {
  if (size_ > 20) return std::nullopt;
  std::uint64_t orders = 1;
  for (int factor = 2; factor <= size_; ++factor) orders *= factor;
  return orders;
}

std::string PlainRules::draw(const std::string& start) const {
  constexpr int kTallest = 16;
  if (size_ > kTallest) return "";
  std::string picture;
  for (const int pancake : stack_in(split_fields(start), size_))
    picture +=
        fmt::format("{:>3} {:>{}}\n", pancake, std::string(2 * pancake, '='), size_ + pancake);
  return picture;
}

}  // namespace searchbench::pancake
