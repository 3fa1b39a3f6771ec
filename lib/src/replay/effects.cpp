// Whether a metric differs between two scenarios, from runs that are paired by seed.
//
// If the scenarios move equally well, each pair's difference is as likely to have one sign as the other. The
// sign-flip permutation test of the mean assumes nothing more, so it stays exact for metrics that are mostly
// zero or have rare huge values. Flipping a subset of the differences moves their sum across its observed value
// just when that subset's mean crosses zero. So the test's confidence interval is a pair of quantiles of the
// means of subsets.
#include <algorithm>
#include <bit>
#include <cmath>
#include <random>
#include <vector>

#include <navsim/metrics.hpp>

namespace navsim {
namespace {

constexpr double kFalseAlarms = 0.05;
/// Up to this many pairs every subset is taken, and with more, as many subsets at random.
constexpr std::size_t kMostEnumerated = 14;
/// More pairs are pooled in this many batches, whose sums are symmetric too. A subset is then one word.
constexpr std::size_t kMostBatches = 64;

struct DifferenceBatch {
  double sum = 0;
  double count = 0;
};

/// The chance that an interval lies wholly on one given side of the truth. Bonferroni's bound shares the false
/// alarms among both sides of each gated metric.
double tail_chance() {
  return kFalseAlarms / 2 / static_cast<double>(std::ranges::count(kMetrics, true, &Metric::is_gated));
}

std::vector<double> subset_means(std::span<const DifferenceBatch> batches) {
  const std::uint64_t all = ~std::uint64_t{0} >> (kMostBatches - batches.size());
  std::mt19937_64 random;  // The standard fixes its sequence.
  std::vector<double> means((std::size_t{1} << std::min(batches.size(), kMostEnumerated)) - 1);
  for (std::size_t i = 0; i < means.size(); ++i) {
    std::uint64_t subset = batches.size() <= kMostEnumerated ? i + 1 : 0;
    while (subset == 0) {
      subset = random() & all;
    }
    DifferenceBatch total;
    for (; subset != 0; subset &= subset - 1) {
      total.sum += batches[std::countr_zero(subset)].sum;
      total.count += batches[std::countr_zero(subset)].count;
    }
    means[i] = total.sum / total.count;
  }
  return means;
}

/// The means of n subsets cut the line into n + 1 parts, and the truth is equally likely to lie in each.
std::optional<std::array<double, 2>> interval_of(std::span<const DifferenceBatch> batches) {
  std::vector<double> means = subset_means(batches);
  const auto parts_outside = static_cast<std::size_t>(tail_chance() * static_cast<double>(means.size() + 1));
  if (parts_outside == 0) {
    return std::nullopt;
  }
  std::ranges::sort(means);
  return std::array{means[parts_outside - 1], means[means.size() - parts_outside]};
}

}  // namespace

double effect_confidence() { return 1 - 2 * tail_chance(); }

std::size_t fewest_pairs() {
  return std::bit_width(static_cast<std::size_t>(std::ceil(1 / tail_chance())) - 1);
}

Effect effect_on(const Metric& metric, std::span<const MetricPair> pairs) {
  Effect effect;
  std::array<DifferenceBatch, kMostBatches> batches{};
  for (const MetricPair& pair : pairs) {
    const std::optional<double> ours = pair.ours.*metric.value;
    const std::optional<double> theirs = pair.theirs.*metric.value;
    if (ours && theirs) {
      DifferenceBatch& batch = batches.at(effect.pairs++ % kMostBatches);
      batch.sum += *ours - *theirs;
      ++batch.count;
      effect.ours += *ours;
      effect.theirs += *theirs;
    }
  }
  if (effect.pairs == 0) {
    return effect;
  }
  effect.ours /= static_cast<double>(effect.pairs);
  effect.theirs /= static_cast<double>(effect.pairs);
  effect.interval = interval_of(std::span(batches).first(std::min(effect.pairs, kMostBatches)));

  constexpr double kRounding = 1e-9;  // Differences that cancel must not leave an interval just clear of zero.
  const bool is_higher = effect.interval && effect.interval->front() > kRounding;
  const bool is_lower = effect.interval && effect.interval->back() < -kRounding;
  if ((is_higher || is_lower) && std::abs(effect.ours - effect.theirs) >= metric.least_change) {
    effect.verdict = is_higher == (metric.better == Better::kHigher) ? Judgement::kBetter : Judgement::kWorse;
  }
  return effect;
}

}  // namespace navsim
