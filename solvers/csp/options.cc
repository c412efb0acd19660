
#include "searchbench/csp/backtrack.h"
#include "searchbench/spec/choice.h"

namespace searchbench {

std::vector<Option> Wanted::options() {
  return {Option::flag("all", "count every solution, and list the first 1,000 in sorted order"),
          Option::flag("count", "count every solution"),
          Option::flag(
              "symmetry",
              "treat symmetric solutions as one: rotated or mirrored queens, or renamed colours")};
}

// Not every search has the option `symmetry`, and `changed` is false for one that is absent.
Wanted Wanted::from(const Options& options) {
  return {options.flag("all") || options.flag("count"), options.flag("all") ? 1000U : 0U,
          options.changed("symmetry")};
}

Descriptor BacktrackOptions::descriptor() {
  Descriptor descriptor{
      "backtrack",
      "Backtracking: assigns one variable at a time, depth-first.",
      "Golomb and Baumert 1965; Mackworth 1977; Haralick and Elliott 1980",
      {Option::choice(
           "variable",
           "which is next: the first, the fewest values (mrv), or the most open neighbours "
           "(degree);\n"
           "mrv-degree breaks mrv's ties by degree; weighted favours those that failed before",
           {"first", "mrv", "degree", "mrv-degree", "weighted"}),
       Option::choice("value",
                      "natural tries the lowest value first, and lcv the least constraining",
                      {"natural", "lcv"}),
       Option::choice(
           "inference",
           "after each assignment, fc does forward checking and ac3 restores arc consistency",
           {"none", "fc", "ac3"}),
       Option::choice(
           "alldiff",
           "how ac3 treats all-different: as pairs, or also by counting, which detects too\n"
           "few values and a value that only one variable can take",
           {"pairs", "counting"})}};
  for (Option& option : Wanted::options()) descriptor.options.push_back(std::move(option));
  return descriptor;
}

BacktrackOptions BacktrackOptions::from(const Options& options) {
  if (options.changed("alldiff") && options.text("inference") != "ac3")
    refuse("backtrack: alldiff=counting needs inference=ac3");
  return {detail::chosen<Variable>(options, "variable"), options.changed("value"),
          detail::chosen<Inference>(options, "inference"), options.changed("alldiff"),
          Wanted::from(options)};
}

}  // namespace searchbench
