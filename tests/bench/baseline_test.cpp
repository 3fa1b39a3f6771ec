#include "bench/baseline.hpp"

#include <gmock/gmock.h>

#include "bench/driver.hpp"
#include "bench/selection.hpp"
#include "bench/simulation.hpp"

namespace navsim::test {
namespace {

bench::Judgement work_judged(std::int64_t nodes, std::int64_t pairs, std::int64_t steps) {
  return bench::judge_work({.work = {{"nodes", 100}, {"pairs", 100}, {"steps", 0}, {"old", 1}}},
                           {.work = {{"nodes", nodes}, {"pairs", pairs}, {"steps", steps}, {"new", 9}}}, 5);
}

TEST(WorkGate, AnyCountThatRisesPastTheThresholdFails) {
  EXPECT_EQ(work_judged(105, 95, 0).verdict, bench::Verdict::kUnchanged);
  EXPECT_EQ(work_judged(106, 1, 0).verdict, bench::Verdict::kSlower);
  EXPECT_EQ(work_judged(106, 1, 0).counter, "nodes");
  EXPECT_EQ(work_judged(104, 90, 0).verdict, bench::Verdict::kFaster);
  EXPECT_EQ(work_judged(100, 100, 1).verdict, bench::Verdict::kSlower);
  EXPECT_EQ(bench::judge_work({}, {.work = {{"new", 9}}}, 5).verdict, bench::Verdict::kUncounted);
}

TEST(WorkGate, CountsAreThoseOfTheFirstTrialHoweverManyRun) {
  const auto prepare = [] {
    return bench::Trial([calls = 0]() mutable {
      return bench::Measure{.seconds = 0.03, .items = 1, .work = {{"calls", ++calls}}};
    });
  };
  for (const int repetitions : {1, 3}) {
    const bench::Samples samples = bench::time_workload({"counting", "call", prepare}, repetitions);
    EXPECT_EQ(samples.outcome.work.at("calls"), 1);
    EXPECT_THAT(samples.times(), testing::Each(testing::DoubleEq(0.03)));
    EXPECT_EQ(std::ssize(samples.repetitions), repetitions);
  }
}

TEST(WorkGate, CountsDependNeitherOnEarlierTrialsNorOnTheOrderOfJobs) {
  const Executor backwards = [](std::size_t count, const std::function<void(std::size_t)>& job) {
    while (count > 0) {
      job(--count);
    }
  };
  const bench::Selection selection{.filter = "^crowd/100$|^swarm/search"};
  const std::vector<bench::Workload> plain = bench::select_workloads(selection, {});
  const std::vector<bench::Workload> shared = bench::select_workloads(selection, backwards);
  for (std::size_t i = 0; i < plain.size(); ++i) {
    const bench::Trial trial = plain[i].prepare();
    const bench::Measure first = trial();
    EXPECT_EQ(trial().work, first.work) << plain[i].name;
    EXPECT_EQ(shared[i].prepare()().work, first.work) << plain[i].name;
  }
}

/// The share of runs that are judged slower, when this build takes `factor` times as long. The machine's speed
/// wanders by a factor of two or so, and in one turn of three another program takes up to 75% of the core.
double slower_share(double factor, bool may_use_cpu_time) {
  constexpr int kTrials = 300;
  Noise noise;
  int slower = 0;
  for (int trial = 0; trial < kTrials; ++trial) {
    bench::Samples before;
    bench::Samples after;
    for (int round = 0; round < 16; ++round) {
      const double pace = std::exp(0.3 * noise.normal());
      for (bench::Samples* const side : {&before, &after}) {
        const double cpu = pace * (side == &after ? factor : 1) * std::exp(0.03 * noise.heavy());
        const double waiting = noise.uniform() < 0.33 ? 3 * noise.uniform() : 0;
        side->repetitions.push_back({.seconds = cpu * (1 + waiting), .cpu_seconds = cpu});
      }
    }
    const bench::Judgement judgement = bench::judge_rounds(before, after, {5, 0.02, may_use_cpu_time});
    slower += judgement.verdict == bench::Verdict::kSlower ? 1 : 0;
  }
  return static_cast<double>(slower) / kTrials;
}

TEST(Rounds, ABusyMachineRaisesFewAlarmsAndHidesNoSlowdown) {
  EXPECT_LE(slower_share(1, true), 0.02);
  EXPECT_LE(slower_share(1, false), 0.02);
  EXPECT_GE(slower_share(1.15, true), 0.95);
  EXPECT_GE(slower_share(3, false), 0.95);
}

}  // namespace
}  // namespace navsim::test
