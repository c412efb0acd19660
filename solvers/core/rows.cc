#include "searchbench/core/rows.h"

#include <absl/strings/str_replace.h>

#include <algorithm>

#include "searchbench/core/problem_file.h"
#include "searchbench/core/row_outline.h"

namespace searchbench::detail {
namespace {

constexpr int kMostRowsAboveHeader = 20;

struct TableRow : FieldRow {
  char separator = ' ';
  bool has_open_quote = false;
};

// "(a, b)," as "a, b".
std::string without_outer_brackets(std::string text) {
  if (text[0] != '(' && text[0] != '[') return text;
  const std::size_t end = text.find_last_not_of(", ");
  const bool is_one_list = text.find_first_of("()[]", 1) == end;
  return is_one_list ? text.substr(1, end - 1) : text;
}

// "[(0, 0), (3, 2)]" as four numbers.
std::string without_any_brackets(std::string text) {
  if (text[0] != '(' && text[0] != '[') return text;
  std::ranges::replace_if(
      text, [](char mark) { return std::string_view("()[],").find(mark) != std::string::npos; },
      ' ');
  return text;
}

using Unwrap = std::string (*)(std::string);

std::optional<TableRow> next_row(Lines& lines, Unwrap unwrap) {
  while (const auto line = lines.next()) {
    if (is_foreign_comment(line->text)) continue;
    std::string text(line->text);
    if (text.find("\u00a0") != std::string::npos) absl::StrReplaceAll({{"\u00a0", " "}}, &text);
    text = unwrap(std::move(text));
    const RowOutline outline(trim(text));
    if (auto fields = outline.fields(); !fields.empty())
      return TableRow{{line->number, std::move(fields)}, outline.separator, outline.has_open_quote};
  }
  return std::nullopt;
}

void read_rows(const Source& source, Lines lines, Unwrap unwrap,
               const std::function<bool(const TableRow&)>& is_title,
               const std::function<void(const TableRow&)>& read) {
  bool may_be_title = !source.typed && is_title;
  while (const auto row = next_row(lines, unwrap)) {
    if (may_be_title && !row->has_open_quote && is_title(*row)) continue;
    try {
      if (row->has_open_quote) refuse("a double quote is not closed on this line");
      read(*row);
    } catch (const InputError& error) {
      refuse_line(source, row->line,
                  fmt::format("{}{}", error.what(),
                              may_be_title ? " (if this line is a title, start it with #)" : ""));
    }
    may_be_title = false;
  }
}

// What stands above a header is a title, unless it looks like the rows below.
bool is_title_above(const TableRow& row, const TableRow& header) {
  if (row.fields.size() == 1 || (row.separator == ' ' && header.separator != ' ')) return true;
  const bool has_gap = std::ranges::count(row.fields, "") > 0;
  return !to_number(row.fields.back()) && (has_gap || row.fields.size() != header.fields.size());
}

struct FoundHeader {
  TableRow row;
  HeaderRow places;
  Lines below;
};

std::optional<FoundHeader> find_header(const Source& source, const TableLayout& layout) {
  Lines lines(source);
  std::vector<TableRow> above;
  while (!source.typed && std::ssize(above) <= kMostRowsAboveHeader) {
    auto row = next_row(lines, without_outer_brackets);
    if (!row) break;
    auto places = HeaderRow::of(row->fields, row->separator, layout.columns);
    if (!places) {
      above.push_back(std::move(*row));
      continue;
    }
    const auto is_title = [&](const TableRow& one) {
      return is_title_above(one, *row) && !(layout.is_data && layout.is_data(one.fields));
    };
    if (!std::ranges::all_of(above, is_title) ||
        (places->could_be_data() && layout.is_data && layout.is_data(row->fields)))
      break;
    try {
      places->settle(row->fields, layout.columns, layout.keeps_other_columns);
    } catch (const InputError& error) {
      refuse_line(source, row->line, error.what());
    }
    if (layout.keeps_file_order) places->keep_file_order();
    return FoundHeader{std::move(*row), std::move(*places), lines};
  }
  return std::nullopt;
}

}  // namespace

std::optional<FieldRow> read_table(const Source& source, const TableLayout& layout,
                                   const std::function<void(Fields)>& read) {
  const std::optional<FoundHeader> header = find_header(source, layout);
  bool has_commas = false;
  const auto read_row = [&](const TableRow& row) {
    if (layout.has_one_separator && has_commas && row.separator == ' ' && row.fields.size() > 1)
      refuse("this row has spaces for the separator of those above; if it is one name, quote it");
    has_commas = has_commas || row.separator == ',' || row.separator == ';';
    if (!header) {
      read(row.fields);
    } else if (row.fields != header->row.fields) {
      read(header->places.arrange(row.fields));
    }
  };
  if (header) {
    read_rows(source, header->below, without_outer_brackets, nullptr, read_row);
    return FieldRow{header->row.line, header->row.fields};
  }
  read_rows(
      source, Lines(source), without_outer_brackets,
      [&](const TableRow& row) { return layout.is_title(row.fields); }, read_row);
  return std::nullopt;
}

void read_number_lists(const Source& source, const RowTest& is_title,
                       const std::function<void(Fields, const std::string&)>& read,
                       std::string_view id_name) {
  TableRow header;
  bool has_ids = false;
  const auto note_title = [&](const TableRow& row) {
    if (!is_title(row.fields)) return false;
    header = row;
    const std::string first = plain_column_name(row.fields[0]);
    // Words between spaces are more likely a title that happens to begin so.
    has_ids = row.separator == ' ' ? first == "id" && row.fields.size() > 1
                                   : names_ids(row.fields[0]) || first.starts_with(id_name);
    return true;
  };
  read_rows(source, Lines(source), without_any_brackets, note_title, [&](const TableRow& row) {
    if (row.fields == header.fields) return;
    const Fields numbers = Fields(row.fields).subspan(has_ids ? 1 : 0);
    const std::string id = has_ids ? row.fields[0] : "";
    if (numbers.empty()) refuse("the row has nothing after its id");
    std::vector<std::string> in_one_cell;
    if (numbers.size() == 1) in_one_cell = split_fields(without_any_brackets(numbers[0]));
    read(in_one_cell.size() > 1 ? Fields(in_one_cell) : numbers, id);
  });
}

}  // namespace searchbench::detail
