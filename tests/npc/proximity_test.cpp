#include <algorithm>
#include <cmath>
#include <set>
#include <tuple>

#include <gmock/gmock.h>

#include "support/stage.hpp"

namespace navsim::test {
namespace {

Scenery passers_by() {
  Scenery setup = open_ground(40, 9);
  setup.npcs = {walker(1, 2, 1, 39, 1), walker(2, 0, 7, 39, 7), idler(3, 20, 4)};
  setup.npcs[0].talks = setup.npcs[1].talks = setup.npcs[2].player = true;
  return setup;
}

TEST(Conversation, TalkersQueueFreezeTakeTurnsAndGoOnWithoutQueueingAgain) {
  Stage stage(passers_by());
  ASSERT_TRUE(stage.run_until<ConversationQueued>(6 * kSecond, 2));
  EXPECT_NEAR(stage.gap(2, 3), 4.97, 0.03);
  EXPECT_EQ(stage.npc(1).activity, Activity::kConversing);
  EXPECT_EQ(stage.npc(2).activity, Activity::kQueueing);
  const Position waiting = stage.npc(2).pos;
  ASSERT_TRUE(stage.run_until<ConversationEnded>(6 * kSecond, 2));
  EXPECT_EQ(stage.npc(2).pos, waiting);
  const auto started = stage.all<ConversationStarted>();
  EXPECT_EQ(started.at(1).tick - started.at(0).tick, 3 * kSecond);
  EXPECT_TRUE(stage.run_until<Arrived>(10 * kSecond, 2));
  EXPECT_EQ(stage.count<ConversationQueued>(), 2);
  EXPECT_EQ(stage.count<Stuck>(), 0);

  stage.world.apply(GoTo{.npc = just(1), .to = position_at(0, 1)});
  EXPECT_TRUE(stage.run_until<ConversationQueued>(6 * kSecond, 3));
}

TEST(Conversation, EndsOnCommandOrWhenThePlayerGoes) {
  Stage stage(passers_by());
  ASSERT_TRUE(stage.run_until<ConversationQueued>(6 * kSecond, 2));
  stage.world.apply(EndConversation{just(1)});
  stage.run(1);
  EXPECT_EQ(stage.npc(1).activity, Activity::kWalking);
  EXPECT_EQ(stage.npc(2).activity, Activity::kConversing);
  stage.world.apply(Remove{.npc = just(3)});
  stage.run(1);
  EXPECT_EQ(stage.count<ConversationEnded>(), 2);
  EXPECT_EQ(stage.npc(2).activity, Activity::kWalking);
}

TEST(AmbientPairs, AreStrictlyUnderFifteenApartAndRestForThirtySeconds) {
  Scenery setup = open_ground(60, 1);
  setup.npcs = {idler(1, 0, 0), idler(2, 14, 0), idler(3, 40, 0), idler(4, 55, 0)};
  for (SpawnNpc& npc : setup.npcs) {
    npc.talks = true;
  }
  Stage stage(setup);
  stage.run(31 * kSecond);
  const auto pairs = stage.all<AmbientPair>();
  ASSERT_EQ(pairs.size(), 2);
  EXPECT_EQ(pairs[1].tick - pairs[0].tick, 30 * kSecond);
  EXPECT_EQ(std::pair(pairs[1].npc, pairs[1].other), std::pair(NpcId{1}, NpcId{2}));
}

TEST(AmbientPairs, MatchTakingTheNearestPairFirst) {
  Scenery setup = open_ground(90, 90);
  setup.npcs = {group(1, 151, {0, 0, 89, 89}, {})};
  setup.npcs[0].talks = true;
  Stage stage(setup);
  stage.run(1);
  std::vector<std::tuple<double, std::uint32_t, std::uint32_t>> candidates;
  for (std::uint32_t a = 1; a <= 151; ++a) {
    for (std::uint32_t b = a + 1; b <= 151; ++b) {
      candidates.emplace_back(std::round(std::pow(stage.gap(a, b), 2)), a, b);
    }
  }
  std::ranges::sort(candidates);
  std::set<std::uint32_t> paired;
  std::vector<std::pair<NpcId, NpcId>> expected;
  for (const auto& [squared, a, b] : candidates) {
    if (squared < 225 && !paired.contains(a) && !paired.contains(b)) {
      paired.insert({a, b});
      expected.emplace_back(NpcId{a}, NpcId{b});
    }
  }
  std::vector<std::pair<NpcId, NpcId>> actual;
  for (const auto& pair : stage.all<AmbientPair>()) {
    actual.emplace_back(pair.npc, pair.other);
  }
  EXPECT_EQ(actual, expected);
}

}  // namespace
}  // namespace navsim::test
