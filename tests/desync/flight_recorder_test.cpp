#include <random>

#include <gmock/gmock.h>

#include "desync/peer.hpp"
#include "support/folder.hpp"

namespace navsim::test {
namespace {

using testing::HasSubstr;

/// The recording must replay to the game's own state, through each of its snapshots, by its commands alone.
void expect_true_replay(Peer& peer) {
  const FlightRecording recording = peer.recording();
  Session replay(World::load(recording.snapshots.front().bytes));
  std::span<const TimedCommand> script = recording.commands;
  while (replay.world().tick() < recording.last_tick()) {
    replay.apply_due(script);
    replay.step();
    const World& world = replay.world();
    if (const auto* const seen = recording.digest_at(world.tick())) {
      ASSERT_EQ(seen->digest, world.digest()) << world.tick();
    }
    if (const auto* const stored = recording.snapshot_at(world.tick())) {
      ASSERT_EQ(World::load(stored->bytes).checksum(), world.checksum()) << world.tick();
    }
  }
  EXPECT_EQ(replay.world().checksum(), peer.world.checksum());
}

TEST(FlightRecorder, KeepsTheLastTicksAndNoMoreThanHalfAgain) {
  Peer peer(kBusy, 130);
  for (Tick tick = 0; tick <= 500; tick += 13) {
    peer.play_to(tick);
    const FlightRecording recording = peer.recording();
    EXPECT_EQ(recording.last_tick(), tick);
    EXPECT_THAT(tick - recording.first_tick(),
                testing::AllOf(testing::Ge(std::min<Tick>(tick, 130)), testing::Le(195)));
    EXPECT_EQ(std::ssize(recording.digests), tick - recording.first_tick() + 1);
    EXPECT_LE(recording.snapshots.size(), 4);
    if (tick % 5 == 0) {
      expect_true_replay(peer);
    }
  }
}

TEST(FlightRecorder, StartsFromALoadedWorldWithQueuedCommands) {
  Peer peer(kBusy, 100);
  peer.play_to(25);
  peer.world.apply(Stop{.npc = {"late"}});
  peer.world = World::load(peer.world.save());
  peer.recorder = FlightRecorder(100);
  peer.play_to(70);
  EXPECT_EQ(peer.recording().first_tick(), 25);
  EXPECT_EQ(peer.recording().commands.front().tick, 26);
  expect_true_replay(peer);
}

TEST(FlightRecorder, FollowsRollbacksAndUnevenFrames) {
  std::minstd_rand random(5);
  Peer peer(kBusy, 100);
  std::vector<World> copies;
  for (int frame = 1; frame <= 400; ++frame) {
    copies.push_back(peer.world);
    if (random() % 9 == 0) {
      copies.resize(copies.size() - random() % std::min<std::size_t>(copies.size(), 8), peer.world);
      peer.world = random() % 2 == 0 ? copies.back() : World::load(copies.back().save());
    }
    if (random() % 3 == 0) {
      const Cell cell{static_cast<std::int32_t>(random() % 6), static_cast<std::int32_t>(random() % 5)};
      peer.world.apply(random() % 2 == 0 ? Command(GoTo{.npc = {"herd"}, .to = centre_of(cell)})
                                         : SetCell{.at = cell, .cell = ",."[random() % 2]});
    }
    peer.recorder.record(peer.world);
    peer.world.advance(std::chrono::milliseconds(random() % 60));
    if (frame % 50 == 0) {
      peer.recorder.record(peer.world);
      peer.world.step();
      EXPECT_LE(peer.recording().first_tick(), std::max<Tick>(peer.world.tick() - 70, 0));
      expect_true_replay(peer);
    }
  }
}

TEST(FlightRecorder, StartsAfreshWithAWorldOfAnotherPast) {
  for (const Tick tick : {0, 70, 1000}) {
    Peer peer(kBusy, 100);
    peer.play_to(90);
    Peer other(kTurning, 1);
    other.play_to(tick);
    peer.world = other.world;
    peer.play_to(tick + 5);
    EXPECT_EQ(peer.recording().first_tick(), tick);
    expect_true_replay(peer);
  }
}

TEST(FlightRecorder, RefusesAWindowOutOfRange) {
  EXPECT_THROW(FlightRecorder{0}, std::invalid_argument);
  EXPECT_THROW(FlightRecorder{kMaxFlightTicks + 1}, std::invalid_argument);
}

TEST(FlightRecording, RefusesDamageAndWhatIsOverItsLimits) {
  Peer peer(kBusy, 10);
  peer.play_to(70);
  const std::string whole = peer.flight();
  for (std::size_t at = 0; at < whole.size(); at += at < 40 ? 1 : 997) {
    std::string altered = whole;
    altered[at] ^= 0x10;
    EXPECT_THROW(static_cast<void>(parse_flight(altered, "f")), InputError);
    EXPECT_THROW(static_cast<void>(parse_flight(whole.substr(0, at), "f")), InputError);
  }
  const auto refusal = [&](const auto& change) {
    FlightRecording recording = peer.recording();
    change(recording);
    return message_of<InputError>([&] { return parse_flight(text_of(recording.save()), "f"); });
  };
  EXPECT_THAT(refusal([](auto& it) { it.snapshots.clear(); }), HasSubstr("out of order"));
  EXPECT_THAT(refusal([](auto& it) { it.commands.back().tick = 71; }), HasSubstr("out of order"));
  EXPECT_THAT(refusal([](auto& it) { it.snapshots.resize(17); }), HasSubstr("limit of 16 snapshots"));
  EXPECT_THAT(refusal([](auto& it) { it.snapshots.back().tick = it.digests.back().tick = kMaxTicks; }),
              HasSubstr("limit of 4000000 ticks"));
  EXPECT_THAT(refusal([](auto& it) { it.snapshots.front().bytes = it.snapshots.back().bytes; }),
              HasSubstr("another tick"));
}

TEST(FlightRecording, AStoredOneStillOpensAndPlays) {
  const Scenario scenario = load_flight(NAVSIM_FIXTURES "/flight-1.navflight");
  EXPECT_EQ(scenario.flight->first_tick(), 0);
  EXPECT_EQ(scenario.commands.size(), 6);
  Playback playback(scenario);
  play_to(playback, scenario.ticks);
  EXPECT_EQ(playback.world().find_npcs({"late"}), std::vector{NpcId{1}});
  EXPECT_EQ(playback.world().tick(), 70);
}

}  // namespace
}  // namespace navsim::test
