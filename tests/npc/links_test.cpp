// Ledges, ladders and teleporters.
#include <gmock/gmock.h>

#include "support/stage.hpp"

namespace navsim::test {
namespace {

/// Two fields with a wall between them, and a ladder over it.
Scenery two_fields(Tick time = kSecond) {
  std::string picture = "..........#..........";
  for (int row = 1; row < 11; ++row) {
    picture += "/..........#..........";
  }
  Scenery setup = drawn(picture);
  setup.links = {{.id = "ladder", .from = {9, 5}, .to = {11, 5}, .time = Duration::ticks(time)}};
  return setup;
}

TEST(Links, ACrossingTakesItsTimeAtTheEntrance) {
  for (const Mover mover : {Mover::kSmooth, Mover::kDirect}) {
    Scenery setup = two_fields();
    setup.settings.mover = mover;
    setup.npcs = {walker(1, 9, 5, 15, 2)};
    Stage stage(setup);
    ASSERT_TRUE(stage.run_until<LinkEntered>(2));
    stage.run(kSecond - 1);
    EXPECT_EQ(stage.npc().activity, Activity::kCrossing);
    EXPECT_EQ(stage.distance_to(9, 5), 0);
    stage.run(1);
    EXPECT_EQ(stage.all<LinkLeft>().at(0).link, "ladder");
    EXPECT_EQ(stage.distance_to(11, 5), 0);
    EXPECT_TRUE(stage.run_until<Arrived>(3 * kSecond));
  }
}

TEST(Links, AreWorthMoreToTheSlow) {
  Scenery setup = open_ground(30, 3);
  setup.links = {{.id = "portal", .from = {2, 1}, .to = {27, 1}, .time = Duration::ticks(5 * kSecond)}};
  for (const double speed : {3.0, 8.0}) {
    setup.npcs = {walker(1, 1, 1, 28, 1)};
    setup.npcs[0].speed = speed;
    Stage stage(setup);
    ASSERT_TRUE(stage.run_until<Arrived>(7 * kSecond));
    EXPECT_EQ(stage.count<LinkEntered>(), speed < 5 ? 1 : 0);
  }
}

TEST(Links, AdmitOnlyTheRolesThatTheyAllow) {
  for (const Algorithm algorithm : {Algorithm::kAuto, Algorithm::kAstar, Algorithm::kHierarchical}) {
    Scenery setup = two_fields(1);
    setup.settings.path.algorithm = algorithm;
    setup.roles = {{.name = "goat", .terrain = {{'.', 2}}}, {.name = "hawk", .flies = true}};
    setup.links[0].allow = {"goat"};
    setup.npcs = {walker(1, 9, 5, 11, 5), walker(2, 0, 5, 20, 5), walker(3, 9, 5, 11, 5)};
    setup.npcs[1].role = "goat";
    setup.npcs[2].role = "hawk";
    setup.npcs[0].at = position_at(2, 9);
    Stage stage(setup);
    ASSERT_TRUE(stage.run_until<Arrived>(8 * kSecond, 2));
    EXPECT_EQ(stage.all<GaveUp>().at(0).npc, NpcId{1});
    ASSERT_EQ(stage.count<LinkEntered>(), 1);
    EXPECT_EQ(stage.all<LinkEntered>()[0].npc, NpcId{2});
  }
}

TEST(Links, OneWayAndAcrossLevels) {
  Scenery setup = open_ground(8, 3);
  setup.map.levels = 3;
  setup.map.cells.assign(72, '.');
  setup.links = {{.id = "chute", .from = {1, 1, 2}, .to = {6, 1, 0}, .one_way = true}};
  setup.npcs = {walker(1, 0, 0, 0, 0), walker(2, 7, 2, 0, 0)};
  setup.npcs[0].at->z = std::get<GoTo>(*setup.npcs[1].order).to.z = 2;
  Stage stage(setup);
  ASSERT_TRUE(stage.run_until<Arrived>(4 * kSecond));
  EXPECT_EQ(stage.npc().pos.z, 0);
  EXPECT_EQ(stage.all<GaveUp>().at(0).npc, NpcId{2});
}

TEST(Links, TwoCrowdsQueueAndCrossOneAtATimeEachWay) {
  Scenery setup = two_fields(10);
  setup.tick_rate = 20;
  setup.npcs = {group(1, 10, {0, 0, 5, 10}, GoTo{.to = position_at(17, 5), .formation = Formation::kBox}),
                group(11, 10, {15, 0, 20, 10}, GoTo{.to = position_at(3, 5), .formation = Formation::kBox})};
  Stage stage(setup);
  ASSERT_TRUE(stage.run_until<Arrived>(500, 20));
  std::array<Tick, 2> free_at{};
  for (const auto& entered : stage.all<LinkEntered>()) {
    EXPECT_GE(entered.tick, std::exchange(free_at.at(entered.npc > NpcId{10} ? 1 : 0), entered.tick + 10));
  }
  EXPECT_EQ(stage.count<LinkLeft>(), 20);
}

TEST(Links, ALongWaitInTheQueueIsNoReasonToGiveUp) {
  Scenery setup = two_fields(400);
  setup.tick_rate = 2;
  setup.npcs = {group(1, 3, {0, 0, 5, 10}, GoTo{.to = position_at(17, 5)})};
  Stage stage(setup);
  EXPECT_TRUE(stage.run_until<Arrived>(1300, 3));
}

TEST(Links, OneThatClosesIsLeftAloneByAllButWhoeverIsOnIt) {
  Scenery setup = two_fields();
  setup.npcs = {walker(1, 9, 5, 15, 5), walker(2, 0, 5, 15, 5)};
  Stage stage(setup);
  stage.run(5);
  stage.world.apply(SetLink{"ladder", false});
  stage.run(1);
  EXPECT_EQ(stage.all<GaveUp>().at(0).npc, NpcId{2});
  World copy = World::load(stage.world.save());
  EXPECT_TRUE(stage.run_until<Arrived>(3 * kSecond));
  while (copy.tick() < stage.world.tick()) {
    copy.step();
  }
  EXPECT_EQ(copy.checksum(), stage.world.checksum());
  stage.world.apply(SetLink{"ladder", true});
  stage.world.apply(GoTo{.npc = just(2), .to = position_at(18, 1)});
  EXPECT_TRUE(stage.run_until<Arrived>(8 * kSecond, 2));
}

TEST(Links, ANewOrderWaitsForTheFarEnd) {
  Scenery setup = two_fields();
  setup.npcs = {walker(1, 9, 5, 15, 5)};
  Stage stage(setup);
  stage.run(5);
  stage.world.apply(GoTo{.npc = just(1), .to = position_at(7, 5)});
  ASSERT_TRUE(stage.run_until<Arrived>(4 * kSecond));
  EXPECT_EQ(stage.count<LinkLeft>(), 2);
}

TEST(Links, ItLandsBesideOneWhoHoldsTheFarEndAndTurnsBackIfThatIsWalledIn) {
  Scenery setup = two_fields();
  setup.npcs = {walker(1, 9, 5, 15, 5), idler(2, 11, 5)};
  setup.npcs[1].order = Hold{};
  EXPECT_TRUE(Stage(setup).run_until<Arrived>(4 * kSecond));
  setup.npcs.pop_back();
  Stage stage(setup);
  stage.run(5);
  stage.world.apply(SetCell{.at = Cell{11, 5}, .cell = '#'});
  ASSERT_TRUE(stage.run_until<GaveUp>(2 * kSecond));
  EXPECT_EQ(stage.all<GaveUp>()[0].reason, GiveUpReason::kUnreachable);
  EXPECT_EQ(stage.all<LinkLeft>().at(0).to, position_at(9, 5));
}

TEST(Links, BadOnesAreRefusedAndChangeNothing) {
  Stage stage(two_fields());
  const std::vector<std::pair<Command, Rejection>> cases{
      {AddLink{.id = "ladder", .from = {0, 0}, .to = {1, 1}}, Rejection::kDuplicate},
      {AddLink{.id = "back", .from = {11, 5}, .to = {9, 5}, .one_way = true}, Rejection::kDuplicate},
      {AddLink{.id = "loop", .from = {1, 1}, .to = {1, 1}}, Rejection::kBadValue},
      {AddLink{.id = "buried", .from = {1, 1}, .to = {10, 1}}, Rejection::kBlocked},
      {AddLink{.id = "far", .from = {1, 1}, .to = {1, 1, 1}}, Rejection::kOutsideMap},
      {RemoveLink{"rope"}, Rejection::kNotFound}};
  for (const auto& [command, reason] : cases) {
    stage.world.apply(command);
    stage.run(1);
    EXPECT_EQ(std::get<CommandRejected>(stage.world.events().front()).reason, reason);
  }
  EXPECT_THAT(stage.world.links(), testing::SizeIs(1));
}

}  // namespace
}  // namespace navsim::test
