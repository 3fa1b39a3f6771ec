#include "cli/program.hpp"

namespace navsim::test {
namespace {

TEST_F(Program, InitWritesAStarterThatRunsAndNeverOverwrites) {
  EXPECT_THAT(output_of("navsim init && navsim run scenario.yaml"),
              testing::HasSubstr("5 of 5 expectations held"));
  output_of("navsim verify scenario.yaml --update && navsim verify scenario.yaml");
  output_of("navsim init new/yard && navsim init new && navsim check new/yard.yaml new/scenario.yaml");
  folder.write("scenario.yaml", "mine");
  EXPECT_THAT(refusal_of("navsim init"), testing::StartsWith("scenario.yaml: it exists already"));
  EXPECT_EQ(folder.read("scenario.yaml"), "mine");
  EXPECT_THAT(refusal_of("ln -s nowhere link.yaml; navsim init link.yaml"), testing::HasSubstr("exists"));
  EXPECT_THAT(refusal_of("ulimit -f 1; navsim init cut.yaml"),
              testing::StartsWith("cut.yaml: cannot write it"));
  EXPECT_FALSE(folder.has("cut.yaml"));
}

TEST_F(Program, CheckListsEveryMistakeOfEveryFile) {
  folder.write("scenarios/parts/base.yaml", "settings: {radius: 99}");
  folder.write("scenarios/a.yaml",
               "include: parts/base.yaml\nticks: 1\ngrid: {rows: ['#.']}\nnpcs: [{id: 1, at: [0, 0]}]");
  folder.write("scenarios/b.yaml", "include: parts/base.yaml\nticks: 1\ngrid: {size: [1, 1]}");
  EXPECT_EQ(refusal_of("navsim check scenarios none.yaml"),
            "none.yaml: cannot read it: No such file or directory\n"
            "scenarios/a.yaml:4:20: [0, 0] is inside a wall; choose an open cell\n"
            "scenarios/parts/base.yaml:1:20: `radius` must be a number from 0.05 to 8 (cells), not `99`\n"
            "3 mistakes in 3 of 4 files\n");
  EXPECT_THAT(output_of("navsim check scenarios/b.yaml --json", 2),
              testing::StartsWith(R"({"results":[{"file":"scenarios/b.yaml","complete":true,"mistakes":[)"
                                  R"({"file":"scenarios/parts/base.yaml","line":1,"column":20,"message":)"));
}

TEST_F(Program, CheckPassesOverWhatNavsimWroteButNotACycleOrAnEmptyFolder) {
  output_of("navsim schema > navsim.schema.json && navsim run scenarios/turning.yaml");
  EXPECT_EQ(output_of("navsim check ."), "1 file: no mistakes\n");
  EXPECT_THAT(refusal_of("navsim check navsim-out"), testing::HasSubstr("there is no scenario"));
  folder.write("loop/a.yaml", "include: b.yaml");
  folder.write("loop/b.yaml", "include: a.yaml");
  EXPECT_THAT(refusal_of("navsim check loop"), testing::HasSubstr("cycle"));
  EXPECT_THAT(shell("navsim verify loop").err, testing::HasSubstr("cycle"));
}

TEST_F(Program, AGermanLocaleAndPathsWithSpacesAndAccentsChangeNoByte) {
  folder.write("mes scènes/pièces/la cour.map", "type octile\nheight 2\nwidth 9\nmap\n.........\n...T.....\n");
  folder.write("mes scènes/été 1.yaml",
               "ticks: 1100\ngrid: {file: pièces\\la cour.map}\nnpcs: [{id: 1000, at: [0, 0], speed: 1.500, "
               "order: {do: wander}}]");
  const std::string script =
      "navsim verify 'mes scènes' --update >/dev/null && navsim run 'mes scènes/été 1.yaml' --log state --json "
      "&& "
      "navsim path 'mes scènes/été 1.yaml' --from 0,0 --to 8,1 --radius 0.25 && "
      "cat 'golden/été 1.golden' 'navsim-out/été 1/ticks.jsonl' && rm -r golden";
  const std::string plain = output_of("export LC_ALL=C; " + script);
  EXPECT_EQ(output_of("localedef -i de_DE -f ISO-8859-1 ./comma && export LOCPATH=$PWD LC_ALL=comma && "
                      "[[ $(locale decimal_point) == , ]] && " +
                      script),
            plain);
}

}  // namespace
}  // namespace navsim::test
