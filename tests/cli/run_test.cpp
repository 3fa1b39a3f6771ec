#include <algorithm>

#include <navsim/replay.hpp>

#include "cli/program.hpp"

namespace navsim::test {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

std::string run_turning(const std::string& options) { return "navsim run scenarios/turning.yaml " + options; }

TEST_F(Program, RunLogsEveryTickAndSumsUp) {
  const std::string digest = to_hex(last_digest(parsed(kTurning)));
  EXPECT_THAT(output_of(run_turning("")),
              AllOf(StartsWith("turning: 600 ticks (10.0 s of game time) in "), HasSubstr("2 arrived"),
                    HasSubstr(digest), Not(HasSubstr("\033"))));
  const std::string log = folder.read("navsim-out/turning/ticks.jsonl");
  EXPECT_EQ(std::ranges::count(log, '\n'), 601);
  EXPECT_THAT(log, EndsWith(R"({"tick":600,"digest":")" + digest + "\",\"events\":[]}\n"));

  const std::string json = output_of(run_turning("--json --log none --threads 3"));
  EXPECT_THAT(json, StartsWith(R"({"scenario":"turning","ticks":600,"digest":")" + digest));
  EXPECT_EQ(json, folder.read("navsim-out/turning/summary.json"));
  EXPECT_FALSE(folder.has("navsim-out/turning/ticks.jsonl"));
}

TEST_F(Program, RunTakesItsOptionsInDecimal) {
  EXPECT_THAT(output_of(run_turning("--ticks 010 --seed 010 --json")),
              AllOf(HasSubstr("\"ticks\":10,"), HasSubstr("\"seed\":10,")));
  EXPECT_THAT(output_of("navsim run --set base_speed=0 scenarios/turning.yaml --set mover=direct"),
              Not(HasSubstr("arrived")));
  EXPECT_THAT(output_of(run_turning("--profile")),
              ContainsRegex("phase +min +mean +p95 +p99 +max\n.*  tick +[0-9]"));
}

TEST_F(Program, RunWarnsOfARefusalAndFailsOnAnExpectation) {
  folder.write(
      "a.yaml",
      kTurning + std::string("  - {tick: 7, do: teleport, npc: 1, to: [99, 0]}\nexpect: [{event: left}]"));
  const Printed printed = shell("navsim run a.yaml");
  EXPECT_EQ(printed.status, 1);
  EXPECT_THAT(printed.err, StartsWith("warning: tick 7: teleport was rejected"));
  EXPECT_THAT(printed.out, HasSubstr("  FAILED  {event: left}\n          by tick 600 it had not happened\n"));
}

TEST_F(Program, BadUsageIsExplainedAndWritesNothing) {
  folder.write("bad.yaml", replaced(kTurning, "[0, 15]", "[0, 99]"));
  EXPECT_THAT(refusal_of("navsim run bad.yaml"), StartsWith("bad.yaml:6:30: "));
  EXPECT_THAT(refusal_of("navsim run none.yaml"), StartsWith("none.yaml: cannot read it: No such file"));
  EXPECT_THAT(refusal_of("navsim run scenarios"), HasSubstr("Is a directory"));
  EXPECT_THAT(refusal_of("navsim rnu"), HasSubstr("did you mean `run`?"));
  EXPECT_THAT(refusal_of("navsim run"), HasSubstr("SCENARIO"));
  EXPECT_THAT(refusal_of(run_turning("--tikcs 5")), HasSubstr("did you mean `--ticks`?"));
  EXPECT_THAT(refusal_of(run_turning("--log stat")), HasSubstr("did you mean `state`?"));
  EXPECT_THAT(refusal_of(run_turning("--threads 0")), HasSubstr("--threads must be a whole number from 1"));
  EXPECT_THAT(refusal_of(run_turning("--save scenarios/turning.yaml")), HasSubstr("another file"));
  folder.write("top.yaml", "include: scenarios/turning.yaml");
  EXPECT_THAT(refusal_of("navsim run top.yaml --trace scenarios/turning.yaml"), HasSubstr("another file"));
  EXPECT_THAT(refusal_of(run_turning("--trace same --save ./same")), HasSubstr("another file"));
  EXPECT_FALSE(folder.has("navsim-out"));
}

TEST_F(Program, VersionNamesWhatDecidesCompatibility) {
  EXPECT_THAT(
      output_of("navsim --version"),
      ContainsRegex("engine revision [0-9]+\nformats: scenario 1, golden .*\nvector instructions: [A-Z]"));
}

TEST_F(Program, WatchPrintsAFewPlainFramesWhenThereIsNoTerminal) {
  folder.write("a.yaml",
               "ticks: 1\ngrid: {rows: ['..#', '.,.']}\nnpcs: [{id: 1, at: [0, 0]}]\nbugs: [{id: 1, at: [2, "
               "1]}]\nexits: [[2, 2]]");
  EXPECT_THAT(output_of("navsim run a.yaml --watch"),
              HasSubstr("tick 1 of 1  1 NPC  1 bug\n.@. ##\n. ,,.*\n     X\n"));
}

TEST_F(Program, ASignalEndsARunWithWholeLinesAndASummary) {
  for (const auto& [signal, status] : {std::pair{"INT", 130}, {"TERM", 143}}) {
    // Job control, because a shell's background jobs otherwise ignore Ctrl-C.
    output_of("rm -rf o; set -m; " + run_turning("--ticks 1000000000 --out o --save o/snap &") +
                  "until [[ -s o/ticks.jsonl ]]; do sleep 0.01; done; kill -" + signal + " $!; wait $!",
              status);
    EXPECT_THAT(folder.read("o/ticks.jsonl"), EndsWith("]}\n"));
    EXPECT_THAT(folder.read("o/summary.json"), HasSubstr("\"interrupted\":true"));
    EXPECT_EQ(output_of("ls -A o"), "summary.json\nticks.jsonl\n");
  }
}

TEST_F(Program, HelpIsACommandToo) {
  EXPECT_EQ(output_of("navsim help"), output_of("navsim --help"));
  EXPECT_EQ(output_of("navsim help run"), output_of("navsim run --help"));
  EXPECT_THAT(shell("navsim help rnu").err, AllOf(HasSubstr("unknown command `rnu`"), HasSubstr("`run`")));
}

TEST_F(Program, AClosedPipeEndsARunQuietly) {
  const Printed printed = shell("exec 3> >(true); wait $!; " + run_turning("--watch --out o >&3"));
  EXPECT_EQ(printed.status, 141);
  EXPECT_EQ(printed.err, "");
  EXPECT_EQ(output_of("ls -A o"), "ticks.jsonl\n");
  EXPECT_THAT(folder.read("o/ticks.jsonl"), AllOf(StartsWith("{\"tick\":0,"), EndsWith("]}\n")));
}

TEST_F(Program, ALogThatIsAPipeEndsARunQuietlyWhenItsReaderGoes) {
  const Printed printed = shell("mkdir o; mkfifo o/ticks.jsonl; head -n 2 o/ticks.jsonl & " +
                                run_turning("--ticks 1000000000 --out o --trace o/run.navtrace"));
  EXPECT_EQ(printed.status, 141);
  EXPECT_EQ(printed.err, "");
  EXPECT_EQ(output_of("ls -A o"), "ticks.jsonl\n");
}

TEST_F(Program, AFullDiskLeavesOldFilesAndLogLinesWhole) {
  folder.write("big.yaml", "ticks: 900\ngrid: {size: [60, 60]}\nnpcs: [{id: 1, count: 200}]");
  output_of(run_turning("--save old.snap"));
  const std::string old = folder.read("old.snap");
  EXPECT_THAT(refusal_of("ulimit -f 2; navsim run big.yaml --ticks 1 --log none --save old.snap"),
              StartsWith("old.snap: cannot write it"));
  EXPECT_EQ(folder.read("old.snap"), old);
  EXPECT_THAT(refusal_of("ulimit -f 200; navsim run big.yaml --log state --out o"),
              StartsWith("o/ticks.jsonl: cannot write it"));
  EXPECT_THAT(folder.read("o/ticks.jsonl"), EndsWith("]}\n"));
}

TEST_F(Program, AResumedRunStartsAtItsSnapshotAndMatchesTheWhole) {
  output_of(run_turning("--trace whole.navtrace && ") + run_turning("--ticks 90 --save at.snap"));
  output_of(run_turning("--resume at.snap --save at.snap --trace rest.navtrace --out o"));
  EXPECT_THAT(folder.read("o/ticks.jsonl"), StartsWith("{\"tick\":90,"));
  EXPECT_EQ(output_of("navsim diff whole.navtrace rest.navtrace"),
            "the runs are the same, from tick 90 to tick 600\n");
  EXPECT_THAT(refusal_of(run_turning("--resume at.snap --ticks 5")),
              StartsWith("at.snap: it was saved in tick 600"));
  EXPECT_THAT(output_of("navsim diff whole.navtrace at.snap"),
              StartsWith("the runs are the same in tick 600\n"));
}

TEST_F(Program, ARunResumesFromAGamesOwnSnapshot) {
  const Scenario scenario = parse_scenario(std::string(kTurning), "turning.yaml");
  Playback game(scenario);
  while (game.world().tick() < 90) {
    game.step();
  }
  const std::vector<std::byte> saved = game.world().save();
  folder.write("game.snap", {reinterpret_cast<const char*>(saved.data()), saved.size()});
  output_of(run_turning("--trace whole.navtrace && ") +
            run_turning("--resume game.snap --trace rest.navtrace"));
  EXPECT_EQ(output_of("navsim diff whole.navtrace rest.navtrace"),
            "the runs are the same, from tick 90 to tick 600\n");
  EXPECT_THAT(refusal_of(run_turning("--resume game.snap --seed 99")), HasSubstr("another seed"));
}

TEST_F(Program, ABundlePlaysAsItsScenarioWithoutItsFiles) {
  folder.write("a.map", "type octile\nheight 2\nwidth 6\nmap\n..@...\n......\n");
  folder.write("part.yaml", "npcs: [{id: 1, count: 3, order: {do: wander}}]\n");
  folder.write("a.yaml", "{ticks: 200, include: [part.yaml], grid: {file: a.map}, expect: [{event: said}]}\n");
  output_of("navsim run a.yaml --seed 4 --trace a.navtrace", 1);
  output_of("navsim bundle a.yaml --seed 4 > b.yaml && rm a.map part.yaml");
  EXPECT_THAT(output_of("navsim run b.yaml --trace b.navtrace", 1), HasSubstr("said"));
  EXPECT_THAT(output_of("navsim diff a.navtrace b.navtrace"), StartsWith("the runs are the same"));
  EXPECT_THAT(refusal_of("navsim bundle a.yaml"), HasSubstr("part.yaml"));
}

TEST_F(Program, PathAnswersOneQueryOrAList) {
  folder.write("a.map", "type octile\nheight 2\nwidth 12\nmap\n..@@@@@@@@..\n..@@@@@@@@..\n");
  folder.write("a.scen",
               "version 1\n0 a.map 12 2 0 0 1 1 1.41421\n0 a.map 12 2 0 0 11 0 0\n0 a.map 12 2 0 0 1 0 2\n");
  EXPECT_THAT(output_of("navsim path a.map --from 0,0 --to 1,1"),
              ContainsRegex("^complete: cost 1.414, .*\n0,0 1,1\n$"));
  EXPECT_THAT(output_of("navsim path a.map --from 0,0 --to 1,1 --moves 4 --json"),
              StartsWith(R"({"status":"complete","cost":2,)"));
  EXPECT_EQ(output_of("navsim path a.map --from 0,0 --to 11,0", 1), "invalid: no path from 0,0 to 11,0\n");
  EXPECT_THAT(output_of("navsim path a.map --scen a.scen --json", 1),
              HasSubstr("\n{\"queries\":3,\"mismatches\":1,"));
  EXPECT_THAT(refusal_of("navsim path a.map --from 0,0 --to 12,0"), HasSubstr("from 0,0 to 11,1"));
}

}  // namespace
}  // namespace navsim::test
