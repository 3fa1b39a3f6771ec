#include "bench/bench.hpp"

#include "bench/bulk_scenes.hpp"
#include "bench/results.hpp"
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

constexpr const char* kBenchTurning = "navsim bench --scenario scenarios/turning.yaml ";

TEST_F(Program, BenchWritesRepetitionsAndAggregatesWhateverTheEnvironment) {
  output_of(
      "BENCHMARK_FILTER=none BENCHMARK_REPORT_AGGREGATES_ONLY=true BENCHMARK_LIST_TESTS=true "
      "BENCHMARK_OUT=stray BENCHMARK_CONTEXT=stray=1 BENCHMARK_REPETITIONS=7 BENCHMARK_TIME_UNIT=s " +
      std::string(kBenchTurning) + "--repetitions 3 --out a.json");
  const bench::Json json = toolkit::read_json(folder / "a.json");
  EXPECT_FALSE(folder.has("stray"));
  EXPECT_FALSE(json.at("context").contains("stray"));
  EXPECT_TRUE(json.at("context").at("caches").is_array());  // Bencher knows the format by this.
  std::vector<std::string> names;
  std::vector<double> times;
  for (const bench::Json& entry : json.at("benchmarks")) {
    names.push_back(replaced(entry.at("name"), "scenario/turning/manual_time", ""));
    times.push_back(entry.at("real_time"));
    for (const char* const key : {"cpu_time", "iterations", "items_per_second", "work_bug_steps", "threads"}) {
      EXPECT_TRUE(entry.at(key).is_number()) << key;
    }
    EXPECT_EQ(entry.at("time_unit"), "ms");
  }
  ASSERT_THAT(names, testing::ElementsAre("", "", "", "_mean", "_median", "_stddev", "_cv"));
  EXPECT_DOUBLE_EQ(times[3], (times[0] + times[1] + times[2]) / 3);
  EXPECT_EQ(times[4], bench::median({times[0], times[1], times[2]}));
  EXPECT_DOUBLE_EQ(times[6], times[5] / times[3]);
}

TEST_F(Program, TheWorkGateIgnoresTheClockAndRefusesToCheckNothing) {
  const std::string gate = std::string(kBenchTurning) + "--gate work --compare base.json";
  folder.write("base.json", replaced(baseline_of("1e-6"), "77", "3"));
  EXPECT_THAT(output_of(gate), HasSubstr("unchanged"));
  folder.write("base.json", replaced(baseline_of("1e6"), "77", "2"));
  EXPECT_THAT(output_of(gate, 1), ContainsRegex("50.0% searches +more work"));
  folder.write("base.json", replaced(baseline_of("1"), "work_searches", "other"));
  EXPECT_THAT(refusal_of(gate + " --json --repetitions 1"), HasSubstr("base.json: it has no counted work"));
  EXPECT_THAT(refusal_of("navsim bench --gate work"), HasSubstr("needs a baseline"));
  EXPECT_THAT(refusal_of("navsim bench --compare base.json --against navsim"), HasSubstr("choose one"));
}

TEST_F(Program, BenchTakesTurnsWithAnotherProgram) {
  const std::string against = std::string(kBenchTurning) + "--against './the other' ";
  const auto other_does = [&](const std::string& script) {
    folder.write("the other", "#!/bin/sh\n" + script);
    output_of("chmod +x 'the other'");
  };
  folder.write("fast.json", baseline_of("1e-12"));
  other_does(R"(echo "$BENCHMARK_FILTER$*" >> calls; cat fast.json)");
  EXPECT_THAT(output_of("BENCHMARK_FILTER=none " + against + "--repetitions 4 --out own.json", 1),
              ContainsRegex("% +slower +another digest"));
  EXPECT_EQ(output_of("uniq -c calls | tr -s ' '; grep -c '\"iteration\"' own.json"),
            " 4 bench --json --repetitions 1 --threads 1 --scenario=scenarios/turning.yaml\n4\n");

  other_does("echo 'out of order' >&2; exit 3");
  EXPECT_THAT(refusal_of(against),
              HasSubstr("the other: it exited with status 3 on scenario/turning:\nout of"));
  other_does("echo hello");
  EXPECT_THAT(refusal_of(against), HasSubstr("the output of ./the other: not valid JSON"));
  EXPECT_THAT(refusal_of(std::string(kBenchTurning) + "--against ./absent"),
              HasSubstr("absent: cannot run it"));

  // The other program lacks the crowd, and must be asked for the search by a name full of metacharacters.
  folder.write("a+b (1).map", "type octile\nheight 2\nwidth 3\nmap\n.@.\n...\n");
  other_does(R"(case "$*" in *=^walls*) exec navsim bench --filter none;; esac; exec navsim "$@")");
  EXPECT_THAT(output_of("navsim bench --maps 'a+b (1).map' --against './the other' --gate work"),
              ContainsRegex("unchanged +same digest and work\nwalls/a.b .1. +is not in the baseline"));
}

TEST_F(Program, TwoScenariosOfOneNameAreTimedApart) {
  EXPECT_THAT(output_of(std::string(kBenchTurning) + "--scenario scenarios/turning.yaml --repetitions 1"),
              ContainsRegex("scenario/turning .*scenario/turning#2 "));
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

}  // namespace
}  // namespace navsim::test
