#pragma once

#include <string>

#include "searchbench/core/trace.h"

namespace searchbench::harness {

// One line. `number` counts from 1.
std::string step_text(std::size_t number, const TraceStep& step);

}  // namespace searchbench::harness
