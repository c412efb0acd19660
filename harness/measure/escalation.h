#pragma once

#include <cstddef>
#include <deque>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "searchbench/harness/measure/measurement.h"

namespace searchbench::harness {

// Measures a default method, and moves on to stronger heuristics for an instance that proves hard.
//
// Every instance starts with the first method, so its record does not depend on the others. It is
// hard once it has used up a count of nodes, which is the same on every machine. The attempts share
// the user's limits on time and nodes, and the time limit covers the tables that they build. The
// record is that of the last attempt, with the time of the earlier ones added to its set-up time.
class EscalatingMeasurement {
 public:
  using Announce = std::function<void(const std::string& message)>;

  // Steps whose tables would not fit the memory limit are left out. Without steps, this is a plain
  // Measurement.
  EscalatingMeasurement(const Configuration& first, std::span<const Escalation> steps,
                        Announce announce, SetupGuard guard_first_setup = {});

  Record run(std::size_t run);

 private:
  struct Stage {
    Stage(Configuration own, std::uint64_t nodes, SetupGuard guard);

    Configuration configuration;
    Measurement measurement;
    std::uint64_t after_nodes;
    std::string advice;     // until it has been given
    bool is_usable = true;  // until its set-up has failed
  };

  // What the attempts on one instance have used so far.
  struct Spent {
    std::uint64_t nodes = 0;
    double seconds = 0;
    std::vector<std::string> attempts;
  };

  std::uint64_t nodes_left(const Spent& spent) const;
  Stage* stage_after(const Stage& stage, const Spent& spent);
  bool set_up(Stage& stage, std::size_t run, Spent& spent);
  Record finish(Record record, Stage& stage, std::optional<Limit> limit, const Spent& spent) const;

  Settings limits_;
  Announce announce_;
  std::deque<Stage> stages_;
};

}  // namespace searchbench::harness
