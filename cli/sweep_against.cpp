#include "sweep_against.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/format.h>

#include "console.hpp"
#include "metric_reports.hpp"
#include "seed_jobs.hpp"

namespace navsim::cli {
namespace {

/// A seed has no pair if one of the scenarios cannot place its agents with it.
using PairsBySeed = std::map<std::uint64_t, std::optional<MetricPair>>;

/// Empty if it cannot be set up, or is interrupted.
std::optional<Metrics> metrics_with_seed(const Scenario& scenario, std::uint64_t seed) {
  const Scenario seeded = with_seed(scenario, seed);
  try {
    Playback playback(seeded);
    while (playback.world().tick() < seeded.ticks) {
      if (interrupted()) {
        return std::nullopt;
      }
      playback.step();
    }
    return playback.metrics();
  } catch (const InputError&) {
    return std::nullopt;
  }
}

/// Six decimals, so that the errors of summing do not show.
double tidied(double value) { return std::round(value * 1e6) / 1e6 + 0.0; }

Json effect_json(const Metric& metric, const Effect& effect) {
  const auto measured = [&](double value) { return effect.pairs > 0 ? Json(tidied(value)) : Json(); };
  Json json{{"verdict", name_of(effect.verdict)},
            {"gated", metric.is_gated},
            {"unit", metric.unit},
            {"seeds", effect.pairs},
            {"mean", measured(effect.ours)},
            {"against", measured(effect.theirs)},
            {"change", measured(effect.ours - effect.theirs)},
            {"interval", nullptr}};
  if (effect.interval) {
    json["interval"] = {tidied(effect.interval->front()), tidied(effect.interval->back())};
  }
  return json;
}

Json warnings_about(const std::vector<MetricPair>& pairs, std::size_t seeds) {
  Json warnings = Json::array();
  if (pairs.size() < seeds) {
    warnings.push_back(fmt::format("{} left out, as a group of agents could not be placed",
                                   counted(static_cast<std::int64_t>(seeds - pairs.size()), "seed")));
  }
  const auto is_like_first = [&](const MetricPair& pair) {
    return pair.ours == pairs.front().ours && pair.theirs == pairs.front().theirs;
  };
  const auto has_walks = [](const MetricPair& pair) { return pair.ours.delay_p50 && pair.theirs.delay_p50; };
  if (pairs.size() < fewest_pairs()) {
    warnings.push_back(fmt::format("it takes at least {} seeds to tell better from worse", fewest_pairs()));
  } else if (std::ranges::none_of(pairs, has_walks)) {
    warnings.push_back(
        "in at least one of the scenarios nobody walks to a goal, so there is little to compare");
  } else if (std::ranges::all_of(pairs, is_like_first) && pairs.front().ours != pairs.front().theirs) {
    warnings.push_back(
        "every seed gives the same runs, so the verdicts hold only for this one layout; place a group "
        "by `count` and `area` to vary it");
  }
  return warnings;
}

void add_verdicts(Json& json, const PairsBySeed& by_seed) {
  std::vector<MetricPair> pairs;
  for (const auto& [seed, pair] : by_seed) {
    if (pair) {
      pairs.push_back(*pair);
    }
  }
  json["runs"] = pairs.size();
  for (const Metric& metric : kMetrics) {
    json["metrics"][std::string(metric.name)] = effect_json(metric, effect_on(metric, pairs));
  }
  json["warnings"] = warnings_about(pairs, by_seed.size());
}

Json pairs_json(const PairsBySeed& by_seed) {
  Json list = Json::array();
  for (const auto& [seed, pair] : by_seed) {
    list.push_back(pair ? Json::array({seed, metrics_json(pair->ours), metrics_json(pair->theirs)})
                        : Json::array({seed}));
  }
  return list;
}

std::string signed_text(double value) { return (value > 0 ? "+" : "") + metric_text(value); }

std::string effect_line(const Metric& metric, const Json& effect) {
  const std::string name = fmt::format("{}{}", metric.name, metric.is_gated ? " *" : "");
  if (effect.at("seeds") == 0) {
    return fmt::format("  {:<15} not measured\n", name);
  }
  const Json& ends = effect.at("interval");
  const std::string interval =
      ends.is_null() ? "unknown" : fmt::format("{} to {}", signed_text(ends.at(0)), signed_text(ends.at(1)));
  std::string verdict = effect.at("verdict");
  if (verdict != name_of(Judgement::kSame)) {
    verdict = painted(verdict, verdict == name_of(Judgement::kBetter) ? Colour::kGreen : Colour::kRed);
  }
  return fmt::format("  {:<15} {:>9} {:>9} {:>9}  {:<20} {}\n", name, metric_text(effect.at("mean")),
                     metric_text(effect.at("against")), signed_text(effect.at("change")), interval, verdict);
}

std::string verdicts_text(const Json& json, const Arguments& arguments) {
  std::string text = fmt::format("{}{} against {}: {}{}\n", arguments.text("SCENARIO"),
                                 arguments.has("--set") ? " with --set" : "", arguments.text("--against"),
                                 counted(json.at("runs"), "seed"), interrupted() ? " when interrupted" : "");
  text += fmt::format("  {:<15} {:>9} {:>9} {:>9}  {:<20} {}\n", "metric", "mean", "against", "change",
                      fmt::format("{:.1f}% interval", 100 * effect_confidence()), "verdict");
  for (const Metric& metric : kMetrics) {
    text += effect_line(metric, json.at("metrics").at(std::string(metric.name)));
  }
  return text + (has_gated_loss(json) ? "a gated metric (*) is worse\n" : "no gated metric (*) is worse\n");
}

double game_seconds(const Scenario& scenario) {
  return static_cast<double>(scenario.ticks) / scenario.setup.tick_rate;
}

}  // namespace

ExitStatus sweep_against(const Arguments& arguments) {
  if (arguments.has("--out")) {
    throw InputError("--against compares metrics and writes no file; leave out --out");
  }
  const SeedJobs jobs(arguments);
  if (jobs.total() < fewest_pairs()) {
    arguments.refuse(kSeedsOption.name,
                     fmt::format("at least {} seeds, to tell better from worse", fewest_pairs()));
  }
  const Scenario ours = open_swept(arguments, arguments.text("SCENARIO"), true);
  const Scenario theirs = open_swept(arguments, arguments.text("--against"), false);
  if (std::abs(game_seconds(ours) - game_seconds(theirs)) > 1) {
    tell(fmt::format("warning: the runs last {:.0f} s and {:.0f} s; give --ticks as a time to make them alike",
                     game_seconds(ours), game_seconds(theirs)));
  }
  Json json{{"scenario", ours.name},
            {"fingerprint", to_hex(fingerprint(ours))},
            {"against", {{"scenario", theirs.name}, {"fingerprint", to_hex(fingerprint(theirs))}}},
            {"seeds", jobs.range_json()},
            {"confidence", tidied(effect_confidence())}};
  std::mutex mutex;
  PairsBySeed by_seed;
  const auto compare_seed = [&](std::uint64_t seed) {
    const std::optional<Metrics> first = metrics_with_seed(ours, seed);
    const std::optional<Metrics> second = first ? metrics_with_seed(theirs, seed) : std::nullopt;
    const std::scoped_lock lock(mutex);
    if (second || !interrupted()) {
      by_seed[seed] = second ? std::optional(MetricPair{*first, *second}) : std::nullopt;
    }
  };
  return jobs.run(mutex, compare_seed, [&] {
    add_verdicts(json, by_seed);
    if (jobs.is_shard()) {
      json["pairs"] = pairs_json(by_seed);
    } else {
      std::ranges::for_each(json["warnings"],
                            [](const Json& line) { tell("warning: " + line.get<std::string>()); });
    }
    jobs.stamp(json);
    print(arguments.has("--json") ? json_text(json) : verdicts_text(json, arguments));
    return status_of(json);
  });
}

void merge_comparisons(Json& whole, const std::vector<Json>& shards) {
  PairsBySeed by_seed;
  for (const Json& shard : shards) {
    for (const Json& entry : shard.at("pairs")) {
      std::optional<MetricPair>& pair = by_seed[entry.at(0).get<std::uint64_t>()];
      if (entry.size() > 1) {
        pair = MetricPair{metrics_from(entry.at(1)), metrics_from(entry.at(2))};
      }
    }
  }
  whole.erase("pairs");
  add_verdicts(whole, by_seed);
}

bool has_gated_loss(const Json& comparison) {
  return std::ranges::any_of(kMetrics, [&](const Metric& metric) {
    const std::string verdict = comparison.at("metrics").at(std::string(metric.name)).at("verdict");
    return metric.is_gated && verdict == name_of(Judgement::kWorse);
  });
}

}  // namespace navsim::cli
