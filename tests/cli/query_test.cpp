// `navsim query`, and how `diff` tells of links, classes and pushes.
#include <navsim_toolkit/json.hpp>

#include "cli/program.hpp"

namespace navsim::test {
namespace {

using testing::HasSubstr;

class Ferry : public Program {
 protected:
  Ferry() {
    folder.write("ferry.yaml", R"(ticks: 200
settings: {base_speed: 4}
grid: {rows: ["...~~...", "...~~..."], legend: {"~": {speed_factor: 0}}}
roles: {frog: {terrain: {"~": 2}}}
links: [{id: rope, from: [2, 0], to: [5, 0], time: 0.5s}]
npcs:
  - {id: 1, at: [0, 0], tags: [zoë], order: {do: go_to, to: [7, 0]}}
  - {id: 2, at: [0, 1], role: frog, order: {do: go_to, to: [7, 1]}}
commands:
  - {tick: 150, do: set_link, link: rope, open: false}
  - {tick: 160, do: push, npc: 1, velocity: [-2, 0], time: 10}
)");
  }

  std::string answers_to(const std::string& input, const std::string& options = "") {
    folder.write("input", input);
    return output_of("navsim query ferry.yaml " + options + " < input");
  }

  /// What `diff --json` says of the scenario and an edited copy, or of their traces.
  std::string difference(const std::string& edit, const char* key, const std::string& kind = "yaml") {
    const auto json =
        toolkit::Json::parse(output_of("sed '" + edit +
                                           "' ferry.yaml > other.yaml; for run in ferry other; do navsim run "
                                           "$run.yaml --trace $run.navtrace >&2; done;" +
                                           "navsim diff --json ferry." + kind + " other." + kind,
                                       1));
    const auto& found = json.at(key);
    return toolkit::Json{found["tick"], found["part"], found["id"], found["field"], found["actual"]}.dump();
  }
};

constexpr const char* kWhoIsThere = R"({"ask": "in_circle", "at": [0, 0], "radius": 3, "tag": "zoë"})";
constexpr const char* kOnlyTheFirst = "{\"npcs\":[1],\"bugs\":[]}\n";

TEST_F(Ferry, EachQueryGetsOneLineWithItsId) {
  EXPECT_EQ(
      answers_to(R"({"id": "a\"", "ask": "path", "from": [2, 0], "to": [5, 0]}
{"ask": "nearest", "from": [0, 0], "to": [4, 1], "role": "Frog", "id": [7]}
{"ask": "reachable", "from": [2, 0], "cost": 0}
{"ask": "can_build", "area": [0, 0, 0, 0]})"),
      R"({"id":"a\"","status":"complete","cost":2,"points":[[2,0,0],[5,0,0]],"links":[{"leg":0,"link":"rope"}]}
{"id":[7],"cell":[4,1,0],"at":[4,1,0]}
{"cells":[[2,0,0]],"costs":[0]}
{"ok":true,"npcs":[1]}
)");
  EXPECT_THAT(answers_to(R"({"ask": "path", "from": [2, 0], "to": [5, 0]})", "--tick 150"),
              HasSubstr("invalid"));
}

TEST_F(Ferry, ABadLineGetsAnErrorAndTheRestGoOn) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"{", "the line is not valid JSON"},
      {"[]", "must be a JSON object"},
      {"{\"ask\": \"\xff\"}", "not valid JSON"},
      {kWhoIsThere + std::string(1, '\0') + "x", "not valid JSON"},
      {std::string(100'000, '['), "over the limit of 32 deep"},
      {std::string(3'000'000, ' ') + kWhoIsThere, "over the limit of 1 MiB"},
      {"{}", "this needs an `ask`"},
      {R"({"id": 4, "ask": "raycats"})", R"({"id":4,"status":"error")"},
      {R"({"ask": "path", "from": [0, 0]})", "`to` is missing"},
      {R"({"ask": "path", "from": [0, 0], "to": [1, 1], "radius": 99})", "from 0.05 to 8"},
      {R"({"ask": "path", "from": [0, 0], "to": [1, 1], "role": "toad"})", "there is no role 'toad'"}};
  std::string input;
  for (const auto& [line, message] : cases) {
    input += line + '\n' + kWhoIsThere + '\n';
  }
  std::istringstream out(answers_to(input));
  for (std::string line; const auto& [sent, message] : cases) {
    std::getline(out, line);
    EXPECT_THAT(line, HasSubstr(message));
    EXPECT_EQ(toolkit::Json::parse(line).at("error"), "bad_request");
    std::getline(out, line);
    EXPECT_EQ(line + '\n', kOnlyTheFirst);
  }
}

TEST_F(Ferry, QueriesMayComeAsEditorsAndShellsWriteThem) {
  const std::string line = kWhoIsThere;
  const std::string twice = std::string(kOnlyTheFirst) + kOnlyTheFirst;
  EXPECT_EQ(answers_to("\xef\xbb\xbf\r\n" + line + "\r\n\r\n \t\n\xef\xbb\xbf" + line), twice);
  EXPECT_EQ(output_of("iconv -f UTF-8 -t UTF-16 <<< '" + line + "\r\n" + line + "' | navsim query ferry.yaml"),
            twice);
  EXPECT_EQ(answers_to(R"({"ask": "in_box", "from": [0, 0], "to": [1, 1], "tag": "zoe\u0308"})"),
            kOnlyTheFirst);
}

TEST_F(Ferry, ACoprocessGetsEachAnswerBeforeItAsksAgain) {
  EXPECT_EQ(output_of(std::string("coproc navsim query ferry.yaml\nfor _ in 1 2; do echo '") + kWhoIsThere +
                      R"(' >&${COPROC[1]}; read -r -t 60 line <&${COPROC[0]} && echo "$line"; done)"),
            std::string(kOnlyTheFirst) + kOnlyTheFirst);
}

TEST_F(Ferry, DiffNamesALinkARolesTerrainOrAPush) {
  EXPECT_EQ(difference("s/0.5s/0.7s/", "cause"), R"([0,"link","rope","time",42])");
  EXPECT_EQ(difference("s/0.5s/0.7s/", "first_difference", "navtrace"), R"([0,"link","rope","time",42])");
  EXPECT_EQ(difference("/set_link/d", "first_difference", "navtrace"), R"([150,"link","rope","open",true])");
  EXPECT_EQ(difference("s/\"~\": 2/\"~\": 3/", "cause"),
            R"([0,"setting",null,"roles[frog].terrain[0].speed_factor",3])");
  EXPECT_EQ(difference("s/-2, 0/-3, 0/", "cause"), R"([160,"command",0,"push.velocity",[-3,0]])");
}

}  // namespace
}  // namespace navsim::test
