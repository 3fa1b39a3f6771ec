// Describes the keys of a scenario file that have no member in the engine's structs. The loader, the JSON
// schema and the reference page are all generated from these field lists and the engine's.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <navsim/metrics.hpp>
#include <navsim/scenario.hpp>

#include "formats/levels/rule.hpp"

namespace navsim {

/// The top-level keys other than Setup's, `commands` and `expect`.
struct HeaderKeys {
  std::int32_t version = kScenarioVersion;
  std::string name{};
  Duration ticks{};
  Preset preset = Preset::kRealistic;
  std::vector<std::string> include{};
  GoldenOptions golden{};

  static void fields(auto& self, auto& visit) {
    visit(self.version, Field("version", "The version of the format.").in(1, kScenarioVersion));
    visit(self.name, Field("name", "Names the golden and the output folder; by default the file's stem."));
    visit(self.ticks, Field("ticks", "The length of the run.").required());
    visit(self.preset, Field("preset", "The defaults that `settings` changes."));
    visit(self.include, Field("include", "Files to merge in first; this file's keys win."));
    visit(self.golden, Field("golden", "How the run is recorded."));
  }
};

inline constexpr Field kCommandsKey("commands", "What the world is told, and when.");
inline constexpr Field kExpectKey("expect", "What must happen in the run.");

/// Top-level keys that the loader skips: `x-...` is a place for anchors, and `$schema` is for editors.
[[nodiscard]] inline bool is_ignored_key(std::string_view key) {
  return key.starts_with("x-") || key == "$schema";
}

inline constexpr Field kRowsKey("rows", "A `|` block, or a list of quoted rows.");
inline constexpr Field kLevelsKey("levels", "The `rows` of each level, from level 0 up.");
inline constexpr Field kSizeKey = Field("size", "Width and height of open floor.").in(1, kMaxMapSide, "cells");
inline constexpr Field kMapFileKey(
    "file", "A Moving AI `.map`, or a [level](levels.md): `.tmx`, `.tmj`, `.ldtk` or `.png`.");
/// A grid has exactly one of these.
inline constexpr std::array kGridSources{kRowsKey, kLevelsKey, kSizeKey, kMapFileKey};

/// The keys of `grid` that the cells are made with.
struct GridKeys {
  std::int32_t scale = 1;
  std::vector<Terrain> legend{};
  std::vector<levels::Rule> cells{};
  char unmatched = '.';
  std::string level{};

  static void fields(auto& self, auto& visit) {
    visit(self.scale,
          Field("scale", "Each character becomes n x n cells; all points are in the resulting cells.")
              .in(1, kMaxMapSide));
    visit(self.legend, Field("legend", "Terrain of your own, by its character."));
    visit(self.cells,
          Field("cells", "For a level: rules that turn what is drawn into cells. The last match wins."));
    visit(self.unmatched, Field("unmatched", "For a level: the character of a cell that no rule matches."));
    visit(self.level, Field("level", "For an LDtk project: a level's name, `World/Level`, or its iid."));
  }
};

/// Those of GridKeys that only a level takes.
inline constexpr auto kLevelOnlyKeys = spellings("cells", "unmatched", "level");

/// The keys of `grid` that are read after the cells, since they may name a level's places.
struct GridPlaceKeys {
  std::vector<Area> indoor{};

  static void fields(auto& self, auto& visit) { visit(self.indoor, Field("indoor", "Where nobody sprints.")); }
};

/// The keys of a room that comes from a blueprint file.
struct BlueprintKeys {
  std::string id{};
  std::string blueprint{};
  std::string name{};
  Cell at{};

  static void fields(auto& self, auto& visit) {
    visit(self.id, Field("id", "Its name in commands, events and URLs.").required());
    visit(self.blueprint, Field("blueprint", "The JSON file that draws it.").required());
    visit(self.name, Field("name", "Its name for people; by default the blueprint's."));
    visit(self.at, Field("at", "Its north-west corner on the map."));
  }
};

/// The keys of `bugs`, if those come from a file.
struct BugFileKeys {
  std::string file{};
  std::optional<std::int32_t> count{};
  BugId id{1};
  std::optional<Duration> step{};
  std::string colour{};

  static void fields(auto& self, auto& visit) {
    visit(self.file, Field("file", "A Moving AI `.scen`. Each line is a bug, with its `goal`.").required());
    visit(self.count, Field("count", "Take only the first so many.").in(1, kMaxAgents));
    visit(self.id, Field("id", "That of the first. The others count up."));
    visit(self.step, Field("step", "Replaces the setting `bugs.step`.").in(1, kMaxTicks));
    visit(self.colour, Field("colour", "As for any bug."));
  }
};

/// The keys that every entry of `commands` takes, besides its command's own.
struct TimingKeys {
  Duration tick = Duration::ticks(1);
  bool unchecked = false;

  static void fields(auto& self, auto& visit) {
    visit(self.tick, Field("tick", "It acts at the start of this tick.").in(1, kMaxTicks));
    visit(self.unchecked, Field("unchecked", "Leave its values and references for the world to reject."));
  }
};

inline constexpr Field kDoKey = Field("do", "The kind of command.").required();
inline constexpr Field kAskKey = Field("ask", "The kind of query.").required();
inline constexpr Field kEventKey = Field("event", "The kind of event.").required();

/// The keys that an expectation of an event takes, besides that event's fields.
struct CountKeys {
  std::optional<Duration> after{};
  std::optional<Duration> by{};
  std::optional<std::int64_t> count{};
  std::optional<std::int64_t> min{};
  std::optional<std::int64_t> max{};

  static void fields(auto& self, auto& visit) {
    visit(self.after, Field("after", "Count only what happens later than this tick."));
    visit(self.by, Field("by", "Count only what happens in this tick at the latest."));
    visit(self.count, Field("count", "Exactly this many, in place of `min` and `max`.").in(0, kMaxTicks));
    visit(self.min,
          Field("min", "At least this many: by default 1, or 0 if there is a `max`.").in(0, kMaxTicks));
    visit(self.max, Field("max", "At most this many.").in(0, kMaxTicks));
  }
};

/// The keys that an expectation of state takes, besides the fields of the state record.
struct StateKeys {
  Squad npc{};
  std::optional<BugId> bug{};
  std::optional<Position> point{};
  double within = StateExpectation().within;
  std::optional<Duration> tick{};
  bool always = false;

  static void fields(auto& self, auto& visit) {
    visit(self.npc, Field("npc", "Ids, names or tags. It must hold for each."));
    visit(self.bug, Field("bug", "A bug's id, in place of `npc`."));
    visit(self.point, Field("near", "Where it must be."));
    visit(self.within, Field("within", "How near that is.").in(0, kMaxMapSide, "cells"));
    visit(self.tick, Field("tick", "When it must hold; by default at the end."));
    visit(self.always, Field("always", "It must hold in every tick."));
  }
};

inline constexpr Field kMetricKey = Field("metric", "The metric.").required();

/// The keys that an expectation of a metric takes, besides its name.
struct BoundKeys {
  std::optional<double> min{};
  std::optional<double> max{};

  static void fields(auto& self, auto& visit) {
    visit(self.min, Field("min", "At the end of the run it is at least this.").in(0, 1e12));
    visit(self.max, Field("max", "At the end of the run it is at most this.").in(0, 1e12));
  }
};

/// The columns of the state record: the NPCs', then the bugs'.
[[nodiscard]] const std::array<Table, 2>& state_tables();

}  // namespace navsim
