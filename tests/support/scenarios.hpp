// Scenarios that the toolchain's tests share.
#pragma once

#include <sstream>
#include <string>

#include <navsim/replay.hpp>

namespace navsim::test {

/// Two walkers, far apart. The guard gets a new destination in tick 100.
inline constexpr const char* kTurning = R"(name: turning
ticks: 600
grid: {size: [24, 24]}
npcs:
  - {id: 1, at: [0, 0], order: {do: go_to, to: [20, 0]}}
  - {id: 2, name: guard, at: [0, 15], order: {do: go_to, to: [23, 15]}}
commands:
  - {tick: 100, do: go_to, npc: guard, to: [10, 18]}
)";

/// A little of everything that a trace or a snapshot holds.
inline constexpr const char* kBusy = R"(name: busy
seed: 7
ticks: 150
settings: {bugs: {step: 9}, path: {searches_per_tick: 2, smoothing: catmull_rom}, movers: {speed_up_time: 250ms}}
roles: {golem: {speed_factor: 0.2, radius: 0.4}}
grid:
  rows: |
    ......#.....
    ..,,........
    ..~~..#.....
    ......#.....
    ......#.....
  indoor: [[7, 0, 11, 4]]
  legend: {"~": {speed_factor: 0.4}}
doors:
  - {id: gate, at: [6, 1], state: locked, key: brass, allow: [warrior], close_after: true}
routes:
  - {id: lane, points: [[0, 0], [5, 0]]}
exits: [[0, 5]]
npcs:
  - {id: 5, name: "Zoë \"Z\"", at: [4.25, 1], keys: [brass], order: {do: go_to, to: [11, 1], label: in}}
  - {id: 10, count: 4, area: [0, 0, 3, 4], role: golem, tags: [herd], order: {do: wander, pause: 0.5s}}
bugs:
  - {id: 1, count: 3, area: [0, 0, 4, 1]}
commands:
  - {tick: 5, do: set_cell, at: [10, 4], cell: "#"}
  - {tick: 20, do: spawn_npc, id: 1, name: late, at: [9, 3]}
  - {tick: 30, do: patrol, npc: [late, 11], points: [[8, 3], [8, 0]], mode: back_and_forth, priority: 2}
  - {tick: 40, do: remove, npc: 10}
  - {tick: 50, do: set_exits, exits: [[1, 5]]}
  - {tick: 60, do: teleport, npc: 99, to: [1, 1], unchecked: true}
expect:
  - {event: command_rejected, command: teleport, count: 1}
  - {event: path_found, npc: herd, min: 2, by: 1s}
  - {npc: herd, radius: 0.4, always: true}
  - {npc: late, near: [9, 3], within: 1, tick: 21}
golden: {trace: true}
)";

[[nodiscard]] inline Scenario parsed(const std::string& text) { return parse_scenario(text, "scene.yaml"); }

inline void play_to(Playback& playback, Tick tick) {
  while (playback.world().tick() < tick) {
    playback.step();
  }
}

[[nodiscard]] inline std::uint64_t last_digest(const Scenario& scenario) {
  Playback playback(scenario);
  play_to(playback, scenario.ticks);
  return playback.world().digest();
}

[[nodiscard]] inline std::string trace_of(const Scenario& scenario, Tick first_tick = 0) {
  Playback playback(scenario);
  play_to(playback, first_tick);
  std::ostringstream bytes;
  TraceWriter writer(bytes, scenario.name, playback.world());
  while (playback.world().tick() < scenario.ticks) {
    playback.step();
    writer.add(playback.world());
  }
  writer.finish();
  return bytes.str();
}

[[nodiscard]] inline std::string snapshot_of(const Scenario& scenario, Tick tick) {
  Playback playback(scenario);
  play_to(playback, tick);
  std::ostringstream bytes;
  playback.save(bytes);
  return bytes.str();
}

}  // namespace navsim::test
