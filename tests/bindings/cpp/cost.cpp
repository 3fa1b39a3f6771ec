// What the other languages' cost is measured against; see cost.py.
#include <algorithm>
#include <chrono>
#include <iostream>

#include <navsim/replay.hpp>

int main(int /*argc*/, char** argv) try {
  using Clock = std::chrono::steady_clock;
  navsim::World world = navsim::make_world(navsim::load_scenario(argv[2]));
  while (world.tick() < 300) {
    world.step();
  }
  const navsim::World start = world;
  std::vector<double> positions;
  std::chrono::duration<double, std::milli> quickest = std::chrono::hours(1);
  for (int round = 0; round < 5; ++round) {
    world = start;
    const Clock::time_point began = Clock::now();
    for (int tick = 0; tick < 200; ++tick) {
      world.step();
      // The quickest way that C++ has: the columns, and not npcs().
      const navsim::Table table = world.npc_table();
      positions.resize(3 * table.rows);
      double* first = positions.data();
      for (const navsim::Column& column : table.columns) {
        if (column.name.starts_with("pos.")) {
          const auto* const stored = reinterpret_cast<const std::int32_t*>(column.bytes.data());
          for (std::size_t row = 0; row < table.rows; ++row) {
            first[3 * row] = stored[row] * column.scale;
          }
          ++first;
        }
      }
    }
    quickest = std::min<decltype(quickest)>(quickest, Clock::now() - began);
  }
  std::cout << quickest.count() << ' ' << navsim::to_hex(world.digest()) << '\n';
  return positions.empty() ? 1 : 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
