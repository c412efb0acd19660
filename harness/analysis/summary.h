#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "harness/analysis/statistics.h"
#include "harness/records/record.h"

namespace searchbench::harness {

// One row on one instance that it answered every time: medians over repetitions and seeds.
struct Cell {
  std::size_t instance = 0;
  const Record* sample = nullptr;
  double seconds = 0;
  double work = 0;
  double completed_seconds = 0;  // in the iterations that ran to their end
  double completed_work = 0;
  double cost = 0;
};

// One method on one number of threads.
struct Row {
  // Over the common instances.
  double total(double Cell::* measure) const;
  bool counts_work() const;
  std::uint64_t peak(std::optional<std::uint64_t> Counters::* counter) const;

  std::string name;  // unique in its group
  const Record* sample = nullptr;
  std::vector<const Record*> runs;
  std::map<Status, std::size_t> statuses;
  std::set<std::string> checks;  // that every answered run passed
  bool exact = true;
  std::uint64_t peak_bytes = 0;
  std::vector<Cell> cells;   // by instance
  std::vector<Cell> common;  // those of the group's common instances

  // Its own over the baseline's, on the common instances.
  std::optional<Ratio> time_ratio;
  std::optional<Ratio> work_ratio;
};

// The runs of one job: a matrix of an experiment, or one domain and dataset.
struct Group {
  // The rows that can be compared, from the fastest.
  std::vector<const Row*> ranking() const;

  // The least total of any row, if the rows' paths differ in cost.
  std::optional<double> least_cost() const;

  bool varies_only_threads() const;

  std::string title;
  std::size_t instances = 0;
  std::size_t common = 0;  // answered every time by every row that answered any
  std::vector<Row> rows;
  std::size_t baseline = 0;
};

struct Summary {
  std::vector<Group> groups;
  std::size_t runs = 0;
  std::size_t answered = 0;
  std::size_t replayed = 0;
  std::size_t confirmed = 0;            // by parity, a known answer or another solver
  std::vector<const Record*> failures;  // wrong or crashed
};

// The summary points into `records`. In each group the baseline is the first row of that name, or
// else the first that answered anything.
Summary summarise(std::span<const Record> records, const std::string& baseline = "");

}  // namespace searchbench::harness
