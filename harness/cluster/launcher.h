#pragma once

#include "searchbench/search/mpi/ranks.h"

namespace searchbench::harness {

// Set to `off`, it makes each process that a launcher starts a job of its own.
inline constexpr const char* kMpiSwitch = "SEARCHBENCH_MPI";

// As the launcher's environment has it. 0 without one.
int launched_ranks();

// Says on standard error if Slurm has started several tasks that MPI cannot join, since each of
// them then does all of the work. It is no error, because a task may have arguments of its own.
void warn_of_separate_tasks();

// Silences that warning, for a process that was given a share of the work.
void expect_separate_tasks();

// Loads the MPI module, and waits for the other ranks to. The caller owns the result.
detail::Ranks* join_ranks(int launched);

}  // namespace searchbench::harness
