// Every tunable number of the engine, with its default, range, unit and meaning. In a name, `_factor`
// multiplies, `_share` is from 0 to 1, `_within` and `_reach` are cells, and `_time` and `_after` are
// durations.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>

#include <navsim/types.hpp>

namespace navsim {

inline constexpr double kMinRadius = 0.05;  ///< Cells.
inline constexpr double kMaxRadius = 8;     ///< Cells.
inline constexpr double kMaxSpeed = 1000;   ///< Cells a second.

enum class Preset : std::uint8_t { kRealistic, kArcade, kRts };
constexpr auto names_of(Preset /*tag*/) { return spellings("realistic", "arcade", "rts"); }

enum class Mover : std::uint8_t { kSmooth, kDirect };
constexpr auto names_of(Mover /*tag*/) { return spellings("smooth", "direct"); }

enum class Avoidance : std::uint8_t { kAnticipate, kSeparation, kNone };
constexpr auto names_of(Avoidance /*tag*/) { return spellings("anticipate", "separation", "none"); }

enum class Recovery : std::uint8_t { kTiered, kQuick, kNone };
constexpr auto names_of(Recovery /*tag*/) { return spellings("tiered", "quick", "none"); }

enum class Algorithm : std::uint8_t { kAuto, kAstar, kHierarchical };
constexpr auto names_of(Algorithm /*tag*/) { return spellings("auto", "astar", "hierarchical"); }

enum class PathCost : std::uint8_t { kDistance, kTime };
constexpr auto names_of(PathCost /*tag*/) { return spellings("distance", "time"); }

enum class Smoothing : std::uint8_t { kChaikin, kCatmullRom, kNone };
constexpr auto names_of(Smoothing /*tag*/) { return spellings("chaikin", "catmull_rom", "none"); }

enum class BugPlanner : std::uint8_t { kSearch, kFlow, kNone, kCooperative };
constexpr auto names_of(BugPlanner /*tag*/) { return spellings("search", "flow", "none", "cooperative"); }

enum class Ambiguity : std::uint8_t { kNearest, kAsk };
constexpr auto names_of(Ambiguity /*tag*/) { return spellings("nearest", "ask"); }

enum class RoomSearch : std::uint8_t { kRoom, kEverywhere };
constexpr auto names_of(RoomSearch /*tag*/) { return spellings("room", "everywhere"); }

enum class Formation : std::uint8_t { kNone, kCluster, kBox, kLine, kColumn, kWedge };
constexpr auto names_of(Formation /*tag*/) {
  return spellings("none", "cluster", "box", "line", "column", "wedge");
}

struct PathSettings {
  Algorithm algorithm = Algorithm::kAuto;
  PathCost cost = PathCost::kDistance;
  Smoothing smoothing = Smoothing::kChaikin;
  std::optional<std::int32_t> node_budget{};
  std::optional<std::int32_t> searches_per_tick{};
  double goal_reach = 5;  ///< Cells.
  Duration check_every = Duration::ticks(5);
  double target_drift = 0.2;  ///< Cells.
  double target_jump = 10;    ///< Cells.
  std::int32_t smoothing_rounds = 2;
  double smoothing_shift = 1;  ///< Cells.
  double longest_segment = 3;  ///< Cells.
  bool go_near = false;
  bool take_shortcuts = false;

  static void fields(auto& self, auto& visit) {
    visit(self.algorithm,
          Field("algorithm",
                "`auto` picks the fastest optimal search; `astar` is plain A*; `hierarchical` is far faster "
                "with terrain costs, and nearly optimal."));
    visit(self.cost, Field("cost", "`time` divides each step by its terrain factor."));
    visit(self.smoothing, Field("smoothing", "How the smooth mover rounds corners."));
    visit(self.node_budget,
          Field("node_budget", "A* expansions after which a search ends as `partial`.").in(1, 1e9));
    visit(self.searches_per_tick,
          Field("searches_per_tick", "Searches in one tick; the rest wait their turn.").in(1, 1e9));
    visit(self.goal_reach,
          Field("goal_reach", "How far a blocked goal may move to open ground.").in(0, 32, "cells"));
    visit(self.check_every, Field("check_every", "How often an NPC looks at its path.").in(1, kMaxTicks));
    visit(self.target_drift,
          Field("target_drift", "Target movement that earns a search at the next look.").in(0, 1000, "cells"));
    visit(self.target_jump,
          Field("target_jump", "Target movement that earns a search at once.").in(0, 1000, "cells"));
    visit(self.smoothing_rounds, Field("smoothing_rounds", "Rounds of Chaikin cutting.").in(1, 4));
    visit(self.smoothing_shift,
          Field("smoothing_shift", "The furthest that smoothing moves a point.").in(0, 8, "cells"));
    visit(self.longest_segment,
          Field("longest_segment", "Longer segments get points between before rounding.").in(1, 64, "cells"));
    visit(self.go_near,
          Field("go_near", "A goal that cannot be reached moves to the nearest cell that can.").since(3));
    visit(self.take_shortcuts,
          Field("take_shortcuts", "An NPC searches again when a shorter way may have opened.").since(3));
  }
};

struct SpeedSettings {
  double rough = 0.7;       ///< Times.
  double uphill = 0.5;      ///< Times.
  double downhill = 1.3;    ///< Times.
  double injured = 0.7;     ///< Times.
  double heavy_load = 0.5;  ///< Times.
  double elderly = 0.3;     ///< Times.
  double crouching = 0.5;   ///< Times.

  static void fields(auto& self, auto& visit) {
    visit(self.rough, Field("rough", "On rough ground.").in(0.01, 10, "times"));
    visit(self.uphill, Field("uphill", "Up a slope or stairs.").in(0.01, 10, "times"));
    visit(self.downhill, Field("downhill", "Down a slope or stairs.").in(0.01, 10, "times"));
    visit(self.injured, Field("injured", "With mobility `injured`.").in(0, 10, "times"));
    visit(self.heavy_load, Field("heavy_load", "With mobility `heavy_load`.").in(0, 10, "times"));
    visit(self.elderly, Field("elderly", "With mobility `elderly`.").in(0, 10, "times"));
    visit(self.crouching, Field("crouching", "At pose 0.").in(0, 10, "times"));
  }
};

struct MoverSettings {
  double direct_corner_within = 1;    ///< Cells.
  double corner_within = 0.35;        ///< Cells.
  double sprint_corner_within = 0.6;  ///< Cells.
  double spring = 0.5;                ///< Per cell off it.
  double spring_cap = 0.25;           ///< Times.
  Duration speed_up_time = Duration::time(std::chrono::milliseconds(400));

  static void fields(auto& self, auto& visit) {
    visit(
        self.direct_corner_within,
        Field("direct_corner_within", "The direct mover takes the next waypoint this near.").in(0, 8, "cells"));
    visit(self.corner_within,
          Field("corner_within", "A walking NPC has reached a corner this near.").in(0.01, 8, "cells"));
    visit(
        self.sprint_corner_within,
        Field("sprint_corner_within", "A sprinting NPC has reached a corner this near.").in(0.01, 8, "cells"));
    visit(self.spring, Field("spring", "Pull toward the current segment.").in(0, 10, "per cell off it"));
    visit(self.spring_cap,
          Field("spring_cap", "The strongest pull, beside a heading of length 1.").in(0, 10, "times"));
    visit(self.speed_up_time, Field("speed_up_time", "From rest to full speed, and back.").in(1, kMaxTicks));
  }
};

struct SprintSettings {
  double speed_factor = 1.6;  ///< Times.
  double look_ahead = 10;     ///< Cells.
  double turns_high = 45;     ///< Degrees.
  double turns_medium = 30;   ///< Degrees.
  double turns_low = 20;      ///< Degrees.
  Duration drain_time = Duration::time(std::chrono::seconds(10));
  Duration refill_time = Duration::time(std::chrono::seconds(20));
  double stop_below = 0.1;       ///< Share.
  double restart_high = 0.4;     ///< Share.
  double restart_medium = 0.65;  ///< Share.
  double restart_low = 0.9;      ///< Share.

  static void fields(auto& self, auto& visit) {
    visit(self.speed_factor, Field("speed_factor", "Sprinting speed over walking speed.").in(1, 10, "times"));
    visit(self.look_ahead, Field("look_ahead", "Length of path checked for turns.").in(0, 100, "cells"));
    visit(self.turns_high,
          Field("turns_high", "Sum of turns that stops a sprint at `high` urgency.").in(0, 3600, "degrees"));
    visit(
        self.turns_medium,
        Field("turns_medium", "Sum of turns that stops a sprint at `medium` urgency.").in(0, 3600, "degrees"));
    visit(self.turns_low,
          Field("turns_low", "Sum of turns that stops a sprint at `low` urgency.").in(0, 3600, "degrees"));
    visit(self.drain_time, Field("drain_time", "Sprinting time that empties full stamina.").in(1, kMaxTicks));
    visit(self.refill_time, Field("refill_time", "Time that refills empty stamina.").in(1, kMaxTicks));
    visit(self.stop_below, Field("stop_below", "Stamina under which a sprint ends.").in(0, 1, "share"));
    visit(self.restart_high,
          Field("restart_high", "Stamina to start again at `high` urgency.").in(0, 1, "share"));
    visit(self.restart_medium,
          Field("restart_medium", "Stamina to start again at `medium` urgency.").in(0, 1, "share"));
    visit(self.restart_low, Field("restart_low", "Stamina to start again at `low` urgency.").in(0, 1, "share"));
  }
};

struct CrowdSettings {
  double push_radius = 2;    ///< Cells.
  double push_floor = 0.1;   ///< Cells.
  double push_share = 0.3;   ///< Share.
  double push_weight = 0.3;  ///< Share.
  double look_radius = 5;    ///< Cells.
  Duration horizon = Duration::time(std::chrono::seconds(2));
  double padding = 0.2;    ///< Share.
  double nudge_min = 0.1;  ///< Cells.
  double nudge_max = 0.5;  ///< Cells.
  Duration yield_after = Duration::time(std::chrono::milliseconds(250));
  bool mass_by_size = false;

  static void fields(auto& self, auto& visit) {
    visit(self.push_radius, Field("push_radius", "Neighbours this near push.").in(0, 32, "cells"));
    visit(self.push_floor, Field("push_floor", "Nearer neighbours push as if this far.").in(0.1, 1, "cells"));
    visit(self.push_share,
          Field("push_share", "Size of the summed push, of the NPC's speed.").in(0, 1, "share"));
    visit(self.push_weight,
          Field("push_weight", "Weight of the push against the wanted velocity.").in(0, 1, "share"));
    visit(self.look_radius,
          Field("look_radius", "`anticipate` watches neighbours this near.").in(0, 32, "cells"));
    visit(self.horizon, Field("horizon", "`anticipate` ignores collisions later than this.").in(1, kMaxTicks));
    visit(self.padding, Field("padding", "Room that `anticipate` adds to the summed radii.").in(0, 1, "share"));
    visit(self.nudge_min,
          Field("nudge_min", "Least nudge that parts two NPCs on one spot.").in(0.01, 1, "cells"));
    visit(self.nudge_max,
          Field("nudge_max", "Greatest nudge that parts two NPCs on one spot.").in(0.01, 1, "cells"));
    visit(self.yield_after,
          Field("yield_after", "How long one backs off in a passage before `yielded`.").in(1, kMaxTicks));
    visit(self.mass_by_size,
          Field("mass_by_size", "A body whose role gives no `mass` weighs by its area: 1 at radius 0.5.")
              .since(3));
  }
};

struct StuckSettings {
  double slow_share = 0.5;  ///< Share.
  Duration vault_after = Duration::time(std::chrono::milliseconds(1500));
  Duration jump_after = Duration::time(std::chrono::seconds(3));
  Duration soft_fail_after = Duration::time(std::chrono::seconds(6));
  double confined_within = 3;  ///< Cells.
  Duration replan_after = Duration::time(std::chrono::seconds(5));
  Duration teleport_after = Duration::time(std::chrono::seconds(10));
  Duration give_up_after = Duration::time(std::chrono::seconds(15));
  Duration quick_window = Duration::ticks(30);
  double quick_share = 0.1;     ///< Share.
  double offset_reach = 5;      ///< Cells.
  double teleport_reach = 10;   ///< Cells.
  double player_distance = 10;  ///< Cells.
  std::int32_t rounds = 3;
  bool teleports = true;

  static void fields(auto& self, auto& visit) {
    visit(self.slow_share,
          Field("slow_share", "Soft tier: smoothed speed under this share of the intended.").in(0, 1, "share"));
    visit(self.vault_after, Field("vault_after", "Soft tier: time to `vault`.").in(1, kMaxTicks));
    visit(self.jump_after, Field("jump_after", "Soft tier: time to `jump`.").in(1, kMaxTicks));
    visit(self.soft_fail_after, Field("soft_fail_after", "Soft tier: time to `soft_fail`.").in(1, kMaxTicks));
    visit(self.confined_within,
          Field("confined_within", "Hard tier: staying inside this is no progress.").in(0.1, 100, "cells"));
    visit(self.replan_after, Field("replan_after", "Hard tier: time to `replan`.").in(1, kMaxTicks));
    visit(self.teleport_after, Field("teleport_after", "Hard tier: time to `teleport`.").in(1, kMaxTicks));
    visit(self.give_up_after, Field("give_up_after", "Hard tier: time to `give_up`.").in(1, kMaxTicks));
    visit(self.quick_window,
          Field("quick_window", "`quick`: time over which progress is judged.").in(1, kMaxTicks));
    visit(self.quick_share,
          Field("quick_share", "`quick`: least gain, of what its speed allows.").in(0, 1, "share"));
    visit(self.offset_reach, Field("offset_reach", "`quick`: how far an offset goal lies.").in(1, 32, "cells"));
    visit(self.teleport_reach,
          Field("teleport_reach", "The longest teleport, but for one home.").in(1, 32, "cells"));
    visit(self.player_distance,
          Field("player_distance", "No teleport starts or ends this near a player.").in(0, 1000, "cells"));
    visit(self.rounds, Field("rounds", "Rounds at one obstruction before giving up.").in(1, 100));
    visit(self.teleports, Field("teleports", "Whether recovery may teleport.").since(3));
  }
};

struct DoorSettings {
  double reach = 3;            ///< Cells.
  double speed_factor = 0.25;  ///< Times.
  Duration open_time = Duration::time(std::chrono::milliseconds(500));

  static void fields(auto& self, auto& visit) {
    visit(self.reach, Field("reach", "An NPC opens a door on its path from this far.").in(1, 32, "cells"));
    visit(self.speed_factor, Field("speed_factor", "An NPC's speed while its door opens.").in(0, 1, "times"));
    visit(self.open_time, Field("open_time", "How long a door takes to open.").in(0, kMaxTicks));
  }
};

struct OrderSettings {
  double chase_within = 5;     ///< Cells.
  double flee_distance = 10;   ///< Cells.
  double point_within = 0.35;  ///< Cells.
  Formation formation = Formation::kNone;
  bool skip_missing = false;
  bool keep_posts = false;

  static void fields(auto& self, auto& visit) {
    visit(self.chase_within,
          Field("chase_within", "How near `chase` comes, unless it says.").in(0, 1000, "cells"));
    visit(self.flee_distance,
          Field("flee_distance", "How far `flee` goes, unless it says.").in(0, 1000, "cells"));
    visit(self.point_within, Field("point_within", "A patrol point is reached this near.").in(0, 100, "cells"));
    visit(self.formation, Field("formation", "The shape of a `go_to`, unless it says.").since(3));
    visit(self.skip_missing,
          Field("skip_missing", "A command skips the members of its squad that are gone.").since(3));
    visit(self.keep_posts, Field("keep_posts", "An idle NPC that was moved aside goes back.").since(3));
  }
};

struct FacingSettings {
  double turn_rate = 300;  ///< Degrees a second.
  double dead_zone = 0.5;  ///< Degrees.
  double look_ahead = 1;   ///< Cells.

  static void fields(auto& self, auto& visit) {
    visit(self.turn_rate, Field("turn_rate", "The fastest turn.").in(1, 360000, "degrees a second"));
    visit(self.dead_zone, Field("dead_zone", "A facing at rest ignores smaller changes.").in(0, 45, "degrees"));
    visit(self.look_ahead, Field("look_ahead", "An NPC looks this far along its path.").in(0.1, 32, "cells"));
  }
};

struct ProximitySettings {
  double talk_within = 5;  ///< Cells.
  Duration talk_time = Duration::time(std::chrono::seconds(3));
  double ambient_within = 15;  ///< Cells.
  Duration ambient_rest = Duration::time(std::chrono::seconds(30));

  static void fields(auto& self, auto& visit) {
    visit(self.talk_within,
          Field("talk_within", "A talker nearer than this joins a player's queue.").in(0, 100, "cells"));
    visit(self.talk_time, Field("talk_time", "The longest conversation.").in(1, kMaxTicks));
    visit(self.ambient_within,
          Field("ambient_within", "Idle talkers nearer than this pair up.").in(0, 100, "cells"));
    visit(self.ambient_rest, Field("ambient_rest", "Time before an NPC pairs up again.").in(1, kMaxTicks));
  }
};

struct BugSettings {
  BugPlanner planner = BugPlanner::kSearch;
  Duration step = Duration::time(std::chrono::seconds(1));
  std::int32_t budget = 24'000;

  static void fields(auto& self, auto& visit) {
    visit(self.planner, Field("planner", "Who steers the bugs."));
    visit(self.step, Field("step", "Time in which a bug earns one step.").in(1, kMaxTicks));
    visit(self.budget, Field("budget", "Search that the cooperative planner may do in a tick.")
                           .in(1'000, 4'000'000, "cells")
                           .since(3));
  }
};

struct RoomSettings {
  Ambiguity ambiguity = Ambiguity::kNearest;
  bool follow_mentions = false;
  double match_share = 0.3;
  Duration dwell_min = Duration::time(std::chrono::seconds(5));
  Duration dwell_max = Duration::time(std::chrono::seconds(15));
  Duration pause_max = Duration::time(std::chrono::seconds(4));
  double coffee_chance = 0.2;
  double routine_speed_factor = 0.5;   ///< Times.
  double navigate_speed_factor = 0.7;  ///< Times.
  RoomSearch search = RoomSearch::kRoom;

  static void fields(auto& self, auto& visit) {
    visit(self.ambiguity, Field("ambiguity", "What to do when several props fit a target equally."));
    visit(self.follow_mentions, Field("follow_mentions", "A `say` that names a prop sends the speaker there."));
    visit(self.match_share,
          Field("match_share", "The least share of words that makes a loose match.").in(0, 1, "share"));
    visit(self.dwell_min, Field("dwell_min", "The shortest interaction with a prop.").in(1, kMaxTicks));
    visit(self.dwell_max, Field("dwell_max", "The longest interaction with a prop.").in(1, kMaxTicks));
    visit(self.pause_max,
          Field("pause_max", "The longest rest between the strolls of an `idle` NPC.").in(1, kMaxTicks));
    visit(
        self.coffee_chance,
        Field("coffee_chance", "The share of an `idle` NPC's strolls that are for coffee.").in(0, 1, "share"));
    visit(self.routine_speed_factor, Field("routine_speed_factor", "Speed in a routine.").in(0.01, 1, "times"));
    visit(
        self.navigate_speed_factor,
        Field("navigate_speed_factor", "Speed of an NPC with a status in a `navigate`.").in(0.01, 1, "times"));
    visit(self.search, Field("search", "Where a `navigate` looks for a prop's exact name.").since(2));
  }
};

/// The defaults are the `realistic` preset.
struct Settings {
  double base_speed = 3.5;  ///< Cells a second.
  double radius = 0.5;      ///< Cells.
  Mover mover = Mover::kSmooth;
  double arrive_within = 0.35;  ///< Cells.
  Avoidance avoidance = Avoidance::kAnticipate;
  Recovery recovery = Recovery::kTiered;
  PathSettings path{};
  SpeedSettings speed{};
  MoverSettings movers{};
  SprintSettings sprint{};
  CrowdSettings crowd{};
  StuckSettings stuck{};
  DoorSettings doors{};
  OrderSettings orders{};
  FacingSettings facing{};
  ProximitySettings proximity{};
  BugSettings bugs{};
  RoomSettings rooms{};

  static void fields(auto& self, auto& visit) {
    visit(self.base_speed,
          Field("base_speed", "Speed of a healthy warrior on floor.").in(0, kMaxSpeed, "cells a second"));
    visit(self.radius, Field("radius", "Body radius, unless the role or the NPC gives one.")
                           .in(kMinRadius, kMaxRadius, "cells"));
    visit(self.mover, Field("mover", "How NPCs follow their paths."));
    visit(self.arrive_within,
          Field("arrive_within", "An NPC has arrived this near its goal.").in(0, 1000, "cells"));
    visit(self.avoidance, Field("avoidance", "How NPCs keep out of each other."));
    visit(self.recovery, Field("recovery", "What a stuck NPC tries."));
    visit(self.path, Field("path", "Path search and smoothing."));
    visit(self.speed, Field("speed", "Factors on speed."));
    visit(self.movers, Field("movers", "Path following."));
    visit(self.sprint, Field("sprint", "Sprinting and stamina."));
    visit(self.crowd, Field("crowd", "Steering among others."));
    visit(self.stuck, Field("stuck", "Noticing and ending a standstill."));
    visit(self.doors, Field("doors", "Opening doors."));
    visit(self.orders, Field("orders", "Defaults of orders."));
    visit(self.facing, Field("facing", "Turning."));
    visit(self.proximity, Field("proximity", "Conversations."));
    visit(self.bugs, Field("bugs", "Agents that step from cell to cell."));
    visit(self.rooms, Field("rooms", "Props and routines."));
  }
};

[[nodiscard]] Settings preset_settings(Preset preset);

}  // namespace navsim
