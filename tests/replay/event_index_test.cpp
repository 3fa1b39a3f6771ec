#include "replay/event_index.hpp"

#include <random>

#include <gmock/gmock.h>

#include "support/scenarios.hpp"

namespace navsim::test {
namespace {

TEST(SpanIndex, FindsExactlyTheSpansThatHoldANumber) {
  std::mt19937 random(1);
  std::vector<IdSet::Span> spans{{0, UINT32_MAX}};
  for (int i = 0; i < 200; ++i) {
    const auto first = static_cast<std::int64_t>(random() % 300);
    spans.push_back({first, first + static_cast<std::int64_t>(random() % 70)});
  }
  SpanIndex index;
  for (std::size_t i = 0; i < spans.size(); ++i) {
    index.add(spans[i], i);
  }
  for (std::int64_t number = 0; number < 400; ++number) {
    std::vector<std::size_t> holding;
    for (std::size_t i = 0; i < spans.size(); ++i) {
      if (spans[i].first <= number && number <= spans[i].last) {
        holding.push_back(i);
      }
    }
    std::vector<std::size_t> found;
    index.find(number, found);
    std::ranges::sort(found);
    ASSERT_EQ(found, holding) << number;
  }
}

TEST(EventIndex, OffersAnEventOnlyToThoseThatAskForItsRarestValue) {
  std::vector<std::vector<Match>> matches;
  matches.reserve(1003);
  for (int i = 0; i < 1000; ++i) {
    matches.push_back({{"reason", R"("stuck")"}, {"label", '"' + std::to_string(i) + '"'}});
  }
  matches.push_back({{"at", "[3,4]"}});
  matches.push_back({{"at", "[7,4]"}});
  matches.push_back({{"by", "null"}});
  const std::vector<IdSet> nobody(2);
  std::vector<EventIndex::Wanted> wanted;
  wanted.reserve(matches.size());
  for (const std::vector<Match>& each : matches) {
    wanted.push_back({each, nobody});
  }
  const std::vector<FieldJson> fields{{"reason", R"("stuck")"}, {"label", R"("17")"}, {"at", "[2.9995,4]"}};
  std::vector<std::size_t> places;
  EventIndex(wanted).find(fields, places);
  EXPECT_THAT(places, testing::UnorderedElementsAre(17, 1000, 1002));
}

TEST(Expectations, AreJudgedTogetherAsEachIsAlone) {
  Scenario scenario = parsed(kBusy);
  scenario.expect.clear();
  for (const char* const event : {"path_found", "arrived", "door_opened"}) {
    for (const Squad& who : {Squad{"herd"}, Squad{"late"}, Squad{NpcId{5}, NpcId{12}}, Squad{NpcId{13}}}) {
      const Match match{.field = event == std::string("door_opened") ? "by" : "npc", .npcs = who};
      scenario.expect.emplace_back(EventExpectation{.event = event, .matches = {match}, .min = 2});
      scenario.expect.emplace_back(EventExpectation{.event = event, .matches = {match}, .after = 25, .max = 1});
    }
  }
  const auto results_of = [](const Scenario& played) {
    Playback playback(played);
    play_to(playback, played.ticks);
    return playback.results();
  };
  const std::vector<ExpectationResult> together = results_of(scenario);
  for (std::size_t i = 0; i < together.size(); ++i) {
    Scenario single = scenario;
    single.expect = {scenario.expect[i]};
    const ExpectationResult alone = results_of(single).at(0);
    EXPECT_EQ(together[i].outcome, alone.outcome) << i;
    EXPECT_EQ(together[i].detail, alone.detail) << i;
  }
}

}  // namespace
}  // namespace navsim::test
