#include "searchbench/domains/tiles/number_rows.h"

#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>

#include <algorithm>
#include <utility>

#include "searchbench/core/fields.h"
#include "searchbench/core/options.h"
#include "searchbench/core/problem_file.h"
#include "searchbench/domains/tiles/reader.h"

namespace searchbench::tiles::detail {
namespace {

// Spreadsheets write 7 as 7.0, and people write the blank in many ways.
std::optional<int> to_tile(const std::string& word) {
  if (word.size() == 1 && std::string_view("_xX.*-").find(word[0]) != std::string_view::npos) {
    return 0;
  }
  const auto number = to_number(word);
  if (!number || !(*number >= -1e9 && *number <= 1e9) || *number != static_cast<int>(*number)) {
    return std::nullopt;
  }
  return static_cast<int>(*number);
}

std::vector<std::string> words_of(std::string_view text) {
  const std::string plain = absl::StrReplaceAll(std::string(text), {{"\u00a0", " "}});
  std::vector<std::string> words =
      absl::StrSplit(plain, absl::ByAnyChar(" \t,;:|/()[]{}\"'"), absl::SkipEmpty());
  if (words.size() == 1 && words[0].size() == 9 &&
      words[0].find_first_not_of("012345678_xX") == std::string::npos) {
    // An 8-puzzle without separators.
    const std::string digits = words[0];
    words.clear();
    for (const char digit : digits) words.emplace_back(1, digit);
  }
  return words;
}

// Takes in "tiles(4x4, goal=spiral)" or "goal: spiral".
bool read_statement(std::string_view text, NumberRows& file) {
  // A spreadsheet quotes the cell, and pads the row with empty ones.
  std::string statement = lower(trim(text.substr(0, text.find_last_not_of(",;\" \t") + 1)));
  std::erase(statement, '"');
  if (statement.starts_with("tiles(") && statement.ends_with(')')) {
    const Options options(descriptor(), Spec::parse(statement));
    if (options.given("shape")) file.stated_shape = options.text("shape");
    file.stated_goal = options.text("goal");
    return true;
  }
  if (!statement.starts_with("goal")) return false;
  const std::string_view rest = trim(std::string_view(statement).substr(4));
  if (!rest.starts_with(':') && !rest.starts_with('=')) return false;
  file.stated_goal = trim(rest.substr(std::min(rest.find_first_not_of(":=,;"), rest.size())));
  if (file.stated_goal.empty()) refuse("give the goal on this line, as in 'goal: 1 2 3 0'");
  return true;
}

bool read_heading(std::string_view text, NumberRows& file) {
  const std::string heading = lower(text);
  if (heading.find("starting positions") != std::string::npos) {
    file.start_heading = file.rows.size();
  } else if (heading.find("goal positions") != std::string::npos) {
    file.goal_heading = file.rows.size();
  } else {
    return false;
  }
  return true;
}

void read_line(const Line& line, bool typed, NumberRows& file) {
  const std::size_t comment =
      std::min({line.text.find('#'), line.text.find('%'), line.text.find("//")});
  if (comment != std::string_view::npos && is_spreadsheet_error(line.text.substr(comment)))
    refuse("a cell holds a spreadsheet error: {}", quote(line.text.substr(comment)));
  if (comment == (line.text.starts_with('"') ? 1 : 0)) {
    read_statement(
        line.text.substr(std::min(line.text.find_first_not_of("\"#%/"), line.text.size())), file);
    return;
  }
  if (searchbench::detail::is_foreign_comment(line.text)) return;
  const std::string_view text = line.text.substr(0, comment);
  if (read_heading(text, file) || read_statement(text, file)) return;

  const std::vector<std::string> words = words_of(text);
  const auto numbers = static_cast<std::size_t>(
      std::ranges::count_if(words, [](auto& word) { return to_tile(word).has_value(); }));
  // Text before the first row is a title, unless it is mostly numbers: that is a mistyped board.
  if (words.empty() || (!typed && file.rows.empty() && numbers * 2 <= words.size())) return;

  if (std::cmp_greater(numbers, kMostCells + 2))
    refuse("{} numbers, but a board has at most {} cells", numbers, kMostCells);

  NumberRow row{line.number};
  for (const std::string& word : words) {
    if (const auto tile = to_tile(word)) {
      row.numbers.push_back(*tile);
    } else if (&word == words.data() && !typed && words.size() > 4) {
      row.label = word;
    } else {
      refuse("{} is not a tile", quote(word));
    }
  }
  file.rows.push_back(std::move(row));
}

}  // namespace

NumberRows read_number_rows(const Source& source) {
  NumberRows file;
  read_statement(source.domain, file);
  for (searchbench::detail::Lines lines(source); const auto line = lines.next();) {
    try {
      read_line(*line, source.typed, file);
    } catch (const InputError& error) {
      refuse_line(source, line->number, error.what());
    }
  }
  return file;
}

}  // namespace searchbench::tiles::detail
