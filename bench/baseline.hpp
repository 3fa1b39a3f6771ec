// Decides whether a benchmark has become slower than its baseline. Thresholds and changes are in percent.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>

#include <navsim/types.hpp>

#include "bench/results.hpp"

namespace navsim::bench {

/// What a verdict rests on.
enum class Basis : std::uint8_t { kRealTime, kCpuTime, kWork };
constexpr auto names_of(Basis /*tag*/) { return spellings("real_time", "cpu_time", "work"); }

/// Under Basis::kWork, slower means more work. A benchmark that counts no work is then uncounted.
enum class Verdict : std::uint8_t { kUnchanged, kSlower, kFaster, kUncounted };
constexpr auto names_of(Verdict /*tag*/) { return spellings("unchanged", "slower", "faster", "uncounted"); }

struct Judgement {
  Verdict verdict = Verdict::kUnchanged;
  Basis basis = Basis::kRealTime;
  double change = 0;          ///< Infinite for a count that was zero.
  std::optional<double> p{};  ///< Absent if there was no test, and the threshold alone decided.
  std::optional<std::pair<double, double>> interval{};  ///< Of the change, from paired rounds.
  bool is_settled = true;  ///< False if the verdict is unchanged, but the interval reaches past the threshold.
  std::string counter{};   ///< The count whose change is given.
};

/// Compares the medians of two separate runs, and tests them with Mann and Whitney's test.
[[nodiscard]] Judgement judge_times(const Samples& before, const Samples& after, double threshold);

/// Compares the counts that both have. A rise in any one counts, even if others fell.
[[nodiscard]] Judgement judge_work(const Outcome& before, const Outcome& after, double threshold);

struct PairedTest {
  double threshold;
  double significance;
  bool may_use_cpu_time;  ///< Whether the main thread does all the work.
};

/// Compares runs that took turns, by the ratio of their times in each round. If other programs took the
/// processor away and the real times settle nothing, the processor's own times decide.
[[nodiscard]] Judgement judge_rounds(const Samples& before, const Samples& after, const PairedTest& test);

[[nodiscard]] Verdict verdict_of(double change, double threshold);
/// "same digest and work", or what differs.
[[nodiscard]] std::string outcome_change_text(const Outcome& before, const Outcome& after);
[[nodiscard]] Json comparison_json(const Samples& before, const Samples& after, const Judgement& judgement);

}  // namespace navsim::bench
