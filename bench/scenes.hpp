// Busy scenarios for benchmarks.
#pragma once

#include <navsim/scenario.hpp>

namespace navsim::bench {

/// 1,000 NPCs who sprint, patrol, chase, flee, talk, open doors, yield in them, and get stuck on snags.
[[nodiscard]] Scenario characters_scene();
/// 10,000 idle NPCs among rooms are ordered to one place in one tick.
[[nodiscard]] Scenario muster_scene();
/// A door is locked across the paths of 1,000 NPCs.
[[nodiscard]] Scenario lockout_scene();
/// 500 NPCs are told in one tick to get 50 cells away from one in their midst.
[[nodiscard]] Scenario stampede_scene();
/// With `preset: rts`, 200 NPCs tagged "army" stand in the north-west corner of a map with terrain.
[[nodiscard]] Setup click_setup();
/// In every tick a wall appears among rooms, and one NPC is sent somewhere new.
[[nodiscard]] Scenario edits_scene();

}  // namespace navsim::bench
