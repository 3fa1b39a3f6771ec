// How well NPCs moved in a run, and whether they move better in one scenario than in another. Part of
// navsim::replay. No metric is in a digest.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include <navsim/types.hpp>

namespace navsim {

/// The delay of a walk that gave up. No other walk counts for more.
inline constexpr double kGreatestDelay = 100;

/// A metric is empty if the run had nothing to measure it on. kMetrics says what each means.
struct Metrics {
  std::optional<double> orders_open{};
  std::optional<double> orders_gave_up{};
  std::optional<double> unfinished{};
  std::optional<double> delay_p50{};
  std::optional<double> delay_p95{};
  std::optional<double> detour{};
  std::optional<double> overlap{};
  std::optional<double> turn_backs{};
  std::optional<double> time_stuck{};
  std::optional<double> throughput{};

  friend bool operator==(const Metrics&, const Metrics&) = default;
};

enum class Better : std::uint8_t { kLower, kHigher };
constexpr auto names_of(Better /*tag*/) { return spellings("lower", "higher"); }

struct Metric {
  std::string_view name;
  std::optional<double> Metrics::* value;
  std::string_view unit;
  Better better;
  bool is_gated;        ///< A comparison fails if it is worse.
  double least_change;  ///< A smaller change is too small to matter, however sure it is. In `unit`.
  std::string_view help;
};

/// The one list of metrics. The JSON, goldens, `expect`, the schema and the reference page follow it.
inline constexpr std::array kMetrics{
    Metric{"orders_open", &Metrics::orders_open, "orders", Better::kLower, false, 0,
           "Orders that should end and have not, one for each NPC."},
    Metric{"orders_gave_up", &Metrics::orders_gave_up, "orders", Better::kLower, false, 0,
           "Orders that ended in `gave_up`, one for each NPC."},
    Metric{"unfinished", &Metrics::unfinished, "share", Better::kLower, true, 0.005,
           "The orders that are open or gave up, over those and the ones that arrived."},
    Metric{"delay_p50", &Metrics::delay_p50, "times", Better::kLower, true, 0.02,
           "A walk's time over the time that it would take alone: the median."},
    Metric{"delay_p95", &Metrics::delay_p95, "times", Better::kLower, true, 0.02,
           "The delay that 95% of the walks stay within."},
    Metric{"detour", &Metrics::detour, "times", Better::kLower, false, 0.01,
           "The distance walked over the distance that it would be alone."},
    Metric{"overlap", &Metrics::overlap, "share", Better::kLower, true, 0.002,
           "How deep a walker is in another body, of their summed radii, on average."},
    Metric{"turn_backs", &Metrics::turn_backs, "a walk", Better::kLower, true, 0.05,
           "How often a walker reverses its direction."},
    Metric{"time_stuck", &Metrics::time_stuck, "seconds a walk", Better::kLower, true, 0.05,
           "Time in recovery, or at under a tenth of the walker's speed."},
    Metric{"throughput", &Metrics::throughput, "walks a second", Better::kHigher, false, 0,
           "Walks that arrived, over the time in which any was under way."}};

[[nodiscard]] std::span<const std::string_view> metric_names();
/// Null if there is none of that name.
[[nodiscard]] const Metric* find_metric(std::string_view name);

// Comparing

/// Two runs with the same seed.
struct MetricPair {
  Metrics ours{};
  Metrics theirs{};
};

enum class Judgement : std::uint8_t { kSame, kBetter, kWorse };
constexpr auto names_of(Judgement /*tag*/) { return spellings("same", "better", "worse"); }

/// How one metric differs between two scenarios.
struct Effect {
  Judgement verdict = Judgement::kSame;
  std::size_t pairs = 0;  ///< Those in which both runs have the metric. With none, the rest means nothing.
  double ours = 0;        ///< The mean.
  double theirs = 0;
  /// The confidence interval of `ours - theirs`. Empty if there are too few pairs to bound it.
  std::optional<std::array<double, 2>> interval{};
};

/// The level of each interval. It is such that those of all gated metrics hold together 95% of the time.
[[nodiscard]] double effect_confidence();
/// With fewer pairs, every verdict is kSame.
[[nodiscard]] std::size_t fewest_pairs();
/// The same pairs in the same order give the same effect on every machine.
[[nodiscard]] Effect effect_on(const Metric& metric, std::span<const MetricPair> pairs);

}  // namespace navsim
