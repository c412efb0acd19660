#include "searchbench/catalog/own_instances.h"

#include <fmt/ranges.h>

#include <cmath>

#include "searchbench/core/fields.h"

namespace searchbench::detail {

std::vector<Instance> read_own_instances(
    const Source& source, const std::function<std::string(const std::string&)>& canonical) {
  std::vector<Instance> instances;
  for_each_row(
      source, [](Fields) { return false; },
      [&](Fields fields) {
        const std::string row = fmt::format("{}", fmt::join(fields, " "));
        const std::size_t equals = source.typed ? std::string::npos : row.rfind(" = ");
        const std::string start = canonical(row.substr(0, equals));
        instances.push_back({start, start});
        if (equals == std::string::npos) return;
        instances.back().reference = to_number(row.substr(equals + 3));
        if (!std::isfinite(instances.back().reference.value_or(NAN)))
          refuse("the answer {} is not a number", quote(row.substr(equals + 3)));
      });
  if (instances.empty()) refuse("{}: no instances found", source.name);
  return instances;
}

}  // namespace searchbench::detail
