#include <filesystem>
#include <utility>

#include "harness/cli/commands.h"
#include "harness/experiment/measurement.h"
#include "harness/records/json_lines.h"
#include "harness/report/record_text.h"
#include "harness/trace/trace_page.h"
#include "harness/trace/trace_text.h"
#include "searchbench/core/os/platform.h"
#include "searchbench/core/quantities.h"

namespace searchbench::harness {
namespace {

constexpr std::int64_t kMostTracedSteps = 50'000;

// As text, steps are printed as they come, since a search that is worth watching may not end.
Record trace_run(Configuration configuration, std::size_t run, std::uint64_t most_steps,
                 bool as_text) {
  std::vector<TraceStep> steps;
  Tracer tracer(most_steps, [&](TraceStep step) {
    if (as_text) print(step_text(steps.size() + 1, step));
    steps.push_back(std::move(step));
  });
  configuration.settings.tracer = &tracer;
  Record record = Measurement(configuration).run(run);
  record.trace = std::move(steps);
  if (tracer.truncated()) record.trace_truncated = true;
  if (as_text && tracer.truncated())
    print(fmt::format("The trace stops at {} steps; --trace-steps sets how many.\n",
                      format_count(most_steps)));
  if (as_text) print("\n");
  return record;
}

}  // namespace

ExitCode trace_solving(const std::vector<Configuration>& configurations,
                       const Arguments& arguments) {
  const std::int64_t most_steps =
      parse_integer(arguments.trace_steps, "--trace-steps", 1, kMostTracedSteps);
  const Workload& workload = *configurations.front().workload;
  const std::filesystem::path page = arguments.trace_html;
  if (!page.empty()) {
    if (workload.instances.size() > 1)
      refuse("--trace-html plays one instance; choose it with --select");
    require_output_file(page);
  }
  ExitCode code = kSuccess;
  std::vector<Record> records;
  for (std::size_t run = 0; run < workload.instances.size(); ++run) {
    for (const Configuration& configuration : configurations) {
      if (!arguments.json) print(headline(configuration.heading(run)) + '\n');
      Record record = trace_run(configuration, run, most_steps, arguments.trace && !arguments.json);
      code = exit_code(record, code);
      if (!page.empty()) records.push_back(record);
      if (!arguments.trace) {
        record.trace.reset();
        record.trace_truncated.reset();
      }
      print(arguments.json ? to_json_line(record) : details(record) + '\n');
    }
  }
  if (page.empty()) return code;
  detail::write_atomically(page, trace_page(workload.problem->rules(), records));
  if (!arguments.json) print(fmt::format("Trace: {}\n", page.string()));
  return code;
}

}  // namespace searchbench::harness
