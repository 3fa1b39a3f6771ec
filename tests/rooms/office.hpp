// Two rooms and a hallway, for the tests of rooms.
#pragma once

#include <string>

#include <gmock/gmock.h>

#include "support/stage.hpp"

namespace navsim::test {

/// The lab is 18 by 15 with a door in the south; the library lies east of it. Ada stands at [5, 5].
[[nodiscard]] inline Scenery office() {
  Scenery setup = open_ground(34, 19);
  setup.rooms = {{.id = "lab",
                  .area = {0, 0, 17, 14},
                  .walled = true,
                  .doors = {{8, 14}, {9, 14}},
                  .props = {{"standing-desk-with-monitor", {1, 6}, {2, 2}},
                            {"standing-desk-with-monitor", {15, 7}, {2, 2}},
                            {"server-rack", {1, 11}, {2, 1}},
                            {"Café_Table", {8, 2}, {2, 2}},
                            {"coffee-machine", {16, 1}},
                            {"wall-clock", {6, 1}, {1, 1}, false},
                            {"plant", {1, 1}, {1, 1}, false},
                            {"plant", {16, 13}, {1, 1}, false},
                            {"plant", {6, 13}, {1, 1}, false}},
                  .work = {{3, 6}, {14, 7}},
                  .coffee = {{15, 1}},
                  .sleep = {{2, 3}}},
                 {.id = "reading-room",
                  .area = {20, 0, 33, 14},
                  .walled = true,
                  .doors = {{3, 14}, {4, 14}},
                  .props = {{"bookshelf", {12, 3}, {1, 3}}, {"whiteboard", {1, 7}, {1, 1}, false}}}};
  setup.npcs = {{.id = NpcId{1}, .name = "ada", .at = position_at(5, 5)}};
  return setup;
}

[[nodiscard]] inline Navigate send(const std::string& target, std::uint32_t npc = 1) {
  return {just(npc), target};
}

inline void order(Stage& stage, const Command& command, Tick ticks = 1) {
  stage.world.apply(command);
  stage.run(ticks);
}

}  // namespace navsim::test
