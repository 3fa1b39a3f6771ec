// Finds where a noisy series of times moves to a new level and stays there.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace navsim::bench {

/// A level must hold for this many results.
inline constexpr std::size_t kLeastLevel = 3;

/// The results from `begin` up to `end`, which differ only by noise and outliers.
struct Level {
  std::size_t begin;
  std::size_t end;
  double seconds;  ///< Their median.
};

struct Segmentation {
  std::vector<Level> levels;  ///< In order, and covering the whole series.
  double noise;               ///< The standard deviation of a result, as a fraction of its level.
};

/// `seconds` must be positive, and not empty. `series_count` is the number of series that are searched
/// together: the more there are, the more evidence each step needs, so that false alarms do not add up.
[[nodiscard]] Segmentation find_levels(std::span<const double> seconds, std::size_t series_count);

}  // namespace navsim::bench
