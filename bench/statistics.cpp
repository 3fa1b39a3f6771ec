#include <algorithm>
#include <cmath>
#include <numeric>

#include "bench/bench.hpp"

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

/// The fraction of all ways to pick `picked` ranks whose sum is at least `offset` from `mean`.
double exact_tail(const std::vector<std::size_t>& ranks, std::size_t picked, double mean, double offset) {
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
    tail += std::abs(static_cast<double>(sum) - mean) >= offset ? ways[picked][sum] : 0;
  }
  return tail / std::reduce(ways[picked].begin(), ways[picked].end());
}

}  // namespace

double median(std::vector<double> samples) {
  std::ranges::sort(samples);
  return std::midpoint(samples.at((samples.size() - 1) / 2), samples.at(samples.size() / 2));
}

double mann_whitney(std::span<const double> a, std::span<const double> b) {
  constexpr std::size_t kMostExact = 40;
  std::vector<double> all(a.begin(), a.end());
  all.insert(all.end(), b.begin(), b.end());
  const std::vector<std::size_t> ranks = doubled_ranks(all);
  const auto total = static_cast<double>(all.size());
  const double mean = static_cast<double>(a.size()) * (total + 1);
  const double offset =
      std::abs(static_cast<double>(std::reduce(ranks.begin(), ranks.begin() + std::ssize(a))) - mean);
  if (all.size() <= kMostExact) {
    return exact_tail(ranks, a.size(), mean, offset);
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

}  // namespace navsim::bench
