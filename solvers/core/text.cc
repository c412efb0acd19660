#include "searchbench/core/text.h"

#include <absl/strings/ascii.h>
#include <absl/strings/escaping.h>
#include <absl/strings/numbers.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <numeric>

#include "searchbench/core/problem_file.h"

namespace searchbench {
namespace {

struct TextLimits {
  void check_size(const std::string& name, std::size_t bytes) const {
    if (bytes <= largest) return;
    const bool in_gib = largest >= std::size_t{1} << 30;
    refuse("{}: larger than the limit of {} {}", name, largest >> (in_gib ? 30 : 20),
           in_gib ? "GiB" : "MiB");
  }

  std::size_t largest = detail::kLargestFile;
  std::size_t longest_line = detail::kLargestFile;
};

// `size` is 0 if it is not known.
std::string read_all(std::istream& stream, const std::string& name, std::size_t size,
                     const TextLimits& limits) {
  limits.check_size(name, size);
  std::string text;
  std::string block(1 << 16, '\0');
  std::size_t line_start = 0;
  while (stream.read(block.data(), std::ssize(block)) || stream.gcount() > 0) {
    const std::string_view got(block.data(), static_cast<std::size_t>(stream.gcount()));
    if (got.find('\0') != std::string_view::npos) {
      refuse("{}: this is not UTF-8 text (it holds NUL bytes, as UTF-16 does)", name);
    }
    limits.check_size(name, text.size() + got.size());
    const std::size_t first_end = std::min({got.find('\n'), got.find('\r'), got.size()});
    if (text.size() + first_end - line_start > limits.longest_line)
      refuse("{}: a line is longer than the limit of {} MiB", name, limits.longest_line >> 20);
    if (first_end < got.size()) line_start = text.size() + got.find_last_of("\r\n") + 1;
    // Room for all of it is taken only once the first line is known to end.
    if (line_start > 0 && size > text.capacity()) text.reserve(size);
    text += got;
  }
  if (stream.bad()) refuse("{}: {}", name, std::strerror(errno));
  return text;
}

Source read_text(const std::string& path, const TextLimits& limits) {
  if (path == "-") return {"standard input", read_all(std::cin, "standard input", 0, limits)};
  std::ifstream file(path, std::ios::binary);
  if (!file) refuse("cannot read {}: {}", path, std::strerror(errno));
  std::error_code not_regular;
  const auto size = std::filesystem::file_size(path, not_regular);
  return {path, read_all(file, path, not_regular ? 0 : size, limits)};
}

std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 0; i < to.size(); ++i) {
      const std::size_t replaced = diagonal + (letter == to[i] ? 0 : 1);
      diagonal = row[i + 1];
      row[i + 1] = std::min({replaced, row[i] + 1, diagonal + 1});
    }
  }
  return row.back();
}

// Debian's Abseil has a string_view of its own.
absl::string_view to_absl(std::string_view text) { return {text.data(), text.size()}; }

}  // namespace

Source read_source(const std::string& path) { return read_text(path, {}); }

Source detail::read_problem_file(const std::string& path, std::size_t largest) {
  return read_text(path, {largest, kLongestLine});
}

std::vector<Line> lines_of(const Source& source) {
  std::vector<Line> all;
  for (detail::Lines lines(source, SIZE_MAX); const auto line = lines.next();) all.push_back(*line);
  return all;
}

void refuse_line(const Source& source, std::size_t line, std::string_view message) {
  if (source.typed) refuse("{}: {}", quote(source.text), message);
  refuse("{}:{}: {}", source.name, line, message);
}

std::string_view trim(std::string_view text) {
  const absl::string_view trimmed = absl::StripAsciiWhitespace(to_absl(text));
  return {trimmed.data(), trimmed.size()};
}

std::string lower(std::string_view text) { return absl::AsciiStrToLower(to_absl(text)); }

std::optional<std::int64_t> to_integer(std::string_view text) {
  std::int64_t value = 0;
  return absl::SimpleAtoi(to_absl(text), &value) ? std::optional(value) : std::nullopt;
}

std::optional<double> to_number(std::string_view text) {
  double value = 0;
  return absl::SimpleAtod(to_absl(text), &value) ? std::optional(value) : std::nullopt;
}

std::string quote(std::string_view text, std::size_t longest) {
  return fmt::format("'{}{}'", absl::Utf8SafeCHexEscape(to_absl(text.substr(0, longest))),
                     text.size() > longest ? "..." : "");
}

std::string unknown_name(std::string_view kind, std::string_view name,
                         const std::vector<std::string>& known) {
  const std::string head = fmt::format("unknown {} {}", kind, quote(name));
  if (known.empty()) return head + "; there are none";
  const std::string typed = lower(name.substr(0, 64));
  const auto distance = [&](const std::string& other) {
    return edit_distance(typed, std::string_view(other).substr(0, 256));
  };
  const std::string& nearest = *std::ranges::min_element(known, {}, distance);
  if (distance(nearest) <= (nearest.size() + 1) / 2) {
    return fmt::format("{}; did you mean {}?", head, quote(nearest));
  }
  constexpr std::size_t kMostListed = 20;
  if (known.size() > kMostListed) return fmt::format("{}; the nearest is {}", head, quote(nearest));
  return fmt::format("{}; choose from {}", head, fmt::join(known, ", "));
}

}  // namespace searchbench
