#include <gmock/gmock.h>

#include "support/folder.hpp"
#include "support/scenarios.hpp"

namespace navsim::test {
namespace {

constexpr const char* kBlueprint = R"({
  "name": "Den", "gridWidth": 6, "gridDepth": 5, "editor": {"zoom": 2},
  "doorPositions": [{"x": 0, "z": 1, "facing": "west"}],
  "placements": [
    {"propId": "sofa", "x": 3, "z": 3, "span": {"w": 900, "d": 1}, "rotation": 90},
    {"propId": "rug", "x": 2, "z": 2, "type": "decoration"},
    {"propId": "nap", "x": 4, "z": 1, "type": "interaction", "interactionType": "sleep"}
  ]
})";

Scenario with_blueprint(const std::string& blueprint) {
  const Folder folder;
  folder.write("den.json", blueprint);
  return parse_scenario(R"(ticks: 5s
rooms: [{id: den, blueprint: den.json, at: [1, 0]}]
npcs: [{id: 1, at: [0, 1], status: sleeping}]
commands: [{tick: 9, do: add_prop, room: den, prop: box, at: [1, 3]}]
expect: [{npc: 1, room: none, tick: 1}, {npc: 1, room: den, activity: sleeping}]
)",
                        folder / "scene.yaml");
}

TEST(Blueprints, AreStampedIntoAGridThatIsJustLargeEnough) {
  const World world = make_world(with_blueprint(kBlueprint));
  EXPECT_EQ(world.map().cells,
            ".######"
            "......#"
            "......#"
            ".#..###"
            ".######");
  EXPECT_EQ(world.doors().size(), 2U);
  EXPECT_EQ(world.describe(world.rooms()[0]),
            "Den has 1 Rug (center) and 1 Sofa (center), with 1 door (west).");
}

TEST(Blueprints, AreWrittenOutSoThatTheScenarioStandsAlone) {
  const Scenario scenario = with_blueprint(kBlueprint);
  const Scenario again = parsed(to_yaml(scenario));
  EXPECT_EQ(last_digest(again), last_digest(scenario));
  Playback playback(again);
  play_to(playback, again.ticks);
  EXPECT_THAT(playback.results(), testing::Each(testing::Field(&ExpectationResult::outcome, Standing::kHeld)));
}

TEST(Blueprints, ReadTheSameHoweverTheyWereSaved) {
  for (const std::string& text :
       {utf16(replaced(kBlueprint, "\n", "\r\n"), false), "\uFEFF" + std::string(kBlueprint),
        replaced(kBlueprint, "  ", "\t"), replaced(kBlueprint, "propId", "PropID")}) {
    EXPECT_EQ(fingerprint(with_blueprint(text)), fingerprint(with_blueprint(kBlueprint))) << text;
  }
}

TEST(Blueprints, AMistakeIsNamedWithItsFileAndKey) {
  const auto mistake = [](std::string_view old, std::string_view fresh) {
    return message_of<InputError>([&] { return with_blueprint(replaced(kBlueprint, old, fresh)); });
  };
  EXPECT_THAT(mistake("gridDepth", "depth"), testing::ContainsRegex("den.json:1:1: `gridDepth` is missing"));
  EXPECT_THAT(mistake("\"x\": 3", "\"x\": 6"), testing::ContainsRegex("den.json:5:.*`x` must be .* 0 to 5"));
  EXPECT_THAT(mistake("doorPositions", "doorPosition"),
              testing::ContainsRegex("den.json:3:3: .*mean `doorPositions`"));
  EXPECT_THAT(mistake("span", "spna"), testing::HasSubstr("mean `span`"));
  EXPECT_THAT(mistake("ecoration", "ecoraton"), testing::HasSubstr("mean `decoration`"));
  EXPECT_THAT(mistake("900", "0"), testing::ContainsRegex("den.json:5:.*`w`"));
  EXPECT_THAT(mistake("west", "north"), testing::ContainsRegex("den.json:3:.*`doorPositions`"));
  EXPECT_THAT(mistake("\"rug\"", "[]"), testing::ContainsRegex("den.json:6:.*`propId`"));
}

TEST(Blueprints, ARoomThatIsNeverThereIsAMistake) {
  const std::string text =
      "ticks: 1\nrooms: [{id: den, area: [0, 0, 3, 3]}]\ncommands: [{do: remove_prop, room: dem, prop: a}]";
  EXPECT_THAT(message_of<InputError>([&] { return parsed(text); }),
              testing::ContainsRegex("scene.yaml:3:.*no room.*den"));
}

}  // namespace
}  // namespace navsim::test
