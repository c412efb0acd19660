#include <algorithm>

#include "searchbench/core/fields.h"
#include "searchbench/domains/model/reader.h"

namespace searchbench::model {
namespace {

std::string binding(const NamedModel& named, std::size_t variable, int value) {
  return named.variables[variable] + '=' +
         (value >= NamedModel::kFirstWord ? named.words[value - NamedModel::kFirstWord]
                                          : std::to_string(value));
}

}  // namespace

std::string NamedModel::text(const Values& values) const {
  std::vector<std::string> bindings;
  for (std::size_t variable = 0; variable < values.size(); ++variable) {
    if (values[variable] != Model::kUnassigned)
      bindings.push_back(binding(*this, variable, values[variable]));
  }
  return join_fields(bindings);
}

Replay PlainRules::replay(const std::string& /*start*/, const std::string& solution) const {
  const std::vector<std::string> bindings = split_fields(solution);
  if (bindings.size() != named_.variables.size())
    return {0, fmt::format("expected {} values", named_.variables.size())};
  Values values;
  for (const Values& domain : named_.model.domains) {
    const std::size_t variable = values.size();
    const auto found = std::ranges::find(
        domain, bindings[variable], [&](int value) { return binding(named_, variable, value); });
    if (found == domain.end())
      return {0, fmt::format("{} is not a value of {}", quote(bindings[variable]),
                             quote(named_.variables[variable]))};
    values.push_back(*found);
  }
  return {0, named_.model.is_solution(values) ? "" : "a constraint does not hold"};
}

}  // namespace searchbench::model
