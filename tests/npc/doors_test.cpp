
#include <gmock/gmock.h>

#include "support/stage.hpp"

namespace navsim::test {
namespace {

Scenery gated(AddDoor door) {
  Scenery setup = open_ground(20, 1);
  door.id = "gate";
  door.at = {7, 0};
  setup.doors = {door};
  setup.npcs = {walker(1, 0, 0, 19, 0)};
  return setup;
}

TEST(Doors, AKeyHolderUnlocksSlowsOpensAndShutsBehindItself) {
  Scenery setup = gated({.state = DoorState::kLocked, .key = "brass", .close_after = true});
  setup.npcs[0].keys = {"brass"};
  Stage stage(setup);
  ASSERT_TRUE(stage.run_until<DoorUnlocked>(3 * kSecond));
  EXPECT_NEAR(stage.x(), 4, 0.07);
  ASSERT_TRUE(stage.run_until<DoorOpened>(30));
  EXPECT_EQ(stage.all<DoorOpened>()[0].tick - stage.all<DoorUnlocked>()[0].tick, 30);
  EXPECT_NEAR(stage.speed(), 0.25 * 3.5, 0.01);
  ASSERT_TRUE(stage.run_until<DoorClosed>(3 * kSecond));
  EXPECT_NEAR(stage.x(), 8, 0.1);
  EXPECT_EQ(stage.all<DoorClosed>()[0].npc, NpcId{1});
  EXPECT_TRUE(stage.run_until<Arrived>(4 * kSecond));
  EXPECT_EQ(stage.count<Stuck>(), 0);
}

TEST(Doors, WithoutTheKeyOrTheRoleThereIsNoRoute) {
  for (const AddDoor& door : {AddDoor{.state = DoorState::kLocked, .key = "brass"},
                              AddDoor{.state = DoorState::kOpen, .allow = {"priest"}}}) {
    EXPECT_TRUE(Stage(gated(door)).run_until<GaveUp>(1));
  }
}

TEST(Doors, AFastNpcWaitsAtTheDoorWithoutAlarm) {
  Scenery setup = gated({});
  setup.settings = preset_settings(Preset::kArcade);
  Stage stage(setup);
  EXPECT_TRUE(stage.run_until<Arrived>(kSecond));
  EXPECT_EQ(stage.count<Stuck>(), 0);
}

TEST(Doors, TheLastOfAGroupShutsIt) {
  Scenery setup = gated({.close_after = true});
  setup.npcs = {walker(1, 0, 0, 15, 0), walker(2, 2, 0, 17, 0), walker(3, 4, 0, 19, 0)};
  Stage stage(setup);
  ASSERT_TRUE(stage.run_until<Arrived>(10 * kSecond, 3));
  EXPECT_EQ(stage.count<DoorOpened>(), 1);
  ASSERT_EQ(stage.count<DoorClosed>(), 1);
  EXPECT_EQ(stage.all<DoorClosed>()[0].npc, NpcId{1});
}

TEST(Doors, OneWaitsToShutWhileABodyIsInIt) {
  Scenery setup = gated({.state = DoorState::kOpen});
  setup.npcs = {idler(1, 7.9, 0)};
  Stage stage(setup);
  stage.world.apply(SetDoor{"gate", DoorState::kLocked});
  EXPECT_FALSE(stage.run_until<DoorClosed>(kSecond));
  stage.world.apply(GoTo{.npc = just(1), .to = position_at(12, 0)});
  EXPECT_TRUE(stage.run_until<DoorClosed>(kSecond));
  EXPECT_EQ(stage.world.doors()[0].state, DoorState::kLocked);
}

TEST(Doors, OneLockedAfterSettingOutSendsTheNpcRound) {
  Scenery setup = drawn("......./.#####./.......");
  setup.doors = {{.id = "d", .at = {3, 0}, .state = DoorState::kOpen}};
  setup.npcs = {walker(1, 0, 0, 6, 0)};
  Stage stage(setup);
  stage.run(10);
  stage.world.apply(SetDoor{"d", DoorState::kLocked});
  double lowest = 0;
  stage.run(6 * kSecond, [&] { lowest = std::max(lowest, stage.y()); });
  EXPECT_GT(lowest, 1.9);
  EXPECT_EQ(stage.count<Arrived>(), 1);
}

TEST(Doors, OneAddedOnThePathIsOpenedAndOneRemovedIsNoMore) {
  Scenery setup = gated({});
  Stage stage(setup);
  stage.run(10);
  stage.world.apply(RemoveDoor{"gate"});
  stage.world.apply(AddDoor{.id = "new", .at = {12, 0}});
  EXPECT_TRUE(stage.run_until<Arrived>(8 * kSecond));
  ASSERT_EQ(stage.count<DoorOpened>(), 1);
  EXPECT_EQ(stage.all<DoorOpened>()[0].door, "new");
  EXPECT_EQ(stage.count<PathFound>(), 1);
}

TEST(Doors, OneOnALandingIsOpenedFromTheStairs) {
  Scenery setup = drawn("..H/..H");
  setup.map.height = 1;
  setup.map.levels = 2;
  setup.doors = {{.id = "hatch", .at = {2, 0, 1}}};
  setup.npcs = {idler(1, 0, 0)};
  setup.npcs[0].order = GoTo{.to = position_at(0, 0, 1)};
  Stage stage(setup);
  EXPECT_TRUE(stage.run_until<Arrived>(4 * kSecond));
  EXPECT_EQ(stage.count<Stuck>(), 0);
}

TEST(Doors, ABodyPutBesideOneThatItMayNotUseIsMovedClear) {
  Scenery setup = gated({.state = DoorState::kOpen, .allow = {"priest"}});
  setup.npcs = {idler(1, 6.4, 0)};
  Stage stage(setup);
  EXPECT_NEAR(stage.x(), 6, 0.01);
  stage.world.apply(Teleport{just(1), position_at(7.6, 0)});
  stage.run(1);
  EXPECT_NEAR(stage.x(), 8, 0.01);
}

TEST(Doors, NobodyIsPushedThroughOneThatItMayNotUse) {
  Scenery setup = gated({.state = DoorState::kOpen, .allow = {"warrior"}});
  setup.npcs.push_back(idler(2, 5, 0));
  setup.npcs[1].role = "child";
  Stage stage(setup);
  stage.run(8 * kSecond, [&] { ASSERT_LT(stage.x(2), 6.02); });
}

}  // namespace
}  // namespace navsim::test
