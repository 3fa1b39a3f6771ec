#include <map>

#include <gmock/gmock.h>

#include "support/random_game.hpp"
#include "support/stage.hpp"
#include "world/simulation.hpp"

namespace navsim::test {
namespace {

TEST(Invariants, HoldInRandomGamesAndEveryOrderIsOpenOrHasEndedOnce) {
  for (std::uint64_t seed = 1; seed <= 25; ++seed) {
    SCOPED_TRACE(seed);
    RandomGame game(seed);
    World world(game.setup());
    world.configure({.validate = true});
    std::map<OrderId, std::size_t> unaccounted;
    const auto account = [&](const OrderStatus& status) {
      --unaccounted.try_emplace(status.record->id, status.record->group.size()).first->second;
    };
    while (world.tick() < 400) {
      for (const Command& command : game.next_commands()) {
        world.apply(command);
      }
      world.step();
      std::ranges::for_each(world.ended_orders(), account);
    }
    for (const NpcState& npc : world.npcs()) {
      std::ranges::for_each(world.orders_of(npc.id), account);
    }
    EXPECT_THAT(unaccounted, testing::Each(testing::Pair(testing::_, 0)));
    EXPECT_EQ(World::load(world.save()).checksum(), world.checksum());
  }
}

/// What validate() says of a walker's world, after `spoil` has been at its NPCs.
std::string fault_after(const std::function<void(Npcs&)>& spoil) {
  Scenery setup = open_ground(12, 4);
  setup.npcs = {walker(1, 0, 0, 11, 0), idler(2, 0, 3)};
  Simulation simulation;
  build(simulation, setup);
  run_tick(simulation);
  spoil(simulation.state.npcs);
  return validate(simulation, true).value_or("none");
}

TEST(Invariants, AStateMachineThatIsOutOfStepWithTheOthersIsNamed) {
  using testing::HasSubstr;
  EXPECT_EQ(fault_after([](Npcs& /*npcs*/) {}), "none");
  EXPECT_THAT(fault_after([](Npcs& npcs) { npcs.locomotion.stop(0); }), HasSubstr("NPC 1: its move request"));
  EXPECT_THAT(fault_after([](Npcs& npcs) { npcs.orders.restart(0); }), HasSubstr("without an order"));
  EXPECT_THAT(fault_after([](Npcs& npcs) { npcs.orders.remove(0, 0); }), HasSubstr("order state"));
  EXPECT_THAT(fault_after([](Npcs& npcs) { npcs.orders.top(0).slot = 7; }), HasSubstr("table of orders"));
  EXPECT_THAT(fault_after([](Npcs& npcs) { npcs.x[1] = -5 * kCell; }), HasSubstr("NPC 2: it or its home"));
  EXPECT_THAT(fault_after([](Npcs& npcs) { npcs.facings.angle[1] = -1; }), HasSubstr("npcs.facing"));
  EXPECT_THAT(fault_after([](Npcs& npcs) { npcs.pose.pop_back(); }), HasSubstr("columns"));
}

struct Sample {
  std::int8_t always = 1;
  std::int8_t inner = 2;
  std::int8_t unhashed = 3;
  std::int8_t with_rooms = 4;

  static void fields(auto& self, auto& visit) {
    visit(self.always, Field("always"));
    visit(self.inner, Field("inner").inner());
    visit(self.unhashed, Field("unhashed").unhashed());
    visit(self.with_rooms, Field("with_rooms").hashed_with(Feature::kRooms));
  }
};

TEST(Features, AFieldIsHashedOnlyInAWorldThatUsesItsFeature) {
  Writer<Scope::kHashed> plain;
  Writer<Scope::kHashed> with_rooms;
  with_rooms.features.add(Feature::kRooms);
  plain.write(Sample());
  with_rooms.write(Sample());
  EXPECT_THAT(plain.bytes(), testing::SizeIs(1));
  ASSERT_THAT(with_rooms.bytes(), testing::SizeIs(2));
  EXPECT_EQ(with_rooms.bytes()[1], std::byte{4});
}

}  // namespace
}  // namespace navsim::test
