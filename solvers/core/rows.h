#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "searchbench/core/fields.h"
#include "searchbench/core/header_row.h"

// Problem files that are rows of fields, as people and spreadsheets write them.
namespace searchbench::detail {

using RowTest = std::function<bool(Fields)>;

struct TableLayout {
  std::vector<Column> columns;
  RowTest is_title = is_mostly_words;  // asked of the first rows, if there is no header
  RowTest is_data;                     // if set, asked of a header that could be data
  bool keeps_other_columns = false;
  bool keeps_file_order = false;   // for columns that are alike
  bool has_one_separator = false;  // for rows in which a name with a space would pass for two
};

// Calls `read` on each row of data, with its fields in the order of `columns`, and gives its errors
// their line. Returns the header row, if there is one.
std::optional<FieldRow> read_table(const Source& source, const TableLayout& layout,
                                   const std::function<void(Fields)>& read);

// The same for lists of numbers, which may be in brackets or all in one cell. `id` is the first
// field if a header calls that an id or `id_name`, and else empty.
void read_number_lists(const Source& source, const RowTest& is_title,
                       const std::function<void(Fields numbers, const std::string& id)>& read,
                       std::string_view id_name = "id");

}  // namespace searchbench::detail
