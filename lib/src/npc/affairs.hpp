// The state that NPCs have in common: queues, and what goes on between them.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include <navsim/commands.hpp>

#include "math/geometry.hpp"

namespace navsim {

/// Cells that changed lately, kept until every NPC has had a look at its way.
struct GridChange {
  Area area;
  Tick tick = 0;

  static void fields(auto& self, auto& visit) {
    visit(self.area, Field("area"));
    visit(self.tick, Field("tick").in(0, kMaxTicks));
  }
};

/// A door on its way to another state.
struct DoorTask {
  Cell at;
  DoorState to = DoorState::kOpen;
  std::optional<NpcId> by;
  Tick due = 0;

  static void fields(auto& self, auto& visit) {
    visit(self.at, Field("at"));
    visit(self.to, Field("to"));
    visit(self.by, Field("by"));
    visit(self.due, Field("due"));
  }
};

/// A talker's tie to a player, from joining the queue until it has walked away.
struct Talk {
  enum class Stage : std::uint8_t { kQueued, kConversing, kOver };
  friend constexpr auto names_of(Stage /*tag*/) { return spellings("queued", "conversing", "over"); }

  NpcId talker{};
  NpcId player{};
  Stage stage = Stage::kQueued;
  Tick ends_at = 0;

  static void fields(auto& self, auto& visit) {
    visit(self.talker, Field("talker"));
    visit(self.player, Field("player"));
    visit(self.stage, Field("stage"));
    visit(self.ends_at, Field("ends_at"));
  }
};

struct LanePoint {
  Position at;
  Vec2 heading{0, 0};
  bool narrow = false;  ///< Two cannot pass here.

  static void fields(auto& self, auto& visit) {
    visit(self.at, Field("at"));
    visit(self.heading.x, Field("heading.x").in(-2, 2));
    visit(self.heading.y, Field("heading.y").in(-2, 2));
    visit(self.narrow, Field("narrow"));
  }
};

/// The line through a passage and a little beyond each end, for bodies of a radius.
struct Lane {
  std::vector<LanePoint> points;
  Fixed radius = 0;

  static void fields(auto& self, auto& visit) {
    visit(self.points, Field("points"));
    visit(self.radius, Field("radius").in(1, kMaxRadius * kCell));
  }
};

struct Waiter {
  NpcId id{};
  std::int32_t side = 0;  ///< 1 if it is bound the lane's way, -1 if the other way, 0 if it is idle.
  Position refuge;

  static void fields(auto& self, auto& visit) {
    visit(self.id, Field("id"));
    visit(self.side, Field("side").in(-1, 1));
    visit(self.refuge, Field("refuge"));
  }
};

/// A passage that is one-way for now.
struct RightOfWay {
  Lane lane;
  std::vector<Waiter> waiters;
  Tick since = 0;
  Tick last_progress = 0;

  static void fields(auto& self, auto& visit) {
    visit(self.lane, Field("lane"));
    visit(self.waiters, Field("waiters"));
    visit(self.since, Field("since").in(0, kMaxTicks));
    visit(self.last_progress, Field("last_progress").in(0, kMaxTicks));
  }
};

struct Affairs {
  std::vector<NpcId> search_queue;  ///< Oldest first.
  std::vector<GridChange> changes;
  std::vector<DoorTask> door_tasks;
  std::vector<Talk> talks;  ///< Oldest first.
  std::vector<RightOfWay> passages;

  static void fields(auto& self, auto& visit) {
    visit(self.search_queue, Field("search_queue"));
    visit(self.changes, Field("changes"));
    visit(self.door_tasks, Field("door_tasks"));
    visit(self.talks, Field("talks"));
    visit(self.passages, Field("passages"));
  }
};

}  // namespace navsim
