#pragma once

#include <span>
#include <string>

#include "harness/records/record.h"
#include "searchbench/core/rules.h"

namespace searchbench::harness {

// A page that plays traced runs of one instance side by side.
std::string trace_page(const Rules& rules, std::span<const Record> runs);

}  // namespace searchbench::harness
