#pragma once

#include <span>
#include <string>

#include "harness/trace/explanation.h"
#include "searchbench/core/rules.h"

namespace searchbench::harness {

// A page that plays traced runs of one instance side by side.
std::string trace_page(const Rules& rules, std::span<const TracedRun> runs);

}  // namespace searchbench::harness
