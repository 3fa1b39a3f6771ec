// Files as other programs write them, and the slips that load but deserve a word.
#include <cmath>
#include <random>

#include "cli/program.hpp"

namespace navsim::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class Files : public Program {
 protected:
  /// The last digest of a scenario, which must run and meet its expectations.
  std::string digest_of(const std::string& scenario) {
    folder.write("a.yaml", scenario);
    return output_of(R"(set -o pipefail; navsim run a.yaml --json | grep -o '"digest":"[^"]*')");
  }
  std::string warnings_of(const std::string& scenario, const std::string& command = "check") {
    folder.write("a.yaml", scenario);
    const Printed printed = shell("navsim " + command + " a.yaml");
    EXPECT_EQ(printed.status, 0) << printed.err;
    return printed.err;
  }
};

constexpr const char* kPlain = R"(seed: 10
ticks: 30
grid: {size: [12, 12]}
npcs: [{id: 10, at: [10, 1], facing: -10, keys: [a]}]
doors: [{id: d, at: [0, 0], key: a}]
commands: [{tick: 10, do: set, npc: 10, speed: 10}, {tick: 10, do: wander, npc: 10}]
expect: [{event: stuck, count: 0}, {npc: 10, pos.z: 0}]
)";

TEST_F(Files, HexadecimalAndOctalServeForEveryNumber) {
  for (const char* const ten : {"0xA", "0xa", "0o12"}) {
    EXPECT_EQ(digest_of(replaced(kPlain, "10", ten)), digest_of(kPlain));
  }
  EXPECT_EQ(digest_of(replaced(kPlain, "seed: 10", "seed: 0xFFFFFFFFFFFFFFFF")),
            digest_of(replaced(kPlain, "seed: 10", "seed: 18446744073709551615")));
  for (const char* const wrong : {"0x", "0o8", "0x-1", "0xAG"}) {
    folder.write("a.yaml", replaced(kPlain, "seed: 10", "seed: " + std::string(wrong)));
    EXPECT_THAT(refusal_of("navsim run a.yaml"), HasSubstr("`seed` must be"));
  }
}

TEST_F(Files, NullForAnOptionalKeyIsTheSameAsNoKey) {
  const std::string nulls =
      replaced(
          replaced(replaced(replaced(replaced(kPlain, "size:", "rows: null, scale: null, size:"), "facing:",
                                     "name: null, speed: null, role: null, order: null, count: null, facing:"),
                            "do: set,", "do: set, keys: null, mover: null, unchecked: null,"),
                   "count: 0", "count: 0, npc: null, by: null"),
          "pos.z:", "event: null, bug: null, near: null, within: null, pos: null, pos.z:") +
      "name: null\ninclude: null\npreset: null\nrooms: null\nsettings: {radius: null, path: {cost: null}}\n";
  for (const char* const null : {"null", "~", "NULL"}) {
    EXPECT_EQ(digest_of(replaced(nulls, "null", null)), digest_of(kPlain));
  }
  EXPECT_EQ(digest_of(kPlain + std::string("preset:\ntick_rate:  # later\n")), digest_of(kPlain));
  for (const auto& [old, fresh] : {std::pair{"ticks: 30", "ticks: null"},
                                   {"grid: {size: [12, 12]}", "grid: null"},
                                   {"at: [0, 0]", "at: ~"},
                                   {"seed: 10", "name: #1"}}) {
    folder.write("a.yaml", replaced(kPlain, old, fresh));
    EXPECT_THAT(refusal_of("navsim run a.yaml"), testing::StartsWith("a.yaml:"));
  }
}

TEST_F(Files, ANameOfDigitsCanBeReferredTo) {
  digest_of(R"(ticks: 2
grid: {size: [9, 9]}
npcs:
  - {id: 1, name: "007", at: [0, 0]}
  - {id: 2, name: "3", at: [2, 0]}
  - {id: 3, tags: [1984], at: [4, 0]}
  - {id: 4, name: 0xA, at: [6, 0]}
commands:
  - {do: teleport, npc: 007, to: [0, 5]}
  - {do: teleport, npc: "3", to: [2, 5]}
  - {do: teleport, npc: 3, to: [4, 5]}
  - {do: teleport, npc: 0xA, to: [6, 5]}
  - {do: spawn_npc, id: 9, name: 42, at: [8, 8]}
expect:
  - {npc: 1, pos: [0, 5]}
  - {npc: "2", pos: [2, 5]}
  - {npc: "1984", pos: [4, 5]}
  - {npc: 4, pos: [6, 5]}
  - {npc: 42, pos: [8, 8]}
)");
}

TEST_F(Files, TwoUnicodeSpellingsAreOneName) {
  // `@` marks where a name is used, and `é` where it is defined.
  const std::string scenario = R"(ticks: 5s
rooms:
  - {id: café, area: [0, 0, 5, 5], walled: true, doors: [[5, 2]], props: [{id: canapé, at: [1, 1]}, {id: canapé, at: [1, 4]}]}
grid: {size: [12, 6]}
roles: {employé: {}}
doors: [{id: entrée, at: [6, 2], state: locked, key: clé, allow: [employ@]}]
npcs: [{id: 1, name: zoé, tags: [équipe], role: employ@, at: [3, 2], keys: [cl@]}]
commands:
  - {do: go_to, npc: zo@, to: [9, 2], label: allée}
  - {do: remove_prop, room: caf@, prop: canap@-2}
  - {do: set_door, door: caf@-door-1, state: open}
expect:
  - {event: door_unlocked, door: entr@e, npc: "@quipe"}
  - {event: arrived, label: all@e}
  - {event: command_rejected, count: 0}
)";
  const std::string composed = replaced(scenario, "@", "é");
  EXPECT_EQ(digest_of(replaced(scenario, "@", "e\u0301")), digest_of(composed));
  EXPECT_EQ(digest_of(replaced(replaced(scenario, "é", "e\u0301"), "@", "é")),
            digest_of(replaced(composed, "é", "e\u0301")));
}

TEST_F(Files, APropOrAKeyThatMatchesNothingGetsAWarningWithTheNearestName) {
  const std::string right = R"(ticks: 1
rooms: [{id: den, area: [0, 0, 9, 9], props: [{id: sofa, at: [1, 1]}, {id: sofa, at: [3, 1]}]}]
doors: [{id: gate, at: [5, 5], key: brass}]
npcs: [{id: 1, at: [7, 7]}]
commands:
  - {tick: 9, do: remove_prop, room: den, prop: sofa-2}
  - {tick: 5, do: set, npc: 1, keys: [brass]}
  - {tick: 7, do: add_prop, room: den, prop: lamp, at: [1, 5]}
expect:
  - {event: bot_navigate, prop_id: lamp, prop_name: Lamp, count: 0}
  - {event: bot_navigate, prop_id: door, count: 0}
)";
  EXPECT_EQ(warnings_of(right), "");
  EXPECT_EQ(warnings_of(replaced(right, "sofa-2", "sofo")),
            "warning: a.yaml:6:49: there is no prop `sofo`; did you mean `sofa`?\n");
  EXPECT_THAT(warnings_of(replaced(right, "prop_id: lamp", "prop_id: lmap")), HasSubstr("mean `lamp`?"));
  EXPECT_THAT(warnings_of(replaced(right, ": Lamp", ": Lamps")), HasSubstr("mean `Lamp`?"));
  for (const char* const command : {"check", "run", "verify --update", "sweep --seeds 1", "view", "render",
                                    "path --from 7,7 --to 8,8", "bench --repetitions 1 --scenario"}) {
    EXPECT_THAT(warnings_of(replaced(right, "[brass]", "[bras]"), command),
                AllOf(HasSubstr("a.yaml:3:37: no NPC has the key `brass`; did you mean `bras`?"),
                      HasSubstr("no door has the key `bras`; did you mean `brass`?")));
  }
  EXPECT_THAT(output_of("navsim check a.yaml --json"),
              HasSubstr(R"("mistakes":[],"warnings":[{"file":"a.yaml")"));
  EXPECT_THAT(
      warnings_of(replaced(right, "tick: 5, do: set,", "do: navigate, npc: 1, target: piano}\n  - {do: set,"),
                  "run"),
      HasSubstr("warning: tick 1: navigate failed (prop_not_found): Nothing in Den fits 'piano'"));
}

TEST_F(Files, AnUnknownTypeInABlueprintGetsAWarningThatListsTheTypes) {
  folder.write("den.json", R"({"gridWidth": 6, "gridDepth": 6, "placements": [
{"propId": "rug", "x": 1, "z": 1, "type": "decor"},
{"propId": "mat", "x": 2, "z": 1, "type": "decor"},
{"propId": "bed", "x": 3, "z": 1, "type": "furniture"},
{"propId": "nap", "x": 4, "z": 1, "type": "interaction", "interactionType": "rest"}]})");
  const std::string expected =
      "warning: den.json:2:43: unknown type `decor`, so the prop is solid; use one of `furniture`, "
      "`decoration`, "
      "`interaction`\nwarning: den.json:5:77: unknown interactionType `rest`, so the point is left out; use "
      "one of "
      "`work`, `coffee`, `sleep`\n";
  EXPECT_EQ(warnings_of("ticks: 1\nrooms: [{id: den, blueprint: den.json}]", "run"), expected);
  EXPECT_EQ(shell("navsim check den.json").err, expected);
}

TEST_F(Files, QueriesOnWaterOrTreesAreNamedAndCountedApart) {
  folder.write("a.map", "type octile\nheight 2\nwidth 6\nmap\n..WWT@\n..WWT@\n");
  const std::string list = "version 1\n0 a 6 2 0 0 1 0 1\n0 a 6 2 2 0 3 0 1\n0 a 6 2 0 0 4 1 4.41\n";
  folder.write("a.scen", list);
  EXPECT_THAT(output_of("navsim path a.map --scen a.scen"),
              AllOf(HasSubstr("it starts on water"), HasSubstr("it ends on trees"),
                    HasSubstr("1 of 1 costs match the list, not counting 2 with an end on water or trees")));
  folder.write("a.scen", list + "0 a 6 2 5 0 5 1 1\n");
  EXPECT_THAT(output_of("navsim path a.map --scen a.scen --json", 1),
              AllOf(HasSubstr(R"("queries":4,"mismatches":1,)"), HasSubstr(R"("on_water_or_trees":2)")));
}

/// Bellman-Ford on a square map, with no corner cutting. Zero means that there is no path.
double cost_across(const std::vector<std::string>& rows) {
  const int side = static_cast<int>(rows.size());
  const auto is_open = [&](int x, int y) {
    return x >= 0 && y >= 0 && x < side && y < side && rows[y][x] == '.';
  };
  std::vector<double> costs(rows.size() * rows.size(), 1e9);
  costs.front() = 0;
  for (int step = 0; step < side * side * side * side * 9; ++step) {
    const int x = step / 9 % side;
    const int y = step / 9 / side % side;
    const int dx = step % 3 - 1;
    const int dy = step / 3 % 3 - 1;
    if (is_open(x, y) && is_open(x + dx, y + dy) && is_open(x + dx, y) && is_open(x, y + dy)) {
      double& next = costs[(y + dy) * side + x + dx];
      next = std::min(next, costs[y * side + x] + std::hypot(dx, dy));
    }
  }
  return costs.back() < 1e9 ? costs.back() : 0;
}

TEST_F(Files, AListOfVersion2IsAnsweredAsItsPatchesChangeTheMap) {
  const std::vector<std::vector<std::string>> patches{{"@@.", "@.."}, {"...", "..."}, {".@.", "@@@"}};
  std::string patch_file = "type patch\npatches 3\n";
  for (std::size_t i = 0; i < patches.size(); ++i) {
    patch_file += "patch " + std::to_string(i) + "\nheight 2\nwidth 3\nmap\n" + patches[i][0] + "\n" +
                  patches[i][1] + "\n";
  }
  folder.write("lists/a.patch", patch_file);
  std::string list = "version 2\nheight 9\nwidth 9\ncost 2 anyangle octile\npatch a.patch\ncommands\n";
  std::vector<std::string> rows(9, ".........");
  std::minstd_rand random(1);  // NOLINT(bugprone-random-generator-seed): the test must repeat.
  for (int i = 0; i < 80; ++i) {
    const std::size_t patch = random() % 3;
    const std::size_t x = random() % 7;
    const std::size_t y = 1 + random() % 6;
    rows[y].replace(x, 3, patches[patch][0]);
    rows[y + 1].replace(x, 3, patches[patch][1]);
    list += "P 1 " + std::to_string(patch) + " " + std::to_string(x) + " " + std::to_string(y) + "\n";
    list += i % 2 == 0 ? "" : "Q 1 0 0 8 8 1 " + std::to_string(cost_across(rows)) + "\n";
  }
  folder.write("lists/a.scen", list);
  EXPECT_THAT(output_of("navsim path lists/a.scen"), HasSubstr("40 of 40 costs match"));
  folder.write("walls.yaml", "ticks: 1\ngrid: {rows: ['#'], scale: 9}");
  EXPECT_THAT(output_of("navsim path walls.yaml --scen lists/a.scen"), HasSubstr("40 of 40 costs match"));

  for (const auto& [line, complaint] : {std::pair{"P 1 3 0 0", "the patch must be a whole number from 0 to 2"},
                                        {"P 1 0 7 0", "x must be a whole number from 0 to 6"},
                                        {"Q 1 0 0 8 8 1", "a command is"}}) {
    folder.write("lists/a.scen", list + line);
    EXPECT_THAT(refusal_of("navsim path lists/a.scen"), HasSubstr(complaint));
  }
  EXPECT_THAT(refusal_of("rm lists/a.patch; navsim path lists/a.scen"), HasSubstr("no file `a.patch`"));
}

}  // namespace
}  // namespace navsim::test
