#include <limits>

#include <gmock/gmock.h>

#include "support/stage.hpp"

namespace navsim::test {
namespace {

Scenery yard() {
  Scenery setup = drawn("......../...#..../........");
  setup.doors = {{.id = "gate", .at = {6, 2}}};
  setup.npcs = {walker(1, 0, 0, 7, 0), idler(2, 1, 2)};
  setup.npcs[0].name = "ada";
  setup.bugs = {{.id = BugId{1}, .at = Cell{5, 1}}};
  return setup;
}

/// The bytes that a world saves, less its digest, which the rejection itself changes.
std::size_t bytes_that_differ(const World& a, const World& b) {
  const std::vector<std::byte> one = a.save();
  const std::vector<std::byte> other = b.save();
  std::size_t differing = one.size() == other.size() ? 0 : one.size();
  for (std::size_t i = 0; i + 8 < std::min(one.size(), other.size()); ++i) {
    differing += one[i] != other[i] ? 1 : 0;
  }
  return differing - std::min<std::size_t>(differing, sizeof a.digest());
}

TEST(Commands, OneThatCannotBeCarriedOutIsRejectedAndChangesNothing) {
  using enum Rejection;
  const Position spot = position_at(1, 1);
  const std::vector<std::pair<Command, Rejection>> cases{
      {GoTo{.npc = {NpcId{1}, NpcId{7}}, .to = spot}, kNotFound},
      {GoTo{.to = spot}, kBadValue},
      {GoTo{.npc = just(1), .to = position_at(40, 0)}, kOutsideMap},
      {GoTo{.npc = just(1), .to = position_at(1e30, 0)}, kOutsideMap},
      {GoTo{.npc = just(1), .to = spot, .within = std::numeric_limits<double>::quiet_NaN()}, kBadValue},
      {GoTo{.npc = just(1), .to = spot, .then = static_cast<Then>(9)},
       kBadValue},  // NOLINT(*EnumCastOutOfRange)
      {Patrol{.npc = just(1)}, kBadValue},
      {Chase{.npc = {NpcId{2}, NpcId{1}}, .target = "ada"}, kBadValue},
      {Flee{.npc = just(1), .target = "nobody"}, kNotFound},
      {Wander{.npc = just(1), .area = Area{0, 0, 9, 9}}, kOutsideMap},
      {EndConversation{just(1)}, kNotApplicable},
      {LookAt{.npc = just(1), .point = spot, .angle = 3}, kBadValue},
      {Set{.npc = just(1), .role = "wizard", .speed = 1}, kNotFound},
      {idler(2, 4, 2), kDuplicate},
      {SpawnNpc{.id = NpcId{3}, .name = "ada", .at = spot}, kDuplicate},
      {idler(3, 3, 1), kBlocked},
      {idler(0, 4, 2), kBadValue},
      {group(3, 30, {0, 0, 7, 2}, {}), kNoRoom},
      {group(3, 2, {0, 0, 7, 2}, Chase{.target = NpcId{9}}), kNotFound},
      {Remove{}, kBadValue},
      {Teleport{just(1), position_at(6, 2)}, kBlocked},
      {SetCell{.area = Area{0, 1, 2, 2}, .cell = '#'}, kWouldBury},
      {SetCell{.at = Cell{5, 1}, .cell = '#'}, kWouldBury},
      {SetCell{.at = Cell{6, 2}, .cell = '#'}, kBlocked},
      {SetCell{.at = Cell{4, 1}, .cell = '?'}, kBadValue},
      {AddDoor{.id = "gate", .at = {4, 2}}, kDuplicate},
      {AddDoor{.id = "new", .at = {1, 2}}, kWouldBury},
      {SetDoor{.door = "none"}, kNotFound},
      {RemoveDoor{"none"}, kNotFound},
  };
  World plain(yard());
  plain.step();
  for (std::size_t i = 0; i < cases.size(); ++i) {
    Stage stage(yard());
    stage.world.apply(cases[i].first);
    stage.run(1);
    ASSERT_EQ(stage.count<CommandRejected>(), 1) << i;
    EXPECT_EQ(stage.all<CommandRejected>()[0].reason, cases[i].second) << i;
    EXPECT_EQ(bytes_that_differ(stage.world, plain), 0) << i;
  }
}

TEST(Commands, SpawnsKeepIdOrderAndCanBeAddressedInTheSameTick) {
  Scenery setup = open_ground(20, 20);
  setup.npcs = {idler(5, 0, 0), idler(50, 1, 0)};
  Stage stage(setup);
  SpawnNpc band = group(10, 3, {0, 0, 4, 0}, {});
  band.tags = {"band"};
  stage.world.apply(band);
  stage.world.apply(GoTo{.npc = {"band"}, .to = position_at(10, 10)});
  stage.run(1);
  EXPECT_THAT(stage.world.npcs_near({}, 9),
              testing::ElementsAre(NpcId{5}, NpcId{10}, NpcId{11}, NpcId{12}, NpcId{50}));
  EXPECT_EQ(stage.count<PathFound>(), 3);
  EXPECT_EQ(stage.world.path_of(NpcId{10}).back(), position_at(10, 10));
}

TEST(Setups, AFaultIsNamedByPartEntryAndKey) {
  const auto fault = [](const std::function<void(Scenery&)>& spoil) -> std::string {
    Scenery setup = yard();
    spoil(setup);
    try {
      const World world(setup);
    } catch (const SetupError& error) {
      return error.part + " " + std::to_string(error.index) + " " + error.key;
    }
    return "none";
  };
  EXPECT_EQ(fault([](auto& setup) { setup.npcs[1].id = NpcId{1}; }), "npcs 1 id");
  EXPECT_EQ(fault([](auto& setup) { setup.npcs[1].at = position_at(3, 1); }), "npcs 1 at");
  EXPECT_EQ(fault([](auto& setup) { setup.npcs[1].radius = 2; }), "npcs 1 at");
  EXPECT_EQ(fault([](auto& setup) { setup.npcs[1].order = Chase{.target = "eve"}; }), "npcs 1 order.target");
  EXPECT_EQ(fault([](auto& setup) { setup.settings.path.node_budget = 0; }), "settings 0 path.node_budget");
  EXPECT_EQ(fault([](auto& setup) { setup.doors.push_back({.id = "other", .at = {6, 2}}); }), "doors 1 at");
  EXPECT_EQ(fault([](auto& setup) { setup.map.cells[4] = '?'; }), "grid 0 cells");
  EXPECT_EQ(fault([](auto& setup) { setup.bugs[0].count = kMaxAgents; }), "bugs 0 count");
}

TEST(Views, TheTableHoldsTheSameStateFieldByField) {
  Stage stage(yard());
  stage.run(30);
  const Table table = stage.world.npc_table();
  const auto value = [&](std::string_view name) {
    const Column& column = *std::ranges::find(table.columns, name, &Column::name);
    return column.at(0) * column.scale;
  };
  EXPECT_EQ(table.rows, 2);
  EXPECT_EQ(value("pos.x"), stage.x());
  EXPECT_EQ(value("vel.x"), stage.speed());
  EXPECT_EQ(value("activity"), static_cast<double>(Activity::kWalking));
}

}  // namespace
}  // namespace navsim::test
