#pragma once

#include <string>
#include <vector>

#include "harness/experiment/result_folder.h"
#include "harness/isolation/scheduler.h"

namespace searchbench::harness {

struct RunOptions {
  Shard shard;
  std::vector<std::string> rerun;
  Scheduling scheduling;
  Cluster cluster;  // that the runs are spread over
};

// What is to be done, given what is stored. Working it out changes no file.
struct Agenda {
  Agenda(const Plan& plan, Results stored, const RunOptions& options, const std::string& folder);

  Manifest manifest;
  std::vector<Record> kept;
  std::vector<Record> replaced;
  std::vector<Run> missing;
};

// Makes the missing runs, and returns all of the folder's records, cross-checked.
Collection run_plan(const Plan& plan, const ResultFolder& folder, const RunOptions& options);

}  // namespace searchbench::harness
