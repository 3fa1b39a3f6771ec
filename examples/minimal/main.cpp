// The smallest use of the engine: build a world, give an order, and run a frame loop.
#include <chrono>
#include <iostream>

#include <navsim/world.hpp>

int main() {
  using namespace navsim;
  using namespace std::chrono_literals;

  World world(Setup{.map = map_from_rows({"....#...",  //
                                          "........",  //
                                          "....#..."}),
                    .npcs = {{.id = NpcId{1}, .name = "guard", .at = position_at(0, 0)}}});
  world.apply(GoTo{.npc = {"guard"}, .to = position_at(7, 2)});

  for (int frame = 0; frame < 300; ++frame) {
    world.advance(33ms);  // The time since the last frame.
    for (const NpcState& npc : world.npcs()) {
      std::cout << to_cells(npc.pos.x) << ", " << to_cells(npc.pos.y) << '\n';  // Draw it.
    }
    for (const Event& event : world.events()) {
      if (std::holds_alternative<Arrived>(event)) {
        std::cout << "arrived by tick " << world.tick() << '\n';
        return 0;
      }
    }
  }
  return 1;
}
