#include "bench/statistics.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace navsim::bench {
namespace {

/// Twice each sample's rank, so that the average rank of tied samples is an integer too.
std::vector<std::size_t> doubled_ranks(const std::vector<double>& samples) {
  std::vector<double> sorted = samples;
  std::ranges::sort(sorted);
  std::vector<std::size_t> ranks;
  for (const double sample : samples) {
    const auto equal = std::ranges::equal_range(sorted, sample);
    ranks.push_back(2 * (equal.begin() - sorted.begin()) + equal.size() + 1);
  }
  return ranks;
}

/// The fraction of all ways to pick `picked` ranks whose sum is at least `offset` from `centre`.
double exact_tail(const std::vector<std::size_t>& ranks, std::size_t picked, double centre, double offset) {
  const std::size_t most = ranks.size() * (ranks.size() + 1);
  std::vector<std::vector<double>> ways(picked + 1, std::vector<double>(most + 1));
  ways[0][0] = 1;
  for (const std::size_t rank : ranks) {
    for (std::size_t count = picked; count > 0; --count) {
      for (std::size_t sum = rank; sum <= most; ++sum) {
        ways[count][sum] += ways[count - 1][sum - rank];
      }
    }
  }
  double tail = 0;
  for (std::size_t sum = 0; sum <= most; ++sum) {
    tail += std::abs(static_cast<double>(sum) - centre) >= offset ? ways[picked][sum] : 0;
  }
  return tail / std::reduce(ways[picked].begin(), ways[picked].end());
}

}  // namespace

double mean(std::span<const double> samples) {
  return std::reduce(samples.begin(), samples.end()) / static_cast<double>(samples.size());
}

double median(std::vector<double> samples) {
  std::ranges::sort(samples);
  return std::midpoint(samples.at((samples.size() - 1) / 2), samples.at(samples.size() / 2));
}

double standard_deviation(std::span<const double> samples) {
  const double centre = mean(samples);
  double squares = 0;
  for (const double sample : samples) {
    squares += (sample - centre) * (sample - centre);
  }
  return std::sqrt(squares / static_cast<double>(samples.size() - 1));
}

double mann_whitney(std::span<const double> a, std::span<const double> b) {
  constexpr std::size_t kMostExact = 40;
  std::vector<double> all(a.begin(), a.end());
  all.insert(all.end(), b.begin(), b.end());
  const std::vector<std::size_t> ranks = doubled_ranks(all);
  const auto total = static_cast<double>(all.size());
  const double centre = static_cast<double>(a.size()) * (total + 1);
  const double offset =
      std::abs(static_cast<double>(std::reduce(ranks.begin(), ranks.begin() + std::ssize(a))) - centre);
  if (all.size() <= kMostExact) {
    return exact_tail(ranks, a.size(), centre, offset);
  }
  double squares = 0;
  for (const std::size_t rank : ranks) {
    squares += std::pow(static_cast<double>(rank) - (total + 1), 2);
  }
  const double variance = squares * static_cast<double>(a.size() * b.size()) / (total * (total - 1));
  return offset <= 1 ? 1 : std::erfc((offset - 1) / std::sqrt(2 * variance));
}

double least_p(std::size_t a, std::size_t b) {
  double p = 2;
  for (std::size_t i = 1; i <= a; ++i) {
    p *= static_cast<double>(i) / static_cast<double>(b + i);
  }
  return p;
}

double student_tail(double t, std::size_t freedom) {
  // For whole degrees of freedom the distribution is a finite series in the cosine of this angle.
  const double angle = std::atan(std::abs(t) / std::sqrt(static_cast<double>(freedom)));
  const double cosine = std::cos(angle);
  const bool is_odd = freedom % 2 == 1;
  double sum = 0;
  double term = is_odd ? cosine : 1;
  for (std::size_t power = freedom % 2; power + 2 <= freedom; power += 2) {
    sum += term;
    term *= cosine * cosine * static_cast<double>(power + 1) / static_cast<double>(power + 2);
  }
  sum *= std::sin(angle);
  return std::max(0.0, 1 - (is_odd ? (angle + sum) * 2 / std::numbers::pi : sum));
}

Estimate trimmed_mean(std::vector<double> samples, double significance) {
  std::ranges::sort(samples);
  const std::size_t cut = samples.size() / 5;
  const std::vector<double> kept(samples.begin() + cut, samples.end() - cut);
  for (double& sample : samples) {
    sample = std::clamp(sample, kept.front(), kept.back());
  }
  const std::size_t freedom = kept.size() - 1;
  const double value = mean(kept);
  const double error = standard_deviation(samples) * std::sqrt(static_cast<double>(samples.size() - 1) /
                                                               static_cast<double>(kept.size() * freedom));
  double below = 0;
  double above = 1e9;
  while (above - below > 1e-9 * above) {
    const double t = std::midpoint(below, above);
    (student_tail(t, freedom) > significance ? below : above) = t;
  }
  return {.value = value,
          .low = value - above * error,
          .high = value + above * error,
          .p = student_tail(value / std::max(error, 1e-300), freedom)};
}

}  // namespace navsim::bench
