#include <algorithm>

#include "rooms/office.hpp"

namespace navsim::test {
namespace {

TEST(Furnishing, ZonesAreThirds) {
  const Room room{.area = {10, 10, 29, 18}};
  EXPECT_EQ(zone_of(room, {6, 2}), Zone::kNw);
  EXPECT_EQ(zone_of(room, {7, 3}), Zone::kCenter);
  EXPECT_EQ(zone_of(room, {13, 5}), Zone::kCenter);
  EXPECT_EQ(zone_of(room, {14, 6}), Zone::kSe);
}

TEST(Furnishing, SolidPropsAreWallsUntilTheLastOneGoes) {
  Scenery setup = drawn(".,,./....");
  setup.rooms = {
      {.id = "den", .area = {0, 0, 3, 1}, .props = {{"box", {1, 0}, {2, 1}}, {"rug", {0, 0}, {4, 2}, false}}}};
  Stage stage(setup);
  order(stage, AddProp{"den", {"box", {2, 0}, {1, 9}}});
  EXPECT_EQ(stage.world.map().cells, ".##...#.");
  EXPECT_EQ(stage.world.find_path({.from = {0, 0}, .to = {3, 1}}).status, PathStatus::kInvalid);
  order(stage, RemoveProp{"den", "box-1"});
  EXPECT_EQ(stage.world.map().cells, ".,#...#.");
  EXPECT_EQ(stage.world.find_path({.from = {0, 0}, .to = {3, 1}}).status, PathStatus::kInvalid);
  order(stage, RemoveProp{"den", "box"});
  EXPECT_EQ(stage.world.map().cells, setup.map.cells);
  EXPECT_EQ(stage.world.find_path({.from = {0, 0}, .to = {3, 1}}).status, PathStatus::kComplete);
}

TEST(Furnishing, NobodySqueezesBetweenAPropAndAWall) {
  Scenery setup = drawn(".#/..");
  setup.rooms = {{.id = "den", .area = {0, 0, 1, 1}, .props = {{"box", {0, 1}}}}};
  EXPECT_EQ(World(setup).find_path({.from = {0, 0}, .to = {1, 1}}).status, PathStatus::kInvalid);
}

TEST(Furnishing, ARefusedChangeLeavesAllAsItWas) {
  using enum Rejection;
  const std::vector<std::pair<Command, Rejection>> cases{
      {AddProp{"lab", {"box", {5, 5}}}, kWouldBury},   {AddProp{"lab", {"box", {8, 14}}}, kBlocked},
      {AddProp{"lab", {"box", {18, 2}}}, kOutsideMap}, {AddProp{"lab", {"box", {9, 9}, {0, 1}}}, kBadValue},
      {AddProp{"attic", {"box", {1, 1}}}, kNotFound},  {RemoveProp{"lab", "plant"}, kNotFound},
      {SetCell{.at = Cell{1, 11}}, kBlocked}};
  for (const auto& [command, reason] : cases) {
    Stage stage(office());
    order(stage, command);
    EXPECT_EQ(stage.all<CommandRejected>().at(0).reason, reason);
    EXPECT_EQ(stage.world.map().cells, World(office()).map().cells);
    EXPECT_EQ(stage.world.rooms()[0].props.size(), office().rooms[0].props.size());
  }
}

TEST(Furnishing, RoomsMayShareAWallButNoFloor) {
  Scenery setup = office();
  setup.rooms[1].area = {17, 0, 30, 14};
  setup.rooms[1].doors = {{0, 4}};
  EXPECT_LT(World(setup).find_path({.from = {15, 4}, .to = {19, 4}}).cost, 4.1);
  setup.rooms[1].area.x0 = 16;
  EXPECT_THROW(World{setup}, SetupError);
}

TEST(Furnishing, ARoomDescribesItself) {
  const World world(office());
  EXPECT_EQ(world.describe(world.rooms()[1]),
            "Reading Room has 1 Bookshelf (northeast) and 1 Whiteboard (west), with 1 door (south).");
  EXPECT_THAT(world.describe(world.rooms()[0]),
              testing::HasSubstr("2 Standing Desks With Monitor (west and east)"));
}

TEST(Furnishing, TheDigestCoversPropsButNotTheOrderOfLists) {
  Scenery setup = office();
  std::ranges::reverse(setup.rooms[0].props);
  std::ranges::reverse(setup.rooms[0].doors);
  std::ranges::reverse(setup.rooms);
  EXPECT_EQ(World(setup).checksum(), World(office()).checksum());
  setup.rooms[0].props[1].id = "poster";
  EXPECT_NE(World(setup).digest(), World(office()).digest());
}

TEST(Furnishing, ASnapshotOrACopyGoesOnAsTheWorldDoes) {
  Scenery setup = office();
  setup.npcs.push_back(group(2, 3, {4, 8, 12, 12}, {}));
  setup.npcs[1].status = NpcStatus::kIdle;
  World world(setup);
  const std::vector<Command> script{send("desk"), AddProp{"lab", {"box", {12, 1}}}, send("the other one"),
                                    send("box", 2), RemoveProp{"lab", "box"}};
  for (const Command& command : script) {
    World loaded = World::load(world.save());
    World copy = world;
    for (World* each : {&world, &loaded, &copy}) {
      each->apply(command);
      each->advance(std::chrono::seconds(2));
    }
    EXPECT_EQ(loaded.checksum(), world.checksum());
    EXPECT_EQ(copy.checksum(), world.checksum());
  }
}

}  // namespace
}  // namespace navsim::test
