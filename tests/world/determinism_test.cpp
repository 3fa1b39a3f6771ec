#include <algorithm>
#include <future>

#include <gmock/gmock.h>

#include "support/stage.hpp"
#include "support/town.hpp"

namespace navsim::test {
namespace {

std::uint64_t town_digest(const Scenery& setup, const HostOptions& host = {}, bool cold = false) {
  World world(setup);
  world.configure(host);
  while (world.tick() < 120) {
    if (cold && world.tick() % 7 == 0) {
      world.drop_caches();
    }
    step_town(world);
  }
  return world.digest();
}

/// Three threads, each taking its jobs from last to first.
void backwards_on_threads(std::size_t count, const std::function<void(std::size_t)>& job) {
  std::vector<std::future<void>> threads;
  threads.reserve(3);
  for (std::size_t first = 0; first < 3; ++first) {
    threads.push_back(std::async(std::launch::async, [&, first] {
      for (std::size_t i = first; i < count; i += 3) {
        job(count - 1 - i);
      }
    }));
  }
}

TEST(Determinism, NothingThatAHostChoosesChangesADigest) {
  const Scenery setup = town(5, 1500);
  const std::uint64_t digest = town_digest(setup);
  EXPECT_EQ(town_digest(setup, {.executor = backwards_on_threads}), digest);
  EXPECT_EQ(town_digest(setup, {.time_phases = true, .report_avoided = true}, true), digest);
  for (const std::string& target : vector_targets()) {
    EXPECT_EQ(town_digest(setup, {.vector_target = target}), digest) << target;
  }
}

TEST(Determinism, ACrowdLargeEnoughToBeHashedOnThreadsHasTheSameDigest) {
  Scenery setup = open_ground(300, 200);
  for (std::uint32_t i = 0; i < 20'000; ++i) {
    const std::uint32_t row = i / 200;
    setup.npcs.push_back(walker(i + 1, i % 200, row * 2, i % 200 + 50, row * 2));
  }
  World serial(setup);
  World threaded(setup);
  threaded.configure({.executor = backwards_on_threads});
  while (serial.tick() < 3) {
    serial.step();
    threaded.step();
    EXPECT_EQ(threaded.digest(), serial.digest());
  }
}

TEST(Determinism, TheOrderOfTheListsDoesNotMatterAndTheSeedDoes) {
  Scenery setup = town(6, 60);
  const std::uint64_t digest = town_digest(setup);
  std::ranges::reverse(setup.npcs);
  EXPECT_EQ(town_digest(setup), digest);
  ++setup.seed;
  EXPECT_NE(town_digest(setup), digest);
}

/// A jam at a gap in a wall, `shift` cells from the origin. Returns all positions, less the shift.
std::vector<Fixed> jam(int shift, bool with_a_stranger) {
  Scenery setup = open_ground(5100, 12);
  for (int y = 0; y < 12; ++y) {
    setup.map.cells[y * 5100 + shift + 30] = y == 5 ? '.' : '#';
  }
  for (std::uint32_t i = 0; i < 12; ++i) {
    setup.npcs.push_back(walker(i + 2, shift + 26 + i % 2 * 8.3, i * 0.9, shift + 36.0 - i % 2 * 12, 5));
  }
  if (with_a_stranger) {
    setup.npcs.push_back({.id = NpcId{1},
                          .at = position_at(2500, 5),
                          .speed = 400,
                          .radius = 2,
                          .order = Wander{.area = Area{2000, 0, 3000, 11}}});
  }
  World world(setup);
  std::vector<Fixed> track;
  while (world.tick() < 600) {
    world.step();
    for (const NpcState& npc : world.npcs()) {
      if (npc.id != NpcId{1}) {
        track.insert(track.end(), {npc.pos.x - shift * kCell, npc.pos.y, npc.facing});
      }
    }
  }
  EXPECT_GT(world.work().contacts, 100);
  return track;
}

TEST(Determinism, ASceneIsTheSameFarFromTheOrigin) { EXPECT_TRUE(jam(0, false) == jam(5003, false)); }

TEST(Determinism, AFarAwayNpcChangesNothingForTheOthers) { EXPECT_TRUE(jam(0, false) == jam(0, true)); }

TEST(Digest, CoversCellsDoorsFieldsAndEventsButNotSettings) {
  Scenery setup = open_ground(9, 9);
  setup.npcs = {idler(1, 0, 0)};
  const auto after = [&](const std::vector<Command>& commands) {
    World world(setup);
    for (const Command& command : commands) {
      world.apply(command);
    }
    world.step();
    return world.digest();
  };
  const std::uint64_t plain = after({});
  EXPECT_NE(after({SetCell{.at = Cell{4, 4}, .cell = ','}}), plain);
  EXPECT_EQ(after({SetCell{.at = Cell{4, 4}, .cell = ','}, SetCell{.at = Cell{4, 4}, .cell = '.'}}), plain);
  EXPECT_NE(after({AddDoor{.id = "d", .at = {4, 4}}}), plain);
  EXPECT_NE(after({Set{.npc = just(1), .pose = 0.5}}), plain);
  EXPECT_NE(after({Stop{.npc = just(2)}}), plain);
  setup.settings.base_speed = 9;
  EXPECT_EQ(after({}), plain);
}

TEST(Time, AdvanceRunsWholeTicksAndKeepsTheRemainder) {
  Scenery setup = open_ground(9, 1);
  setup.npcs = {walker(1, 0, 0, 8, 0)};
  World world(setup);
  EXPECT_EQ(world.advance(std::chrono::milliseconds(16)), 0);
  EXPECT_EQ(world.advance(std::chrono::milliseconds(35)), 3);
  EXPECT_TRUE(std::holds_alternative<PathFound>(world.events()[0]));
  for (int frame = 0; frame < 9949; ++frame) {
    world.advance(std::chrono::milliseconds(1));
  }
  EXPECT_EQ(world.tick(), 600);
  EXPECT_EQ(Duration::time(std::chrono::milliseconds(17)).to_ticks(60), 2);
}

}  // namespace
}  // namespace navsim::test
