#include <nlohmann/json.hpp>

#include "cli/program.hpp"

namespace navsim::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class Tuning : public Program {
 protected:
  Tuning() {
    constexpr const char* kGap = R"(ticks: 20s
tick_rate: 20
grid: {rows: ["......#......", "......#......", ".............", "......#......", "......#......"]}
npcs: [{id: 1, count: COUNT, area: [0, 0, 4, 4], order: {do: go_to, to: [12, 2], within: 2, then: leave}}]
)";
    folder.write("few.yaml", replaced(kGap, "COUNT", "2"));
    folder.write("many.yaml", replaced(kGap, "COUNT", "14"));
  }

  nlohmann::json metrics_printed_by(const std::string& script, int status = 0) {
    return nlohmann::json::parse(output_of(script + " --json", status)).at("metrics");
  }

  /// Starts a sweep of many seeds, and sends it a signal once `condition` holds.
  Printed signalled(const std::string& arguments, const std::string& condition, const std::string& signal,
                    const std::string& then = "") {
    return shell("set -m; navsim sweep --seeds 1..100000000 " + arguments + " & until " + condition +
                 "; do sleep 0.05; kill -0 $! || exit; done; kill -" + signal + " $!; " + then + "wait $!");
  }
};

TEST_F(Tuning, ARunsSummaryHasEveryMetric) {
  EXPECT_THAT(output_of("navsim run many.yaml"), HasSubstr("  metrics orders_open 0, orders_gave_up 0, "));
  const nlohmann::json metrics = metrics_printed_by("navsim run many.yaml");
  EXPECT_EQ(metrics.size(), kMetrics.size());
  EXPECT_GT(metrics.at("delay_p95"), 1.5);
  EXPECT_EQ(metrics_printed_by("navsim run many.yaml --threads 2 --log all"), metrics);
  EXPECT_TRUE(metrics_printed_by("navsim run many.yaml --ticks 0").at("delay_p95").is_null());
}

TEST_F(Tuning, OnlyAGatedMetricThatIsWorseFailsAComparison) {
  const nlohmann::json worse = metrics_printed_by("navsim sweep many.yaml --against few.yaml --seeds 1..10", 1);
  const nlohmann::json& delay = worse.at("delay_p95");
  EXPECT_EQ(delay.at("verdict"), "worse");
  EXPECT_TRUE(0 < delay.at("interval")[0] && delay.at("interval")[0] < delay.at("change") &&
              delay.at("change") < delay.at("interval")[1]);

  const nlohmann::json better = metrics_printed_by("navsim sweep few.yaml --against many.yaml --seeds 1..10");
  EXPECT_EQ(better.at("delay_p95").at("verdict"), "better");
  EXPECT_EQ(better.at("throughput").at("verdict"), "worse");
  for (const nlohmann::json& effect : metrics_printed_by("navsim sweep many.yaml --against many.yaml")) {
    EXPECT_EQ(effect.at("verdict"), "same");
  }
}

TEST_F(Tuning, ASettingChangesOnlyTheFirstOfTheTwo) {
  EXPECT_THAT(output_of("navsim sweep many.yaml --against many.yaml --set base_speed=0.2 --seeds 1..8", 1),
              AllOf(HasSubstr("many.yaml with --set against many.yaml: 8 seeds\n"),
                    HasSubstr("a gated metric (*) is worse\n")));
}

TEST_F(Tuning, AComparisonThatCannotTellSaysWhy) {
  EXPECT_THAT(refusal_of("navsim sweep many.yaml --against few.yaml --seeds 1..7"),
              HasSubstr("at least 8 seeds"));
  EXPECT_THAT(shell("navsim sweep scenarios/turning.yaml --against scenarios/turning.yaml --set base_speed=3 "
                    "--seeds 1..8")
                  .err,
              HasSubstr("every seed gives the same runs"));
  EXPECT_THAT(refusal_of("navsim sweep many.yaml --against none.yaml"), HasSubstr("none.yaml"));
}

TEST_F(Tuning, ShardsOfAComparisonMergeToTheUnshardedResult) {
  const std::string job = "navsim sweep many.yaml --against few.yaml --seeds 3..22 --json";
  EXPECT_EQ(output_of("for i in 1 2 3; do " + job + " --shard $i/3 >$i.json; done; navsim merge ?.json", 1),
            output_of(job, 1));
}

TEST_F(Tuning, VerifyShowsTheMetricsBesideAChangedGolden) {
  output_of("cp few.yaml scenarios/turning.yaml; navsim verify --update --every 5s");
  EXPECT_THAT(output_of("cp many.yaml scenarios/turning.yaml; navsim verify", 1),
              testing::ContainsRegex("metrics: .*delay_p95 1[.0-9]* -> [0-9]"));
  EXPECT_THAT(output_of("navsim verify --json", 1), HasSubstr(R"("metrics":{"expected":{"orders_open":0,)"));
  EXPECT_THAT(refusal_of("navsim verify --every 5s"), HasSubstr("--update"));
}

TEST_F(Tuning, AnInterruptedSweepHasWrittenItsFindingAndReportsIt) {
  // The seed's run would take hours, so the file cannot have waited for its end.
  folder.write("long.yaml", R"(ticks: 1000000000
grid: {size: [40, 40]}
npcs: [{id: 1, count: 100, order: {do: wander}}]
expect: [{event: path_found, max: 150}]
)");
  for (const auto& [signal, status] : {std::pair{"INT", 130}, {"TERM", 143}}) {
    const Printed printed = signalled("long.yaml --out found", "[ -e found/long-expect_1-1.yaml ]", signal);
    EXPECT_EQ(printed.status, status);
    EXPECT_THAT(printed.out, AllOf(HasSubstr("when interrupted"), HasSubstr("not fully shrunk")));
    EXPECT_THAT(output_of("ls found"), "long-expect_1-1.yaml\n");
    output_of("navsim run found/long-expect_1-1.yaml; status=$?; rm -r found; exit $status", 1);
  }
}

TEST_F(Tuning, ASweepReportsThoughSigtermComesTwiceAsFromTimeout) {
  output_of("echo 'expect: [{event: left, max: 3}]' >>many.yaml");
  const Printed printed = signalled("many.yaml --out found", "[ -d found ]", "TERM",
                                    "for i in {1..2000}; do kill $! || break; done; ");
  EXPECT_THAT(printed.out, HasSubstr("when interrupted"));
}

TEST_F(Tuning, ASweepKeepsATestCaseThatWasEdited) {
  output_of("echo 'expect: [{event: left, max: 3}]' >>many.yaml");
  const std::string sweep = "navsim sweep many.yaml --seeds 1..4 --out found";
  EXPECT_THAT(output_of(sweep + "; " + sweep, 1), Not(HasSubstr(".2.yaml")));
  EXPECT_THAT(output_of("echo '# mine' >>found/many-expect_1-1.yaml; " + sweep, 1),
              HasSubstr("found/many-expect_1-1.2.yaml"));
  EXPECT_THAT(folder.read("found/many-expect_1-1.yaml"), testing::EndsWith("# mine\n"));
}

}  // namespace
}  // namespace navsim::test
