#include "bench/baseline.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "bench/statistics.hpp"

namespace navsim::bench {
namespace {

constexpr double kSignificance = 0.05;
constexpr std::size_t kLeastTestedRounds = 4;

struct CountPair {
  std::string name;
  std::int64_t before;
  std::int64_t after;
};

/// A counter that only one release has says nothing about a change.
std::vector<CountPair> shared_counts(const Outcome& before, const Outcome& after) {
  std::vector<CountPair> pairs;
  for (const auto& [name, count] : after.work) {
    if (const auto earlier = before.work.find(name); earlier != before.work.end()) {
      pairs.push_back({name, earlier->second, count});
    }
  }
  return pairs;
}

std::vector<std::string> outcome_changes(const Outcome& before, const Outcome& after) {
  std::vector<std::string> changes;
  if (before.digest != after.digest) {
    changes.emplace_back("another digest");
  }
  for (const CountPair& pair : shared_counts(before, after)) {
    if (pair.before != pair.after) {
      changes.push_back(fmt::format("{} {} -> {}", pair.name, pair.before, pair.after));
    }
  }
  return changes;
}

double count_change(const CountPair& pair) {
  if (pair.before == 0) {
    return pair.after == 0 ? 0 : std::numeric_limits<double>::infinity();
  }
  return 100 * static_cast<double>(pair.after - pair.before) / static_cast<double>(pair.before);
}

Judgement judge_ratios(const Samples& before, const Samples& after, const PairedTest& test, Basis basis) {
  const auto clock = basis == Basis::kCpuTime ? &Repetition::cpu_seconds : &Repetition::seconds;
  std::vector<double> logs(after.repetitions.size());
  std::ranges::transform(after.times(clock), before.times(clock), logs.begin(),
                         [](double now, double then) { return std::log(now / then); });
  const auto percent = [](double log) { return 100 * std::expm1(log); };
  if (logs.size() < kLeastTestedRounds) {
    const double change = percent(median(logs));
    return {.verdict = verdict_of(change, test.threshold), .basis = basis, .change = change};
  }
  const Estimate estimate = trimmed_mean(logs, test.significance);
  const double change = percent(estimate.value);
  const double low = percent(estimate.low);
  const double high = percent(estimate.high);
  const Verdict verdict = estimate.p < test.significance ? verdict_of(change, test.threshold) : Verdict{};
  return {.verdict = verdict,
          .basis = basis,
          .change = change,
          .p = estimate.p,
          .interval = std::pair(low, high),
          .is_settled = verdict != Verdict::kUnchanged || std::max(-low, high) <= test.threshold};
}

bool waited_for_processor(const Samples& samples) {
  return std::ranges::any_of(samples.repetitions,
                             [](const Repetition& one) { return one.seconds > 1.1 * one.cpu_seconds; });
}

}  // namespace

Verdict verdict_of(double change, double threshold) {
  if (std::abs(change) <= threshold) {
    return Verdict::kUnchanged;
  }
  return change > 0 ? Verdict::kSlower : Verdict::kFaster;
}

Judgement judge_times(const Samples& before, const Samples& after, double threshold) {
  Judgement judgement{.change = 100 * (median(after.times()) / median(before.times()) - 1)};
  if (least_p(before.repetitions.size(), after.repetitions.size()) < kSignificance) {
    judgement.p = mann_whitney(before.times(), after.times());
  }
  if (judgement.p.value_or(0) < kSignificance) {
    judgement.verdict = verdict_of(judgement.change, threshold);
  }
  return judgement;
}

Judgement judge_work(const Outcome& before, const Outcome& after, double threshold) {
  const std::vector<CountPair> pairs = shared_counts(before, after);
  if (pairs.empty()) {
    return {.verdict = Verdict::kUncounted, .basis = Basis::kWork};
  }
  const auto [least, most] = std::ranges::minmax(pairs, {}, count_change);
  const CountPair& shown = count_change(most) > std::min(threshold, -count_change(least)) ? most : least;
  return {.verdict = verdict_of(count_change(shown), threshold),
          .basis = Basis::kWork,
          .change = count_change(shown),
          .counter = shown.before == shown.after ? "" : shown.name};
}

Judgement judge_rounds(const Samples& before, const Samples& after, const PairedTest& test) {
  const Judgement real = judge_ratios(before, after, test, Basis::kRealTime);
  const bool was_busy = waited_for_processor(before) || waited_for_processor(after);
  return !real.is_settled && was_busy && test.may_use_cpu_time
             ? judge_ratios(before, after, test, Basis::kCpuTime)
             : real;
}

std::string outcome_change_text(const Outcome& before, const Outcome& after) {
  const std::vector<std::string> changes = outcome_changes(before, after);
  return changes.empty() ? "same digest and work" : fmt::to_string(fmt::join(changes, ", "));
}

Json comparison_json(const Samples& before, const Samples& after, const Judgement& judgement) {
  Json json;
  json["verdict"] = name_of(judgement.verdict);
  json["baseline_seconds"] = median(before.times());
  json["seconds"] = median(after.times());
  json["change_percent"] = judgement.change;  // JSON has null for infinity.
  json["p"] = judgement.p ? Json(*judgement.p) : Json();
  json["same_work"] = outcome_changes(before.outcome, after.outcome).empty();
  json["work"] = outcome_change_text(before.outcome, after.outcome);
  json["basis"] = name_of(judgement.basis);
  if (!judgement.counter.empty()) {
    json["counter"] = judgement.counter;
  }
  if (judgement.interval) {
    json["interval_percent"] = Json::array({judgement.interval->first, judgement.interval->second});
    json["settled"] = judgement.is_settled;
  }
  return json;
}

}  // namespace navsim::bench
