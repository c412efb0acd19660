#include <absl/strings/str_replace.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "harness/cli/commands.h"
#include "harness/experiment/plan.h"
#include "harness/report/table.h"

namespace searchbench::harness {
namespace {

std::string describe(const Descriptor& descriptor, const std::string& traits,
                     std::optional<Guarantees> guarantees = {}) {
  std::string text = fmt::format("{}{}\n    {}\n", descriptor.name,
                                 traits.empty() ? "" : " (" + traits + ")", descriptor.summary);
  if (guarantees) {
    const bool limited =
        guarantees->complete == Complete::kWithinItsLimit && guarantees->optimal != Optimal::kNever;
    text += fmt::format("    Complete: {}. Optimal: {}{}.\n", condition_text(guarantees->complete),
                        condition_text(guarantees->optimal),
                        limited ? " and a cheapest path fits" : "");
  }
  if (!descriptor.citation.empty()) text += fmt::format("    After {}.\n", descriptor.citation);
  for (const Option& option : descriptor.options) {
    const std::string usage =
        option.fallback.empty() ? option.name : option.name + '=' + option.fallback;
    std::string help = absl::StrReplaceAll(option.help, {{"\n", "\n" + std::string(24, ' ')}});
    if (option.kind == OptionKind::kChoice)
      help += fmt::format(" [{}]", fmt::join(option.choices, ", "));
    text += fmt::format("    {:<17} {}\n", usage, help);
  }
  return text;
}

std::string family_name(Family family) {
  if (family == Family::kAssignment) return "assignments";
  return family == Family::kGame ? "games" : "paths";
}

std::string list_domains(const Registry& registry) {
  std::string text;
  for (const DomainEntry& entry : registry.domains()) {
    text += describe(entry.descriptor,
                     entry.family == Family::kGame ? "game" : family_name(entry.family));
  }
  return text;
}

std::string list_algorithms(const Registry& registry) {
  std::string text;
  for (const AlgorithmEntry& entry : registry.algorithms()) {
    if (entry.family == Family::kWholeSpace) {
      text += describe(entry.descriptor, "for explore");
      continue;
    }
    text += describe(
        entry.descriptor,
        fmt::format("{}{}, {}", family_name(entry.family), entry.uses_heuristic ? ", takes -H" : "",
                    entry.parallel_form.empty() ? "takes -t" : "serial"),
        entry.guarantees);
  }
  return text;
}

std::string list_heuristics(const Registry& registry) {
  std::string text;
  for (const HeuristicEntry& entry : registry.heuristics())
    text += describe(entry.descriptor, entry.domain);
  return text;
}

std::string list_datasets(const Registry& registry) {
  Table table{{{"name"}, {"domain"}, {"where"}, {"what"}, {"credit"}}};
  for (const Dataset& dataset : datasets()) {
    const auto reads_it = [&](const DomainEntry& entry) {
      return entry.descriptor.name == Spec::parse(dataset.domain).name;
    };
    if (std::ranges::none_of(registry.domains(), reads_it)) continue;
    const char* fetched = dataset.is_available() ? "fetched" : "not fetched";
    table.rows.push_back({dataset.name, dataset.domain,
                          dataset.is_built_in() ? "built in" : fetched, dataset.summary,
                          dataset.credit});
  }
  return table.text();
}

std::string list_experiments(const Registry& /*registry*/) {
  Table table{{{"name"}, {"what"}}};
  for (const auto& experiment : built_in_experiments())
    table.rows.push_back({experiment.name, experiment.summary});
  return table.text();
}

}  // namespace

ExitCode list_command(const Registry& registry, const Arguments& arguments) {
  std::vector<std::string> kinds;
  std::vector<std::string> sections;
  for (const auto& [kind, list] : {std::pair{"domains", &list_domains},
                                   {"algorithms", &list_algorithms},
                                   {"heuristics", &list_heuristics},
                                   {"datasets", &list_datasets},
                                   {"experiments", &list_experiments}}) {
    kinds.emplace_back(kind);
    if (arguments.kind.empty())
      sections.push_back(fmt::format("== {} ==\n{}", kind, list(registry)));
    if (lower(arguments.kind) == kind) sections.push_back(list(registry));
  }
  if (sections.empty()) refuse("{}", unknown_name("list", arguments.kind, kinds));
  print(fmt::format("{}", fmt::join(sections, "\n")));
  return kSuccess;
}

}  // namespace searchbench::harness
