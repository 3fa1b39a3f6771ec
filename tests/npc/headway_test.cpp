// Every order to go somewhere ends.
#include <random>

#include <gmock/gmock.h>

#include "support/stage.hpp"

namespace navsim::test {
namespace {

TEST(Headway, EveryOrderEndsInCrampedScenesWithAnySettings) {
  for (std::uint64_t seed = 0; seed < 36; ++seed) {
    std::mt19937_64 random(seed);
    Scenery setup = scattered(11, 11, 30, seed);
    setup.tick_rate = std::array{5, 10, 20}.at(random() % 3);
    setup.settings.radius = std::array{0.25, 0.4, 0.5}.at(random() % 3);
    setup.settings.mover = random() % 2 == 0 ? Mover::kSmooth : Mover::kDirect;
    setup.settings.avoidance = random() % 2 == 0 ? Avoidance::kAnticipate : Avoidance::kSeparation;
    setup.settings.recovery = std::array{Recovery::kTiered, Recovery::kQuick, Recovery::kNone}.at(seed % 3);
    const Area all{0, 0, 10, 10};
    for (std::uint32_t id = 1; id <= 6; ++id) {
      const Position goal = centre_of({static_cast<int>(random() % 11), static_cast<int>(random() % 11)});
      setup.npcs.push_back(group(id, 1, all, GoTo{.to = goal}));
    }
    setup.npcs.push_back(group(10, 5, all, std::nullopt));
    setup.npcs.emplace_back(group(20, 4, all, std::nullopt)).speed = 0;
    Stage stage(setup);
    while (stage.count<Arrived>() + stage.count<GaveUp>() < 6 &&
           stage.world.tick() < Tick{300} * setup.tick_rate) {
      stage.run(setup.tick_rate);
    }
    EXPECT_EQ(stage.count<Arrived>() + stage.count<GaveUp>(), 6) << seed;
  }
}

TEST(Headway, WithNoRecoveryAWalkerGivesUpAtASnagInTheEnd) {
  Scenery setup = drawn("...!...");
  setup.tick_rate = 10;
  setup.settings.recovery = Recovery::kNone;
  setup.npcs = {walker(1, 0, 0, 6, 0)};
  Stage stage(setup);
  EXPECT_FALSE(stage.run_until<GaveUp>(1150));
  ASSERT_TRUE(stage.run_until<GaveUp>(150));
  EXPECT_EQ(stage.all<GaveUp>()[0].reason, GiveUpReason::kStuck);
}

TEST(Headway, AVerySlowWalkerIsNotTakenForAStuckOne) {
  Scenery setup = drawn(".,,,,,.");
  setup.tick_rate = 5;
  setup.npcs = {walker(1, 0, 0, 6, 0)};
  setup.npcs[0].speed = 0.002;
  Stage stage(setup);
  EXPECT_TRUE(stage.run_until<Arrived>(Tick{5} * 5000));
}

}  // namespace
}  // namespace navsim::test
