#include "searchbench/core/fields.h"

#include <absl/strings/str_replace.h>

#include <algorithm>
#include <array>
#include <utility>

namespace searchbench {
namespace {

// The row up to its comment, with what is quoted blotted out.
std::string outline(std::string_view row) {
  std::string shape;
  bool quoted = false;
  for (const char letter : row) {
    if (letter == '"') quoted = !quoted;
    const bool starts_word = shape.empty() || shape.back() == ' ' || shape.back() == '\t';
    if (!quoted && letter == '#' && starts_word && !is_spreadsheet_error(row.substr(shape.size())))
      break;
    shape += quoted ? '"' : letter;
  }
  return shape;
}

std::string unquote(std::string_view field) {
  field = trim(field);
  if (field.size() < 2 || !field.starts_with('"') || !field.ends_with('"'))
    return std::string(field);
  return absl::StrReplaceAll(std::string(field.substr(1, field.size() - 2)), {{"\"\"", "\""}});
}

}  // namespace

bool is_spreadsheet_error(std::string_view text) {
  return std::ranges::any_of(
      std::array{"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"},
      [&](const char* error) { return text.starts_with(error); });
}

std::vector<std::string> split_fields(std::string_view row) {
  row = trim(row);
  const std::string shape(trim(outline(row)));
  char separator = ' ';
  for (const char stronger : {',', ';', '\t'}) {
    if (shape.find(stronger) != std::string::npos) separator = stronger;
  }
  std::vector<std::string> fields;
  for (std::size_t start = 0; start < shape.size();) {
    const std::size_t end = std::min(shape.find(separator, start), shape.size());
    std::string field = unquote(row.substr(start, end - start));
    if (!field.empty() || separator == ',' || separator == ';') fields.push_back(std::move(field));
    start = end + 1;
  }
  while (!fields.empty() && fields.back().empty()) fields.pop_back();
  return fields;
}

std::string join_fields(std::span<const std::string> fields) {
  std::string row;
  for (const std::string& field : fields) {
    if (!row.empty()) row += ' ';
    row += field.find_first_of(" \t,;\"#") == std::string::npos
               ? field
               : '"' + absl::StrReplaceAll(field, {{"\"", "\"\""}}) + '"';
  }
  return row;
}

bool is_mostly_words(Fields fields) {
  const auto is_number = [](const std::string& field) { return to_number(field).has_value(); };
  return 2 * std::ranges::count_if(fields, is_number) < std::ssize(fields);
}

void for_each_row(const Source& source, const std::function<bool(Fields)>& is_heading,
                  const std::function<void(Fields)>& read) {
  bool may_be_title = !source.typed;
  for (const Line& line : lines_of(source)) {
    const std::vector<std::string> fields = split_fields(line.text);
    if (fields.empty() || (may_be_title && is_heading(fields))) continue;
    try {
      read(fields);
    } catch (const InputError& error) {
      refuse_line(source, line.number,
                  fmt::format("{}{}", error.what(),
                              may_be_title ? " (if this line is a title, start it with #)" : ""));
    }
    may_be_title = false;
  }
}

std::vector<FieldRow> field_rows(const Source& source) {
  std::vector<FieldRow> rows;
  for (const Line& line : lines_of(source)) {
    if (auto fields = split_fields(line.text); !fields.empty()) {
      rows.push_back({line.number, std::move(fields)});
    }
  }
  return rows;
}

}  // namespace searchbench
