#include <locale>

#include <gmock/gmock.h>

#include "support/folder.hpp"
#include "support/scenarios.hpp"

namespace navsim::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

constexpr const char* kYard = R"(name: yard
seed: 10
ticks: 120
grid:
  rows: |
    #.....
    ...#..
    ......
npcs:
  - {id: 1, at: [1, 0], role: scout, order: {do: wander}}
  - {id: 2, at: [5, 2], role: scout, name: ann}
)";

std::string yard(std::string_view old, std::string_view fresh) { return replaced(kYard, old, fresh); }
std::string yard_and(std::string_view more) { return kYard + std::string(more); }

std::string refusal_of(const std::string& text) {
  const Folder folder;
  folder.write("scene.yaml", text);
  const std::string message =
      message_of<InputError>([&] { return make_world(load_scenario(folder / "scene.yaml")); });
  return message.substr(message.find("scene.yaml") == std::string::npos ? 0 : message.find("scene.yaml"));
}

TEST(Scenario, ReadsWhatTheFileSays) {
  const Scenario scenario = parsed(kBusy);
  const navsim::Setup& setup = scenario.setup;
  EXPECT_EQ(setup.settings.movers.speed_up_time.to_ticks(60), 15);
  EXPECT_EQ(setup.settings.path.searches_per_tick, 2);
  EXPECT_EQ(setup.map.cells.substr(24, 12), "..~~..#.....");
  EXPECT_EQ(setup.map.legend.at(0).speed_factor, 0.4);
  EXPECT_EQ(setup.npcs.at(0).name, "Zoë \"Z\"");
  EXPECT_EQ(setup.npcs.at(0).at, position_at(4.25, 1));
  EXPECT_EQ(std::get<Patrol>(scenario.commands.at(2).command).npc, (Squad{"late", NpcId{11}}));
  EXPECT_EQ(std::get<EventExpectation>(scenario.expect.at(1)).by, 60);
}

TEST(Scenario, SettingsApplyOnTopOfThePresetWhereverItIsWritten) {
  const Settings settings =
      parsed(yard_and("settings: {base_speed: 9, path: {node_budget: none}}\npreset: arcade")).setup.settings;
  EXPECT_EQ(settings.base_speed, 9);
  EXPECT_EQ(settings.mover, Mover::kDirect);
  EXPECT_EQ(settings.path.node_budget, std::nullopt);
}

TEST(Scenario, TimesRoundUpToTicksAndCommandsKeepTheirOrderWithinATick) {
  const Scenario scenario = parsed(yard_and(R"(tick_rate: 30
commands: [{tick: 50ms, do: stop, npc: 2}, {tick: 2, do: replan, npc: 1}, {do: stop, npc: 1}])"));
  EXPECT_EQ(scenario.commands.at(0).tick, 1);
  EXPECT_EQ(scenario.commands.at(1).tick, 2);
  EXPECT_TRUE(std::holds_alternative<Replan>(scenario.commands.at(2).command));
}

TEST(Scenario, ScaleAndLevelsBuildTheMap) {
  EXPECT_EQ(parsed("ticks: 1\ngrid: {levels: [['.#'], ['H.']], scale: 2}").setup.map.cells, "..##..##HH..HH..");
}

TEST(Scenario, AFileAsPeopleSaveItSaysTheSame) {
  const std::string json = R"(
{"name":"yard","seed":10,"ticks":"2s","grid":{"rows":["#.....","...#..","......"]},
	"npcs":[{"id":1,"at":[1.0,0,0],"role":"scout","order":{"do":"wander"}},
	        {"id":2,"at":[5,2],"role":"scout","name":"ann"}]})";
  for (const std::string& text :
       {yard("\n", "\r\n"),
        yard("\n", "\r"),
        "\uFEFF" + std::string(kYard),
        utf16(kYard, false),
        utf16(kYard, true),
        yard("\n", "  \n"),
        "---\n" + yard_and("...\n"),
        yard_and("---\n"),
        yard("|\n", "|\n\n"),
        yard("role: scout", "Role: SCOUT"),
        yard("120", "'120'"),
        yard("seed: 10", "seed: 010"),
        yard("seed: 10", "seed: +10.0"),
        "# Caf\xE9\n" + std::string(kYard),
        json,
        "\uFEFF" + json,
        yard_and("commands:\nsettings:\n"),
        yard("seed", " \t\nseed"),
        yard_and("\t# a note\n"),
        yard("|\n", "|\n        \n"),
        utf16(json, false),
        "\t" + json,
        "%YAML 1.2\n---\n" + std::string(kYard),
        yard(": 1", ":\t1"),
        yard_and("$schema: navsim.schema.json"),
        "x-scout: &scout {role: scout, id: 9}\n" + yard("role: scout", "<<: *scout")}) {
    EXPECT_EQ(fingerprint(parsed(text)), fingerprint(parsed(kYard))) << text;
  }
  EXPECT_NE(fingerprint(parsed(yard("[1, 0]", "[1.001, 0]"))), fingerprint(parsed(kYard)));
}

TEST(Scenario, AnyTextSurvivesJsonAndBeingWritten) {
  const Scenario scenario = parsed(
      "{\"ticks\": 1, \"grid\": {\"size\": [1, 1]}, \"npcs\": [{\"id\": 1, \"at\": [0, 0], "
      "\"name\": \"\\ud83d\\uDE00 \\\\ud83d\\/ \u2028 \x7F\xC2\x85\"}]}");
  const std::string name = "\U0001F600 \\ud83d/ \u2028 \x7F\xC2\x85";
  EXPECT_EQ(scenario.setup.npcs.at(0).name, name);
  EXPECT_EQ(parsed(to_yaml(scenario)).setup.npcs.at(0).name, name);
  EXPECT_EQ(parsed(utf16(yard("ann", "Zo\xEB"), false)).setup.npcs.at(1).name, "Zoë");
}

TEST(Scenario, ADecimalCommaLocaleChangesNoByte) {
  struct German : std::numpunct<char> {
   protected:
    [[nodiscard]] char do_decimal_point() const override { return ','; }
    [[nodiscard]] char do_thousands_sep() const override { return '.'; }
    [[nodiscard]] std::string do_grouping() const override { return "\3"; }
  };
  const auto bytes = [] {
    const Scenario scenario = parsed(yard("name: ann", "speed: 1.500, radius: 0.25"));
    std::string text = to_yaml(scenario);
    append_tick_record(text, make_world(scenario), true);
    const Folder folder;
    Scenario longer = scenario;
    longer.ticks = 1100;
    static_cast<void>(verify_scenario(longer, folder / "a.golden", {.update = true}));
    EXPECT_EQ(verify_scenario(longer, folder / "a.golden", {}).verdict, Verdict::kPass);
    return text + folder.read("a.golden") + folder.read("a.navtrace") + snapshot_of(scenario, 2) +
           refusal_of(std::string(1000, '\n') + yard("[1, 0]", "[1000, 0]"));
  };
  const std::locale before = std::locale::global(std::locale(std::locale::classic(), new German));
  const std::string german = bytes();
  std::locale::global(before);
  EXPECT_EQ(german, bytes());
  EXPECT_THAT(german, HasSubstr("speed: 1.5,"));
}

TEST(Scenario, ABuiltInRoleKeepsWhatTheFileDoesNotChange) {
  Scenario scenario = parsed("ticks: 1\ngrid: {size: [1, 1]}\nroles: {Elder: {radius: 0.4}}");
  const std::vector<Role> built_in = built_in_roles();
  Role& elder = scenario.setup.roles.at(0);
  EXPECT_EQ(elder.speed_factor, std::ranges::find(built_in, "elder", &Role::name)->speed_factor);
  elder = {.name = "child"};
  const Role again = parsed(to_yaml(scenario)).setup.roles.at(0);
  EXPECT_EQ(again.speed_factor, 1);
  EXPECT_EQ(again.radius, std::nullopt);
}

TEST(Scenario, WhatWouldBeLostOrNeverMatchIsAMistake) {
  const std::string walker =
      "{size: [3, 1]}\nnpcs: [{id: 1, name: ann, at: [0, 0], order: {do: wander, label: home}}]\n";
  for (const auto& [grid, words] : std::vector<std::pair<std::string, std::string>>{
           {"{rows: [\n  ...,\n  ###,\n  ...,\n]}", "4:3: YAML took this row for a comment"},
           {"\n  rows:\n    ###\n    - ...", "4:5: YAML took this row for a comment"},
           {"\n  rows:\n    - ...\n    #.#", "5:5: YAML took this row for a comment"},
           {"\n  rows:\n    ###\n    #.#", "starts a comment"},
           {walker + "expect: [{event: arrived, label: hmoe, count: 0}]", "did you mean `home`"},
           {walker + "expect: [{event: bot_navigate, session_key: an, count: 0}]", "did you mean `ann`"},
           {walker + "settings: {path.cost: time}", "`path: {cost: time}`"}}) {
    EXPECT_THAT(refusal_of("ticks: 1\ngrid: " + grid), HasSubstr(words));
  }
}

TEST(Scenario, AMistakeIsNamedWithItsPlace) {
  struct Mistake {
    std::string text;
    std::string place;
    std::string words;
  };
  for (const auto& [text, place, words] : std::vector<Mistake>{
           {yard("ticks", "tikcs"), "3:1", "did you mean `ticks`"},
           {yard("ticks: 120\n", ""), "1:1", "`ticks` is missing"},
           {yard("120", "-5"), "3:8", "zero or more"},
           {yard("scout, name", "scuot, name"), "11:31", "did you mean `scout`"},
           {yard("wander", "wonder"), "10:50", "did you mean `wander`"},
           {yard("wander", "wander, npc: 1"), "10:63", "takes no `npc`"},
           {yard("wander", "chase, target: an"), "10:65", "did you mean `ann`"},
           {yard("name: ann", "speed: 1,5"), "11:47", "decimals with a point"},
           {yard("name: ann", "name: \xE9"), "11:44", "UTF-8"},
           {utf16(kYard, false).substr(2), "1:2", "UTF-8"},
           {yard("name: yard", "name: \"yard"), "1:7", "quote is not closed"},
           {yard("name: yard", "name: ../up"), "1:7", "cannot name a file"},
           {yard("name: yard", "name:\u00A0yard"), "1:6", "no-break space"},
           {yard("id: 2", "id: 1"), "11:10", "id"},
           {yard("[1, 0]", "[3, 1]"), "10:17", "wall"},
           {yard("[1, 0]", "[nan, 0]"), "10:18", "must be a number"},
           {yard("...#..", "...#."), "7:5", "5 cells"},
           {yard("...#..", "..x#.."), "7:7", "`legend`"},
           {yard_and("Seed: 11"), "12:1", "duplicate key `seed`, first given on line 2"},
           {yard_and("---\nticks: 5"), "13:1", "second YAML document"},
           {"  ticks: 1\n  grid: {size: [1, 1]}\nseed: 1", "3:1", "second YAML document"},
           {"version: 2\nnovelty: 1", "1:10", "newer"},
           {yard_and("commands: [{do: stop, npc: 7}]"), "12:28", "no NPC with the id 7"},
           {yard_and("commands: [{do: remove_door, door: x}]"), "12:36", "no door `x`"},
           {yard_and("expect: [{event: bug_exited, bug: 3}]"), "12:35", "no bug with the id 3"},
           {yard_and("expect: [{event: arrived, reason: stuck}]"), "12:27", "unknown key `reason`"},
           {yard_and("expect: [{npc: 1}]"), "12:10", "say what to expect"},
           {yard_and("expect: [{npc: 1, activity: walkin}]"), "12:29", "did you mean `walking`"},
           {"ticks: 1\ngrid:\n  rows:\n    - ####\n    - ....", "4:6", "quotes"},
           {"ticks: 1\ngrid: {size: [2, 2], rows: ['..']}", "2:14", "exactly one"},
           {R"({"ticks": true, "grid": {"size": [1, 1]}})", "1:11", "`ticks` must be"},
           {yard("#.....", "#...."), "6:5", "5 cells, where others have 6"},
           {yard("...#..", "..é#.."), "7:7", "character `é`"},
           {yard("rows: |", "rows: >"), "5:9", "under a `|`"},
           {yard("    ......\n", "    ......\n  ######\n"), "9:3", "took this row for a comment"},
           {yard("  rows", "\trows"), "5:1", "indent with spaces"},
           {yard("[1, 0]", "[1, 0"), "10:56", "since the one at line 10, column 17"},
           {yard("seed: 10", "seed:10"), "2:1", "space after the colon"},
           {yard("seed: 10", "seed: 1\a"), "2:8", "control character"},
           {yard("seed: 10", "seed: *ten"), "2:7", "no anchor `ten`"},
           {yard("seed: 10", "<<<<<<< HEAD"), "2:1", "merge conflict"},
           {yard("120", "1.000"), "3:8", "whole ticks"},
           {yard_and("bugs: [{id: 1, count: 1.000}]"), "12:23", "no `.`"},
           {yard_and(R"(include: "parts\base.yaml")"), "12:10", "write `/`"},
           {yard_and(R"(include: "parts\common.yaml")"), "12:16", "write `/`"},
           {yard_and("include: SCENE.yaml"), "12:10", "did you mean `scene.yaml`"},
           {yard("name: yard", "name:\u00A0yard # mine"), "1:6", "no-break space"},
           {"{\n  // mine\n  \"ticks\": 1}", "2:3", "starts with `#`"},
           {"ticks: 1\ngrid: {size: [2, 1]}\ndoors: [{id: &d \"a\\e\\n\", at: [0, 0]}, {id: *d, at: [1, 0]}]",
            "3:14", "id 'a??"},
           {yard("    #.....", "  #....."), "6:1", "took this row for a comment"},
           {yard("    ...#..", "  #..#.."), "7:1", "took this row for a comment"},
           {R"({"gridWidth": 5})", "1:1", "blueprint"},
           {"", "1:1", "says nothing"}}) {
    EXPECT_THAT(refusal_of(text), AllOf(StartsWith("scene.yaml:" + place + ": "), HasSubstr(words))) << text;
  }
}

TEST(Scenario, InputPastALimitIsRefused) {
  std::string laughs = "x-a0: &a0 [1, 1]\n";
  for (int i = 1; i < 30; ++i) {
    laughs += replaced(replaced("x-aN: &aN [*aM, *aM]\n", "N", std::to_string(i)), "M", std::to_string(i - 1));
  }
  EXPECT_THAT(refusal_of(laughs), HasSubstr("20000000 nodes"));
  EXPECT_THAT(refusal_of("{" + replaced(std::string(100'001, '.'), ".", "a,") + "}"), HasSubstr("100000 keys"));
  EXPECT_THAT(refusal_of("npcs: &a [*a]"), HasSubstr("inside its own anchor"));
  EXPECT_THAT(refusal_of("npcs: " + std::string(40, '[') + std::string(40, ']')), HasSubstr("32 levels"));
  EXPECT_THAT(refusal_of(","), HasSubstr("not valid YAML"));
  EXPECT_THAT(refusal_of("ticks: 1\ngrid: {size: [16000, 16000]}"), HasSubstr("over the limit"));
  EXPECT_THAT(refusal_of("ticks: 1\ngrid: {size: [99, 99], scale: 999}"), HasSubstr("over the limit"));
  EXPECT_THAT(refusal_of(yard_and("bugs: [{id: 1, count: 4000000000}]")), HasSubstr("2000000"));
  EXPECT_THAT(refusal_of(yard_and("bugs: [{id: 1, count: 1999999}]")),
              StartsWith("scene.yaml:12:23: this takes"));
}

TEST(Scenario, IncludesMergeByKeyAndNameFilesFromTheirOwnFolder) {
  const Folder folder;
  folder.write("parts/a map.map", "type octile\nheight 1\nwidth 3\nmap\n.T.\n");
  folder.write("parts/base.yaml",
               "name: base\nticks: 5\ngrid: {file: a map.map}\nsettings: {base_speed: 2, radius: 0.3}");
  folder.write("top.yaml", "include: [parts\\base.yaml]\nsettings: {base_speed: 4}");
  folder.write("own.yaml", "include: top.yaml\ngrid: {size: [2, 1]}");
  const Scenario top = load_scenario(folder / "top.yaml");
  EXPECT_EQ(top.name, "top");
  EXPECT_EQ(top.setup.map.cells, ".#.");
  EXPECT_EQ(top.setup.settings.base_speed, 4);
  EXPECT_EQ(top.setup.settings.radius, 0.3);
  EXPECT_EQ(load_scenario(folder / "own.yaml").setup.map.cells, "..");

  folder.write("parts/a map.map", "type octile\nheight 1\nwidth 3\nmap\n...\n");
  EXPECT_NE(fingerprint(load_scenario(folder / "top.yaml")), fingerprint(top));
  folder.write("parts/base.yaml", "\ninclude: [../own.yaml]");
  EXPECT_THAT(message_of<InputError>([&] { return load_scenario(folder / "own.yaml"); }),
              AllOf(HasSubstr("base.yaml:2:11"), HasSubstr("cycle")));
}

TEST(Scenario, AnIncludeBombIsReadOnceOrRefused) {
  const Folder folder;
  const auto load_with = [&](int depth, const std::string& list) {
    folder.write("0.yaml", "ticks: 7\ngrid: {size: [1, 1]}");
    for (int i = 1; i <= depth; ++i) {
      folder.write(std::to_string(i) + ".yaml",
                   "include: [" + replaced(list, "N", std::to_string(i - 1)) + "]");
    }
    return load_scenario(folder / (std::to_string(depth) + ".yaml"));
  };
  EXPECT_EQ(load_with(30, "N.yaml, ./N.yaml, N.yaml").ticks, 7);
  EXPECT_THAT(message_of<InputError>([&] { return load_with(33, "N.yaml"); }), HasSubstr("32 deep"));
  EXPECT_THAT(
      message_of<InputError>([&] { return load_with(1, replaced(std::string(1001, ','), ",", "N.yaml,")); }),
      HasSubstr("1000 in all"));
  folder.write("0.yaml", "version: 2");
  folder.write("1.yaml", "version: 1\ninclude: 0.yaml");
  EXPECT_THAT(message_of<InputError>([&] { return load_scenario(folder / "1.yaml"); }),
              HasSubstr("0.yaml:1:10: version"));
}

TEST(Scenario, WhatIsWrittenLoadsAsTheSameScenario) {
  for (const std::string& text :
       {std::string(kBusy), yard_and("preset: arcade\nsettings: {path: {node_budget: none}}"),
        std::string("ticks: 1\ngrid: {levels: [['#H'], ['.H']]}")}) {
    const Scenario scenario = parsed(text);
    const Scenario again = parsed(to_yaml(scenario));
    EXPECT_EQ(to_yaml(again), to_yaml(scenario));
    EXPECT_EQ(Playback(again).world().checksum(), Playback(scenario).world().checksum());
    EXPECT_EQ(last_digest(again), last_digest(scenario));
  }
}

TEST(Scenario, ASettingCanBeChangedByItsDottedName) {
  Settings settings;
  change_setting(settings, "Path.Cost=TIME");
  change_setting(settings, "bugs.step=250ms");
  EXPECT_EQ(settings.path.cost, PathCost::kTime);
  EXPECT_EQ(settings.bugs.step.to_ticks(60), 15);
  for (const auto& [assignment, words] :
       {std::pair{"path.cots=time", "did you mean `cost`"}, std::pair{"radius=9", "from 0.05 to 8"},
        std::pair{"radius", "key=value"}}) {
    EXPECT_THAT(message_of<InputError>([&, text = assignment] { change_setting(settings, text); }),
                HasSubstr(words));
  }
}

TEST(Json, AnEventLeavesOutWhatItDoesNotHave) {
  EXPECT_EQ(to_json(DoorOpened{.door = "a\"b"}), R"({"type":"door_opened","door":"a\"b"})");
  EXPECT_EQ(
      to_json(Stuck{.npc = NpcId{3}, .action = StuckAction::kJump, .attempt = 2, .at = {-1, kCell / 4, 1}}),
      R"({"type":"stuck","npc":3,"action":"jump","attempt":2,"at":[-0.000015,0.25,1]})");
}

TEST(Json, ATickRecordHasEachAgentsState) {
  std::string line;
  append_tick_record(line, make_world(parsed(yard_and("bugs: [{id: 4, at: [2, 1]}]"))), true);
  EXPECT_THAT(line, AllOf(StartsWith(R"({"tick":0,"digest":")"),
                          HasSubstr(R"({"id":2,"pos":[5,2,0],"vel":[0,0)"), HasSubstr(R"("activity":"idle")"),
                          HasSubstr(R"("bugs":[{"id":4,"cell":[2,1,0],"next":[2,1)")));
}

}  // namespace
}  // namespace navsim::test
