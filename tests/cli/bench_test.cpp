#include "bench/bench.hpp"

#include <numeric>

#include "bench/bulk_scenes.hpp"
#include "cli/program.hpp"

namespace navsim::test {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;

/// A baseline for the turning scenario, far from what any machine would measure.
std::string baseline_of(const std::string& milliseconds) {
  const std::string run = R"({"name": "scenario/turning/manual_time", "time_unit": "ms", "label": "0",
                              "work_searches": 77, "real_time": )" +
                          milliseconds + "}";
  return R"({"benchmarks": [)" + run + "," + run + "," + run + "," + run + "]}";
}

TEST_F(Program, BenchFailsOnlyOnARegressionAndSaysWhetherTheWorkWasTheSame) {
  const std::string bench = "navsim bench --scenario scenarios/turning.yaml ";
  folder.write("fast.json", baseline_of("1e-6"));
  folder.write("slow.json", baseline_of("1e6"));
  EXPECT_THAT(output_of(bench + "--repetitions 4 --compare fast.json --out own.json", 1),
              ContainsRegex("p = 0.029 +slower +another digest, searches 77 -> 3"));
  EXPECT_THAT(folder.read("own.json"), HasSubstr(to_hex(last_digest(parsed(kTurning)))));
  EXPECT_THAT(output_of(bench + "--repetitions 1 --compare slow.json"),
              ContainsRegex("too few to test +faster"));
  EXPECT_THAT(output_of(bench + "--repetitions 1 --compare own.json --threshold 1000000 --json"),
              AllOf(HasSubstr(R"("verdict":"unchanged")"), HasSubstr(R"("same_work":true)")));
  EXPECT_THAT(refusal_of(bench + "--compare scenarios/turning.yaml"),
              HasSubstr("turning.yaml: not valid JSON"));
  EXPECT_THAT(refusal_of("navsim bench --filter crowd/7"), HasSubstr("matches no benchmark"));
}

TEST_F(Program, BenchTimesBuiltInWorkAndAFolderOfMaps) {
  folder.write("maps/tiny.map", "type octile\nheight 2\nwidth 3\nmap\n.@.\n...\n");
  EXPECT_THAT(
      output_of("navsim bench --maps maps --repetitions 1"),
      ContainsRegex("\npath/tiny .* per search.*\nwalls/tiny .* mean_tick_ms .* npcs 1, worst_tick_ms"));
  folder.write("solid.map", "type octile\nheight 1\nwidth 2\nmap\n@@\n");
  EXPECT_THAT(output_of("navsim bench --maps maps/tiny.map --maps solid.map --filter walls --repetitions 1"),
              ContainsRegex("\nwalls/tiny [^\n]*\nwalls/solid [^\n]* npcs 0"));
  EXPECT_THAT(refusal_of("navsim bench --maps maps --maps maps/tiny.map"),
              HasSubstr("two maps are called `tiny`"));
  EXPECT_THAT(
      output_of("navsim bench --filter 'crowd/100$|flow/10000$' --repetitions 1"),
      ContainsRegex("\ncrowd/100 [^\n]* per NPC tick[^\n]*\nswarm/flow/10000 [^\n]* per bug step[^\n]*\n$"));
}

TEST(BulkScenes, DoAllThatTheyAreTimedFor) {
  for (const bench::BulkScene& scene : bench::bulk_scenes()) {
    const Scenario scenario = scene.make(40);
    Playback playback(scenario);
    play_to(playback, scenario.ticks);
    for (const Event& refusal : {Event(CommandRejected{}), Event(BotNavigateFailed{})}) {
      EXPECT_EQ(playback.event_counts()[refusal.index()], 0) << scene.name;
    }
    for (const ExpectationResult& result : playback.results()) {
      EXPECT_EQ(result.outcome, Standing::kHeld) << scene.name << ": " << result.detail;
    }
  }
}

TEST(MannWhitney, CountsTheOrdersThatAreAtLeastAsLopsided) {
  const auto p = [](const std::vector<double>& a, const std::vector<double>& b) {
    return bench::mann_whitney(a, b);
  };
  EXPECT_DOUBLE_EQ(p({1, 2, 3}, {4, 5, 6}), 2.0 / 20);
  EXPECT_DOUBLE_EQ(p({1, 2, 4}, {3, 5, 6}), 4.0 / 20);
  EXPECT_DOUBLE_EQ(p({1, 1}, {1, 1, 1}), 1);
  EXPECT_DOUBLE_EQ(bench::least_p(5, 5), 2.0 / 252);
  EXPECT_EQ(bench::median({4, 1, 9, 2}), 3);

  // 25 against 25 with U = 200: z = (312.5 - 200 - 0.5) / 51.5, less a little for the ties.
  std::vector<double> a(25);
  std::vector<double> b(25);
  std::iota(a.begin(), a.end(), 0.0);
  std::iota(b.begin(), b.end(), 5.0);
  EXPECT_NEAR(p(a, b), 0.0297, 0.0005);
}

}  // namespace
}  // namespace navsim::test
