#include "searchbench/csp/network.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "searchbench/core/error.h"
#include "searchbench/core/quantities.h"

namespace searchbench::detail {
namespace {

constexpr std::size_t kMostPairs = 20'000'000;
constexpr std::size_t kMostTableBytes = std::size_t{1} << 30;

// One constraint's demand on a pair: the other's value is not this one's plus `difference`, or else
// what the constraint of that index says, with the pair in its order or turned round.
struct Demand {
  auto operator<=>(const Demand&) const = default;

  int constraint = -1;
  std::int64_t difference = 0;  // for a constraint, 1 if turned round
};

// By the first variable of the pair, with the second.
using Demands = std::vector<std::vector<std::pair<int, Demand>>>;

Demands demands_of(const Model& model) {
  std::size_t pairs = 0;
  for (const Constraint& constraint : model.constraints) {
    const std::size_t size = constraint.variables.size();
    pairs += constraint.kind == Constraint::Kind::kAllDifferent ? size * (size - 1) / 2 : 1;
  }
  if (pairs > kMostPairs)
    refuse("the model constrains more than the limit of {} pairs", format_count(kMostPairs));
  Demands demands(model.domains.size());
  for (auto& own : demands) own.reserve(2 * pairs / demands.size());
  for (std::size_t index = 0; index < model.constraints.size(); ++index) {
    const auto& [kind, variables, numbers, constant, tuples] = model.constraints[index];
    const bool differ = kind == Constraint::Kind::kAllDifferent;
    if (!differ && variables.size() != 2) continue;
    for (std::size_t from = 0; from < variables.size(); ++from) {
      for (std::size_t to = 0; to < variables.size(); ++to) {
        if (from == to) continue;
        demands[variables[from]].emplace_back(
            variables[to], differ
                               ? Demand{-1, numbers.empty() ? 0 : numbers[from] - numbers[to]}
                               : Demand{static_cast<int>(index), static_cast<std::int64_t>(from)});
      }
    }
  }
  return demands;
}

// Appends the table, and returns the most values that rule out one and the same value.
template <std::size_t kWords>
int add_table(ConstraintNetwork<kWords>& network, const std::vector<Demand>& demands) {
  const std::size_t first = network.conflicts.size();
  if ((first + network.values.size()) * sizeof(ValueSet<kWords>) > kMostTableBytes)
    refuse("the model's tables for pairs of variables need more than the limit of 1 GiB");
  network.conflicts.resize(first + network.values.size());
  std::vector<int> threats(network.values.size());
  for (std::size_t own = 0; own < network.values.size(); ++own) {
    ValueSet<kWords>& ruled_out = network.conflicts[first + own];
    for (const auto& [index, difference] : demands) {
      if (index < 0) {
        if (const int rank = network.rank_of(network.values[own] + difference); rank >= 0)
          ruled_out.insert(rank);
        continue;
      }
      const Constraint& constraint = network.model.constraints[index];
      network.domains[constraint.variables[1 - difference]].for_each(
          [&, turned = difference](int other) {
            std::array pair = {network.values[own], network.values[other]};
            if (turned == 1) std::swap(pair[0], pair[1]);
            if (!constraint.holds(pair)) ruled_out.insert(other);
          });
    }
    ruled_out.for_each([&](int other) { ++threats[other]; });
  }
  return threats.empty() ? 0 : std::ranges::max(threats);
}

template <std::size_t kWords>
void add_arcs(ConstraintNetwork<kWords>& network) {
  Demands demands = demands_of(network.model);
  std::map<std::vector<Demand>, std::pair<std::uint32_t, int>> tables;
  auto table = tables.end();  // the last one used, which the next pair mostly shares
  std::vector<std::vector<Demand>> by_other(demands.size());
  for (std::size_t from = 0; from < demands.size(); ++from) {
    auto& variable = network.variables[from];
    variable.arcs.reserve(demands[from].size());
    for (const auto& [to, demand] : std::exchange(demands[from], {})) {
      if (by_other[to].empty()) variable.arcs.push_back({static_cast<std::uint32_t>(to)});
      if (by_other[to].empty() || by_other[to].back() != demand) by_other[to].push_back(demand);
    }
    for (auto& arc : variable.arcs) {
      std::vector<Demand>& merged = by_other[arc.to];
      if (merged.size() > 1) std::ranges::sort(merged);
      if (table == tables.end() || table->first != merged) table = tables.find(merged);
      if (table == tables.end()) {
        const auto first = static_cast<std::uint32_t>(network.conflicts.size());
        table = tables.try_emplace(merged, first, add_table(network, merged)).first;
      }
      arc.table = table->second.first;
      variable.widest_threat = std::max(variable.widest_threat, table->second.second);
      merged.clear();
    }
  }
}

}  // namespace

Values values_of(const Model& model) {
  std::set<int> values;
  const Values* previous = nullptr;
  for (const Values& domain : model.domains) {
    if (previous == nullptr || domain != *previous) values.insert(domain.begin(), domain.end());
    previous = &domain;
    if (values.size() > Model::kMostValues)
      refuse("a model may have {} different values at most", Model::kMostValues);
  }
  return {values.begin(), values.end()};
}

template <std::size_t kWords>
ConstraintNetwork<kWords>::ConstraintNetwork(const Model& source, Values all_values)
    : model(source), values(std::move(all_values)), variables(source.domains.size()) {
  for (std::size_t i = 0; i < model.domains.size(); ++i) {
    const bool repeats = i > 0 && model.domains[i] == model.domains[i - 1];
    domains.push_back(repeats ? domains.back() : set_of(model.domains[i]));
  }
  for (std::uint32_t index = 0; index < model.constraints.size(); ++index) {
    const Constraint& constraint = model.constraints[index];
    if (constraint.variables.size() == 1) {
      Set& domain = domains[constraint.variables[0]];
      Set(domain).for_each([&](int rank) {
        if (!constraint.holds({&values[rank], 1})) domain.erase(rank);
      });
    }
    if (constraint.variables.size() <= 2) continue;
    if (constraint.kind != Constraint::Kind::kAllDifferent) {
      for (const int variable : constraint.variables) variables[variable].wide.push_back(index);
    } else if (constraint.numbers.empty()) {
      for (const int variable : constraint.variables)
        variables[variable].groups.push_back(groups.size());
      groups.emplace_back(constraint.variables);
    }
  }
  add_arcs(*this);
}

template <std::size_t kWords>
int ConstraintNetwork<kWords>::rank_of(std::int64_t value) const {
  const auto found = std::ranges::lower_bound(values, value);
  return found != values.end() && *found == value ? static_cast<int>(found - values.begin()) : -1;
}

template <std::size_t kWords>
ValueSet<kWords> ConstraintNetwork<kWords>::set_of(const Values& domain) const {
  Set set;
  for (const int value : domain) set.insert(rank_of(value));
  return set;
}

template struct ConstraintNetwork<1>;
template struct ConstraintNetwork<Model::kMostValues / 64>;

}  // namespace searchbench::detail
