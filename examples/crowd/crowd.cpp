// Runs a crowd on the game's own threads, and saves it halfway. The saved game is loaded and continued on one
// thread, and must end in the same state as the original.
#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <iostream>
#include <vector>

#include <navsim/world.hpp>

namespace {

using namespace navsim;

Setup square() {
  Setup setup{.seed = 7, .map = open_map(100, 100)};
  for (std::uint32_t i = 0; i < 2500; ++i) {
    const Cell start{static_cast<std::int32_t>(i % 50 * 2), static_cast<std::int32_t>(i / 50 * 2)};
    setup.npcs.push_back({.id = NpcId{i + 1}, .at = centre_of(start), .tags = {"folk"}});
  }
  return setup;
}

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& job) {
#pragma omp parallel for schedule(dynamic)
  for (std::size_t i = 0; i < count; ++i) {
    job(i);
  }
}

}  // namespace

int main() try {
  World world(square());
  world.configure({.executor = parallel_for});
  world.apply(Wander{.npc = {"folk"}});
  while (world.tick() < 60) {
    world.step();
  }

  const std::vector<std::byte> saved = world.save();
  World loaded = World::load(saved);

  while (world.tick() < 120) {
    world.step();
    loaded.step();
  }
  const bool same = loaded.checksum() == world.checksum();
  std::cout << world.count_npcs().moving << " NPCs are moving, and the loaded game "
            << (same ? "agrees" : "differs") << '\n';
  return same && world.count_npcs().moving > 0 ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
