// Classes of unit: their own ground, flying, mass and layers.
#include <set>

#include <gmock/gmock.h>

#include "support/stage.hpp"

namespace navsim::test {
namespace {

SpawnNpc cast_as(SpawnNpc npc, std::string role) {
  npc.role = std::move(role);
  return npc;
}

Scenery lakeside() {
  Scenery setup = drawn("...~~#~~.../...~~#~~.../...~~~~~.../...........");
  setup.map.legend = {{'~', 0}};
  setup.roles = {{.name = "boat", .terrain = {{'~', 1}, {'.', 0}}},
                 {.name = "bird", .flies = true},
                 {.name = "bat", .terrain = {{'#', 0}}, .flies = true}};
  return setup;
}

TEST(Classes, EachKeepsToItsOwnGround) {
  for (const auto& [role, from, ground] :
       {std::tuple{"warrior", 0, "."}, {"boat", 3, "~"}, {"bird", 0, "#.~"}, {"bat", 0, ".~"}}) {
    Scenery setup = lakeside();
    setup.npcs = {cast_as(walker(1, from, 0, 10 - from, 0), role)};
    Stage stage(setup);
    std::set<char> seen;
    stage.run(6 * kSecond, [&] {
      seen.insert(setup.map.cells[cell_of(stage.npc().pos.y) * 11 + cell_of(stage.npc().pos.x)]);
    });
    EXPECT_EQ(std::string(seen.begin(), seen.end()), ground) << role;
    EXPECT_EQ(stage.count<Arrived>(), 1) << role;
  }
}

TEST(Classes, ARoleWithTerrainPlansByTimeAndWalksAtItsOwnSpeed) {
  Scenery setup = drawn(".,,,,,,,,,,./.,,,,,,,,,,./............");
  setup.roles = {{.name = "cart", .terrain = {{',', 0.2}}}, {.name = "goat", .terrain = {{',', 2}}}};
  setup.npcs = {cast_as(walker(1, 0, 0, 11, 0), "goat")};
  Stage stage(setup);
  EXPECT_EQ(stage.world.find_path({.from = {0, 0}, .to = {11, 0}}).cost, 11);
  EXPECT_NEAR(stage.world.find_path({.from = {0, 0}, .to = {11, 0}, .role = "goat"}).cost, 6, 1e-3);
  EXPECT_NEAR(stage.world.find_path({.from = {0, 0}, .to = {11, 0}, .role = "cart"}).cost, 13.83, 0.01);
  stage.run(kSecond);
  EXPECT_NEAR(stage.speed(), 7, 0.01);
}

TEST(Classes, AFlierOpensNoDoorAndStaysOnTheMap) {
  Scenery setup = drawn("..#../...../..#..");
  setup.roles = lakeside().roles;
  setup.roles.erase(setup.roles.begin());
  setup.doors = {{.id = "gate", .at = {2, 1}, .state = DoorState::kLocked}};
  setup.npcs = {cast_as(walker(1, 0, 1, 4, 1), "bird"), cast_as(walker(2, 0, 0, 4, 1), "bat")};
  Stage stage(setup);
  EXPECT_TRUE(stage.run_until<Arrived>(2 * kSecond));
  EXPECT_EQ(stage.all<GaveUp>().at(0).npc, NpcId{2});
  stage.world.apply(Drive{.npc = just(1), .velocity = {50, 50}});
  stage.run(kSecond);
  EXPECT_LT(stage.distance_to(4, 2), 0.01);
  EXPECT_EQ(stage.count<DoorOpened>(), 0);
}

TEST(Classes, OnlyThoseOfOneLayerMeet) {
  for (const auto& [one, other, meet] :
       {std::tuple{"", "", true}, {"low", "low", true}, {"low", "", false}, {"none", "none", false}}) {
    Scenery setup = drawn("..........");
    setup.roles = {{.name = "one", .layer = one}, {.name = "other", .layer = other}};
    setup.npcs = {cast_as(walker(1, 0, 0, 9, 0), "one"), cast_as(walker(2, 9, 0, 0, 0), "other")};
    Stage stage(setup);
    EXPECT_EQ(stage.run_until<Arrived>(3 * kSecond, 2), !meet) << one << ' ' << other;
    EXPECT_EQ(stage.world.npcs_near(position_at(5, 0), 9).size(), 2);
  }
}

TEST(Classes, AContactMovesTheLighterMoreAndAGiantNotAtAll) {
  const auto moved_by_a_shove = [](double mass) {
    Scenery setup = drawn("..............");
    setup.roles = {{.name = "heavy", .mass = mass}};
    setup.npcs = {idler(1, 1, 0), cast_as(idler(2, 3, 0), "heavy")};
    setup.npcs[0].order = Drive{.velocity = {3, 0}};
    Stage stage(setup);
    stage.run(2 * kSecond);
    return stage.x(2) - 3;
  };
  EXPECT_GT(moved_by_a_shove(1), moved_by_a_shove(3) + 0.2);
  EXPECT_GT(moved_by_a_shove(3), 1);
  EXPECT_EQ(moved_by_a_shove(8), 0);
}

TEST(Classes, TheSmallGoRoundAGiantAndMakeWayForIt) {
  Scenery setup = open_ground(30, 15, Preset::kRts);
  setup.npcs = {walker(1, 2, 7, 20, 7), idler(2, 10, 7)};
  setup.npcs[1].radius = 2;
  Stage stage(setup);
  ASSERT_TRUE(stage.run_until<Arrived>(8 * kSecond));
  EXPECT_EQ(stage.distance_to(10, 7, 2), 0);
  stage.world.apply(GoTo{.npc = just(2), .to = position_at(26, 7)});
  EXPECT_TRUE(stage.run_until<Arrived>(6 * kSecond, 2));
}

TEST(Classes, AGiantThatHasArrivedInAGapMakesWayOnlyForItsOwnGroup) {
  for (const bool is_of_group : {false, true}) {
    Scenery setup = drawn(
        "......###......./......###......./................/................/................/......###......./"
        "......###.......",
        Preset::kRts);
    setup.tick_rate = 20;
    setup.npcs = {idler(1, 0, 3), idler(2, 7, 3)};
    setup.npcs[1].radius = 1.5;
    Stage stage(setup);
    stage.world.apply(GoTo{.npc = is_of_group ? Squad{NpcId{1}, NpcId{2}} : just(1),
                           .to = position_at(14, 3),
                           .formation = Formation::kNone});
    stage.world.apply(Stop{.npc = just(2)});
    EXPECT_EQ(stage.run_until<Arrived>(240), is_of_group);
  }
}

TEST(Classes, ABoatThatIsAskedToStartOnLandDoesNotJumpAWall) {
  Scenery setup = lakeside();
  setup.map = map_from_rows({"..#~~", "..#~~"});
  setup.map.legend = lakeside().map.legend;
  EXPECT_EQ(World(setup).find_path({.from = {0, 0}, .to = {4, 1}, .role = "boat"}).status,
            PathStatus::kInvalid);
}

TEST(Classes, ANewRoleIsRefusedWhereItCannotStand) {
  Scenery setup = lakeside();
  setup.npcs = {cast_as(idler(1, 4, 0), "bird"), cast_as(idler(2, 2.3, 0), "bird")};
  Stage stage(setup);
  stage.world.apply(Set{.npc = just(1), .role = "warrior"});
  stage.world.apply(Set{.npc = just(1), .role = "boat"});
  stage.world.apply(Set{.npc = just(2), .role = "warrior"});
  stage.run(1);
  ASSERT_EQ(stage.count<CommandRejected>(), 1);
  EXPECT_THAT(stage.all<CommandRejected>()[0].message,
              testing::HasSubstr("'~', on which this role cannot stand"));
  EXPECT_EQ(stage.world.details(NpcId{1})->layer, "ground");
  EXPECT_EQ(stage.all<Displaced>().at(0).to, position_at(2, 0));
}

TEST(Classes, WaterBuriesWalkersAndBugsButNotFliers) {
  Scenery setup = lakeside();
  setup.settings.bugs.planner = BugPlanner::kNone;
  setup.npcs = {idler(1, 0, 0), cast_as(idler(2, 0, 2), "bird")};
  setup.bugs = {{.id = BugId{1}, .at = Cell{10, 0}}};
  Stage stage(setup);
  for (const Cell cell : {Cell{0, 0}, Cell{0, 2}, Cell{10, 0}}) {
    stage.world.apply(SetCell{.at = cell, .cell = '~'});
  }
  stage.run(1);
  EXPECT_THAT(stage.world.changed_cells(), testing::SizeIs(1));
  EXPECT_EQ(stage.count<CommandRejected>(), 2);
}

TEST(Classes, ASetupWithImpossibleGroundIsRefused) {
  for (const TerrainFactor factor : {TerrainFactor{'?', 1}, {'.', 0.001}, {'.', 11}}) {
    Scenery setup = lakeside();
    setup.roles.push_back({.name = "odd", .terrain = {factor}});
    EXPECT_THROW(World{setup}, SetupError);
  }
  Scenery setup = lakeside();
  setup.roles[0].layer = "Air";
  EXPECT_THROW(World{setup}, SetupError);
}

}  // namespace
}  // namespace navsim::test
