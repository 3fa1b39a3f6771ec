// A game that plays a scenario with a flight recorder on.
#pragma once

#include <algorithm>
#include <string>

#include <navsim/desync.hpp>

#include "support/scenarios.hpp"

namespace navsim::test {

[[nodiscard]] inline std::string text_of(const std::vector<std::byte>& bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

struct Peer {
  Peer(const std::string& yaml, Tick kept)
      : scenario(parsed(yaml)), world(make_world(scenario)), recorder(kept) {}

  void play_to(Tick last) {
    while (world.tick() < last) {
      for (const TimedCommand& due :
           std::ranges::equal_range(scenario.commands, world.tick() + 1, {}, &TimedCommand::tick)) {
        world.apply(due.command);
      }
      recorder.record(world);
      world.step();
    }
  }

  [[nodiscard]] std::string flight() { return text_of(recorder.save(world)); }
  [[nodiscard]] FlightRecording recording() { return FlightRecording::load(recorder.save(world)); }

  Scenario scenario;
  World world;
  FlightRecorder recorder;
};

}  // namespace navsim::test
