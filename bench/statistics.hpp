// The statistics behind a benchmark's aggregates and verdicts.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace navsim::bench {

[[nodiscard]] double mean(std::span<const double> samples);
[[nodiscard]] double median(std::vector<double> samples);
/// With Bessel's correction, so it needs two samples.
[[nodiscard]] double standard_deviation(std::span<const double> samples);

/// The two-sided p-value of the Mann-Whitney U test. It allows for ties, and is exact for up to 40 samples
/// in `a` and `b` together.
[[nodiscard]] double mann_whitney(std::span<const double> a, std::span<const double> b);
/// The least p-value that samples of these sizes can give.
[[nodiscard]] double least_p(std::size_t a, std::size_t b);

/// The chance that Student's t with this many degrees of freedom is further from zero than `t`.
[[nodiscard]] double student_tail(double t, std::size_t freedom);

struct Estimate {
  double value;
  double low;  ///< The ends of its confidence interval.
  double high;
  double p;  ///< Two-sided, against a true value of zero.
};

/// The mean without the lowest and the highest fifth of the samples, and Tukey and McLaughlin's t interval
/// for it, which misses the true value with a chance of `significance`. It needs two samples.
[[nodiscard]] Estimate trimmed_mean(std::vector<double> samples, double significance);

}  // namespace navsim::bench
