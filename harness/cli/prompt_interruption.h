#pragma once

#include <csignal>

namespace searchbench::harness {

// While it lives, Ctrl-C or SIGTERM ends the program at once, with the usual message and exit code.
// It is for long work that writes no file and never looks at `interruption()`, such as parsing.
class PromptInterruption {
 public:
  PromptInterruption();
  PromptInterruption(const PromptInterruption&) = delete;
  PromptInterruption& operator=(const PromptInterruption&) = delete;
  ~PromptInterruption();

 private:
  decltype(SIG_DFL) on_interrupt_;
  decltype(SIG_DFL) on_terminate_;
};

}  // namespace searchbench::harness
