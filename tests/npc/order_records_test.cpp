#include <gmock/gmock.h>

#include "support/stage.hpp"

namespace navsim::test {
namespace {

using testing::ElementsAre;
using testing::FieldsAre;

/// Steps once, and returns the id, the NPC and the outcome of each order that ended.
std::vector<std::tuple<int, int, OrderOutcome>> step_for_endings(World& world) {
  world.step();
  std::vector<std::tuple<int, int, OrderOutcome>> ended;
  for (const OrderStatus& status : world.ended_orders()) {
    ended.emplace_back(static_cast<int>(status.record->id), static_cast<int>(status.npc), status.outcome);
  }
  return ended;
}

World three_idlers() {
  Scenery setup = drawn("........#./........#./........#./........#./........#.");
  setup.npcs = {idler(1, 0, 0), idler(2, 0, 2), idler(3, 0, 4)};
  return World(setup);
}

TEST(OrderRecords, ASquadSharesOneRecordWhichASnapshotKeeps) {
  World world = three_idlers();
  world.step();
  world.apply(GoTo{.npc = {NpcId{3}, NpcId{1}}, .to = position_at(7, 2)});
  world.advance(std::chrono::milliseconds(500));
  for (const World& each : {world, World::load(world.save())}) {
    const OrderStatus first = each.orders_of(NpcId{1}).at(0);
    const OrderStatus third = each.orders_of(NpcId{3}).at(0);
    EXPECT_EQ(first.record, third.record);
    EXPECT_EQ(first.record->id, OrderId{1});
    EXPECT_EQ(first.record->given_at, 2);
    EXPECT_THAT(first.record->group, ElementsAre(NpcId{1}, NpcId{3}));
    EXPECT_EQ(third.start, position_at(0, 4));
    EXPECT_EQ(third.outcome, OrderOutcome::kOpen);
    EXPECT_TRUE(each.orders_of(NpcId{2}).empty());
  }
}

TEST(OrderRecords, EveryWayOfEndingHasItsOutcome) {
  World world = three_idlers();
  world.apply(Wander{.npc = {NpcId{1}, NpcId{2}, NpcId{3}}});
  EXPECT_THAT(step_for_endings(world), ElementsAre());
  world.apply(GoTo{.npc = just(1), .to = position_at(0, 0), .within = 2});
  world.apply(Stop{.npc = just(2)});
  world.apply(GoTo{.npc = just(2), .to = position_at(9, 2)});
  world.apply(Remove{.npc = just(3)});
  EXPECT_THAT(step_for_endings(world),
              ElementsAre(FieldsAre(1, 1, OrderOutcome::kReplaced), FieldsAre(1, 2, OrderOutcome::kStopped),
                          FieldsAre(1, 3, OrderOutcome::kRemoved), FieldsAre(3, 2, OrderOutcome::kGaveUp),
                          FieldsAre(2, 1, OrderOutcome::kArrived)));
  EXPECT_THAT(step_for_endings(world), ElementsAre());
}

}  // namespace
}  // namespace navsim::test
