#include <random>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/folder.hpp"
#include "support/scenarios.hpp"

namespace navsim::test {
namespace {

using testing::AllOf;
using testing::DoubleNear;
using testing::Ge;
using testing::Gt;
using testing::HasSubstr;
using testing::Le;
using testing::Optional;

Metrics metrics_of(const std::string& text) {
  const Scenario scenario = parsed(text);
  Playback playback(scenario);
  play_to(playback, scenario.ticks);
  return playback.metrics();
}

/// The ticks in which NPCs arrive, by id.
std::map<NpcId, double> arrival_ticks(const Scenario& scenario) {
  std::map<NpcId, double> ticks;
  Playback playback(scenario);
  while (playback.world().npc_table().rows > 0 && playback.world().tick() < scenario.ticks) {
    playback.step();
    for (const OrderStatus& ended : playback.world().ended_orders()) {
      ticks[ended.npc] = static_cast<double>(playback.world().tick());
    }
  }
  return ticks;
}

constexpr const char* kThroughAGap = R"(ticks: 40s
tick_rate: 20
grid:
  rows: |
    ..........#..........
    ..........#..........
    ..........#..........
    .....................
    .....................
    ..........#..........
    ..........#..........
    ..........#..........
npcs: [{id: 1, count: 30, area: [0, 0, 7, 7], order: {do: go_to, to: [19, 3], within: 2, then: leave}}]
)";

TEST(Metrics, ALoneWalkerHasNoDelayWhateverSlowsOrSpeedsIt) {
  constexpr const char* kCourse = R"(ticks: 60s
tick_rate: {}
{}
grid:
  levels:
    - |
      ....,,,,..#.........~~~.......
      ....,,,,......>>>>..~~~.......
      ....,,,,..#...>>>>..~~~.......
      ###########################.##
      H.............................
    - |
      ..............................
      ..............................
      ..............................
      ..............................
      H.............................
  legend: {{"~": {{speed_factor: 0.4}}}}
doors: [{{id: gate, at: [10, 1]}}]
npcs: [{{id: 1, at: [0, 0], {}, order: {{do: go_to, then: leave, {}}}}}]
)";
  for (const int rate : {10, 30, 144}) {
    for (const char* const settings : {"", "preset: arcade", "settings: {path: {cost: time}}"}) {
      for (const char* const npc : {"role: scout", "mover: direct", "speed: 2"}) {
        for (const char* const order :
             {"to: [9, 2]", "to: [29, 0], within: 3", "to: [5, 4], urgency: high", "to: [9, 0, 1]"}) {
          const std::string text = fmt::format(fmt::runtime(kCourse), rate, settings, npc, order);
          SCOPED_TRACE(fmt::format("{} {} {} {}", rate, settings, npc, order));
          const Metrics metrics = metrics_of(text);
          EXPECT_EQ(metrics.unfinished, 0);
          // An arcade walk can be over in a few ticks, and is fast enough to stand waiting at the door.
          const bool is_arcade = std::string_view(settings).ends_with("arcade");
          const double one_tick = metrics.throughput.value() / rate;
          EXPECT_THAT(metrics.delay_p95, Optional(DoubleNear(1, 0.08 + (is_arcade ? 2 * one_tick : 0))));
          EXPECT_THAT(metrics.detour, Optional(DoubleNear(1, is_arcade ? 0.1 : 0.05)));
          EXPECT_EQ(metrics.overlap.value_or(0), 0);
          EXPECT_THAT(metrics.time_stuck, Optional(Le(is_arcade ? 0.5 : 0)));
        }
      }
    }
  }
}

TEST(Metrics, DelaysAreThoseOfRunningEachWalkAgainAlone) {
  const Scenario crowd = parsed(kThroughAGap);
  const World start(crowd.setup);
  std::vector<double> delays;
  for (const auto& [id, tick] : arrival_ticks(crowd)) {
    Scenario alone = crowd;
    alone.setup.npcs = {{.id = id, .at = start.npc(id).value().pos, .order = crowd.setup.npcs[0].order}};
    delays.push_back(tick / arrival_ticks(alone).at(id));
  }
  ASSERT_EQ(delays.size(), 30);
  std::ranges::sort(delays);
  const Metrics metrics = metrics_of(kThroughAGap);
  EXPECT_GT(delays[28], 1.5);
  EXPECT_THAT(metrics.delay_p50, Optional(DoubleNear(delays[14], 0.04 * delays[14])));
  EXPECT_THAT(metrics.delay_p95, Optional(DoubleNear(delays[28], 0.04 * delays[28])));
}

TEST(Metrics, ThroughputAndDetourAreThoseOfFollowingEveryTick) {
  const Scenario crowd = parsed(kThroughAGap);
  const auto distance_walked = [](const Scenario& scenario) {
    Playback playback(scenario);
    double cells = 0;
    while (playback.world().npc_table().rows > 0) {
      const std::vector<NpcState> before = playback.world().npcs();
      playback.step();
      for (const NpcState& npc : before) {
        const Position now = playback.world().npc(npc.id).value_or(npc).pos;
        cells += std::hypot(to_cells(now.x - npc.pos.x), to_cells(now.y - npc.pos.y));
      }
    }
    return std::pair{cells, static_cast<double>(playback.world().tick()) / scenario.setup.tick_rate};
  };
  double alone = 0;
  for (const NpcState& npc : World(crowd.setup).npcs()) {
    Scenario one = crowd;
    one.setup.npcs = {{.id = npc.id, .at = npc.pos, .order = crowd.setup.npcs[0].order}};
    alone += distance_walked(one).first;
  }
  const auto [together, seconds] = distance_walked(crowd);
  const Metrics metrics = metrics_of(kThroughAGap);
  EXPECT_THAT(metrics.throughput, Optional(DoubleNear(30 / seconds, 0.001)));
  EXPECT_THAT(metrics.detour, Optional(DoubleNear(together / alone, 0.06)));
}

TEST(Metrics, OneThatArrivesAtTheEdgeOfACrowdIsNotCreditedWithTheWholeWay) {
  const Metrics metrics = metrics_of(R"(ticks: 30s
tick_rate: 20
grid: {size: [40, 20]}
npcs: [{id: 1, count: 80, area: [0, 0, 11, 19], order: {do: go_to, to: [25, 10]}}]
)");
  EXPECT_EQ(metrics.unfinished, 0);
  EXPECT_THAT(metrics.detour, Optional(AllOf(Ge(1), Le(1.2))));
}

TEST(Metrics, OrdersAreCountedByHowTheyEnd) {
  const Metrics metrics = metrics_of(R"(ticks: 3s
grid: {size: [60, 12]}
npcs:
  - {id: 1, at: [0, 0], order: {do: go_to, to: [3, 0]}}
  - {id: 2, at: [0, 2], order: {do: go_to, to: [59, 2]}}
  - {id: 3, at: [0, 4], order: {do: patrol, points: [[59, 4]], mode: once}}
  - {id: 4, at: [0, 6], order: {do: patrol, points: [[3, 6], [0, 6]]}}
  - {id: 5, at: [0, 8], order: {do: go_to, to: [59, 8]}}
  - {id: 6, at: [0, 10], order: {do: flee, target: 7, distance: 50}}
  - {id: 7, at: [2, 10]}
commands: [{tick: 10, do: stop, npc: 5}, {tick: 10, do: remove, npc: 7}]
)");
  EXPECT_EQ(metrics.orders_open, 2);
  EXPECT_EQ(metrics.orders_gave_up, 1);
  EXPECT_EQ(metrics.unfinished, 0.75);
}

TEST(Metrics, AWalkerThatIsHeldUpForGoodCannotLookQuick) {
  constexpr const char* kBlocked = R"(ticks: 10s
settings: {recovery: none}
grid: {rows: ["........", "########", "........"]}
npcs:
  - {id: 1, at: [0, 0], order: {do: go_to, to: [7, 0]}}
  - {id: 2, at: [4, 0], speed: 0}
  - {id: 3, at: [0, 2], order: {do: go_to, to: [7, 2]}}
)";
  const Metrics metrics = metrics_of(kBlocked);
  EXPECT_EQ(metrics.unfinished, 0.5);
  EXPECT_THAT(metrics.delay_p95, Optional(Gt(4)));
  EXPECT_THAT(metrics.time_stuck, Optional(DoubleNear(9.0 / 2, 0.5)));
  EXPECT_EQ(metrics_of(replaced(kBlocked, "to: [7, 0]", "to: [7, 2]") + "\nx-note: no way").delay_p95,
            kGreatestDelay);
}

TEST(Metrics, TurningBackAndOverlapAreSeen) {
  const Metrics barred = metrics_of(R"(ticks: 20s
grid: {rows: ["..............", ".############.", ".############.", ".............."]}
npcs: [{id: 1, at: [0, 0], order: {do: go_to, to: [13, 0]}}]
commands: [{tick: 1500ms, do: set_cell, at: [12, 0], cell: "#"}]
)");
  EXPECT_EQ(barred.turn_backs, 1);
  EXPECT_THAT(barred.delay_p95, Optional(DoubleNear(1, 0.1)));  // It would have had to go round alone too.
  EXPECT_THAT(metrics_of(kThroughAGap).overlap, Optional(AllOf(Gt(0), Le(0.1))));
}

TEST(Metrics, EachLegOfAnEndlessOrderIsAWalk) {
  for (const char* const order :
       {"{do: patrol, points: [[9, 0], [9, 9], [0, 0]]}", "{do: wander, pause: 1s}"}) {
    const Metrics metrics = metrics_of(
        fmt::format("ticks: 60s\ngrid: {{size: [20, 20]}}\nnpcs: [{{id: 1, at: [0, 0], order: {}}}]", order));
    EXPECT_EQ(metrics.orders_open, 0);
    EXPECT_THAT(metrics.delay_p50, Optional(DoubleNear(1, 0.08))) << order;
    EXPECT_THAT(metrics.throughput, Optional(Gt(0.2))) << order;
  }
}

TEST(Metrics, ASampleStandsForALargeCrowd) {
  // Each walker has a row to itself. Searches are rationed, so the delays rise evenly with the id.
  std::string text =
      "ticks: 90\ntick_rate: 10\nsettings: {path: {searches_per_tick: 50}}\n"
      "grid: {size: [10, 6000]}\nnpcs:\n";
  for (int id = 1; id <= 3000; ++id) {
    text += fmt::format("  - {{id: {0}, at: [0, {1}], order: {{do: go_to, to: [9, {1}]}}}}\n", id, 2 * id - 1);
  }
  const std::map<NpcId, double> ticks = arrival_ticks(parsed(text));
  const Metrics metrics = metrics_of(text);
  const double alone = ticks.at(NpcId{1});
  EXPECT_THAT(metrics.delay_p50, Optional(DoubleNear(ticks.at(NpcId{1500}) / alone, 0.15)));
  EXPECT_THAT(metrics.delay_p95, Optional(DoubleNear(ticks.at(NpcId{2850}) / alone, 0.2)));
  EXPECT_THAT(metrics.throughput, Optional(DoubleNear(3000 * 10 / ticks.at(NpcId{3000}), 10)));
}

TEST(Metrics, AResumedRunHasThoseOfOneThatNeverStopped) {
  const Folder folder;
  for (const char* const text : {kBusy, kThroughAGap}) {
    const Scenario scenario = parsed(text);
    for (const Tick tick : {0, 1, 31, 100}) {
      folder.write("a.navsave", snapshot_of(scenario, tick));
      Playback resumed(scenario, folder / "a.navsave");
      play_to(resumed, scenario.ticks);
      EXPECT_EQ(resumed.metrics(), metrics_of(text)) << tick;
    }
  }
}

TEST(Metrics, AnExpectationGatesOneAtTheEndOfTheRun) {
  const Scenario scenario = parsed(std::string(kThroughAGap) + R"(expect:
  - {metric: orders_open, max: 0}
  - {metric: delay_p95, max: 1.2}
  - {metric: throughput, min: 1000}
)");
  EXPECT_EQ(to_yaml(parsed(to_yaml(scenario))), to_yaml(scenario));
  Playback playback(scenario);
  play_to(playback, scenario.ticks - 1);
  EXPECT_THAT(playback.results(), testing::Each(testing::Field(&ExpectationResult::outcome, Standing::kOpen)));
  playback.step();
  const std::vector<ExpectationResult> results = playback.results();
  EXPECT_EQ(results.at(0).outcome, Standing::kHeld);
  EXPECT_EQ(results.at(1).detail,
            fmt::format("in tick 800 it was {}, which is above `max`", playback.metrics().delay_p95.value()));
  EXPECT_THAT(results.at(2).detail, HasSubstr("below `min`"));
}

TEST(Metrics, AnExpectationWithNothingToMeasureFails) {
  const Scenario scenario = parsed("ticks: 1\ngrid: {size: [2, 2]}\nexpect: [{metric: delay_p95, max: 2}]");
  Playback playback(scenario);
  playback.step();
  EXPECT_THAT(playback.failures().at(0).detail, HasSubstr("nothing to measure"));
}

TEST(Metrics, AMistakeInAnExpectationIsNamed) {
  for (const auto& [entry, message] : {std::pair{"metric: delay_95, max: 1", "delay_p95"},
                                       {"metric: detour", "`min`, `max` or both"},
                                       {"metric: detour, min: 2, max: 1", "can never hold"},
                                       {"metric: detour, max: 2, by: 5s", "by"}}) {
    const std::string text = fmt::format("ticks: 1\ngrid: {{size: [2, 2]}}\nexpect: [{{{}}}]", entry);
    EXPECT_THAT([&] { static_cast<void>(parsed(text)); },
                testing::ThrowsMessage<InputError>(HasSubstr(message)));
  }
}

/// Runs whose `delay_p95` differs by these amounts.
Effect effect_of_differences(const std::vector<double>& differences, const char* name = "delay_p95") {
  const Metric& metric = *find_metric(name);
  std::vector<MetricPair> pairs(differences.size());
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    pairs[i].ours.*metric.value = 1000 + differences[i];
    pairs[i].theirs.*metric.value = 1000;
  }
  return effect_on(metric, pairs);
}

TEST(Effects, AVerdictNeedsEnoughSeedsAndAChangeThatMatters) {
  const std::vector<double> rises(fewest_pairs(), 0.5);
  EXPECT_EQ(effect_of_differences(rises).verdict, Judgement::kWorse);
  EXPECT_EQ(effect_of_differences(rises, "throughput").verdict, Judgement::kBetter);
  EXPECT_EQ(effect_of_differences(std::vector(fewest_pairs() - 1, 0.5)).verdict, Judgement::kSame);
  EXPECT_EQ(effect_of_differences(std::vector(200, -0.5)).verdict, Judgement::kBetter);
  EXPECT_EQ(effect_of_differences(std::vector(200, 0.01)).verdict, Judgement::kSame);
  EXPECT_EQ(effect_of_differences({}).pairs, 0);
}

TEST(Effects, OfAllTheWaysThatChanceCouldSignTheDifferencesFewRaiseAnAlarm) {
  const std::vector<double> sizes{0.1, 0.15, 0.3, 0.45, 0.5, 0.7, 1.1, 2.3, 9.7, 80};
  const int ways = 1 << sizes.size();
  int alarms = 0;
  for (int signs = 0; signs < ways; ++signs) {
    std::vector<double> differences = sizes;
    for (std::size_t i = 0; i < sizes.size(); ++i) {
      differences[i] *= (signs >> i & 1) != 0 ? -1 : 1;
    }
    alarms += effect_of_differences(differences).verdict != Judgement::kSame ? 1 : 0;
  }
  const auto gated = std::ranges::count(kMetrics, true, &Metric::is_gated);
  EXPECT_THAT(static_cast<double>(alarms * gated) / ways, AllOf(Ge(0.04), Le(0.05)));
}

TEST(Effects, TheIntervalOfManySeedsIsThatOfTheNormalLaw) {
  std::mt19937_64 random(1);  // NOLINT(bugprone-random-generator-seed): a test must repeat.
  std::vector<double> differences(2000);
  for (double& difference : differences) {
    difference = 3 + static_cast<double>(random() % 2001) / 1000 - 1;
  }
  const auto [low, high] = effect_of_differences(differences).interval.value();
  const double half_width = 2.64 * std::sqrt(1.0 / 3 / 2000);  // 2.64 standard errors hold 99.2%.
  EXPECT_THAT(3, AllOf(Ge(low), Le(high)));
  EXPECT_NEAR((high - low) / 2, half_width, 0.25 * half_width);
}

}  // namespace
}  // namespace navsim::test
