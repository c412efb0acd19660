#pragma once

#include "searchbench/csp/backtrack.h"

namespace searchbench {

Descriptor generate_and_test_descriptor();

// Every full assignment in turn, against the constraints as they were stated: the baseline, and the
// plain twin of `backtrack`.
Assignment generate_and_test(const Model& model, Context& context, const Wanted& wanted = {});

}  // namespace searchbench
