#pragma once

#include "searchbench/search/mpi/ranks.h"

namespace searchbench::harness {

// Set to `off`, it makes each process that a launcher starts a job of its own.
inline constexpr const char* kMpiSwitch = "SEARCHBENCH_MPI";

// As the launcher's environment has it. 0 without one.
int launched_ranks();

// Loads the MPI module, and waits for the other ranks to. The caller owns the result.
detail::Ranks* join_ranks(int launched);

}  // namespace searchbench::harness
