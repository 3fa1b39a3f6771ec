#include "cli/program.hpp"

namespace navsim::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

TEST_F(Program, VerifyNamesADivergenceForPeopleAndForCi) {
  EXPECT_THAT(output_of("navsim verify", 1), StartsWith("missing turning\n"));
  EXPECT_THAT(output_of("navsim verify --update"), StartsWith("updated turning\n        new\n"));
  EXPECT_THAT(output_of("navsim verify --strict"), StartsWith("pass    turning\n1 scenario in "));

  folder.write("scenarios/turning.yaml",
               replaced(kTurning, "[0, 15]", "[0.5, 15]") + "expect: [{event: said, text: '<&>'}]");
  const std::string story = "tick 0, NPC 2 (guard), pos.x: expected 0, got 0.5; ";
  EXPECT_THAT(output_of("navsim verify --junit ci/report.xml --out kept", 1),
              StartsWith("scenario_changed turning\n        " + story));
  EXPECT_THAT(folder.read("ci/report.xml"),
              AllOf(HasSubstr(R"(tests="1" failures="1" errors="0")"), HasSubstr("&#60;&#38;&#62;"),
                    HasSubstr(R"(<failure type="scenario_changed" message=")" + story)));
  EXPECT_THAT(output_of("navsim diff golden/turning.navtrace kept/turning.navtrace", 1), StartsWith(story));
  EXPECT_THAT(
      output_of("navsim verify --json", 1),
      HasSubstr(
          R"("first_difference":{"tick":0,"part":"npc","id":2,"field":"pos.x","expected":0,"actual":0.5)"));

  folder.write("scenarios/turning.yaml", replaced(kTurning, "[0, 15]", "[0.5, 15]"));
  EXPECT_THAT(output_of("navsim verify --update"), StartsWith("updated turning\n        " + story));
}

TEST_F(Program, GoldensMirrorSubfoldersHoweverTheScenarioIsNamed) {
  folder.write("scenarios/deep/part.yaml", "grid: {size: [3, 3]}");
  folder.write("scenarios/deep/v1.2.yaml", "include: [part.yaml]\nticks: 2");
  EXPECT_THAT(output_of("navsim verify --update"), HasSubstr("2 updated"));
  EXPECT_TRUE(folder.has("golden/deep/v1.2.golden"));
  EXPECT_TRUE(folder.has("golden/deep/v1.2.navtrace"));
  for (const char* const script :
       {"navsim verify scenarios/deep/", "navsim verify \"$PWD/scenarios/deep/v1.2.yaml\"",
        "cd scenarios/deep; navsim verify . v1.2.yaml --golden ../../golden"}) {
    EXPECT_THAT(output_of(script), StartsWith("pass    deep/v1.2\n1 scenario in"));
  }
  EXPECT_THAT(output_of("rm scenarios/turning.yaml; navsim verify"),
              HasSubstr("orphan  golden/turning.golden"));
  EXPECT_THAT(refusal_of("rm -r scenarios/deep; navsim verify"), HasSubstr("there is no scenario"));
}

TEST_F(Program, ARootGivesAFolderOfAnyNameTheSameGoldensHoweverItIsEntered) {
  folder.write("levels/a/m.yaml", "ticks: 1\ngrid: {size: [1, 1]}");
  output_of("navsim verify levels --update");
  for (const std::string path : {"levels", "levels/a", "levels/a/m.yaml"}) {
    EXPECT_THAT(output_of("navsim verify --root levels/ " + path), StartsWith("pass    a/m\n1 scenario in"));
  }
  EXPECT_THAT(refusal_of("navsim verify --root levels"), HasSubstr("not under --root"));
}

TEST_F(Program, AGoldensPlaceDoesNotDependOnHowThePathIsTyped) {
  folder.write("levels/town/m.yaml", "ticks: 1\ngrid: {size: [1, 1]}");
  for (const std::string script :
       {"navsim verify levels", "navsim verify levels/town/", "navsim verify ./levels/town/m.yaml",
        "navsim verify \"$PWD/levels/town\"", "rm -r scenarios; navsim verify .",
        "cd levels/town; navsim verify m.yaml --golden ../../golden"}) {
    output_of(script + " --update");
    EXPECT_EQ(output_of("find golden -name '*.golden'; rm -r golden"), "golden/town/m.golden\n") << script;
  }
  folder.write("scenarios/turning.yaml", kTurning);
  EXPECT_THAT(output_of("navsim verify . --update"), HasSubstr("updated turning\n"));
}

TEST_F(Program, AGoldenThatWasRecordedFromAnotherRootIsFoundUnlessItIsAnotherScenarios) {
  folder.write("tests/nav/m.yaml", "ticks: 1\ngrid: {size: [1, 1]}");
  for (const std::string root : {"tests/nav", "."}) {
    output_of("rm -rf golden tests/nav/town; navsim verify tests/nav --update --root " + root);
    folder.write("tests/nav/town/m.yaml", "ticks: 2\ngrid: {size: [1, 1]}");
    EXPECT_THAT(output_of("navsim verify tests/nav/town/m.yaml", 1), StartsWith("missing nav/town/m\n"));
    for (const std::string path : {"tests", "tests/nav", "tests/nav/m.yaml"}) {
      EXPECT_THAT(shell("navsim verify " + path).out, StartsWith("pass ")) << path;
    }
  }
}

TEST_F(Program, AFileThatMayBeAScenarioIsNeverPassedOver) {
  for (const std::string key : {"properties", "digest", "results", "failures", "benchmarks", "waypoints",
                                "gridWidth", "first_difference"}) {
    for (const std::string rest :
         {R"("ticks": 1, "grid": {"size": [1, 1]})", R"("$schema": "a", "ticks": 1)"}) {
      folder.write("scenarios/other.json", replaced("{\"KEY\": {}, " + rest + "}", "KEY", key));
      EXPECT_THAT(output_of("navsim verify --update", 2), HasSubstr("error   other")) << key;
      EXPECT_THAT(shell("navsim check scenarios").err, HasSubstr("other.json:1:")) << key;
    }
  }
}

TEST_F(Program, WhateverIsPassedOverIsListed) {
  folder.write("scenarios/.draft.yaml", kTurning);
  folder.write("scenarios/den.json", R"({"gridWidth": 5, "gridDepth": 5})");
  folder.write("scenarios/part.yaml", "grid: {size: [3, 3]}");
  folder.write("scenarios/whole.yaml", "include: part.yaml\nticks: 1");
  output_of(R"(mkdir more; ln -s ../more scenarios/linked; cd scenarios; navsim schema > schema.json
navsim run whole.yaml --out .out --json > run.json)");
  for (const std::string command : {"navsim verify --update", "navsim check scenarios"}) {
    for (const std::string file : {".draft.yaml", ".out", "den.json", "linked", "run.json", "schema.json"}) {
      EXPECT_THAT(shell(command).err, HasSubstr("skipped scenarios/" + file + " ("));
      EXPECT_THAT(output_of(command + " --json"),
                  HasSubstr("{\"file\":\"scenarios/" + file + "\",\"reason\":"));
    }
  }
  EXPECT_THAT(shell("navsim verify").err,
              HasSubstr("skipped scenarios/part.yaml (a part of another scenario)"));
}

TEST_F(Program, NoOutputReplacesAScenarioOrAGolden) {
  folder.write("scenarios/plain.json", R"({"ticks": 1, "grid": {"size": [1, 1]}})");
  output_of(
      "navsim verify --update --json >results.json && navsim check . && mkdir before && cp -r scenarios golden "
      "before");
  for (const std::string job : {"verify --junit", "bench --out", "run scenarios/turning.yaml --save",
                                "run scenarios/turning.yaml --trace"}) {
    for (const char* const file :
         {" scenarios/turning.yaml", " scenarios/plain.json", " golden/turning.golden"}) {
      EXPECT_THAT(refusal_of("navsim " + job + file), HasSubstr("another file than"));
    }
  }
  output_of("diff -r before/scenarios scenarios && diff -r before/golden golden");
}

TEST_F(Program, AJsonFileInASuiteIsAScenarioUnlessItIsABlueprint) {
  folder.write("scenarios/plain.json", R"({"ticks": 1, "grid": {"size": [1, 1]}})");
  folder.write("scenarios/hall.json", R"({"id": "hall", "gridWidth": 5, "gridDepth": 5})");
  EXPECT_THAT(output_of("navsim verify --update"), HasSubstr("2 updated"));
  EXPECT_TRUE(folder.has("golden/plain.golden"));
}

TEST_F(Program, AClashOfNamesOrABadFileIsAnErrorAndTheOthersStillRun) {
  folder.write("scenarios/copy.yaml", replaced(kTurning, "name: turning", "name: Turning"));
  folder.write("scenarios/bad.yaml", "tikcs: 1");
  folder.write("scenarios/good.yaml", "ticks: 1\ngrid: {size: [1, 1]}");
  const Printed printed = shell("navsim verify --update");
  EXPECT_EQ(printed.status, 2);
  EXPECT_THAT(printed.err, AllOf(StartsWith("scenarios/bad.yaml:1:1: "),
                                 HasSubstr("clashes with that of scenarios/copy.yaml")));
  EXPECT_EQ(output_of("ls golden"), "good.golden\ngood.navtrace\n");
}

TEST_F(Program, AFullDiskDuringAnUpdateLeavesTheOldGolden) {
  output_of("navsim verify --update; cp -r golden before");
  folder.write("scenarios/turning.yaml", replaced(kTurning, "[10, 18]", "[10, 12]"));
  output_of("ulimit -f 4; navsim verify --update", 2);
  output_of("diff -r golden before");
}

/// Fails on the seeds that put the NPC in the east.
constexpr const char* kCoinToss = R"(name: toss
ticks: 5
grid: {size: [8, 8]}
npcs: [{id: 1, count: 6}]
expect: [{npc: 3, near: [0, 4], within: 4.5}]
)";

TEST_F(Program, SweepWritesASmallScenarioThatStillFails) {
  folder.write("toss.yaml", kCoinToss);
  EXPECT_THAT(output_of("navsim sweep toss.yaml --seeds 1..20 --out found", 1),
              AllOf(StartsWith("toss: 20 seeds of 5 ticks, 1 kind of failure\n  expect_1 in "),
                    HasSubstr("shrunk to 1 NPC, 0 bugs, 0 commands, 5 ticks: found/toss-expect_1-")));
  EXPECT_THAT(output_of("navsim run found/*.yaml", 1), HasSubstr("FAILED"));
  EXPECT_EQ(output_of("navsim sweep scenarios/turning.yaml --seeds 4..5"),
            "turning: 2 seeds of 600 ticks, no failure\n");
  EXPECT_THAT(refusal_of("navsim sweep toss.yaml --seeds 9..1"), HasSubstr("rising range"));
}

TEST_F(Program, ShardsMergeToTheUnshardedResult) {
  folder.write("scenarios/toss.yaml", kCoinToss);
  for (const std::string job :
       {"navsim sweep scenarios/toss.yaml --seeds 5..400 --json", "navsim verify --json"}) {
    const std::string whole = output_of(job, 1);
    // The line that docs/goldens.md gives.
    EXPECT_NE(shell("parallel '" + job + " --threads 1 --shard {}/4 > shard-{}.json' ::: $(seq 4)").status,
              127);
    EXPECT_EQ(output_of("navsim merge shard-*.json", 1), whole);
    EXPECT_THAT(refusal_of("navsim merge shard-[124].json"), HasSubstr("shard 3/4 is missing"));
    EXPECT_THAT(refusal_of("navsim merge shard-*.json shard-2.json"), HasSubstr("the same shard"));
  }
  EXPECT_THAT(refusal_of("navsim verify --shard 0/2"), HasSubstr("from 1 to n"));
}

}  // namespace
}  // namespace navsim::test
