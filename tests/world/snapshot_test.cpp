#include <cstring>

#include <gmock/gmock.h>

#include "bugs/yard.hpp"
#include "math/random.hpp"
#include "support/stage.hpp"
#include "support/town.hpp"
#include "world/archive.hpp"
#include "world/hash.hpp"

namespace navsim::test {
namespace {

TEST(Snapshots, SavingAndResumingAtEveryTickGivesTheUnbrokenRun) {
  World unbroken(town(1, 60));
  World resumed(town(1, 60));
  std::array<int, std::variant_size_v<Event>> seen{};
  while (unbroken.tick() < 400) {
    resumed = World::load(resumed.save());
    step_town(unbroken);
    step_town(resumed);
    ASSERT_EQ(resumed.digest(), unbroken.digest()) << unbroken.tick();
    ASSERT_EQ(resumed.checksum(), unbroken.checksum()) << unbroken.tick();
    for (const Event& event : unbroken.events()) {
      ++seen.at(event.index());
    }
  }
  for (const Event& kind :
       std::vector<Event>{Yielded{}, DoorOpened{}, ConversationEnded{}, AmbientPair{}, BugExited{}}) {
    EXPECT_GT(seen.at(kind.index()), 0) << "the town has stopped showing event " << kind.index();
  }
}

TEST(Snapshots, ACopyRollsBackAndIsIndependent) {
  World world(town(2, 60));
  World kept = world;
  for (int round = 0; round < 8; ++round) {
    kept = world;
    world.apply(SetCell{.area = Area{26, 0, 27, 0}, .cell = '#'});
    world.apply(Stop{.npc = {"idlers"}});
    world.advance(std::chrono::milliseconds(100));
    world = kept;
    for (int i = 0; i < 20; ++i) {
      step_town(world);
    }
  }
  World straight(town(2, 60));
  while (straight.tick() < world.tick()) {
    step_town(straight);
  }
  EXPECT_EQ(world.checksum(), straight.checksum());
}

TEST(Snapshots, QueuedCommandsAreKeptAndTheChecksumSeesWhatTheDigestCannot) {
  World world(town(3, 60));
  World other = world;
  other.apply(Set{.npc = just(20), .keys = {{"iron"}}});
  other = World::load(other.save());
  world.step();
  other.step();
  EXPECT_EQ(other.digest(), world.digest());
  EXPECT_NE(other.checksum(), world.checksum());
}

std::vector<std::byte> town_snapshot() {
  World world(town(4, 16));
  while (world.tick() < 90) {
    step_town(world);
  }
  return world.save();
}

TEST(Snapshots, ATruncatedAlteredOrNewerOneIsRefused) {
  const std::vector<std::byte> good = town_snapshot();
  for (std::size_t at = 0; at < good.size(); at += at < 32 ? 1 : 211) {
    EXPECT_THROW(std::ignore = World::load(std::span(good).first(at)), SnapshotError);
    std::vector<std::byte> bad = good;
    bad[at] ^= std::byte{0x10};
    EXPECT_THROW(std::ignore = World::load(bad), SnapshotError);
  }
  std::vector<std::byte> newer = good;
  newer[8] = std::byte{kWorldSnapshotVersion + 1};
  EXPECT_THAT([&] { std::ignore = World::load(newer); },
              testing::ThrowsMessage<SnapshotError>(testing::HasSubstr("version")));
}

/// Changes one byte at a time, and runs what still loads. Returns how many were refused.
int forgeries_refused(const std::vector<std::byte>& good, int trials) {
  const std::size_t covered = good.size() - 8;
  Random draws(1, 0, 0, Purpose::kWander);
  int refused = 0;
  for (int trial = 0; trial < trials; ++trial) {
    std::vector<std::byte> forged = good;
    forged[draws.below(static_cast<std::uint32_t>(covered))] = static_cast<std::byte>(draws.next());
    const std::uint64_t sum = hash_bytes(std::span(forged).first(covered));
    std::memcpy(&forged[covered], &sum, 8);
    try {
      World::load(forged).advance(std::chrono::milliseconds(100));
    } catch (const SnapshotError&) {
      ++refused;
    }
  }
  return refused;
}

TEST(Snapshots, AForgedOneIsRefusedOrRuns) {
  EXPECT_THAT(forgeries_refused(town_snapshot(), 600), testing::AllOf(testing::Gt(100), testing::Lt(600)));
}

TEST(Snapshots, AForgedOneOfTheCooperativePlannerIsRefusedOrRuns) {
  navsim::Setup setup = bugs_test::yard_setup("HFG#.. BED#I. C.A#.J", "ABC#I. DEF#.. GH.#..");
  setup.settings.bugs.budget = 4000;
  setup.bugs.back().step = Duration::ticks(50);
  setup.bugs.back().goals = {{5, 0}};
  setup.bugs.back().exits = {{4, 3}};
  World world(setup);
  for (const Tick tick : {2, 24}) {
    while (world.tick() < tick) {
      world.step();
    }
    EXPECT_THAT(forgeries_refused(world.save(), 1000), testing::AllOf(testing::Gt(100), testing::Lt(1000)));
  }
}

/// A component as a release with this snapshot format would have it.
template <int Version>
struct Herd {
  struct Beast {
    std::int32_t age = 0;
    std::int32_t legs = 4;

    static void fields(auto& self, auto& visit) {
      if constexpr (Version >= 2) {
        visit(self.legs, Field("legs").since(2));
      }
      visit(self.age, Field("age"));
    }
  };
  std::vector<NpcId> id;
  std::vector<Fixed> mood;
  std::vector<Beast> beast;

  static void fields(auto& self, auto& visit) {
    visit(self.id, Field("id"));
    if constexpr (Version >= 2) {
      visit(self.mood, Field("mood").since(2));
    }
    visit(self.beast, Field("beast"));
  }
};

TEST(Snapshots, AFieldThatALaterFormatAddsKeepsItsDefaultWhenAnOlderOneIsRead) {
  Writer<Scope::kEverything> out;
  out.write(Herd<1>{{NpcId{3}, NpcId{5}}, {}, {{7, 0}, {9, 0}}});
  Reader old(out.bytes(), 1);
  auto herd = old.take<Herd<2>>();
  EXPECT_TRUE(old.is_done());
  EXPECT_THAT(herd.mood, testing::ElementsAre(0, 0));
  EXPECT_THAT(herd.beast, testing::ElementsAre(testing::FieldsAre(7, 4), testing::FieldsAre(9, 4)));

  herd.mood[1] = herd.beast[1].legs = 2;
  out.clear();
  out.write(herd);
  herd = Reader(out.bytes(), 2).take<Herd<2>>();
  EXPECT_THAT(herd.mood, testing::ElementsAre(0, 2));
  EXPECT_EQ(herd.beast[1].legs, 2);
}

}  // namespace
}  // namespace navsim::test
