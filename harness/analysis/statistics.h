#pragma once

#include <optional>
#include <span>
#include <vector>

namespace searchbench::harness {

// A 95% confidence interval.
struct Interval {
  double low = 0;
  double high = 0;
};

struct Ratio {
  double value = 1;
  std::optional<Interval> interval;
};

// With fewer, a bootstrap interval is far too narrow.
inline constexpr std::size_t kFewestForInterval = 5;

// With more, resampling a mean is slow and no better than the normal approximation.
inline constexpr std::size_t kMostResampled = 2000;

double mean(std::span<const double> values);
double standard_error(std::span<const double> values);  // of their mean
double median(std::vector<double> values);

// Efron's percentile interval, seeded, so that the same values always give the same one.
Interval bootstrap_mean(std::span<const double> values);

// The geometric mean of the pairs' ratios. All values are positive.
Ratio geometric_ratio(std::span<const double> above, std::span<const double> below);

// The ratio of the totals, with the same interval from resampled pairs.
Ratio ratio_of_sums(std::span<const double> above, std::span<const double> below);

// For a share of `trials` (Wilson 1927). Half points vary less than whole ones, so with draws it
// errs on the wide side.
Interval wilson_interval(double share, double trials);

// The b for which b + b^2 + ... + b^depth is `generated`.
double effective_branching_factor(double generated, double depth);

}  // namespace searchbench::harness
