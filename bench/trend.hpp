// The lasting steps in a history of results.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "bench/change_points.hpp"
#include "bench/history.hpp"

namespace navsim::bench {

struct Step {
  std::size_t at;  ///< The first reading at the new level.
  double before;   ///< The two levels, in seconds.
  double after;

  [[nodiscard]] double percent() const { return 100 * (after / before - 1); }
};

/// One benchmark's history. It points into the History that it was made from.
struct Trend {
  const History* history;
  const std::string* name;
  const Series* series;
  Segmentation fit;
  std::vector<Step> steps{};  ///< The changes of level that are over the threshold.

  /// These take the index of a reading.
  [[nodiscard]] const StoredRun& run(std::size_t at) const { return history->runs[series->readings[at].run]; }
  [[nodiscard]] const Outcome& outcome(std::size_t at) const {
    return series->outcomes[series->readings[at].outcome];
  }
  [[nodiscard]] bool digest_changes(std::size_t at) const {
    return at > 0 && outcome(at).digest != outcome(at - 1).digest;
  }
  [[nodiscard]] bool machine_changes(std::size_t at) const {
    return at > 0 && run(at).machine != run(at - 1).machine;
  }
  /// What else changed with a step: the machine, the digest, the work.
  [[nodiscard]] std::string circumstances(const Step& step) const;
  /// From the first level to the last, which also shows a creep of steps that are each too small to list.
  [[nodiscard]] double overall_percent() const;
};

/// By name. `threshold` is the least step that counts, in percent.
[[nodiscard]] std::vector<Trend> find_trends(const History& history, double threshold);

struct Change {
  const Trend* trend;
  Step step;
};

/// The steps of all the benchmarks, oldest first.
[[nodiscard]] std::vector<Change> changes_of(std::span<const Trend> trends);

[[nodiscard]] Json trend_json(const History& history, std::span<const Trend> trends);

}  // namespace navsim::bench
