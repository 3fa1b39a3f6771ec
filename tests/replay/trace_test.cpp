#include <gmock/gmock.h>

#include "support/folder.hpp"
#include "support/scenarios.hpp"

namespace navsim::test {
namespace {

/// All of a frame that a trace keeps.
std::string frame_text(const Frame& frame) {
  std::ostringstream text;
  text << frame.tick << ' ' << frame.digest << ' ' << frame.map->cells << frame.changed_cells.size();
  for (const Table& table : {frame.npcs, frame.bugs}) {
    for (const Column& column : table.columns) {
      text << '\n' << column.name << column.scale << column.choices.size();
      for (std::size_t row = 0; row < table.rows; ++row) {
        text << ' ' << column.at(row);
      }
    }
  }
  for (Event event : frame.events) {
    if (auto* const path = std::get_if<PathFound>(&event)) {
      path->expanded = 0;
    } else if (auto* const refusal = std::get_if<CommandRejected>(&event)) {
      refusal->message.clear();
    }
    text << to_json(event);
  }
  for (const Door& door : frame.doors) {
    text << door.id << name_of(door.state) << door.at.x;
  }
  for (const NamedLink& link : frame.links) {
    text << to_json(link);
  }
  for (const Cell exit : frame.exits) {
    text << ' ' << exit.x << ',' << exit.y;
  }
  for (const Room& room : frame.rooms) {
    text << room.id << room.area.x1;
    std::ranges::for_each(room.props, [&](const Prop& prop) { text << prop.id << prop.at.x << prop.solid; });
  }
  return text.str();
}

std::string furnished(const std::string& commands) {
  return "ticks: 30\nrooms: [{id: den, area: [0, 0, 9, 9], props: [{id: desk, at: [4, 4]}]}]\ncommands: [" +
         commands + "]";
}

TEST(Trace, KeepsLinksAsTheyComeAndGoAndEachNpcsClass) {
  const Scenario scenario = parsed(R"(ticks: 1100
grid: {size: [9, 3]}
roles: {bat: {flies: true, mass: 0.25}}
npcs: [{id: 1, at: [0, 0], role: bat, order: {do: go_to, to: [8, 2]}}]
commands:
  - {tick: 2, do: add_link, id: hop, from: [1, 0], to: [8, 1], time: 250ms, one_way: true}
  - {tick: 50, do: remove_link, link: hop}
  - {tick: 60, do: add_link, id: ladder, from: [4, 2], to: [4, 0], time: 7}
  - {tick: 70, do: set_link, link: ladder, open: false}
)");
  std::istringstream bytes(trace_of(scenario));
  TraceReader reader(bytes, "a.navtrace");
  for (Playback playback(scenario); reader.next();) {
    playback.step();
    ASSERT_EQ(frame_text(reader.frame()), frame_text(frame_of(playback.world())));
  }
  reader.seek(3);
  EXPECT_EQ(to_json(reader.frame().links.front()),
            R"({"id":"hop","from":[1,0,0],"to":[8,1,0],"time":15,"one_way":true,"open":true,"allow":[]})");
  EXPECT_EQ(reader.label(NpcId{1}), (NpcLabel{.role = "bat", .flies = true, .layer = "air", .mass = 0.25}));
}

TEST(Trace, KeepsRoomsAndTheirPropsAsTheyChange) {
  const Scenario scenario =
      parsed(furnished("{tick: 5, do: add_prop, room: den, prop: rug, at: [1, 1], solid: false},"
                       "{tick: 9, do: remove_prop, room: den, prop: desk}"));
  std::istringstream bytes(trace_of(scenario));
  TraceReader reader(bytes, "a.navtrace");
  for (Playback playback(scenario); reader.next();) {
    playback.step();
    ASSERT_EQ(frame_text(reader.frame()), frame_text(frame_of(playback.world())));
  }
  reader.seek(6);
  EXPECT_EQ(reader.frame().rooms.front().props.size(), 2);
}

TEST(Trace, GivesBackEveryFrameInOrderAndBySeeking) {
  const Scenario scenario = parsed(replaced(kBusy, "ticks: 150", "ticks: 2100"));  // Three key frames.
  std::istringstream bytes(trace_of(scenario));
  TraceReader reader(bytes, "a.navtrace");
  std::vector<std::string> frames;
  for (Playback playback(scenario); std::ssize(frames) <= scenario.ticks; playback.step()) {
    frames.push_back(frame_text(frame_of(playback.world())));
    ASSERT_EQ(frame_text(reader.frame()), frames.back());
    ASSERT_EQ(reader.next(), playback.world().tick() < scenario.ticks);
  }
  for (const Tick tick : {0, 2048, 1023, 1024, 1024, 19, 20, 2100, 1500}) {
    reader.seek(tick);
    EXPECT_EQ(frame_text(reader.frame()), frames.at(tick));
  }
  EXPECT_EQ(reader.label(NpcId{1}).name, "late");
  EXPECT_EQ(reader.label(NpcId{11}).role, "golem");
}

TEST(Trace, TakesUnderSixteenBytesAMovingNpcATick) {
  const Scenario crowd =
      parsed("ticks: 200\ngrid: {size: [52, 52]}\nnpcs: [{id: 1, count: 200, order: {do: wander}}]");
  EXPECT_LT(trace_of(crowd).size(), 16 * 200 * 200);
}

TEST(SealedFiles, AnyCutOrChangedByteIsRefusedByName) {
  const Scenario scenario = parsed(replaced(kTurning, "ticks: 600", "ticks: 3"));
  const auto check = [](const std::string& good, const std::function<void(std::istream&)>& open) {
    const auto refusal = [&](const std::string& bad) {
      std::istringstream in(bad);
      return message_of<InputError>([&] { open(in); });
    };
    EXPECT_EQ(refusal(good), "nothing was thrown");
    for (std::size_t at = 0; at < good.size(); ++at) {
      std::string changed = good;
      changed[at] = static_cast<char>(changed[at] ^ 2);
      ASSERT_THAT(refusal(changed), testing::StartsWith(at == 8 ? "file: the " : "file: ")) << at;
      ASSERT_THAT(refusal(good.substr(0, at)), testing::StartsWith("file: ")) << at;
    }
    EXPECT_THAT(refusal(std::string(good).replace(8, 1, "\2")), testing::HasSubstr("format version 2"));
  };
  check(trace_of(scenario), [](std::istream& in) { const TraceReader reader(in, "file"); });
  check(snapshot_of(scenario, 3), [&](std::istream& in) { const Playback playback(scenario, in, "file"); });
}

std::optional<Comparison> compared(const std::string& expected, const std::string& actual,
                                   Tick resumed_at = 0) {
  std::istringstream first(trace_of(parsed(expected)));
  std::istringstream second(trace_of(parsed(actual), resumed_at));
  TraceReader a(first, "a");
  TraceReader b(second, "b");
  return compare_traces(a, b);
}

std::string story_of(const std::string& expected, const std::string& actual) {
  const std::optional<Comparison> comparison = compared(expected, actual);
  return comparison ? describe(*comparison) : "equal";
}

TEST(Diff, EqualRunsHaveNoDifferenceEvenIfOneWasResumed) {
  EXPECT_FALSE(compared(kTurning, kTurning));
  EXPECT_FALSE(compared(kTurning, kTurning, 150));
}

TEST(Diff, NamesTheTickTheAgentTheFieldAndBothValues) {
  const auto with = [](const std::string& command) {
    return kTurning + ("  - {tick: 50, do: " + command + "}");
  };
  EXPECT_THAT(story_of(with("teleport, npc: 1, to: [3, 3]"), with("remove, npc: 1")),
              testing::StartsWith(
                  "tick 50, NPC 1, present: expected true, got false; from then on 1 NPC never arrives"));
  EXPECT_THAT(
      story_of(kTurning, with("set_cell, at: [3, 7], cell: ','")),
      testing::StartsWith("tick 50, cell [3,7,0], cell: expected ., got ,; no arrival or exit changes"));
  EXPECT_THAT(story_of(with("add_door, id: d, at: [3, 7]"), with("add_door, id: d, at: [3, 7], state: open")),
              testing::StartsWith("tick 50, door d, state: expected closed, got open"));
  EXPECT_THAT(story_of(kTurning, replaced(kTurning, "[0, 15]", "[0.25, 15]")),
              testing::StartsWith("tick 0, NPC 2 (guard), pos.x: expected 0, got 0.25"));
  EXPECT_THAT(story_of(kTurning, replaced(kTurning, "[10, 18]", "[10, 18], label: x")),
              testing::StartsWith(R"(tick 100, NPC 2 (guard), path_found.label: expected "", got x)"));
  EXPECT_THAT(story_of(kTurning, replaced(kTurning, "600", "590")),
              testing::StartsWith("tick 591, ticks: expected 600, got 590"));
}

TEST(Diff, BlamesAPropBeforeTheCellsThatItCovers) {
  const auto with = [](const std::string& prop) {
    return furnished("{tick: 5, do: add_prop, room: den, " + prop + "}");
  };
  EXPECT_THAT(story_of(furnished(""), with("prop: rug, at: [1, 1], solid: false")),
              testing::StartsWith("tick 5, prop den/rug, present: expected false, got true"));
  EXPECT_THAT(story_of(with("prop: safe, at: [7, 7]"), furnished("")),
              testing::StartsWith("tick 5, prop den/safe, present: expected true, got false"));
  EXPECT_THAT(story_of(with("prop: safe, at: [7, 7]"), with("prop: safe, at: [8, 7]")),
              testing::StartsWith("tick 5, prop den/safe, at: expected [7,7"));
}

TEST(Diff, SaysWhatTheChangeCameTo) {
  const Consequences after =
      compared(kTurning, replaced(kTurning, "[10, 18]", "[17, 18]")).value().consequences.value();
  EXPECT_EQ(after.arrivals.later, 1);
  EXPECT_NEAR(static_cast<double>(after.arrivals.most_later), 110,
              15);  // Six and a half cells, at 3.5 a second.
  EXPECT_NEAR(after.drift, 7, 0.5);
  EXPECT_EQ(after.drift_npc, NpcId{2});
  EXPECT_EQ(after.end_elsewhere, 1);
  EXPECT_TRUE(after.counts.empty());
}

}  // namespace
}  // namespace navsim::test
