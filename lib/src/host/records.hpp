// The structs that other languages exchange with a world, beyond the engine's own commands, events and queries.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include <navsim/replay.hpp>

namespace navsim::host {

struct GridSetup {
  static constexpr std::string_view kHelp =
      "A map to build: its `rows`, or open floor of a `width` and `height`.";

  std::vector<std::string> rows{};
  std::int32_t width = 0;
  std::int32_t height = 0;
  std::int32_t levels = 1;
  std::vector<Area> indoor{};
  std::vector<Terrain> legend{};

  static void fields(auto& self, auto& visit) {
    visit(self.rows, Field("rows", "One character a cell: row after row, level after level."));
    visit(self.width, Field("width", "Of open floor, in place of `rows`."));
    visit(self.height, Field("height", "Of open floor, in place of `rows`."));
    visit(self.levels, Field("levels", "How many levels the rows make up."));
    visit(self.indoor, Field("indoor", "Where nobody sprints."));
    visit(self.legend, Field("legend", "Terrain of your own."));
  }
};

/// A Setup whose settings are given as changes to a preset, so that no language needs a struct of them.
struct WorldSetup {
  static constexpr std::string_view kHelp = "What a world is built from, as in a scenario file.";

  Setup setup{};
  Preset preset = Preset::kRealistic;
  std::vector<std::string> settings{};
  GridSetup grid{};

  static void fields(auto& self, auto& visit) {
    auto replacing = [&]<class Part>(Part& part, const Field& field) {
      if constexpr (std::is_same_v<std::remove_const_t<Part>, Settings>) {
        visit(self.preset, Field("preset", "The defaults that `settings` changes."));
        visit(self.settings, Field("settings", "Changes, such as `path.cost=time`."));
      } else if constexpr (std::is_same_v<std::remove_const_t<Part>, Map>) {
        visit(self.grid, field.required());
      } else {
        visit(part, field);
      }
    };
    Setup::fields(self.setup, replacing);
  }
};

struct Overrides {
  static constexpr std::string_view kHelp = "Changes to a scenario, as `--seed` and `--set` make them.";

  std::optional<std::uint64_t> seed{};
  std::vector<std::string> settings{};

  static void fields(auto& self, auto& visit) {
    visit(self.seed, Field("seed", "Replaces the scenario's."));
    visit(self.settings, Field("settings", "Changes, such as `path.cost=time`."));
  }
};

struct NpcDescription {
  static constexpr std::string_view kHelp = "What is known of one NPC.";

  NpcId id{};
  std::string name{};
  std::string role{};
  std::vector<std::string> tags{};
  std::vector<std::string> keys{};
  bool player = false;
  Position pos{};
  double radius = 0;
  double facing = 0;
  Activity activity = Activity::kIdle;
  PathStatus path_status = PathStatus::kNone;
  std::optional<Position> goal{};
  std::vector<Position> path{};
  std::string room{};

  static void fields(auto& self, auto& visit) {
    visit(self.id, Field("id"));
    visit(self.name, Field("name"));
    visit(self.role, Field("role"));
    visit(self.tags, Field("tags"));
    visit(self.keys, Field("keys"));
    visit(self.player, Field("player"));
    visit(self.pos, Field("pos"));
    visit(self.radius, Field("radius", "In cells."));
    visit(self.facing, Field("facing", "In degrees: east is 0, north 90."));
    visit(self.activity, Field("activity"));
    visit(self.path_status, Field("path_status"));
    visit(self.goal, Field("goal", "Where its order is taking it."));
    visit(self.path, Field("path", "The corners that it still has ahead of it."));
    visit(self.room, Field("room", "The id of the room that it is in; empty outside."));
  }
};

struct NpcsAnswer {
  std::vector<NpcDescription> npcs{};

  static void fields(auto& self, auto& visit) { visit(self.npcs, Field("npcs", "In id order.")); }
};

struct NpcsQuery {
  static constexpr std::string_view kName = "describe_npcs";
  static constexpr std::string_view kHelp = "The NPCs that these ids, names and tags stand for.";
  using Answer = NpcsAnswer;

  Squad npc{};

  static void fields(auto& self, auto& visit) {
    visit(self.npc, Field("npc", "Ids, names or tags.").required());
  }
};

struct LevelAnswer {
  Map grid{};
  std::vector<Door> doors{};
  std::vector<NamedLink> links{};
  std::vector<Cell> exits{};
  std::vector<Room> rooms{};

  static void fields(auto& self, auto& visit) {
    visit(self.grid, Field("grid", "A solid prop is wall."));
    visit(self.doors, Field("doors", "Each in its present state."));
    visit(self.links, Field("links", "Each in its present state."));
    visit(self.exits, Field("exits"));
    visit(self.rooms, Field("rooms"));
  }
};

struct LevelQuery {
  static constexpr std::string_view kName = "describe_level";
  static constexpr std::string_view kHelp = "The cells, doors, links, exits and rooms as they are now.";
  using Answer = LevelAnswer;

  static void fields(auto& /*self*/, auto& /*visit*/) {}
};

struct Outcome : ExpectationResult {
  static constexpr std::string_view kHelp = "How one of a scenario's expectations came out.";

  static void fields(auto& self, auto& visit) {
    visit(self.expectation, Field("expect", "As YAML."));
    visit(self.outcome, Field("standing"));
    visit(self.tick, Field("tick", "When it failed."));
    visit(self.detail, Field("detail", "What happened instead."));
  }
};

struct RunMetrics : Metrics {
  static constexpr std::string_view kHelp =
      "How well the NPCs moved. One that had nothing to measure is absent.";

  static void fields(auto& self, auto& visit) {
    for (const Metric& metric : kMetrics) {
      visit(self.*metric.value, Field(metric.name, metric.help));
    }
  }
};

struct Report {
  static constexpr std::string_view kHelp = "The result of running a scenario to its end.";

  bool ok = true;
  std::string digest{};
  std::vector<Outcome> expectations{};
  RunMetrics metrics{};

  static void fields(auto& self, auto& visit) {
    visit(self.ok, Field("ok", "No expectation failed, and a flight recording played as the game saw it."));
    visit(self.digest, Field("digest", "That of the last tick, as 16 hex digits."));
    visit(self.expectations, Field("expectations"));
    visit(self.metrics, Field("metrics"));
  }
};

// A record's kind is its place in one of these lists, or in Command, Event, Query or Answer. So add only at the
// end.
using ViewQuery = std::variant<NpcsQuery, LevelQuery>;
using ViewAnswer = std::variant<NpcsAnswer, LevelAnswer>;
using OtherRecord =
    std::variant<WorldSetup, GridSetup, Overrides, Terrain, TerrainFactor, Role, Route, Room, Prop, Map,
                 BlueprintCell, PropMatch, LinkLeg, NpcDescription, Outcome, RunMetrics, Report>;

template <class... Firsts, class... Seconds>
std::variant<Firsts..., Seconds...> joined(std::variant<Firsts...>, std::variant<Seconds...>);

using AnyQuery = decltype(joined(Query(), ViewQuery()));
using AnyAnswer = decltype(joined(Answer(), ViewAnswer()));

}  // namespace navsim::host
