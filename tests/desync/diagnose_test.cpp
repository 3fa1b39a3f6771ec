#include <gmock/gmock.h>

#include "desync/peer.hpp"
#include "support/folder.hpp"

namespace navsim::test {
namespace {

/// The guard is idle until tick 200, so nothing that is done to its speed shows before.
constexpr const char* kWatch = R"(ticks: 260
grid: {size: [16, 8]}
doors: [{id: gate, at: [15, 7]}]
npcs:
  - {id: 1, at: [0, 0], order: {do: patrol, points: [[9, 0], [0, 0]]}}
  - {id: 2, name: guard, at: [0, 5]}
  - {id: 3, at: [0, 7]}
commands:
  - {tick: 100, do: set, npc: guard, speed: 3.5}
  - {tick: 100, do: set, npc: guard, speed: 2.5}
  - {tick: 200, do: go_to, npc: guard, to: [12, 5]}
)";

class Diagnose : public testing::Test {
 protected:
  [[nodiscard]] Diagnosis diff(const std::string& a, const std::string& b, bool salvage = false) const {
    return diagnose(folder / a, folder / b, {.salvage = salvage});
  }
  [[nodiscard]] std::string refusal(const std::string& a, const std::string& b, bool salvage = false) const {
    return message_of<InputError>([&] { return diff(a, b, salvage); });
  }
  [[nodiscard]] static std::string cause_of(const Diagnosis& diagnosis) {
    return diagnosis.cause ? describe(Comparison{diagnosis.cause->difference}) : "none";
  }
  [[nodiscard]] static std::string first_of(const Diagnosis& diagnosis) {
    return diagnosis.comparison ? describe(Comparison{diagnosis.comparison->first}) : "none";
  }
  /// Of kWatch against itself with one edit.
  [[nodiscard]] Diagnosis edited(std::string_view old, std::string_view fresh) const {
    folder.write("a.yaml", kWatch);
    folder.write("b.yaml", replaced(kWatch, old, fresh));
    return diff("a.yaml", "b.yaml");
  }

  [[nodiscard]] static std::string log_of(const std::string& yaml, bool with_state) {
    const Scenario scenario = parsed(yaml);
    std::string log;
    for (Playback playback(scenario); playback.world().tick() <= scenario.ticks; playback.step()) {
      append_tick_record(log, playback.world(), with_state);
    }
    return log;
  }
  /// Writes a run in every form, with snapshots of tick 150.
  void write_all(const std::string& stem, const std::string& yaml, Tick kept) const {
    Peer peer(yaml, kept);
    peer.play_to(150);
    folder.write(stem + ".world", text_of(peer.world.save()));
    peer.play_to(peer.scenario.ticks);
    folder.write(stem + ".navflight", peer.flight());
    folder.write(stem + ".yaml", yaml);
    folder.write(stem + ".navsave", snapshot_of(peer.scenario, 150));
    folder.write(stem + ".navtrace", trace_of(peer.scenario));
    folder.write(stem + ".jsonl", log_of(yaml, true));
  }

  Folder folder;
};

TEST_F(Diagnose, NamesEachKindOfDifferingCommand) {
  const std::string second = "  - {tick: 100, do: set, npc: guard, speed: 2.5}\n";
  const std::string first = replaced(second, "2.5", "3.5");
  EXPECT_EQ(cause_of(edited("2.5", "2.75")), "tick 100, command 1, set.speed: expected 2.5, got 2.75");
  EXPECT_EQ(cause_of(edited(second, "")),
            "tick 100, command 1, set: expected {do: set, npc: guard, speed: 2.5}, got none");
  EXPECT_EQ(cause_of(edited(second, second + first)),
            "tick 100, command 2, set: expected none, got {do: set, npc: guard, speed: 3.5}");
  EXPECT_EQ(cause_of(edited(first + second, second + first)),
            "tick 100, command 0, set.place: expected 0, got 1");
  EXPECT_EQ(cause_of(edited("tick: 200", "tick: 203")),
            "tick 200, command 0, go_to.tick: expected 200, got 203");
  EXPECT_EQ(cause_of(edited("tick: 200", "tick: 199")),
            "tick 199, command 0, go_to.tick: expected 200, got 199");
  EXPECT_EQ(cause_of(edited("go_to, npc: guard, to", "teleport, npc: guard, to")),
            "tick 200, command 0, go_to.do: expected go_to, got teleport");
}

TEST_F(Diagnose, PassesOverCommandsThatMadeNoDifference) {
  EXPECT_EQ(first_of(edited("tick: 100", "tick: 101")), "none");
  const Diagnosis harmless = edited("3.5", "9");
  EXPECT_EQ(first_of(harmless), "none");
  EXPECT_THAT(harmless.notes, testing::ElementsAre(testing::HasSubstr("tick 100 to no lasting effect")));
  folder.write("b.yaml", replaced(replaced(kWatch, "3.5", "9"), "[12, 5]", "[12, 6]"));
  EXPECT_EQ(cause_of(diff("a.yaml", "b.yaml")),
            "tick 200, command 0, go_to.to: expected [12,5,0], got [12,6,0]");
  folder.write("b.yaml", replaced(replaced(kWatch, "[9, 0]", "[3, 2]"), "2.5", "3"));
  EXPECT_EQ(diff("a.yaml", "b.yaml").cause->difference.tick, 0) << "a command after the runs part is no cause";
  folder.write("b.yaml", replaced(replaced(kWatch, "3.5", "9"), "name: guard", "name: guard, role: scout"));
  EXPECT_EQ(diff("a.yaml", "b.yaml").cause->difference.tick, 0) << "nor is one that would have changed nothing";
}

TEST_F(Diagnose, NamesADifferenceInTheSetup) {
  EXPECT_EQ(cause_of(edited("ticks: 260", "ticks: 260\nseed: 4")), "tick 0, setting seed: expected 0, got 4");
  EXPECT_EQ(cause_of(edited("ticks: 260", "ticks: 260\ntick_rate: 20")),
            "tick 0, setting tick_rate: expected 60, got 20");
  EXPECT_EQ(cause_of(edited("ticks: 260", "ticks: 260\nsettings: {path: {cost: time}}")),
            "tick 0, setting settings.path.cost: expected distance, got time");
  EXPECT_EQ(cause_of(edited("[16, 8]", "[17, 8]")), "tick 0, map width: expected 16, got 17");
  EXPECT_EQ(cause_of(edited("id: gate", "id: gate, key: brass")),
            R"(tick 0, door gate, key: expected "", got brass)");
  const Diagnosis unseen = edited("id: 3,", "id: 3, keys: [brass],");
  EXPECT_EQ(cause_of(unseen), R"(tick 0, NPC 3, identity.keys: expected [], got ["brass"])");
  EXPECT_FALSE(unseen.has_shown);
  const Diagnosis longer = edited("ticks: 260", "ticks: 270");
  EXPECT_EQ(first_of(longer), "tick 261, ticks: expected 260, got 270");
  EXPECT_EQ(cause_of(longer), "none");
}

TEST_F(Diagnose, WhatATraceShowsInTickZeroMayBeAnEffect) {
  write_all("a", kWatch, 100);
  write_all("b", replaced(kWatch, "[0, 7]", "[1, 7]"), 100);
  EXPECT_TRUE(diff("a.yaml", "b.yaml").cause.value().is_certain);
  EXPECT_FALSE(diff("a.navtrace", "b.jsonl").cause.value().is_certain);
}

TEST_F(Diagnose, EveryMixOfFilesTellsTheSameStory) {
  write_all("a", kWatch, 200);
  write_all("b", replaced(kWatch, "2.5", "2.75"), 180);
  const Difference truth = diff("a.navtrace", "b.navtrace").comparison->first;
  const auto is_save = [](const std::string& kind) { return kind == "navsave" || kind == "world"; };
  const auto is_blind = [](const std::string& kind) { return kind == "navtrace" || kind == "jsonl"; };
  const std::vector<std::string> kinds{"yaml", "navflight", "navsave", "world", "navtrace", "jsonl"};
  for (const std::string& a : kinds) {
    for (const std::string& b : kinds) {
      SCOPED_TRACE(testing::Message() << a << ' ' << b);
      EXPECT_EQ(first_of(diff("a." + a, "a." + b)), "none");
      const Diagnosis found = diff("a." + a, "b." + b);
      const bool has_save = is_save(a) || is_save(b);
      if (!has_save) {
        const Difference& first = found.comparison.value().first;
        EXPECT_EQ(std::tie(first.tick, first.part, first.id, first.field, first.expected, first.actual),
                  std::tie(truth.tick, truth.part, truth.id, truth.field, truth.expected, truth.actual));
      }
      if (is_blind(a) || is_blind(b)) {
        EXPECT_EQ(cause_of(found), "none");
        EXPECT_THAT(describe(found),
                    testing::HasSubstr(has_save ? "neither" : "a snapshot of each from tick 199"));
      } else {
        EXPECT_EQ(cause_of(found), has_save ? "tick 150, NPC 2 (guard), identity.speed: expected 2.5, got 2.75"
                                            : "tick 100, command 1, set.speed: expected 2.5, got 2.75");
      }
    }
  }
}

TEST_F(Diagnose, NamesTheFieldWhenTheCommandIsOlderThanOneWindow) {
  write_all("a", kWatch, 260);
  write_all("b", replaced(kWatch, "2.5", "2.75"), 100);
  const Diagnosis found = diff("a.navflight", "b.navflight");
  EXPECT_EQ(cause_of(found), "tick 128, NPC 2 (guard), identity.speed: expected 2.5, got 2.75");
  EXPECT_THAT(describe(found), testing::HasSubstr("keeps more ticks"));
}

TEST_F(Diagnose, NamesTheInputAndNotItsEffectsInLateSnapshots) {
  folder.write("a.navsave", snapshot_of(parsed(kWatch), 250));
  folder.write("b.navsave", snapshot_of(parsed(replaced(kWatch, "2.5", "2.75")), 250));
  const Diagnosis found = diff("a.navsave", "b.navsave");
  EXPECT_EQ(found.comparison->first.field, "pos.x");
  EXPECT_EQ(found.cause->difference.field, "identity.speed");
  folder.write("c.navsave", snapshot_of(parsed(kWatch), 251));
  EXPECT_THAT(refusal("a.navsave", "c.navsave"),
              testing::HasSubstr("no tick in common; save both in the same tick"));
}

TEST_F(Diagnose, ComparesTheCommandsThatWaitInTwoSaves) {
  World world = make_world(parsed(kWatch));
  folder.write("a", text_of(world.save()));
  world.apply(Set{.npc = {"guard"}, .mobility = static_cast<Mobility>(9)});
  folder.write("b", text_of(world.save()));
  EXPECT_EQ(cause_of(diff("a", "b")),
            "tick 1, command 0, set: expected none, got {do: set, npc: guard, mobility: 9}");
}

/// The world is swapped for one that looks the same, and has a faster guard.
TEST_F(Diagnose, FindsAChangeThatNoCommandMade) {
  for (const auto& [fault, last, seen] :
       {std::array<Tick, 3>{110, 150, 128}, {195, 205, 200}, {195, 198, 198}}) {
    Peer sound(kWatch, 120);
    Peer faulty(kWatch, 120);
    Peer other(replaced(kWatch, "2.5", "2.75"), 1);
    other.play_to(fault);
    faulty.play_to(fault);
    faulty.world = other.world;
    faulty.play_to(last);
    sound.play_to(last - 1);
    folder.write("a.navflight", sound.flight());
    folder.write("b.navflight", faulty.flight());
    const std::string where = "tick " + std::to_string(seen) + ", NPC 2 (guard), identity.speed: ";
    EXPECT_EQ(cause_of(diff("a.navflight", "b.navflight")), where + "expected 2.5, got 2.75");
    EXPECT_EQ(cause_of(diff("b.navflight", "a.navflight")), where + "expected 2.75, got 2.5");
    EXPECT_THAT(describe(diff("a.navflight", "b.navflight")), testing::HasSubstr("changed B's world"));
    EXPECT_EQ(first_of(diff("b.navflight", "b.navflight")), "none");

    const Scenario scenario = load_flight(folder / "b.navflight");
    Playback playback(scenario);
    play_to(playback, last);
    EXPECT_EQ(playback.departure(), seen == 200 ? std::optional(seen) : std::nullopt);
  }
}

TEST_F(Diagnose, LooksBeforeTheSharedTicksInTheLongerRecording) {
  Peer sound(kWatch, 50);
  Peer faulty(kWatch, 200);
  Peer other(replaced(kWatch, "2.5", "2.75"), 1);
  other.play_to(110);
  faulty.play_to(110);
  faulty.world = other.world;
  faulty.play_to(330);
  sound.play_to(330);
  folder.write("a.navflight", sound.flight());
  folder.write("b.navflight", faulty.flight());
  const Diagnosis found = diff("a.navflight", "b.navflight");
  EXPECT_EQ(found.first_tick, 256);
  EXPECT_EQ(cause_of(found), "tick 200, NPC 2 (guard), identity.speed: expected 2.5, got 2.75");
}

TEST_F(Diagnose, NamesTheSourceOfAStrayWriteInACrowd) {
  const std::string crowd = "ticks: 1\ngrid: {size: [9, 9]}\nnpcs: [{id: 1, count: 40, order: {do: wander}}]";
  Peer sound(crowd, 100);
  Peer faulty(crowd, 100);
  faulty.play_to(90);
  const Table npcs = faulty.world.npc_table();
  const_cast<std::byte&>(npcs.columns[1].bytes[4 * 25 + 1]) ^= std::byte{8};
  faulty.play_to(96);
  sound.play_to(96);
  folder.write("a.navflight", sound.flight());
  folder.write("b.navflight", faulty.flight());
  const Diagnosis found = diff("a.navflight", "b.navflight");
  EXPECT_THAT(cause_of(found), testing::StartsWith("tick 91, NPC 26, pos.x"));
  EXPECT_FALSE(found.cause->is_certain);
  EXPECT_GT(found.cause->fields.front().count, 1);

  const Scenario scenario = load_flight(folder / "b.navflight");
  EXPECT_EQ(last_digest(scenario), faulty.world.digest()) << "a playback rejoins the game";
}

/// A trace of one block is cut at every byte, and one of two blocks at some.
TEST_F(Diagnose, SalvagesATraceThatIsCutAtAnyByte) {
  const std::string yaml =
      "ticks: 1030\ngrid: {size: [4, 1]}\nnpcs: [{id: 1, at: [0, 0]}]\n"
      "commands: [{tick: 1027, do: go_to, npc: 1, to: [3, 0]}]";
  folder.write("a.navtrace", trace_of(parsed(yaml), 1020));
  for (const auto& [first_tick, stride] : {std::pair{1024, 1}, {0, 29}}) {
    const std::string whole = trace_of(parsed(replaced(yaml, "[3, 0]", "[2, 0]")), first_tick);
    folder.write("b.navtrace", whole);
    // As more of the file is left, the answer moves on through this list.
    std::vector<std::string> answers{first_of(diff("a.navtrace", "b.navtrace")), "tick 1027, digest",
                                     "the runs are the same, from tick 1020 to tick 1023",
                                     "nothing can be salvaged"};
    if (first_tick > 0) {
      answers.erase(answers.begin() + 2);
    }
    for (std::size_t size = (whole.size() - 1) % stride; size < whole.size(); size += stride) {
      folder.write("cut.navtrace", whole.substr(0, size));
      ASSERT_THAT(refusal("cut.navtrace", "a.navtrace"), testing::HasSubstr("--salvage")) << size;
      const std::string answer = message_of<InputError>(
          [&]() -> int { throw InputError(describe(diff("a.navtrace", "cut.navtrace", true))); });
      if (answer.find(answers.back()) == std::string::npos && answers.size() > 1) {
        answers.pop_back();
      }
      ASSERT_THAT(answer, testing::HasSubstr(answers.back())) << size;
    }
    EXPECT_EQ(answers.size(), 1);
    std::string altered = whole;
    altered[whole.size() - 50] ^= 1;
    folder.write("cut.navtrace", altered);
    EXPECT_THAT(refusal("a.navtrace", "cut.navtrace", true), testing::HasSubstr("checksum is wrong"));
  }
}

TEST_F(Diagnose, AFieldThatAnOlderLogLacksIsNoDifference) {
  const std::string yaml = "ticks: 2\ngrid: {size: [5, 5]}\nbugs: [{id: 1, at: [0, 0]}, {id: 2, at: [2, 1]}]\n";
  folder.write("a.jsonl", replaced(log_of(yaml, true), R"(,"ready":false,"colour":null)", ""));
  folder.write("b.jsonl", log_of(replaced(yaml, "[2, 1]", "[3, 1]"), true));
  EXPECT_EQ(first_of(diff("a.jsonl", "b.jsonl")), "tick 0, bug 2, cell.x: expected 2, got 3");
}

TEST_F(Diagnose, ReadsLogsAsUsersSaveThem) {
  const std::string log = log_of(replaced(kWatch, "[12, 5]", "[12, 6]"), false);
  folder.write("a.jsonl", log_of(kWatch, false));
  folder.write("b.jsonl", log);
  const std::string first = first_of(diff("a.jsonl", "b.jsonl"));
  EXPECT_THAT(first, testing::StartsWith("tick 200, NPC 2, path_found."));
  for (const std::string& saved :
       {"\xEF\xBB\xBF" + replaced(log, "\n", "\r\n") + "\r\n", replaced(log, "\":", "\": "),
        log.substr(0, log.find('\n') + 1) + log.substr(log.find(R"({"tick":200,)")),
        log.substr(0, log.size() - 1)}) {
    folder.write("b.jsonl", saved);
    EXPECT_EQ(first_of(diff("a.jsonl", "b.jsonl")), first);
  }
  folder.write("b.jsonl", log.substr(0, log.size() - 5));
  EXPECT_THAT(refusal("a.jsonl", "b.jsonl"),
              testing::HasSubstr("b.jsonl:261:1: the log is cut short; --salvage"));
  EXPECT_EQ(first_of(diff("a.jsonl", "b.jsonl", true)), first);
  folder.write("b.jsonl", log.substr(0, log.find(R"({"tick":200,)")));
  EXPECT_EQ(first_of(diff("a.jsonl", "b.jsonl", true)), "none");
  folder.write("b.jsonl", log + log);
  EXPECT_THAT(refusal("a.jsonl", "b.jsonl"), testing::HasSubstr("tick 0 comes after tick 260"));
  folder.write("b.jsonl", utf16(log, false));
  EXPECT_THAT(refusal("a.jsonl", "b.jsonl"), testing::HasSubstr("UTF-16"));
}

}  // namespace
}  // namespace navsim::test
