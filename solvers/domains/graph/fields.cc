#include "searchbench/domains/graph/fields.h"

namespace searchbench::detail {

double cost_in(std::string_view field, std::string_view what) {
  const auto cost = to_number(field);
  if (!cost) {
    const bool has_comma = field.find(',') != std::string_view::npos;
    refuse("the {} {} is not a number{}", what, quote(field),
           has_comma ? "; write it with a decimal point and no commas" : "");
  }
  if (!(*cost >= 0 && *cost <= kLargestCost)) {
    refuse("the {} {} is not between 0 and {}", what, quote(field), kLargestCost);
  }
  return *cost + 0.0;  // no negative zero
}

Column cost_column() {
  return {{"cost", "weight", "length", "distance", "dist", "value", "km", "miles"},
          Column::Holds::kNumber,
          true};
}

bool is_graph_title(Fields fields) {
  if (fields.size() == 1) return is_mostly_words(fields);
  return fields.size() > 3 && !to_number(fields[0]) && !to_number(fields[2]) &&
         !to_number(fields[3]);
}

}  // namespace searchbench::detail
