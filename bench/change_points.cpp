// Penalised segmentation with the biweight loss, after P. Fearnhead and G. Rigaill, "Changepoint Detection in
// the Presence of Outliers", Journal of the American Statistical Association 114 (2019), arXiv:1609.07363.
// The loss is bounded, so no single result can pay for a step, however far out it is.
//
// It works on logarithms, since both noise and steps are proportions. The paper holds the least cost as a
// piecewise quadratic function of the last level; here that function is sampled on a fine grid.
#include "bench/change_points.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <utility>

#include "bench/statistics.hpp"

namespace navsim::bench {
namespace {

constexpr double kOutlier = 3.5;        ///< Standard deviations at which the loss levels off.
constexpr double kLeastNoise = 0.0025;  ///< For series without noise. It also bounds the size of the grid.
constexpr double kGridStep = 1.0 / 3;   ///< Standard deviations.

/// The standard deviation of errors about zero. Their median size is robust but imprecise, so it only says
/// which of them to leave out of a root mean square.
double robust_deviation(std::vector<double> errors) {
  constexpr double kMedianOfNormal = 0.6745;
  if (errors.empty()) {
    return kLeastNoise;
  }
  std::ranges::transform(errors, errors.begin(), [](double error) { return error * error; });
  const double limit = std::pow(kOutlier / kMedianOfNormal, 2) * median(errors);
  std::erase_if(errors, [&](double square) { return square > limit; });
  return std::max(std::sqrt(mean(errors)), kLeastNoise);
}

/// What a step must save: Schwarz's 2 log n over all the series, and a margin that was set by simulation.
double step_penalty(std::size_t length, std::size_t series_count) {
  return 2 * std::log(static_cast<double>(length * series_count)) + 9;
}

/// The slight slope beyond the bound gives an outlier next to a step to the nearer of the two levels.
double biweight_loss(double distance) {
  const double size = std::abs(distance);
  return size < kOutlier ? size * size : kOutlier * kOutlier + 0.1 * (1 - kOutlier / size);
}

/// The points of the grid that are near any value.
std::vector<double> candidate_levels(std::span<const double> values) {
  std::vector<double> levels;
  for (const double value : values) {
    for (int offset = -2; offset <= 2; ++offset) {
      levels.push_back((std::round(value / kGridStep) + offset) * kGridStep);
    }
  }
  std::ranges::sort(levels);
  levels.erase(std::ranges::unique(levels).begin(), levels.end());
  return levels;
}

/// The cheapest way to explain the values so far, and where its last level begins.
struct Explanation {
  double cost = std::numeric_limits<double>::infinity();
  std::size_t begin = 0;
};

/// Element `n` is the best explanation of the first `n` values, which are in standard deviations.
std::vector<Explanation> explain_prefixes(std::span<const double> values, double penalty) {
  const std::vector<double> levels = candidate_levels(values);
  std::vector<Explanation> at_level(levels.size());
  std::vector<Explanation> best(values.size() + 1);
  best[0].cost = 0;
  for (std::size_t end = kLeastLevel; end <= values.size(); ++end) {
    const std::size_t begin = end - kLeastLevel;
    for (std::size_t i = 0; i < levels.size(); ++i) {
      Explanation& kept = at_level[i];
      kept.cost += biweight_loss(values[end - 1] - levels[i]);
      Explanation stepped{.cost = best[begin].cost + penalty, .begin = begin};
      for (std::size_t at = begin; at < end; ++at) {
        stepped.cost += biweight_loss(values[at] - levels[i]);
      }
      kept = stepped.cost < kept.cost ? stepped : kept;
      best[end] = kept.cost < best[end].cost ? kept : best[end];
    }
  }
  return best;
}

std::vector<Level> segment(std::span<const double> seconds, double noise, double penalty) {
  std::vector<double> values(seconds.size());
  std::ranges::transform(seconds, values.begin(), [&](double time) { return std::log(time) / noise; });
  const std::vector<Explanation> best = explain_prefixes(values, penalty);
  std::vector<Level> fitted;  // The last first, like `levels`.
  for (std::size_t end = values.size(); end > 0; end = best[end].begin) {
    const auto times = seconds.subspan(best[end].begin, end - best[end].begin);
    fitted.push_back({best[end].begin, end, median({times.begin(), times.end()})});
  }
  std::vector<Level> levels;
  for (std::size_t i = 0; i < fitted.size(); ++i) {
    const Level& level = fitted[i];
    const auto is_on_it = [&](double time) {
      const auto distance_to = [&](std::size_t other) {
        return other < fitted.size() ? std::abs(std::log(time / fitted[other].seconds)) : kOutlier * noise;
      };
      return distance_to(i) < std::min({kOutlier * noise, distance_to(i - 1), distance_to(i + 1)});
    };
    // Two outliers and one ordinary result are long enough for a level, but are not one.
    const auto times = seconds.subspan(level.begin, level.end - level.begin);
    if (std::cmp_greater_equal(std::ranges::count_if(times, is_on_it), kLeastLevel)) {
      levels.push_back({level.begin, levels.empty() ? values.size() : levels.back().begin, level.seconds});
    }
  }
  if (levels.empty()) {
    return {{0, values.size(), median({seconds.begin(), seconds.end()})}};
  }
  levels.back().begin = 0;
  std::ranges::reverse(levels);
  return levels;
}

}  // namespace

Segmentation find_levels(std::span<const double> seconds, std::size_t series_count) {
  const double penalty = step_penalty(seconds.size(), series_count);
  // The first estimate of the noise is from the differences of neighbours, which a step hardly touches.
  std::vector<double> errors;
  for (std::size_t i = 1; i < seconds.size(); ++i) {
    errors.push_back(std::log(seconds[i] / seconds[i - 1]) / std::numbers::sqrt2);
  }
  const double quick_noise = robust_deviation(errors);
  // That misses noise which comes in slow waves, as on a shared machine. The residuals of a first fit show it.
  errors.clear();
  for (const Level& level : segment(seconds, quick_noise, penalty)) {
    for (std::size_t i = level.begin; i < level.end; ++i) {
      errors.push_back(std::log(seconds[i] / level.seconds));
    }
  }
  const double noise = std::max(quick_noise, robust_deviation(errors));
  return {.levels = segment(seconds, noise, penalty), .noise = noise};
}

}  // namespace navsim::bench
