// The state of every NPC. What each tick reads lies in small dense arrays; the rest is in Mind.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <navsim/commands.hpp>
#include <navsim/views.hpp>

#include "crowd/bodies.hpp"
#include "npc/way.hpp"

namespace navsim {

/// What an NPC is up to. A phase looks only at NPCs with its flag, so an unused feature costs nothing.
enum Flag : std::uint32_t {  // NOLINT(performance-enum-size)
  kFollowing = 1U << 0U,     ///< It has a way to walk.
  kDirect = 1U << 1U,        ///< With the direct mover.
  kNewOrder = 1U << 2U,      ///< Its top layer has yet to begin.
  kWatchful = 1U << 3U,      ///< Its order needs a thought every tick.
  kWantsSearch = 1U << 4U,   ///< Its way is no good any more.
  kQueued = 1U << 5U,        ///< It is in the search queue.
  kReached = 1U << 6U,       ///< It came to the end of its way in this tick.
  kPlaced = 1U << 7U,        ///< It was put where it is, perhaps on someone, and has not moved since.
  kTouched = 1U << 8U,       ///< It pressed on a body in the last tick.
  kJostled = 1U << 9U,       ///< The same, at any time since it looked at its way.
  kHolding = 1U << 10U,      ///< It keeps its way but stands, being near enough to its target.
  kInTalk = 1U << 11U,       ///< It stands in a player's queue.
  kUrgent = 1U << 12U,       ///< Its order lets it sprint.
  kOnStairs = 1U << 13U,     ///< Its next corner is on another level.
  kHasDoors = 1U << 14U,     ///< Its way passes a door.
  kAtDoor = 1U << 15U,       ///< It waits for a door to open.
  kLooking = 1U << 16U,      ///< `look_at` fixes its facing.
  kIsPlayer = 1U << 17U,
  kIsTalker = 1U << 18U,
  kMakingWay = 1U << 19U,  ///< It is going to a refuge, or waiting in one.
  kLeaving = 1U << 20U,    ///< It goes at the end of this phase.
  kStalled = 1U << 21U,    ///< Long enough for recovery to take an interest.
  kLeaping = 1U << 22U,    ///< It may cross snags just now.
  kBlocked = 1U << 23U,    ///< The last body that it pressed on cannot be moved.
  kTurning = 1U << 24U,    ///< Its facing may be short of where it should look.
  kHasStatus = 1U << 25U,  ///< It has a routine.
  kTrailing = 1U << 26U,   ///< It has caught up with its target, and goes no faster than its errand's `pace`.
};

/// Who an NPC is. The members of a group share one until `set` tells them apart.
struct Identity {
  std::string name;
  std::string role;
  std::vector<std::string> tags;
  std::vector<std::string> keys;
  Mobility mobility = Mobility::kHealthy;
  std::optional<double> speed;
  std::optional<Mover> mover;
  NpcStatus status = NpcStatus::kNone;

  static void fields(auto& self, auto& visit) {
    visit(self.name, Field("name"));
    visit(self.role, Field("role"));
    visit(self.tags, Field("tags"));
    visit(self.keys, Field("keys"));
    visit(self.mobility, Field("mobility"));
    visit(self.speed, Field("speed").in(0, kMaxSpeed));
    visit(self.mover, Field("mover"));
    visit(self.status, Field("status"));
  }
};

/// Makes a `go_to` part of a visit or a routine. It then stays at its goal until whoever gave it ends it.
struct Duty {
  Activity activity = Activity::kWalking;
  bool is_there = false;
  float pace = 1;              ///< Times walking speed.
  Tick until = 0;              ///< The end of its stay; 0 before it first got there.
  std::optional<Area> room{};  ///< That of its goal. Once in it, the NPC does not cut round the outside.

  static void fields(auto& self, auto& visit) {
    visit(self.activity, Field("activity"));
    visit(self.is_there, Field("is_there"));
    visit(self.pace, Field("pace").in(0, 1));
    visit(self.until, Field("until"));
    visit(self.room, Field("room"));
  }
};

/// An order, and how far the NPC has got with it.
struct OrderLayer {
  std::shared_ptr<const Order> order;
  NpcId target{};           ///< Of a chase or a flight.
  std::uint32_t point = 0;  ///< Of a patrol.
  bool backward = false;
  std::optional<Duty> duty;

  static void fields(auto& self, auto& visit) {
    visit(self.order, Field("order").required());
    visit(self.target, Field("target"));
    visit(self.point, Field("point"));
    visit(self.backward, Field("backward"));
    visit(self.duty, Field("duty"));
  }
};

/// The one walk that the top layer is making.
struct Errand {
  Position goal;
  Fixed within = 0;
  std::optional<Position> offset;  ///< A spot to visit first, to get unstuck.
  Position target_was;             ///< Where the order's target stood at the last search.
  Tick resume_at = 0;              ///< The end of a pause.
  std::int32_t doublings = 0;      ///< Of the node budget.
  float nearest = 1e9F;            ///< To the goal, that a partial path has come.
  std::int32_t held_up = 0;        ///< Ticks spent against others who have arrived at this goal.
  std::int32_t facing_off = 0;     ///< Ticks spent against someone in its way.
  float pace = 0;                  ///< While kTrailing, in cells a tick.

  static void fields(auto& self, auto& visit) {
    visit(self.goal, Field("goal"));
    visit(self.within, Field("within").in(0, 1001 * kCell));
    visit(self.offset, Field("offset"));
    visit(self.target_was, Field("target_was"));
    visit(self.resume_at, Field("resume_at"));
    visit(self.doublings, Field("doublings").in(0, 30));
    visit(self.nearest, Field("nearest"));
    visit(self.held_up, Field("held_up").in(0, 1e9));
    visit(self.facing_off, Field("facing_off").in(0, 1e9));
    visit(self.pace, Field("pace").in(0, kLongestStep));
  }
};

/// How far up the ladder of recovery an NPC is.
struct Ladder {
  std::uint32_t taken = 0;  ///< A bit for each StuckAction.
  std::int32_t attempt = 0;
  std::int32_t rounds = 0;  ///< That ended at `obstruction`.
  Position obstruction;
  float rest_there = 0;  ///< Of the way, when it got stuck.
  ObstacleHeight clears = ObstacleHeight::kNone;
  Tick clears_until = 0;
  std::int32_t failed_yields = 0;
  Tick no_yield_until = 0;

  static void fields(auto& self, auto& visit) {
    visit(self.taken, Field("taken"));
    visit(self.attempt, Field("attempt").in(0, 1e9));
    visit(self.rounds, Field("rounds").in(0, 1e9));
    visit(self.obstruction, Field("obstruction"));
    visit(self.rest_there, Field("rest_there"));
    visit(self.clears, Field("clears"));
    visit(self.clears_until, Field("clears_until"));
    visit(self.failed_yields, Field("failed_yields").in(0, 1e9));
    visit(self.no_yield_until, Field("no_yield_until"));
  }
};

/// What `look_at` fixed the facing on.
using Gaze = std::variant<MilliDegrees, Position, NpcId>;

struct Mind {
  std::shared_ptr<const Identity> identity;
  std::vector<OrderLayer> layers;  ///< By rising priority; the last drives.
  std::shared_ptr<const Way> way;
  Errand errand;
  Ladder ladder;
  Gaze gaze;
  Position home;
  std::optional<Position> settled_at;  ///< The goal at which it has arrived and stays.
  float climbed = 0;                   ///< Of the present flight of stairs.
  std::int32_t breath = 0;             ///< Stamina spent, in 2^-30: finer than the view, so rates are true.
  Tick pairs_again_at = 0;
  Tick routine_at = 0;  ///< When it may next look for something to do.

  static void fields(auto& self, auto& visit) {
    visit(self.identity, Field("identity").required());
    visit(self.layers, Field("layers"));
    visit(self.way, Field("way"));
    visit(self.errand, Field("errand"));
    visit(self.ladder, Field("ladder"));
    visit(self.gaze, Field("gaze").in(0, 360'000));
    visit(self.home, Field("home"));
    visit(self.settled_at, Field("settled_at"));
    visit(self.climbed, Field("climbed"));
    visit(self.breath, Field("breath").in(0, 1 << 30));
    visit(self.pairs_again_at, Field("pairs_again_at"));
    visit(self.routine_at, Field("routine_at"));
  }
};

/// The present segment of a way, copied out so that a tick need not chase pointers.
struct Stride {
  Fixed corner_x = 0;
  Fixed corner_y = 0;
  Vec2 along{0, 0};          ///< The segment's direction.
  float run_out = 0;         ///< The length after the corner, up to the next stairs or the end.
  std::uint32_t cursor = 0;  ///< The corner's place in the way.
  Position goal;
  Fixed within = 0;
  float speed = 0;  ///< Walking on floor, in cells a tick.
  Fixed slack = 0;  ///< The share of the spring that it has let go of, to dodge.

  static void fields(auto& self, auto& visit) {
    visit(self.corner_x, Field("corner.x").in(-(1 << 22), (1 << 30) + (1 << 22)));
    visit(self.corner_y, Field("corner.y").in(-(1 << 22), (1 << 30) + (1 << 22)));
    visit(self.along.x, Field("along.x").in(-2, 2));
    visit(self.along.y, Field("along.y").in(-2, 2));
    visit(self.run_out, Field("run_out").in(0, 1e9));
    visit(self.cursor, Field("cursor"));
    visit(self.goal, Field("goal"));
    visit(self.within, Field("within").in(0, 1001 * kCell));
    visit(self.speed, Field("speed").in(0, kLongestStep));
    visit(self.slack, Field("slack").in(0, kCell));
  }
};

/// Whether an NPC is getting anywhere. Shares are of its intended speed, with kCell for all of it.
struct Progress {
  Fixed flow = kCell;       ///< Smoothed share of speed along the way.
  Fixed motion = kCell;     ///< Smoothed share of speed in any direction, kept up only while stalled.
  std::int32_t stall = 0;   ///< Ticks since progress stopped.
  float gain = 0;           ///< Cells gained since then.
  std::int32_t throng = 0;  ///< Ticks for which it still counts as caught in a meeting of crowds.
  std::int32_t queued = 0;  ///< Ticks for which it still counts as standing in a queue.

  static void fields(auto& self, auto& visit) {
    visit(self.flow, Field("flow").in(-4 * kCell, 4 * kCell));
    visit(self.motion, Field("motion").in(0, 4 * kCell));
    visit(self.stall, Field("stall").in(0, 1e9));
    visit(self.gain, Field("gain"));
    visit(self.throng, Field("throng").in(0, 1e9));
    visit(self.queued, Field("queued").in(0, 1e9));
  }
};

/// See math/columns.hpp.
struct Npcs : Bodies {
  std::vector<MilliDegrees> facing;
  std::vector<Activity> activity;
  std::vector<PathStatus> path_status;
  std::vector<std::uint8_t> sprinting;
  std::vector<Fixed> stamina;
  std::vector<Fixed> pose;
  std::vector<std::uint8_t> stuck;
  std::vector<std::int32_t> room;  ///< Counted from 1, in the order of their ids; 0 for none.
  std::vector<std::uint32_t> flags;
  std::vector<MilliDegrees> angle_offset;
  std::vector<Stride> stride;
  std::vector<Progress> progress;
  std::vector<Mind> mind;

  [[nodiscard]] bool has(Row row, std::uint32_t any) const { return (flags[row] & any) != 0; }
  void set(Row row, std::uint32_t which, bool on = true) {
    flags[row] = on ? flags[row] | which : flags[row] & ~which;
  }
  void clear(Row row, std::uint32_t which) { set(row, which, false); }

  static void fields(auto& self, auto& visit) {
    Bodies::fields(self, visit);
    visit(self.facing, observable("facing").in(0, 359'999));
    visit(self.activity, observable("activity"));
    visit(self.path_status, observable("path_status"));
    visit(self.sprinting, observable("sprinting", kFlagUnit));
    visit(self.stamina, observable("stamina", kFixedUnit));
    visit(self.pose, observable("pose", kFixedUnit));
    visit(self.stuck, observable("stuck", kFlagUnit));
    visit(self.room, observable("room").in(0, kMaxRooms, kRoomUnit));
    visit(self.flags, inner("flags"));
    visit(self.angle_offset, inner("angle_offset").in(0, 359'999));
    visit(self.stride, inner("stride"));
    visit(self.progress, inner("progress"));
    visit(self.mind, inner("mind"));
  }
};

/// Calls `visit(row)`, in id order, for each NPC that has any of the flags.
template <class Visit>
void for_each_flagged(const Npcs& npcs, std::uint32_t any, const Visit& visit) {
  constexpr Row kStride = 8;
  Row row = 0;
  for (const Row count = npcs.size(); row < count;) {
    const std::uint32_t* f = &npcs.flags[row];
    if (row + kStride <= count && ((f[0] | f[1] | f[2] | f[3] | f[4] | f[5] | f[6] | f[7]) & any) == 0) {
      row += kStride;
      continue;
    }
    for (const Row end = std::min(row + kStride, count); row < end; ++row) {
      if (npcs.has(row, any)) {
        visit(row);
      }
    }
  }
}

}  // namespace navsim
