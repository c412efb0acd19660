#include "searchbench/registry/registry.h"

#include <absl/strings/str_join.h>

#include <algorithm>

namespace searchbench {
namespace {

template <class Entry>
bool has_name(const std::vector<Entry>& entries, const Descriptor& descriptor) {
  return std::ranges::any_of(
      entries, [&](const Entry& old) { return old.descriptor.name == descriptor.name; });
}

// A spec is read in lower case, so no other name could ever be used.
void check_name(const std::string& name) {
  if (name.empty() ||
      name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_") != std::string::npos)
    refuse("the name {} must be made of small letters, digits, - and _", quote(name));
}

template <class Entry>
const Entry& named(const std::vector<Entry>& entries, std::string_view kind,
                   const std::string& name) {
  std::vector<std::string> known;
  for (const Entry& entry : entries) {
    if (entry.descriptor.name == name) return entry;
    if (std::ranges::count(known, entry.descriptor.name) == 0)
      known.push_back(entry.descriptor.name);
  }
  refuse("{}", unknown_name(kind, name, known));
}

}  // namespace

void Registry::add(DomainEntry entry) {
  check_name(entry.descriptor.name);
  const std::string& name = entry.descriptor.name;
  if (builtin_domains_.erase(name) > 0) {
    std::erase_if(domains_, [&](const DomainEntry& old) { return old.descriptor.name == name; });
    std::erase_if(heuristics_, [&](const HeuristicEntry& old) { return old.domain == name; });
  }
  if (has_name(domains_, entry.descriptor))
    refuse("the name {} is taken", quote(entry.descriptor.name));
  domains_.push_back(std::move(entry));
}

void Registry::add(AlgorithmEntry entry) {
  check_name(entry.descriptor.name);
  if (entry.family != Family::kWholeSpace)
    entry.descriptor.options.push_back(Option::choice("tier", "auto is the fastest that exists",
                                                      {"auto", "fused", "general", "erased"}));
  const auto is_same = [&](const AlgorithmEntry& old) {
    return old.descriptor.name == entry.descriptor.name && old.family == entry.family;
  };
  const auto yields = [&](const AlgorithmEntry& old) { return old.yields_name && is_same(old); };
  if (has_builtins_ended_ && std::erase_if(algorithms_, yields) > 0) {
    hidden_algorithms_.insert(entry.descriptor.name);
    std::erase_if(default_factories_, [&](const FactoryKey& key) {
      // What follows a plus is the heuristic of a fused search.
      return key.second.substr(0, key.second.find('+')) == entry.descriptor.name &&
             factories_.erase(key) > 0;
    });
  }
  if (std::ranges::none_of(algorithms_, is_same)) algorithms_.push_back(std::move(entry));
}

void Registry::add_distinct(AlgorithmEntry entry) {
  const Descriptor wanted = entry.descriptor;
  const Family family = entry.family;
  add(std::move(entry));
  if (algorithm(wanted.name, family).descriptor.summary != wanted.summary)
    refuse("the name {} is taken", quote(wanted.name));
}

void Registry::add(HeuristicEntry entry, const std::vector<std::type_index>& types) {
  const std::string& name = entry.descriptor.name;
  check_name(name);
  const auto is_same = [&](const HeuristicEntry& old) {
    return old.descriptor.name == name && old.domain == entry.domain;
  };
  if (!has_builtins_ended_) {
    std::ranges::copy(types, std::back_inserter(builtin_heuristics_[{name, entry.domain}]));
  } else if (!entry.domain.empty()) {
    std::vector<std::type_index> hidden = types;
    if (auto builtin = builtin_heuristics_.extract({name, entry.domain})) {
      std::erase_if(heuristics_, is_same);
      std::ranges::copy(builtin.mapped(), std::back_inserter(hidden));
    }
    // The second name is that of a search which is fused with the heuristic.
    std::erase_if(factories_, [&](const auto& factory) {
      const auto& [type, own] = factory.first;
      return (own == name || own.ends_with('+' + name)) && std::ranges::count(hidden, type) > 0 &&
             builtin_factories_.erase(factory.first) > 0;
    });
  }
  if (std::ranges::none_of(heuristics_, is_same)) heuristics_.push_back(std::move(entry));
}

void Registry::end_builtins() {
  has_builtins_ended_ = true;
  for (const DomainEntry& entry : domains_) builtin_domains_.insert(entry.descriptor.name);
  for (const auto& factory : factories_) builtin_factories_.insert(factory.first);
}

void Registry::refuse_heuristic(const std::string& name, const std::string& spec,
                                const std::vector<std::string>& others) const {
  const bool is_builtin = std::ranges::any_of(
      builtin_heuristics_, [&](const auto& builtin) { return builtin.first.first == name; });
  refuse("the heuristic {} does not serve {}; these do: {}{}", name, spec,
         absl::StrJoin(others, ", "),
         is_builtin ? ""
                    : ". A plug-in must add it for each size of state and each variant, as "
                      "add_tile_heuristic does for every size of board");
}

const DomainEntry& Registry::domain(const std::string& name) const {
  return named(domains_, "domain", name);
}

const AlgorithmEntry& Registry::algorithm(const std::string& name, Family preferred) const {
  for (const AlgorithmEntry& entry : algorithms_) {
    if (entry.descriptor.name == name && entry.family == preferred) return entry;
  }
  return named(algorithms_, "algorithm", name);
}

const HeuristicEntry& Registry::heuristic(const std::string& name,
                                          const std::string& domain) const {
  std::vector<std::string> known;
  std::vector<std::string> owners;
  for (const HeuristicEntry& entry : heuristics_) {
    if (entry.domain == domain && entry.descriptor.name == name) return entry;
  }
  for (const HeuristicEntry& entry : heuristics_) {
    const bool fits = entry.domain.empty() || entry.domain == domain;
    if (fits && entry.descriptor.name == name) return entry;
    if (fits) known.push_back(entry.descriptor.name);
    if (entry.descriptor.name == name) owners.push_back(entry.domain);
  }
  if (!owners.empty())
    refuse("the heuristic {} is for {}, not {}", name, absl::StrJoin(owners, " and "), domain);
  refuse("{}", unknown_name("heuristic", name, known));
}

void Registry::store(std::type_index type, const std::string& name, std::any factory) {
  if (default_factories_.erase({type, name}) == 0 && has(type, name))
    refuse("the name {} is taken", quote(name));
  factories_[{type, name}] = std::move(factory);
}

void Registry::store_default(std::type_index type, const std::string& name, std::any factory) {
  if (has(type, name) || hidden_algorithms_.contains(name)) return;
  factories_[{type, name}] = std::move(factory);
  default_factories_.emplace(type, name);
}

bool Registry::has(std::type_index type, const std::string& name) const {
  return factories_.contains({type, name});
}

const std::any& Registry::stored(std::type_index type, const std::string& name) const {
  return factories_.at({type, name});
}

std::vector<std::string> Registry::names_of(std::type_index type) const {
  std::vector<std::string> names;
  for (const auto& [key, factory] : factories_) {
    if (key.first == type) names.push_back(key.second);
  }
  return names;
}

}  // namespace searchbench
