#include <cmath>

#include <gmock/gmock.h>

#include "support/stage.hpp"

namespace navsim::test {
namespace {

TEST(Queries, NpcsNearAreThoseThatALookAtEachFinds) {
  for (const double speed : {3.0, 20.0, 90.0}) {
    Scenery setup = open_ground(40, 40);
    setup.npcs = {group(1, 120, {0, 0, 39, 39}, Wander{})};
    setup.npcs[0].speed = speed;
    World world(setup);
    for (int tick = 0; tick < 120; ++tick) {
      world.step();
      const std::vector<NpcState> npcs = world.npcs();
      const Position centre = npcs.at(tick).pos;
      const double radius = 0.5 + tick % 13;
      std::vector<NpcId> near;
      for (const NpcState& npc : npcs) {
        if (std::hypot(to_cells(npc.pos.x - centre.x), to_cells(npc.pos.y - centre.y)) <= radius) {
          near.push_back(npc.id);
        }
      }
      ASSERT_EQ(world.npcs_near(centre, radius), near) << speed << " cells a second, tick " << tick;
    }
  }
}

}  // namespace
}  // namespace navsim::test
