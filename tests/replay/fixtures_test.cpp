// Files as a release wrote them, which every later build must open. Never record them again.
#include <fstream>

#include <gmock/gmock.h>

#include <navsim/desync.hpp>

#include "replay/golden.hpp"

namespace navsim::test {
namespace {

/// A folder of tests/fixtures.
class StoredFiles : public testing::TestWithParam<const char*> {
 protected:
  [[nodiscard]] static std::filesystem::path file(const std::string& extension) {
    return std::filesystem::path(NAVSIM_FIXTURES) / GetParam() / ("keep" + extension);
  }

  Scenario scenario = load_scenario(file(".yaml"));
  std::ifstream golden_text{file(".golden"), std::ios::binary};
  GoldenReader golden{golden_text, file(".golden")};
  TraceReader trace{file(".navtrace")};
  /// Only a correction, which raises the revision, may change a digest.
  bool is_same_engine = golden.head().engine_revision == kEngineRevision;
};

TEST_P(StoredFiles, TheScenarioSaysWhatItSaidAndPlaysAsItsGolden) {
  EXPECT_EQ(fingerprint(scenario), golden.head().fingerprint);
  const Verification result = verify_scenario(scenario, file(".golden"));
  EXPECT_THAT(result.verdict,
              testing::AnyOf(Verdict::kPass, is_same_engine ? Verdict::kPass : Verdict::kEngineChanged))
      << result.message;
  EXPECT_TRUE(result.failed.empty());
}

TEST_P(StoredFiles, TheTraceHasEveryTickAndEventOfTheGolden) {
  std::map<std::string, std::int64_t> counts;
  do {
    ASSERT_EQ(trace.frame().digest, golden.next_digest());
    for (const Event& event : trace.frame().events) {
      ++counts[std::string(event_names()[event.index()])];
    }
  } while (trace.next());
  const Frame& last = trace.frame();
  EXPECT_EQ(last.tick, golden.head().ticks);
  EXPECT_EQ(counts, golden.head().counts);
  EXPECT_EQ(trace.label(NpcId{3}).name, "Zoë");
  EXPECT_EQ(last.map->cells.substr(0, 11), ".....##...#");
  EXPECT_EQ(last.rooms.size(), 2);
  EXPECT_EQ(last.exits.size(), 2);
}

TEST_P(StoredFiles, TheSnapshotHoldsTheStateOfTheTraceAndPlaysOn) {
  Playback playback(scenario, file(".navsave"));
  const World& world = playback.world();
  ASSERT_EQ(world.tick(), 150);
  trace.seek(world.tick());
  const Table npcs = world.npc_table();
  ASSERT_EQ(npcs.rows, trace.frame().npcs.rows);
  for (const Column& stored : trace.frame().npcs.columns) {
    const auto loaded = std::ranges::find(npcs.columns, stored.name, &Column::name);
    ASSERT_NE(loaded, npcs.columns.end()) << stored.name;
    for (std::size_t row = 0; row < npcs.rows; ++row) {
      EXPECT_EQ(loaded->at(row), stored.at(row)) << stored.name;
    }
  }
  while (world.tick() < scenario.ticks) {
    playback.step();
  }
  EXPECT_THAT(playback.results(), testing::Each(testing::Field(&ExpectationResult::outcome, Standing::kHeld)));
  EXPECT_TRUE(!is_same_engine || world.digest() == golden.head().last_digest);
}

INSTANTIATE_TEST_SUITE_P(Release, StoredFiles, testing::Values("1", "1.1"));

/// The formats that came with release 1.1, or that a game writes.
class StoredFilesOfAGame : public StoredFiles {
 protected:
  [[nodiscard]] static std::filesystem::path beside(const char* name) {
    return file("").replace_filename(name);
  }

  void expect_to_play_as_the_golden(Playback playback, Tick last) {
    for (Tick tick = 0; tick <= last; ++tick) {
      const std::uint64_t digest = golden.next_digest();
      if (tick > playback.world().tick()) {
        playback.step();
      }
      ASSERT_TRUE(tick < playback.world().tick() || !is_same_engine || playback.world().digest() == digest)
          << tick;
    }
    EXPECT_EQ(playback.world().tick(), last);
  }
};

TEST_P(StoredFilesOfAGame, TheWorldsOwnSnapshotPlaysOn) {
  expect_to_play_as_the_golden(Playback(scenario, beside("world.navsave")), scenario.ticks);
}

TEST_P(StoredFilesOfAGame, TheRecordingPlaysAgain) {
  const Scenario recording = load_scenario(beside("recording.yaml"));
  EXPECT_EQ(recording.commands.size(), scenario.commands.size());
  expect_to_play_as_the_golden(Playback(recording), scenario.ticks);
}

TEST_P(StoredFilesOfAGame, TheFlightRecordingPlaysAgain) {
  const Scenario flight = load_flight(file(".navflight"));
  EXPECT_LE(flight.flight->first_tick(), 90);
  expect_to_play_as_the_golden(Playback(flight), 150);
}

TEST_P(StoredFilesOfAGame, TheSparseGoldenPasses) {
  EXPECT_THAT(verify_scenario(scenario, beside("sparse.golden")).verdict,
              testing::AnyOf(Verdict::kPass, is_same_engine ? Verdict::kPass : Verdict::kEngineChanged));
}

INSTANTIATE_TEST_SUITE_P(Release, StoredFilesOfAGame, testing::Values("1.1"));

TEST(StoredStates, ASnapshotOfRelease1ResumesFromEveryStateOfAnNpc) {
  const std::filesystem::path folder = std::filesystem::path(NAVSIM_FIXTURES) / "1" / "states";
  std::ifstream ends(folder / "ends.txt");
  std::string name;
  std::getline(ends, name);  // The heading.
  int resumed = 0;
  Tick last_tick = 0;
  for (std::uint64_t digest = 0; ends >> name >> std::dec >> last_tick >> std::hex >> digest; ++resumed) {
    SCOPED_TRACE(name);
    const Scenario scenario = load_scenario(folder / (name.substr(0, name.find('-')) + ".yaml"));
    Playback playback(scenario, folder / name);
    while (playback.world().tick() < last_tick) {
      playback.step();
    }
    if (name.starts_with("corridor")) {  // Engine revision 2 has changed how NPCs give way. Both still arrive.
      EXPECT_EQ(playback.results().back().outcome, Standing::kHeld);
      continue;
    }
    EXPECT_EQ(playback.world().digest(), digest);
    EXPECT_THAT(playback.results(),
                testing::Each(testing::Field(&ExpectationResult::outcome, Standing::kHeld)));
  }
  EXPECT_EQ(resumed, 16);
}

}  // namespace
}  // namespace navsim::test
