#include <vector>

#include "rooms/office.hpp"

namespace navsim::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// "id x,y" of the target that a command finds, or else its error; empty for neither.
std::string found_by(Stage& stage, const Command& command) {
  order(stage, command);
  for (const Event& event : stage.world.events_of_command(0)) {
    if (const auto* sent = std::get_if<BotNavigate>(&event)) {
      return sent->prop_id + " " + std::to_string(sent->prop_grid[0]) + "," +
             std::to_string(sent->prop_grid[1]);
    }
    if (const auto* failed = std::get_if<BotNavigateFailed>(&event)) {
      return std::string(name_of(failed->error));
    }
  }
  return "";
}

void expect_all_find(const std::string& expected, const std::vector<std::string>& requests) {
  for (const std::string& request : requests) {
    Stage stage(office());
    EXPECT_EQ(found_by(stage, send(request)), expected) << request;
  }
}

constexpr const char* kWestDesk = "standing-desk-with-monitor 1,6";
constexpr const char* kEastDesk = "standing-desk-with-monitor 15,7";

TEST(Targets, SpellingAndFillerDoNotMatter) {
  expect_all_find(
      "server-rack 1,11",
      {"server-rack", "Server Rack", "SERVER_RACKS!", "server", "serverrack", "sérvèr", "ＳＥＲＶＥＲ", "serv",
       "Can you walk to the servers, please?", "head over to the rack right now", "mosey to the server",
       "first go check the server", "go to the server for a second", "go to the server and check the monitor",
       "I'd love it if somebody kept watch over our poor server rack tonight"});
  expect_all_find("Café_Table 8,2", {"cafe table", "CAFÉ", "tables"});
  expect_all_find("coffee-machine 16,1",
                  {"grab a coffee", "go get some coffee", "coffee maker", "coffeemachine",
                   "why not get a coffee", "the coffee machine, not the server rack"});
}

TEST(Targets, ADirectionFiltersByZone) {
  expect_all_find(kWestDesk,
                  {"desk on the west wall", "the left desk", "western desk", "desk by the west wall"});
  expect_all_find(kEastDesk, {"desk on the east wall", "the desk on the right", "desk to the right",
                              "go right to the east desk"});
  expect_all_find("plant 16,13", {"plant in the southeast corner", "south-east plant", "bottom right plant"});
  expect_all_find("prop_not_found", {"desk on the north wall"});
}

TEST(Targets, OneOfSeveralIsPickedByIndexOrDistance) {
  expect_all_find(kWestDesk,
                  {"desk", "nearest desk", "desk 1", "desk one", "the first desk", "walk near the desk"});
  expect_all_find(kEastDesk, {"standing-desk-with-monitor-2", "desk 2", "desk #2", "desk2", "the 2nd desk",
                              "the second desk", "desk number two", "the other desk", "the far desk",
                              "the desk in front of the coffee machine", "the last desk",
                              "the desk near the coffee machine"});
  expect_all_find("plant 6,13", {"plant 2", "the plant by the door", "the plant next to the exit"});
  expect_all_find("plant 16,13", {"the plant farthest from me"});
  expect_all_find("prop_not_found", {"desk 3", "desk 0", "the other server"});
}

TEST(Targets, PlacesNeedNoProp) {
  expect_all_find("door 8,13", {"door", "go to the exit", "the south door"});
  expect_all_find("center 9,7", {"center", "the middle of the room"});
  expect_all_find("corner 1,1", {"corner", "the nearest corner"});
  expect_all_find("se 16,13", {"southeast corner", "bottom-right corner"});
  expect_all_find("n 9,1", {"north wall"});
  expect_all_find("n 9,3", {"n", "go north"});
  expect_all_find("wall-clock 6,1", {"the wall clock", "clock"});
}

TEST(Targets, AnotherRoomIsSearchedOnlyIfNamed) {
  expect_all_find("bookshelf 12,3", {"the bookshelf in the reading room", "reading-room bookshelves",
                                     "book shelf in reading", "go to the reading room and find the shelves"});
  expect_all_find("center 7,7", {"go to the reading room"});
  expect_all_find("whiteboard 1,7", {"the white board in the reading room"});
  expect_all_find("prop_not_found", {"bookshelf", "the desk in the reading room", "piano",
                                     "don't go to the server", "please", "?!"});
}

TEST(Targets, AChoiceAmongEqualsListsThemWithTheChosenOneFirst) {
  Stage stage(office());
  const std::string chosen = found_by(stage, send("desk"));
  const std::vector<PropMatch> matches = stage.all<BotNavigate>().back().matches.value();
  ASSERT_EQ(matches.size(), 2U);
  EXPECT_EQ(found_by(stage, send(matches[0].name)), chosen);
  EXPECT_EQ(found_by(stage, send(matches[1].name)), chosen == kEastDesk ? kWestDesk : kEastDesk);
  EXPECT_FALSE(stage.all<BotNavigate>().back().matches);
}

TEST(Targets, AFailureListsWhatThereIsAndMovesNobody) {
  Scenery setup = office();
  setup.settings.rooms.ambiguity = Ambiguity::kAsk;
  Stage stage(setup);
  order(stage, send("piano"));
  order(stage, send("desk"), kSecond);
  const auto failures = stage.all<BotNavigateFailed>();
  ASSERT_EQ(failures.size(), 2U);
  EXPECT_THAT(failures[0].available_props, ElementsAre("Café_Table", "coffee-machine", "plant", "server-rack",
                                                       "standing-desk-with-monitor", "wall-clock"));
  EXPECT_THAT(failures[1].message,
              HasSubstr("standing-desk-with-monitor-1 (west) and standing-desk-with-monitor-2 (east)"));
  EXPECT_EQ(stage.distance_to(5, 5), 0);
  EXPECT_EQ(found_by(stage, send("the east one")), kEastDesk);
  EXPECT_EQ(found_by(stage, send(failures[1].matches.at(0).name)), kWestDesk);
  EXPECT_EQ(found_by(stage, send("no, the other one")), kEastDesk);
}

TEST(Targets, ATypeNarrowsTheSearch) {
  Stage stage(office());
  EXPECT_EQ(found_by(stage, Navigate{just(1), "12, 4", {}, TargetType::kPosition}), "position 12,4");
  EXPECT_EQ(found_by(stage, Navigate{just(1), "1, 11", {}, TargetType::kPosition}), "unreachable");
  EXPECT_EQ(found_by(stage, Navigate{just(1), "door", {}, TargetType::kProp}), "prop_not_found");
  EXPECT_EQ(found_by(stage, Navigate{just(1), "desk", {}, TargetType::kZone}), "prop_not_found");
  EXPECT_EQ(found_by(stage, Navigate{just(1), "board", "reading-room"}), "whiteboard 1,7");
}

TEST(Targets, TextThatCannotBeATargetIsRejected) {
  Stage stage(office());
  for (const std::string& text : {std::string(" "), std::string("\xff"), std::string(1001, 'a')}) {
    order(stage, send(text));
  }
  EXPECT_EQ(stage.count<CommandRejected>(), 3U);
}

TEST(Targets, OnlyARemarkAboutAPropIsFollowed) {
  Scenery setup = office();
  const auto followed = [&](const std::string& remark) {
    Stage stage(setup);
    return found_by(stage, Say{just(1), remark});
  };
  EXPECT_EQ(followed("I will check the server logs"), "");
  setup.settings.rooms.follow_mentions = true;
  EXPECT_EQ(followed("I will check the server logs"), "server-rack 1,11");
  EXPECT_EQ(followed("Time for some coffee!"), "coffee-machine 16,1");
  EXPECT_EQ(followed("Back at my desk in 5"), kWestDesk);
  EXPECT_EQ(followed("Standing by, all is well"), "");
}

Scenery office_searched_everywhere() {
  Scenery setup = office();
  setup.settings.rooms.search = RoomSearch::kEverywhere;
  setup.rooms[1].props.insert(setup.rooms[1].props.end(), {{"reception-desk", {5, 2}},
                                                           {"desk", {8, 2}},
                                                           {"plant", {1, 1}},
                                                           {"monitor", {10, 9}},
                                                           {"wall-map", {7, 7}}});
  return setup;
}

TEST(Targets, SearchedEverywhereAnExactNameWinsAndAVagueOneStaysLocal) {
  for (const auto& [request, expected] : std::vector<std::pair<std::string, std::string>>{
           {"go to the whiteboard", "whiteboard 1,7"},
           {"white boards", "whiteboard 1,7"},
           {"the reception desk", "reception-desk 5,2"},
           {"mosey to the reception desk", "reception-desk 5,2"},
           {"the wall map", "wall-map 7,7"},
           {"the monitor", "monitor 10,9"},
           {"the desk", kWestDesk},
           {"the other desk", kEastDesk},
           {"the last plant", "plant 16,13"},
           {"go to the server and then the whiteboard", "server-rack 1,11"},
           {"the shelf", "prop_not_found"},
           {"the whiteboard in the lab", "prop_not_found"},
           {"the piano", "prop_not_found"}}) {
    Stage stage(office_searched_everywhere());
    EXPECT_EQ(found_by(stage, send(request)), expected) << request;
  }
}

TEST(Targets, APropThatWasAddedElsewhereInTheSameTickIsFound) {
  Stage stage(office_searched_everywhere());
  stage.world.apply(AddProp{"reading-room", {"piano", {3, 10}}});
  order(stage, send("the piano"));
  EXPECT_EQ(std::get<BotNavigate>(stage.world.events_of_command(1).front()).prop_id, "piano");
}

TEST(Targets, TheSearchSettingSurvivesASnapshot) {
  Stage stage(office_searched_everywhere());
  stage.world = World::load(stage.world.save());
  EXPECT_EQ(found_by(stage, send("whiteboard")), "whiteboard 1,7");
}

TEST(Targets, ARefusalNamesTheRoomThatHasOneInWordsThatWork) {
  for (const std::string request : {"go to the whiteboard", "board", "the whiteboard in the lab"}) {
    Stage stage(office());
    order(stage, send(request));
    EXPECT_THAT(std::get<BotNavigateFailed>(stage.world.events_of_command(0).back()).message,
                testing::EndsWith(" Reading Room has one: say 'Whiteboard in Reading Room'."));
  }
  expect_all_find("whiteboard 1,7", {"Whiteboard in Reading Room"});
}

}  // namespace
}  // namespace navsim::test
