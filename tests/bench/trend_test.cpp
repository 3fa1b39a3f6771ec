#include "bench/trend.hpp"

#include <algorithm>
#include <iostream>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "bench/simulation.hpp"

namespace navsim::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

/// The steps in one benchmark's times, which are `hours` apart, in a history of `benchmarks` benchmarks.
std::vector<std::size_t> steps_in(const std::vector<double>& times, double hours = 24, int benchmarks = 1) {
  bench::History history;
  for (int i = 1; i < benchmarks; ++i) {
    history.series[std::to_string(i)] = {.readings = {{0, 1, 0}}, .outcomes = {{}}};
  }
  bench::Series& series = history.series["tested"];
  series.outcomes.resize(1);
  for (std::size_t i = 0; i < times.size(); ++i) {
    history.runs.emplace_back().time = 3600 * hours * static_cast<double>(i);
    series.readings.push_back({i, times[i], 0});
  }
  const std::vector<bench::Trend> trends = bench::find_trends(history, 5);
  std::vector<std::size_t> places;
  for (const bench::Step& step : trends.back().steps) {
    places.push_back(step.at);
  }
  return places;
}

/// Each pair is a number of results and their level.
std::vector<double> plateaus(const std::vector<std::pair<int, double>>& levels, double deviation = 0.02) {
  Noise noise;
  std::vector<double> times;
  for (const auto& [count, level] : levels) {
    for (int i = 0; i < count; ++i) {
      times.push_back(level * std::exp(deviation * noise.normal()));
    }
  }
  return times;
}

TEST(Trend, FindsEachStepUpOrDownOnceItHasHeldForThreeResults) {
  EXPECT_THAT(steps_in(plateaus({{10, 1}, {8, 1.15}, {9, 1}, {10, 0.1}, {3, 0.12}})),
              ElementsAre(10, 18, 27, 37));
  EXPECT_THAT(steps_in(plateaus({{20, 1}, {2, 1.5}})), IsEmpty());
  EXPECT_THAT(steps_in(plateaus({{5, 1}, {5, 1.06}, {5, 1.1}}, 0)), ElementsAre(5));
  for (const int count : {1, 2, 3, 50}) {
    EXPECT_THAT(steps_in(plateaus({{count, 1}}, 0)), IsEmpty());
  }
}

TEST(Trend, OneOrTwoSlowResultsAreNoStepWhereverAndHoweverSlow) {
  for (int at = 0; at <= 18; ++at) {
    for (const double factor : {0.5, 1.15, 1000.0}) {
      EXPECT_THAT(steps_in(plateaus({{at, 1}, {1, factor}, {19 - at, 1}})), IsEmpty()) << at;
      EXPECT_THAT(steps_in(plateaus({{at, 1}, {2, factor}, {18 - at, 1}})), IsEmpty()) << at;
    }
  }
}

TEST(Trend, ASlowDayOfManyResultsIsNoStepUnlessTheWholeHistoryIsAsShort) {
  const std::vector<double> times = plateaus({{20, 1}, {7, 1.3}, {20, 1}, {20, 1.15}});
  EXPECT_THAT(steps_in(times, 3), ElementsAre(47));
  EXPECT_THAT(steps_in(times, 24), ElementsAre(20, 27, 47));
  EXPECT_THAT(steps_in(times, 0.1), ElementsAre(20, 27, 47));
}

struct NoiseModel {
  std::string_view name;
  /// The next logarithm of a result, from the one before.
  double (*next)(Noise&, double);
  double most_false;  ///< Bounds on the rates for 30 results, in percent.
  double least_found;
};

constexpr std::array kNoiseModels{
    NoiseModel{"normal, 2%", [](Noise& noise, double) { return 0.02 * noise.normal(); }, 1, 97},
    NoiseModel{"heavy tails", [](Noise& noise, double) { return 0.02 * noise.heavy(); }, 3, 87},
    NoiseModel{"outliers",
               [](Noise& noise, double) {
                 const double slowdown = noise.uniform() < 0.05 ? 1.1 + 0.9 * noise.uniform() : 1;
                 return std::log(slowdown) + 0.02 * noise.normal();
               },
               2, 87},
    NoiseModel{"slow waves", [](Noise& noise, double last) { return last / 2 + 0.0173 * noise.normal(); }, 8,
               90},
    NoiseModel{"normal, 10%", [](Noise& noise, double) { return 0.1 * noise.normal(); }, 3, 0}};

struct TrendRates {
  double false_alarms = 0;  ///< Steady series with any step, in percent.
  double exact = 0;         ///< Series with one step of 15%, for which it and nothing else was listed.
  double near = 0;          ///< The same, but up to two results off.
};

TrendRates simulate_trends(const NoiseModel& model, std::size_t length, int benchmarks, int trials) {
  Noise noise;
  TrendRates rates;
  const double share = 100.0 / trials;
  for (int trial = 0; trial < trials; ++trial) {
    std::vector<double> times(length);
    double log = 0;
    std::ranges::generate(times, [&] { return std::exp(log = model.next(noise, log)); });
    rates.false_alarms += steps_in(times, 24, benchmarks).empty() ? 0 : share;
    const std::size_t at = 3 + static_cast<std::size_t>(noise.uniform() * static_cast<double>(length - 5));
    std::for_each(times.begin() + at, times.end(), [](double& time) { time *= 1.15; });
    if (const std::vector<std::size_t> found = steps_in(times, 24, benchmarks); found.size() == 1) {
      rates.exact += found[0] == at ? share : 0;
      rates.near += found[0] + 2 >= at && found[0] <= at + 2 ? share : 0;
    }
  }
  return rates;
}

TEST(TrendRates, FalseAlarmsAreRareAndAStepOfFifteenPercentIsFound) {
  for (const NoiseModel& model : kNoiseModels) {
    const TrendRates rates = simulate_trends(model, 30, 1, 150);
    EXPECT_LE(rates.false_alarms, model.most_false) << model.name;
    EXPECT_GE(rates.exact, model.least_found) << model.name;
  }
}

/// Too slow for every run: it prints the manual's table.
TEST(TrendRates, DISABLED_Table) {
  for (const NoiseModel& model : kNoiseModels) {
    for (const std::size_t length : {10, 30, 300}) {
      const int trials = simulated_trials(4000);
      const TrendRates one = simulate_trends(model, length, 1, trials);
      const TrendRates many = simulate_trends(model, length, 50, trials);
      std::cout << fmt::format("| {} | {} | {:.2f}% | {:.1f}% | {:.1f}% | {:.2f}% | {:.1f}% |\n", model.name,
                               length, one.false_alarms, one.exact, one.near, many.false_alarms, many.exact);
      EXPECT_LE(many.false_alarms, one.false_alarms + 0.1);
    }
  }
}

TEST(Dates, AreInstantsWhateverTheZone) {
  for (const char* const noon :
       {"2030-01-02T12:00:00Z", "2030-01-02T12:00:00+00:00", "2030-01-02T17:30:00+05:30", "2030-01-02 12:00:00",
        "2030-01-02T04:00:00-0800", "2030-01-03T01:00+13", "2030-01-02 13:00:00.000 +0100"}) {
    EXPECT_EQ(bench::parse_date(noon), 1'893'585'600) << noon;
  }
  EXPECT_EQ(bench::parse_date("1970-01-01T00:00:01.25Z"), 1.25);
  EXPECT_EQ(bench::parse_date("1970-01-02"), 86'400);
  for (const char* const wrong :
       {"", "soon", "2030-02-30", "01/02/2030", "01-02-03", "2030-01-02T25:00:00", "2030-01-02T12:00:00 CET"}) {
    EXPECT_EQ(bench::parse_date(wrong), std::nullopt) << wrong;
  }
}

}  // namespace
}  // namespace navsim::test
