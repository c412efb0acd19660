#include <CLI/CLI.hpp>
#include <csignal>
#include <exception>
#include <filesystem>
#include <functional>

#include "harness/cli/commands.h"
#include "harness/embedded.h"
#include "harness/isolation/protocol.h"
#include "harness/report/table.h"
#include "searchbench/catalog/catalog.h"
#include "searchbench/kernels/instruction_sets.h"
#include "searchbench/registry/plugin_loader.h"

namespace searchbench::harness {
namespace {

using Command = std::function<ExitCode(Registry&, const Arguments&)>;

class CommandLine {
 public:
  CommandLine() {
    const Build build = this_build();
    app_.set_version_flag("--version", fmt::format("searchbench {} (commit {}, {})", build.version,
                                                   build.commit, detail::instruction_set()));
    app_.footer("`searchbench list` describes every domain, algorithm, heuristic and dataset.");
    app_.require_subcommand(0, 1);
    declare_run();
    declare_solve();
    declare_match();
    declare_explore();
    declare_pdb();
    declare_audit();
    declare_generate();
    declare_report();
    declare_compare();
    declare_gate();
    add(app_, "list", "Describe what can be named", list_command)
        .add_option("KIND", arguments_.kind,
                    "domains, algorithms, heuristics, datasets or experiments");
    add(app_, kWorkerCommand, "", worker_command).group("");
  }

  int run(int count, const char* const* words) {
    try {
      app_.parse(count, words);
    } catch (const CLI::Success& request) {
      return app_.exit(request);
    } catch (const CLI::ParseError& error) {
      refuse_extras(app_);
      refuse("{}; see --help", error.what());
    }
    for (const auto& [parser, command] : commands_) {
      if (!parser->parsed()) continue;
      Registry registry;
      add_builtins(registry);
      for (const std::string& file : arguments_.plugins) load_plugin(registry, file);
      return command(registry, arguments_);
    }
    fmt::print(stderr, "{}", app_.help());
    return kBadInput;
  }

 private:
  CLI::App& add(CLI::App& parent, const std::string& name, const std::string& help,
                const Command& command) {
    CLI::App& added = *commands_.emplace_back(parent.add_subcommand(name, help), command).first;
    add_plugin_option(added);
    return added;
  }

  void add_plugin_option(CLI::App& command) {
    command
        .add_option("--plugin", arguments_.plugins,
                    "Load your own domains, heuristics or algorithms")
        ->allow_extra_args(false);
  }

  void add_domain(CLI::App& command) {
    command.add_option("DOMAIN", arguments_.domain, "A spec, such as 'tiles(3x4)'")->required();
  }

  void add_measuring_options(CLI::App& command) {
    command.add_option("-t,--threads", arguments_.threads, "A number, or all (default 1)");
    command.add_option("--time-limit", arguments_.time_limit, "For each search, such as 30s");
    command.add_option("--memory-limit", arguments_.memory_limit, "Such as 2GiB");
    command.add_flag("--json", arguments_.json, "Print one record a line, and nothing else");
  }

  void add_tier(CLI::App& command) {
    command.add_option("--tier", arguments_.tier, "auto, fused, general or erased");
  }

  void declare_run() {
    CLI::App& run = add(app_, "run", "Run an experiment and write its report", run_command);
    run.add_option("EXPERIMENT", arguments_.experiment,
                   "A built-in name or a TOML file (default classic)");
    run.add_option("--out", arguments_.out, "The result folder; one that has runs is resumed");
    run.add_flag("--dry-run", arguments_.dry_run,
                 "List the runs and the worst-case time, and make none");
    run.add_option("-j,--jobs", arguments_.jobs,
                   "Runs at once, each on cores of its own: a number, or all");
    run.add_option("--pin", arguments_.pin,
                   "compact, spread or none (default compact with --jobs, else none)");
    run.add_option("--shard", arguments_.shard, "K/N: only the Kth of N parts, counted from 1");
    run.add_option("--only", arguments_.only, "Just this benchmark, by the name that `gate` shows")
        ->allow_extra_args(false);
    run.add_option("--rerun", arguments_.rerun,
                   "Replace the stored runs of a method, domain or dataset, or all")
        ->allow_extra_args(false);
  }

  void declare_solve() {
    CLI::App& solve = add(app_, "solve", "Solve instances and verify the answers", solve_command);
    add_domain(solve);
    solve.add_option("INSTANCES", arguments_.instances, "A file, a dataset, one instance, or -");
    solve.add_option("-a,--algorithm", arguments_.algorithms, "A spec, such as 'astar(weight=2)'")
        ->allow_extra_args(false);
    solve.add_option("-H,--heuristic", arguments_.heuristics, "A spec, such as 'pdb(1-4,5-8)'")
        ->allow_extra_args(false);
    solve.add_option("--select", arguments_.select, "Instances by position, such as 1,5-9");
    solve.add_option("--seed", arguments_.seed, "Goes to the search and into the record");
    auto* all =
        solve.add_flag("--all-moves", arguments_.all_moves, "Games: the value of each move too");
    solve
        .add_flag("--value-only", arguments_.value_only,
                  "Games: do not look for the line of best play")
        ->excludes(all);
    solve.add_option("--out", arguments_.out, "Save the solution, as a .tour file for tsp");
    solve.add_flag("--trace", arguments_.trace,
                   "Print each step; with --json, put them in the record");
    solve.add_option("--trace-html", arguments_.trace_html,
                     "Write a page that plays the search; -a or -H twice plays two");
    solve.add_option("--trace-steps", arguments_.trace_steps,
                     "The most steps to trace (default 1000)");
    add_measuring_options(solve);
  }

  void declare_match() {
    CLI::App& match = add(app_, "match", "Play two searches against each other", match_command);
    match.add_option("GAME", arguments_.domain, "A spec, such as connect4")->required();
    match.add_option("A", arguments_.algorithm, "A search, such as 'alphabeta(depth=6)'")
        ->required();
    match.add_option("B", arguments_.opponent, "Its opponent, such as mcts")->required();
    match.add_option("--games", arguments_.games, "How many (default 100)");
    match.add_option("--opening", arguments_.opening,
                     "Random plies at the start of each pair of games");
    match.add_option("--start", arguments_.instances, "Positions to start from, in turn");
    match.add_option("--seed", arguments_.seed, "The same seed gives the same games");
    add_measuring_options(match);
  }

  void declare_explore() {
    CLI::App& explore =
        add(app_, "explore", "Count a whole space, depth by depth", explore_command);
    add_domain(explore);
    explore.add_option("START", arguments_.instances, "A position, cell, vertex or state");
    explore.add_option("-a,--algorithm", arguments_.algorithm,
                       "For tiles: bfs, or such as 'sweep(table=abseil)'");
    add_measuring_options(explore);
    add_tier(explore);
  }

  void declare_pdb() {
    CLI::App& pdb = *app_.add_subcommand("pdb", "Build or inspect a pattern database");
    pdb.require_subcommand(1);
    CLI::App& build = add(pdb, "build", "Build one database", pdb_build_command);
    add_domain(build);
    build.add_option("--pattern", arguments_.database.pattern, "Tiles, such as 1-7 or 3-4+8-9")
        ->required();
    build.add_flag("--regions", arguments_.database.regions, "Keep the blank's region");
    build.add_option("--bits", arguments_.database.bits, "Bits an entry: 8, 4 or 2");
    build.add_option("--out", arguments_.out, "The file to write (default: the cache)");
    add_measuring_options(build);
    add_tier(build);
    CLI::App& info = add(pdb, "info", "Check a database file and describe it", pdb_info_command);
    info.add_option("FILE", arguments_.file, "A database file")->required();
    info.add_flag("--json", arguments_.json, "Print one record");
  }

  void declare_audit() {
    CLI::App& audit = add(app_, "audit", "Check heuristics against exact distances", audit_command);
    add_domain(audit);
    audit.add_option("INSTANCES", arguments_.instances,
                     "States to check too, or the targets to check for");
    audit.add_option("-H,--heuristic", arguments_.heuristics, "One or more specs")->required();
    audit.add_option("--select", arguments_.select, "Instances by position, such as 1,5-9");
    audit.add_option("--states", arguments_.states,
                     "A space up to this size is checked whole (default 2000000)");
    audit.add_option("--samples", arguments_.samples,
                     "Random states of a larger one (default 1000000)");
    audit.add_option("--seed", arguments_.seed, "The same seed gives the same sample");
    audit.add_option("--time-limit", arguments_.time_limit,
                     "For each exact distance (default 10s)");
    audit.add_option("--memory-limit", arguments_.memory_limit, "Such as 2GiB");
    audit.add_flag("--json", arguments_.json, "Print a line for each heuristic, and nothing else");
  }

  void declare_generate() {
    CLI::App& generate = add(app_, "generate", "Print seeded instances", generate_command);
    add_domain(generate);
    generate.add_option("--count", arguments_.count, "How many; with --depth, for each depth");
    generate.add_option("--seed", arguments_.seed, "The same seed gives the same instances");
    auto* walk =
        generate.add_option("--walk", arguments_.walk, "This many random moves from the goal");
    generate
        .add_option("--depth", arguments_.depth,
                    "Exactly this far from the goal, such as 20 or 10-20")
        ->excludes(walk);
    generate.add_flag("--answers", arguments_.answers, "Solve each one and add its optimal length");
  }

  void declare_report() {
    CLI::App& report = add(app_, "report", "Report on stored runs", report_command);
    report.add_option("DIR", arguments_.folders, "Result folders, or files of records")->required();
    report.add_option("--format", arguments_.format, "text, html, csv, markdown, latex or gbench");
    report.add_flag("--history", arguments_.history,
                    "Plot each benchmark over the folders, in the order given");
    report.add_option("--baseline", arguments_.baseline,
                      "The method that the others are compared with");
    report.add_option("--plots", arguments_.plots, "A folder in which to save each plot as SVG");
    report.add_flag("--allow-duplicates", arguments_.allow_duplicates,
                    "Count a run that is there twice as a repetition");
    report.add_flag("--allow-gaps", arguments_.allow_gaps,
                    "Report although runs or shards are missing");
    report.add_option("--out", arguments_.out, "The file to write (default: standard output)");
  }

  void add_verdict_options(CLI::App& command) {
    GateArguments& gate = arguments_.gate;
    command.add_option("--threshold", gate.threshold,
                       "The slowdown that is tolerated (default 3%)");
    command.add_option("--accept", gate.accept, "A file of benchmarks whose changes are intended");
    command.add_flag("--strict", gate.strict, "Fail on an inconclusive benchmark too");
    command.add_flag("--json", arguments_.json,
                     "Print a line for each benchmark, and nothing else");
    command.add_option("--markdown", gate.markdown,
                       "Also write the verdicts to this file, as Markdown");
    command.add_option("--junit", gate.junit, "Also write them to this file, as JUnit XML");
  }

  void declare_compare() {
    CLI::App& compare =
        add(app_, "compare", "Hold stored runs against a baseline", compare_command);
    compare.add_option("BASE", arguments_.gate.base, "The baseline's folder, or file of records")
        ->required();
    compare.add_option("NEW", arguments_.gate.changed, "The same, of the new program")->required();
    compare.add_flag("--times", arguments_.gate.times, "Let unpaired times and memory fail too");
    compare.add_flag("--update", arguments_.gate.update,
                     "Replace the runs in BASE with those in NEW");
    add_verdict_options(compare);
  }

  void declare_gate() {
    CLI::App& gate =
        add(app_, "gate", "Run two programs in pairs, and fail on a regression", gate_command);
    gate.add_option("--base", arguments_.gate.base, "The program before the change")->required();
    gate.add_option("--new", arguments_.gate.changed, "The program after it")->required();
    auto* experiment = gate.add_option("EXPERIMENT", arguments_.gate.experiment,
                                       "A TOML file, or one built into the base (default ci)");
    auto* gbench =
        gate.add_flag("--gbench", arguments_.gate.gbench, "They are Google Benchmark programs")
            ->excludes(experiment);
    gate.add_option("--counter", arguments_.gate.counter,
                    "Their counter of one iteration's work, to hold exactly")
        ->needs(gbench);
    gate.add_option("--budget", arguments_.gate.budget, "The most time to take (default 10m)");
    gate.add_option("--seed", arguments_.seed, "Decides the order within each pair");
    add_verdict_options(gate);
  }

  // CLI11 reports what it could not place, but does not offer the nearest name.
  static void refuse_extras(const CLI::App& command) {
    std::vector<std::string> known;
    for (const std::string& word : command.remaining()) {
      if (word.starts_with('-')) {
        for (const CLI::Option* option : command.get_options()) known.push_back(option->get_name());
        std::erase_if(known, [](const std::string& name) { return !name.starts_with('-'); });
        refuse("{}", unknown_name("option", word.substr(0, word.find('=')), known));
      }
      for (const CLI::App* child : command.get_subcommands({})) known.push_back(child->get_name());
      std::erase(known, kWorkerCommand);
      if (!known.empty()) refuse("{}", unknown_name("command", word, known));
      refuse("{} is one argument too many; put quotes around a spec or instance with spaces",
             quote(word));
    }
    for (const CLI::App* child : command.get_subcommands()) refuse_extras(*child);
  }

  CLI::App app_{"Parallel search solvers, and the harness that measures and verifies them.",
                "searchbench"};
  Arguments arguments_;
  std::vector<std::pair<CLI::App*, Command>> commands_;
};

int complain(std::string_view message, ExitCode code) {
  fmt::print(stderr, "searchbench: {}\n", escape_terminal(message));
  return code;
}

}  // namespace

int run_program(int count, const char* const* words) {
  interrupt_on(SIGINT);
  std::signal(SIGXFSZ, SIG_IGN);  // a write then fails, and says why
  try {
    const int code = CommandLine().run(count, words);
    if (interruption()) throw Interrupted();
    return code;
  } catch (const Interrupted&) {
    return complain("interrupted", kInterrupted);
  } catch (const InputError& error) {
    return complain(error.what(), kBadInput);
  } catch (const std::filesystem::filesystem_error& error) {
    return complain(fmt::format("{}: {}", error.path1().string(), error.code().message()),
                    kBadInput);
  } catch (const std::bad_alloc&) {
    return complain("out of memory", kLimitHit);
  } catch (const std::exception& error) {
    return complain(fmt::format("internal error: {}", error.what()), kFailure);
  }
}

}  // namespace searchbench::harness
