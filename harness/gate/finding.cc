#include "harness/gate/finding.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "searchbench/core/quantities.h"

namespace searchbench::harness {

std::string_view verdict_name(Verdict verdict) {
  constexpr std::array<std::string_view, 10> kNames = {
      "pass",    "new",        "accepted", "inconclusive", "regression",
      "missing", "unmeasured", "changed",  "crashed",      "wrong"};
  return kNames.at(static_cast<std::size_t>(verdict));
}

void Finding::add(Verdict found, std::string reason) {
  verdict = std::max(verdict, found);
  reasons.push_back(std::move(reason));
}

void Finding::add_slowdown(Verdict found, double threshold) {
  const auto nodes = work_ratio();
  if (!nodes) return add(found, "slower");
  const double per_node = time.value().value / *nodes;
  if (std::min(*nodes, per_node) > 1 + threshold) return add(found, "more nodes and slower nodes");
  const std::string cause = *nodes > per_node ? "more nodes" : "slower nodes";
  const auto says_so = [&](const std::string& reason) { return reason.starts_with(cause); };
  if (std::ranges::none_of(reasons, says_so)) add(found, cause);
}

bool Finding::has_grown() const {
  return changed.peak_bytes > std::max(1.1 * base.peak_bytes, base.peak_bytes + (4 << 20));
}

void Finding::add_growth(Verdict found) {
  add(found, fmt::format("more memory ({} to {})", format_bytes(base.peak_bytes),
                         format_bytes(changed.peak_bytes)));
}

std::optional<double> Finding::work_ratio() const {
  if (base.work == 0 || changed.work == 0) return std::nullopt;
  return changed.work / base.work;
}

bool Finding::fails(bool strict) const {
  return verdict >= (strict ? Verdict::kInconclusive : Verdict::kRegression);
}

bool Judgement::fails() const {
  return std::ranges::any_of(findings, [&](const Finding& one) { return one.fails(strict); });
}

}  // namespace searchbench::harness
