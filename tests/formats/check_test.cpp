#include "formats/check.hpp"

#include <gmock/gmock.h>

#include "support/folder.hpp"
#include "support/scenarios.hpp"

namespace navsim::test {
namespace {

constexpr const char* kSound = R"(ticks: 5s
settings: {path: {cost: time}}
grid:
  rows: |
    ..#....
    ..#....
    .......
    ..#....
  indoor: [[0, 0, 1, 1], [3, 0, 6, 1]]
doors:
  - {id: a, at: [2, 2]}
  - {id: b, at: [3, 3], allow: [scout]}
  - {id: c, at: [4, 3]}
exits: [[0, 4], [1, 4]]
npcs:
  - {id: 1, at: [0, 0], role: elder, name: ann, order: {do: go_to, to: [6, 1]}}
  - {id: 2, at: [1, 3], speed: 1.5, order: {do: chase, target: ann}}
  - {id: 10, count: 3, area: [4, 0, 6, 2], tags: [crew], order: {do: wander}}
bugs: [{id: 7, at: [0, 2]}, {id: 8, at: [1, 2]}]
commands:
  - {do: stop, npc: [crew, 2], tick: 2s}
  - {do: set_door, door: a, state: open}
expect:
  - {event: arrived, npc: 1, by: 5s}
  - {npc: ann, activity: idle, near: [6, 1]}
)";

struct Typo {
  std::string old;
  std::string fresh;
  std::size_t line;
};

std::vector<std::size_t> faulty_lines(const std::string& text) {
  std::vector<std::size_t> lines;
  for (const Mistake& mistake : check_content(text, "scene.yaml").mistakes) {
    lines.push_back(mistake.line);
  }
  return lines;
}

/// Mistakes in line order, chosen so that none of them keeps another from being found.
std::vector<Typo> independent_typos() {
  return {{"ticks", "tikcs", 1},
          {"cost: time", "cost: tim", 2},
          {"    .......", "    ......", 7},
          {"0, 1, 1]", "0, 1, 9]", 9},
          {"0, 6, 1]", "0, 9, 1]", 9},
          {"[scout]", "[scuot]", 12},
          {"id: c", "id: b", 13},
          {"[0, 4]", "[9, 9]", 14},
          {"[1, 4]", "[2, 0]", 14},
          {"[0, 0], role", "[2, 0], role", 16},
          {"elder", "eldre", 16},
          {"to: [6, 1]", "to: [60, 1]", 16},
          {"[1, 3]", "[x, 3]", 17},
          {"1.5", "1,5", 17},
          {"count: 3", "count: 30", 18},
          {"wander", "wonder", 18},
          {"[0, 2]", "[2, 1]", 19},
          {"[1, 2]", "[1, 20]", 19},
          {"[crew,", "[crow,", 21},
          {"2s", "soon", 21},
          {"door: a", "door: d", 22},
          {"state: open", "state: ajar", 22},
          {"event:", "evnt:", 24},
          {"npc: ann", "npc: an", 25},
          {"idle", "idel", 25}};
}

TEST(Check, FindsAllMistakesAtOnceAndNoOthers) {
  EXPECT_THAT(faulty_lines(kSound), testing::IsEmpty());
  std::string text = kSound;
  std::vector<std::size_t> lines;
  for (const Typo& typo : independent_typos()) {
    text = replaced(text, typo.old, typo.fresh);
    lines.push_back(typo.line);
    EXPECT_EQ(faulty_lines(text), lines) << text;
  }
  EXPECT_TRUE(check_content(text, "scene.yaml").is_complete);
}

TEST(Check, OneMistakeIsToldOnceAndAsTheLoaderTellsIt) {
  std::vector<Typo> typos = independent_typos();
  typos.insert(typos.end(), {{"npcs:", "npc:", 15},
                             {"grid:", "gird:", 3},
                             {"rows:", "row:", 4},
                             {"doors:", "door:", 10},
                             {"{id: 1,", "{id:1,", 16},
                             {"{id: 1,", "{id: one,", 16},
                             {"{id: 1, ", "{", 16},
                             {"name: ann", "nmae: ann", 16},
                             {"tags: [crew]", "tags: {crew: 1}", 18},
                             {"{id: 10,", "{id: 2,", 18},
                             {"at: [2, 2]", "at: [2, 0]", 11},
                             {"target: ann", "target: 2", 17},
                             {"speed: 1.5", "speed: 1.5, speed: 2", 17},
                             {"near: [6, 1]}", "near: [6, 1}", 25}});
  const Folder folder;
  for (const Typo& typo : typos) {
    folder.write("scene.yaml", replaced(kSound, typo.old, typo.fresh));
    const std::vector<Mistake> mistakes = check_file(folder / "scene.yaml").mistakes;
    ASSERT_EQ(mistakes.size(), 1U) << typo.fresh << (mistakes.empty() ? "" : to_string(mistakes.back()));
    EXPECT_EQ(mistakes[0].line, typo.line) << typo.fresh;
    EXPECT_EQ(to_string(mistakes[0]),
              message_of<InputError>([&] { return make_world(load_scenario(folder / "scene.yaml")); }));
  }
}

TEST(Check, SaysWhenItCouldNotSeeEverything) {
  EXPECT_FALSE(check_content(replaced(kSound, "rows:", "row:"), "scene.yaml").is_complete);
  std::string many = "ticks: 1\ngrid: {rows: ['#.']}\nbugs:\n";
  for (int id = 1; id < 300; ++id) {
    many += "  - {id: " + std::to_string(id) + ", at: [0, 0]}\n";
  }
  const Findings findings = check_content(many, "scene.yaml");
  EXPECT_FALSE(findings.is_complete);
  ASSERT_EQ(findings.mistakes.size(), kMaxMistakes);
  EXPECT_EQ(findings.mistakes.back().line, 3 + kMaxMistakes);
}

TEST(Check, NamesTheIncludeOrBlueprintThatAMistakeIsIn) {
  const Folder folder;
  folder.write("base.yaml", "settings: {radius: 99}");
  folder.write("den.json", R"({"gridWidth": 5, "gridDepth": 5, "placements": [
{"propId": "a", "x": 9, "z": 1},
{"propId": "b", "x": 1}]})");
  folder.write("top.yaml",
               "include: base.yaml\nticks: x\nrooms: [{id: a, blueprint: den.json}, {id: b, blueprint: "
               "den.json, at: [5, 0]}]");
  std::vector<std::string> places;
  for (const Mistake& mistake : check_file(folder / "top.yaml").mistakes) {
    places.push_back(mistake.file.filename().string() + ":" + std::to_string(mistake.line));
  }
  EXPECT_THAT(places, testing::ElementsAre("top.yaml:2", "base.yaml:1", "den.json:2", "den.json:3"));
  EXPECT_EQ(check_file(folder / "den.json").mistakes.size(), 2U);
}

}  // namespace
}  // namespace navsim::test
