#include <limits>

#include <gmock/gmock.h>

#include "support/folder.hpp"
#include "support/scenarios.hpp"

namespace navsim::test {
namespace {

/// A bug steps in ticks 10, 20 and 30, and is out. The NPCs stand still.
constexpr const char* kClockwork = R"(ticks: 40
settings: {bugs: {step: 10}}
grid: {size: [9, 3]}
exits: [[0, 3]]
bugs: [{id: 1, at: [0, 0]}]
npcs: [{id: 1, name: ann, tags: [pair], at: [3, 1]}, {id: 2, tags: [pair], at: [7, 1]}]
commands: [{tick: 25, do: teleport, npc: ann, to: [5, 1]}, {tick: 35, do: remove, npc: 2}]
)";

std::string judged(const std::string& expectation, Tick last_tick = 40) {
  const Scenario scenario = parsed(kClockwork + ("expect: [" + expectation + "]"));
  Playback playback(scenario);
  play_to(playback, last_tick);
  const ExpectationResult result = playback.results().at(0);
  return result.outcome == Standing::kFailed ? result.detail : std::string(name_of(result.outcome));
}

TEST(Expectations, HoldWhenTheRunBearsThemOut) {
  for (const char* const line :
       {"{event: bug_exited, bug: 1, at: [0, 3], by: 30}", "{event: bug_advanced, after: 10, by: 20, count: 1}",
        "{event: teleported, npc: pair, to: [5, 1], max: 1}", "{event: gave_up, count: 0}",
        "{bug: 1, cell: [0, 1], tick: 10}", "{npc: ann, near: [3, 1], within: 0, tick: 24}",
        "{npc: pair, pos.y: 1, sprinting: no, always: true}", "{npc: pair, near: [5, 1]}"}) {
    EXPECT_EQ(judged(line), "held") << line;
  }
}

TEST(Expectations, AFailureSaysWhatHappenedInsteadAndWhen) {
  EXPECT_EQ(judged("{event: bug_exited, by: 29}"),
            "by tick 29 it had not happened; it came too late, in tick 30");
  EXPECT_EQ(judged("{event: bug_exited, after: 30}"),
            "by tick 40 it had not happened; it came too early, in tick 30");
  EXPECT_EQ(judged("{event: bug_exited, min: 2}"), "by tick 40 it had happened only once");
  EXPECT_THAT(judged("{event: bug_advanced, max: 1}"), testing::StartsWith("in tick 20 came one too many"));
  EXPECT_THAT(judged("{event: teleported, npc: 2}"),
              testing::HasSubstr("tick 25 had {type: teleported, npc: 1"));
  EXPECT_THAT(judged("{event: arrived, npc: ann}"),
              testing::HasSubstr("last heard of NPC 1 was {type: teleported"));
  EXPECT_EQ(judged("{npc: ann, near: [3, 1], always: true}"), "in tick 25 NPC 1 was at [5, 1], 2.00 away");
  EXPECT_EQ(judged("{npc: pair, pos: [3, 1], tick: 0}"), "in tick 0 NPC 2 had pos.x 7");
  EXPECT_EQ(judged("{npc: [1, 2], activity: idle}"), "in tick 40 NPC 2 was not in the world");
  EXPECT_EQ(judged("{npc: 1, activity: idle, tick: 41}"), "in tick 40 the run ended");
}

TEST(Expectations, AFailureNamesItsAgent) {
  for (const auto& [line, agent] :
       std::vector<std::pair<std::string, std::string>>{{"{event: teleported, count: 0}", "npc 1"},
                                                        {"{event: bug_advanced, max: 1}", "bug 1"},
                                                        {"{event: bug_exited, by: 29}", "bug 1"},
                                                        {"{event: bug_exited, bug: 1, min: 2}", "bug 1"},
                                                        {"{event: teleported, npc: 2}", "npc 2"},
                                                        {"{event: arrived, npc: pair}", "npc 1"},
                                                        {"{event: yielded, other: 2}", "npc 2"},
                                                        {"{event: bot_navigate, session_key: ann}", "npc 1"},
                                                        {"{event: arrived}", ""},
                                                        {"{npc: pair, pos: [3, 1], tick: 0}", "npc 2"},
                                                        {"{npc: [1, 2], activity: idle}", "npc 2"},
                                                        {"{npc: ann, activity: idle, tick: 41}", "npc 1"},
                                                        {"{bug: 1, cell: [5, 1], tick: 10}", "bug 1"}}) {
    const Scenario scenario = parsed(kClockwork + ("expect: [" + line + "]"));
    Playback playback(scenario);
    play_to(playback, 30);
    std::stringstream snapshot;
    playback.save(snapshot);
    playback = Playback(scenario, snapshot, "at.snap");
    play_to(playback, 40);
    const ExpectationResult failed = playback.failures().at(0);
    EXPECT_EQ((failed.npc ? "npc " + std::to_string(static_cast<int>(*failed.npc)) : "") +
                  (failed.bug ? "bug " + std::to_string(static_cast<int>(*failed.bug)) : ""),
              agent)
        << line;
  }
}

TEST(Expectations, StayOpenWhileAShortenedRunCannotDecideThem) {
  EXPECT_EQ(judged("{event: bug_exited}", 15), "open");
  EXPECT_EQ(judged("{event: bug_exited, count: 0}", 15), "open");
  EXPECT_EQ(judged("{npc: 1, near: [0, 0]}", 15), "open");
  EXPECT_EQ(judged("{event: bug_advanced}", 15), "held");
  EXPECT_EQ(judged("{event: bug_exited, by: 12}", 15), "by tick 12 it had not happened");
}

TEST(Playback, CountsEveryEventFromTickZero) {
  const Scenario scenario = parsed(kBusy);
  Playback playback(scenario);
  std::vector<std::int64_t> counts(event_names().size());
  for (; playback.world().tick() < scenario.ticks; playback.step()) {
    std::ranges::for_each(playback.world().events(), [&](const Event& event) { ++counts.at(event.index()); });
    ASSERT_TRUE(std::ranges::equal(playback.event_counts(), counts)) << playback.world().tick();
  }
}

Playback resumed(const Scenario& scenario, const std::string& snapshot) {
  std::istringstream in(snapshot);
  return {scenario, in, "at.snap"};
}

TEST(Snapshot, ResumingAtEveryTickGivesTheUnbrokenRun) {
  const Scenario scenario = parsed(kBusy);
  Playback whole(scenario);
  Playback broken(scenario);
  while (whole.world().tick() < scenario.ticks) {
    std::ostringstream bytes;
    broken.save(bytes);
    broken = resumed(scenario, bytes.str());
    broken.step();
    whole.step();
    ASSERT_EQ(broken.world().digest(), whole.world().digest()) << whole.world().tick();
  }
  EXPECT_TRUE(std::ranges::equal(broken.event_counts(), whole.event_counts()));
  EXPECT_THAT(broken.results(), testing::Each(testing::Field(&ExpectationResult::outcome, Standing::kHeld)));
}

TEST(Snapshot, OnlyTheFutureOfTheScenarioMayChange) {
  const std::string snapshot = snapshot_of(parsed(kClockwork), 30);
  const Scenario later =
      parsed(replaced(kClockwork, "tick: 35", "tick: 31") +
             "expect: [{event: teleported, count: 0}, {event: teleported, after: 30, count: 0}]");
  Playback playback = resumed(later, snapshot);
  play_to(playback, later.ticks);
  EXPECT_EQ(playback.world().digest(), last_digest(later));
  EXPECT_EQ(playback.results().at(0).outcome, Standing::kOpen);
  EXPECT_EQ(playback.results().at(1).outcome, Standing::kHeld);

  for (const std::string& other :
       {replaced(kClockwork, "tick: 35", "tick: 30"), kClockwork + std::string("seed: 1")}) {
    EXPECT_THAT(message_of<InputError>([&] { return resumed(parsed(other), snapshot); }),
                testing::StartsWith("at.snap: it was saved from another scenario"));
  }
}

TEST(Recorder, APlayedGameReplaysDigestForDigestWithItsRefusalsAndRollbacks) {
  Recorder game({.map = open_map(12, 12), .npcs = {{.id = NpcId{1}, .count = 5, .tags = {"all"}}}});
  game.apply(Wander{.npc = {"all"}});
  game.advance(std::chrono::milliseconds(510));
  const World earlier = game.world();
  game.apply(Remove{.npc = {NpcId{2}}});
  game.step();
  game.roll_back(earlier);
  game.apply(GoTo{.npc = {NpcId{2}}, .to = {kCell + 1, 3 * kCell - 7}, .options = {.label = "a: b\n"}});
  game.apply(Stop{.npc = {"nobody"}});
  game.apply(Set{.npc = {NpcId{1}}, .pose = std::numeric_limits<double>::quiet_NaN()});
  game.apply(SpawnNpc{.id = NpcId{0}, .radius = 99});
  game.advance(std::chrono::seconds(1));

  const Folder folder;
  game.save(folder / "game.yaml");
  const Scenario recorded = load_scenario(folder / "game.yaml");
  EXPECT_EQ(recorded.ticks, 90);
  EXPECT_EQ(last_digest(recorded), game.world().digest());
  EXPECT_FALSE(recorded.commands.at(1).unchecked);
}

TEST(Recorder, ACommandThatAFileCouldNotHoldAsItIsStillReplays) {
  const std::vector<Command> odd{
      Hold{.npc = {NpcId{1}, NpcId{99}}},
      Wander{.npc = {NpcId{1}, "nobody"}},
      Remove{.npc = {NpcId{0}, NpcId{1}}},
      SpawnNpc{.id = NpcId{2}, .name = "Zoe\u0308", .at = position_at(5, 5)},
      Wander{.npc = {NpcId{1}}, .pause = Duration::ticks(-1)},
      Wander{.npc = {NpcId{1}}, .pause = Duration::ticks(std::numeric_limits<Tick>::max())},
      Wander{.npc = {NpcId{1}}, .pause = Duration::time(std::chrono::years(-300))},
      Push{.npc = {NpcId{1}}, .time = Duration::time(std::chrono::seconds(0))}};
  const Folder folder;
  for (const Command& command : odd) {
    SCOPED_TRACE(to_yaml(command));
    Recorder game({.map = open_map(12, 12), .npcs = {{.id = NpcId{1}, .name = "Zo\u00eb", .at = Position{}}}});
    game.apply(command);
    game.advance(std::chrono::seconds(1));
    game.save(folder / "game.yaml");
    EXPECT_EQ(last_digest(load_scenario(folder / "game.yaml")), game.world().digest());
  }
}

TEST(AtomicFile, LeavesTheOldFileAndNoDraftUntilItIsCommitted) {
  const Folder folder;
  folder.write("file", "old");
  AtomicFile(folder / "file").stream() << "abandoned" << std::flush;
  EXPECT_EQ(folder.read("file"), "old");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder / "."), {}), 1);
  write_file(folder / "file", "new");
  EXPECT_EQ(folder.read("file"), "new");
}

}  // namespace
}  // namespace navsim::test
