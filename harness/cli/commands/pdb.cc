#include "searchbench/harness/cli/commands/commands.h"
#include "searchbench/harness/cli/output.h"
#include "searchbench/harness/cli/progress.h"
#include "searchbench/harness/cli/shared_parameters.h"
#include "searchbench/harness/report/record_text.h"
#include "searchbench/registry/method.h"
#include "searchbench/runtime/os/files.h"

namespace searchbench::harness {
namespace {

struct PdbBuildArguments {
  std::string domain;
  std::string pattern;
  bool regions = false;
  unsigned bits = 8;
  std::string out;
  std::string tier = "auto";
  SettingsArguments settings;
  bool json = false;
};

ExitCode run_pdb_build(const Invocation& invocation, const PdbBuildArguments& arguments) {
  if (!arguments.out.empty() && detail::is_standard_output(arguments.out))
    print_to_standard_error();
  ProgressLine progress;
  engine::Listener listener{.on_progress = progress.listener()};
  if (!arguments.json)
    listener.on_run = [](const Record& heading) { print(headline(heading) + '\n'); };
  const Record record = invocation.engine.build_database({.domain = arguments.domain,
                                                          .pattern = arguments.pattern,
                                                          .regions = arguments.regions,
                                                          .bits = arguments.bits,
                                                          .tier = parse_tier(arguments.tier),
                                                          .file = arguments.out,
                                                          .settings = arguments.settings.parse()},
                                                         listener);
  progress.clear();
  print(arguments.json ? engine::to_json(record) : details(record));
  return exit_code(record);
}

Command pdb_build_command() {
  const auto arguments = std::make_shared<PdbBuildArguments>();
  return {.name = "build",
          .summary = "Build one pattern database",
          .notes = "A job that cannot fit in memory is refused at once.",
          .parameters =
              {
                  domain_parameter(arguments->domain),
                  Parameter::value("--pattern", "RANGES", &arguments->pattern,
                                   "Tiles or other pieces, such as 1-7 or 3-4+8-9; on cube(3) also "
                                   "memory=SIZE, for the table of pdb(memory=SIZE)")
                      .required(),
                  Parameter::flag("--regions", &arguments->regions,
                                  "Store an entry for each region that the blank can be in"),
                  Parameter::value("--bits", "8|4|2", &arguments->bits, "Bits per entry"),
                  Parameter::value("--out", placeholder::kFile, &arguments->out,
                                   "The file to write (default: the cache)")
                      .files(FileUse::kWrites),
                  arguments->settings.threads(),
                  arguments->settings.time_limit(),
                  arguments->settings.memory_limit(),
                  json_parameter(arguments->json),
                  tier_parameter(arguments->tier),
              },
          .action = action_of(run_pdb_build, arguments)};
}

struct PdbInfoArguments {
  std::string file;
  bool json = false;
};

ExitCode run_pdb_info(const Invocation& /*invocation*/, const PdbInfoArguments& arguments) {
  const Record record = engine::inspect_database(arguments.file);
  print(arguments.json ? engine::to_json(record) : details(record));
  return kSuccess;
}

Command pdb_info_command() {
  const auto arguments = std::make_shared<PdbInfoArguments>();
  return {.name = "info",
          .summary = "Check a database file and describe it",
          .parameters =
              {
                  Parameter::positional(placeholder::kFile, &arguments->file, "A database file")
                      .required(),
                  Parameter::flag("--json", &arguments->json, "Print one record"),
              },
          .action = action_of(run_pdb_info, arguments)};
}

}  // namespace

Command pdb_command() {
  return {.name = "pdb",
          .summary = "Build or inspect a pattern database",
          .commands = {pdb_build_command(), pdb_info_command()}};
}

}  // namespace searchbench::harness
