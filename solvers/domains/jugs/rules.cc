#include "searchbench/domains/jugs/rules.h"

#include "searchbench/domains/jugs/reader.h"

namespace searchbench::jugs {

Replay PlainRules::replay(const std::string& start, const std::string& solution) const {
  Task task = task_in(split_fields(start), sizes_);
  Amounts& held = task.start;
  const auto is_jug = [&](char digit) { return digit >= '1' && digit - '1' < std::ssize(sizes_); };
  std::uint64_t played = 0;
  for (const std::string& move : split_fields(lower(solution))) {
    ++played;
    if (move.size() == 2 && (move[0] == 'f' || move[0] == 'e') && is_jug(move[1])) {
      held[move[1] - '1'] = move[0] == 'f' ? sizes_[move[1] - '1'] : 0;
    } else if (move.size() == 3 && move[1] == '>' && is_jug(move[0]) && is_jug(move[2]) &&
               move[0] != move[2]) {
      const std::int32_t both = held[move[0] - '1'] + held[move[2] - '1'];
      held[move[2] - '1'] = std::min(both, sizes_[move[2] - '1']);
      held[move[0] - '1'] = both - held[move[2] - '1'];
    } else {
      return {0, fmt::format("move {} does not fill, empty or pour a jug", played)};
    }
  }
  for (std::size_t jug = 0; jug < sizes_.size(); ++jug) {
    if (task.target[jug] != kAnyAmount && task.target[jug] != held[jug])
      return {0, "the moves do not end at the target"};
  }
  return {static_cast<double>(played), "", played};
}

std::string PlainRules::draw(const std::string& start) const {
  constexpr std::int64_t kLongestBar = 20;
  const std::vector<std::string> fields = split_fields(start);
  const std::int64_t unit = (std::ranges::max(sizes_) + kLongestBar - 1) / kLongestBar;
  std::string picture;
  for (std::size_t jug = 0; jug < sizes_.size(); ++jug) {
    picture += fmt::format(" [{:.<{}}] {} of {}\n", std::string(std::stoi(fields[jug]) / unit, '='),
                           sizes_[jug] / unit, fields[jug], sizes_[jug]);
  }
  return picture;
}

}  // namespace searchbench::jugs
