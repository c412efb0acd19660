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

namespace searchbench {
namespace {

constexpr std::size_t kLargestText = std::size_t{2} << 30;

std::string read_all(std::istream& stream, const std::string& name) {
  std::string text;
  std::string block(1 << 16, '\0');
  while (stream.read(block.data(), std::ssize(block)) || stream.gcount() > 0) {
    const std::string_view got(block.data(), static_cast<std::size_t>(stream.gcount()));
    if (got.find('\0') != std::string_view::npos) {
      refuse("{}: this is not UTF-8 text (it holds NUL bytes, as UTF-16 does)", name);
    }
    text += got;
    if (text.size() > kLargestText) refuse("{}: larger than the limit of 2 GiB", name);
  }
  if (stream.bad()) refuse("{}: {}", name, std::strerror(errno));
  return text;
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

Source read_source(const std::string& path) {
  if (path == "-") return {"standard input", read_all(std::cin, "standard input")};
  std::ifstream file(path, std::ios::binary);
  if (!file) refuse("cannot read {}: {}", path, std::strerror(errno));
  std::error_code not_regular;
  if (const auto size = std::filesystem::file_size(path, not_regular);
      !not_regular && size > kLargestText) {
    refuse("{}: larger than the limit of 2 GiB", path);
  }
  return {path, read_all(file, path)};
}

std::vector<Line> lines_of(const Source& source) {
  std::string_view rest = source.text;
  if (rest.starts_with("\xEF\xBB\xBF")) rest.remove_prefix(3);
  std::vector<Line> lines;
  for (std::size_t number = 1; !rest.empty(); ++number) {
    const auto ends_line = [](char letter) { return letter == '\n' || letter == '\r'; };
    const auto end = static_cast<std::size_t>(std::ranges::find_if(rest, ends_line) - rest.begin());
    if (const auto text = trim(rest.substr(0, end)); !text.empty()) lines.push_back({number, text});
    rest.remove_prefix(end);
    rest.remove_prefix(std::min<std::size_t>(rest.starts_with("\r\n") ? 2 : 1, rest.size()));
  }
  return lines;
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
  const auto distance = [&](const std::string& other) { return edit_distance(typed, other); };
  const std::string& nearest = *std::ranges::min_element(known, {}, distance);
  if (distance(nearest) <= (nearest.size() + 1) / 2) {
    return fmt::format("{}; did you mean '{}'?", head, nearest);
  }
  constexpr std::size_t kMostListed = 20;
  if (known.size() > kMostListed) return fmt::format("{}; the nearest is {}", head, quote(nearest));
  return fmt::format("{}; choose from {}", head, fmt::join(known, ", "));
}

}  // namespace searchbench
