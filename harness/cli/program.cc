#include <csignal>
#include <exception>
#include <filesystem>

#include "harness/cli/command_line.h"
#include "harness/report/escape.h"
#include "searchbench/catalog/catalog.h"
#include "searchbench/registry/plugin_loader.h"

namespace searchbench::harness {
namespace {

ExitCode carry_out(const Invocation& invocation) {
  Registry registry;
  add_builtins(registry);
  for (const std::string& file : invocation.arguments.plugins) load_plugin(registry, file);
  return invocation.command(registry, invocation.arguments);
}

int complain(std::string_view message, ExitCode code) {
  fmt::print(stderr, "searchbench: {}\n", escape_terminal(message));
  return code;
}

}  // namespace

int run_program(int count, const char* const* words) {
  interrupt_on(SIGINT);
  std::signal(SIGXFSZ, SIG_IGN);  // a write then fails, and says why
  try {
    const int code = carry_out(parse_command_line(count, words));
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
