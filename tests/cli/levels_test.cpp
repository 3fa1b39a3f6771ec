#include "support/levels.hpp"

#include "cli/program.hpp"

namespace navsim::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

TEST_F(Program, NewArtLeavesAGoldenAloneAndAMovedWallNamesItsCells) {
  folder.write("town/town.tsx", kTileset);
  folder.write("town/boulder.tx", kTemplate);
  folder.write("town/a.json", kTmj);
  folder.write("town/walk.yaml",
               "ticks: 3\ngrid: {file: a.json, cells: [{class: rock, cell: '#'}]}\nnpcs: [{id: 1, at: Gate}]");
  output_of("navsim verify town --update");
  const std::string golden = folder.read("golden/walk.golden");

  folder.write("town/a.json", replaced(replaced(kTmj, "2,3,1,0,", "1,3,5,11,"), "Sky", "Clouds"));
  EXPECT_THAT(output_of("navsim verify town --update"), StartsWith("pass"));
  EXPECT_EQ(folder.read("golden/walk.golden"), golden);

  folder.write("town/a.json", replaced(kTmj, "2,3,1,0,", "2,1,3,0,"));
  EXPECT_THAT(output_of("navsim verify town", 1),
              testing::AllOf(StartsWith("scenario_changed walk"),
                             HasSubstr("2 cells changed: [1, 0] `#` -> `.`, [2, 0] `.` -> `#`")));
  EXPECT_THAT(output_of("navsim verify town --json", 1),
              HasSubstr(R"("changed_cells":[{"cell":[1,0,0],"expected":"#","actual":"."},{"cell":[2,0,0])"));
}

TEST_F(Program, RenderWritesTheMapAsRows) {
  const std::string map = "ticks: 9\ngrid: {levels: [['.#H', ',..'], ['..H', '###']]}\n";
  folder.write("a.yaml", map + "commands: [{tick: 2, do: set_cell, at: [0, 0], cell: '#'}]");
  EXPECT_EQ(output_of("navsim render a.yaml --out a.txt; cat a.txt"), "a.txt\n.#H\n,..\n\n..H\n###\n");
  EXPECT_EQ(output_of("navsim render a.yaml --out a.txt --tick 2 --area 0,0,1,0; cat a.txt"), "a.txt\n##\n");
  EXPECT_THAT(refusal_of("navsim render a.yaml --out a.txt --heat"), HasSubstr("--heat is for a picture"));

  folder.write("walled-in.yaml", map + "npcs: [{id: 1, at: [1, 0]}]");
  EXPECT_EQ(output_of("navsim render walled-in.yaml --out a.txt --area 1,1,2,1,1; cat a.txt"), "a.txt\n##\n");
  folder.write("notes.txt", "Move the wall.\n");
  EXPECT_THAT(refusal_of("navsim render a.yaml --out notes.txt"), HasSubstr("is not a map's rows"));
}

TEST_F(Program, APictureThatIsTheLevelIsNotDrawnOver) {
  folder.write("a.png", png_row(2, 8, 0, "\xff\xff"));
  folder.write("a.yaml", "ticks: 1\ngrid: {file: a.png}");
  EXPECT_THAT(refusal_of("navsim render a.yaml --out a.png"), HasSubstr("this command also uses"));
  EXPECT_THAT(refusal_of("navsim path a.yaml --from 0,0 --to 1,0 --out a.png"),
              HasSubstr("this command also uses"));
}

}  // namespace
}  // namespace navsim::test
