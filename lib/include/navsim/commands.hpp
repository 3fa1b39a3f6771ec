// Everything that can be asked of a world. A command that the world refuses changes nothing and yields
// a CommandRejected event.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include <navsim/rooms.hpp>
#include <navsim/settings.hpp>
#include <navsim/types.hpp>

namespace navsim {

/// An NPC by id or by name.
using NpcRef = std::variant<NpcId, std::string>;
/// NPCs by id, name or tag. Each is addressed once, in id order; if one must refuse, all do.
using Squad = std::vector<NpcRef>;

enum class Mobility : std::uint8_t { kHealthy, kInjured, kHeavyLoad, kElderly };
constexpr auto names_of(Mobility /*tag*/) { return spellings("healthy", "injured", "heavy_load", "elderly"); }

enum class Urgency : std::uint8_t { kNone, kLow, kMedium, kHigh };
constexpr auto names_of(Urgency /*tag*/) { return spellings("none", "low", "medium", "high"); }

enum class Then : std::uint8_t { kStay, kLeave };
constexpr auto names_of(Then /*tag*/) { return spellings("stay", "leave"); }

enum class PatrolMode : std::uint8_t { kLoop, kBackAndForth, kOnce };
constexpr auto names_of(PatrolMode /*tag*/) { return spellings("loop", "back_and_forth", "once"); }

enum class DoorState : std::uint8_t { kOpen, kClosed, kLocked };
constexpr auto names_of(DoorState /*tag*/) { return spellings("open", "closed", "locked"); }

enum class Direction : std::uint8_t { kNorth, kEast, kSouth, kWest };
constexpr auto names_of(Direction /*tag*/) { return spellings("north", "east", "south", "west"); }

/// The routine that an NPC lives by when it has no order.
enum class NpcStatus : std::uint8_t { kNone, kIdle, kActive, kSleeping, kOffline };
constexpr auto names_of(NpcStatus /*tag*/) {
  return spellings("none", "idle", "active", "sleeping", "offline");
}

enum class TargetType : std::uint8_t { kAny, kProp, kZone, kPosition };
constexpr auto names_of(TargetType /*tag*/) { return spellings("any", "prop", "zone", "position"); }

/// What every order may say.
struct OrderOptions {
  std::int32_t priority = 0;
  Urgency urgency = Urgency::kNone;
  std::optional<Mover> mover{};
  std::string label{};
  bool queue = false;

  static void fields(auto& self, auto& visit) {
    visit(self.priority,
          Field("priority", "The highest layer drives; an equal one is replaced.").in(-1e6, 1e6));
    visit(self.urgency, Field("urgency", "Lets the NPC sprint."));
    visit(self.mover, Field("mover", "Overrides the NPC's mover for this order."));
    visit(self.label, Field("label", "Echoed in the order's events."));
    visit(self.queue,
          Field("queue", "Wait for the orders of equal priority, and do not replace them.").since(3));
  }
};

struct GoTo {
  static constexpr std::string_view kName = "go_to";
  static constexpr std::string_view kHelp = "Walk to a point.";

  Squad npc{};
  Position to{};
  std::optional<double> within{};  ///< Cells.
  Then then = Then::kStay;
  OrderOptions options{};
  std::optional<Formation> formation{};
  std::optional<double> spacing{};  ///< Cells.
  std::optional<double> facing{};   ///< Degrees.
  bool together = false;

  static void fields(auto& self, auto& visit) {
    visit(self.npc, Field("npc", "Ids, names or tags.").required());
    visit(self.to, Field("to", "The goal.").required());
    visit(self.within, Field("within", "Overrides `arrive_within`.").in(0, 1000, "cells"));
    visit(self.then, Field("then", "What to do on arrival."));
    OrderOptions::fields(self.options, visit);
    visit(self.formation,
          Field("formation", "The group's shape, centred on `to`. Overrides `orders.formation`.").since(3));
    visit(self.spacing, Field("spacing", "Between the shape's slots; by default it suits the bodies.")
                            .in(0.1, 64, "cells")
                            .since(3));
    visit(self.facing, Field("facing", "Where the shape looks; by default the way that it came.")
                           .in(-36000, 36000, "degrees")
                           .since(3));
    visit(self.together, Field("together", "The group keeps to the pace of its slowest.").since(3));
  }
};

struct Patrol {
  static constexpr std::string_view kName = "patrol";
  static constexpr std::string_view kHelp = "Walk a list of points.";

  Squad npc{};
  std::vector<Position> points{};
  PatrolMode mode = PatrolMode::kLoop;
  OrderOptions options{};

  static void fields(auto& self, auto& visit) {
    visit(self.npc, Field("npc", "Ids, names or tags.").required());
    visit(self.points, Field("points", "At least one point.").required());
    visit(self.mode, Field("mode", "What follows the last point."));
    OrderOptions::fields(self.options, visit);
  }
};

struct Chase {
  static constexpr std::string_view kName = "chase";
  static constexpr std::string_view kHelp = "Follow an NPC, aiming where it will be.";

  Squad npc{};
  NpcRef target{};
  std::optional<double> within{};  ///< Cells.
  OrderOptions options{};

  static void fields(auto& self, auto& visit) {
    visit(self.npc, Field("npc", "Ids, names or tags.").required());
    visit(self.target, Field("target", "Whom to follow.").required());
    visit(self.within, Field("within", "Overrides `orders.chase_within`.").in(0, 1000, "cells"));
    OrderOptions::fields(self.options, visit);
  }
};

struct Flee {
  static constexpr std::string_view kName = "flee";
  static constexpr std::string_view kHelp = "Get a walking distance away from an NPC.";

  Squad npc{};
  NpcRef target{};
  std::optional<double> distance{};  ///< Cells.
  OrderOptions options{};

  static void fields(auto& self, auto& visit) {
    visit(self.npc, Field("npc", "Ids, names or tags.").required());
    visit(self.target, Field("target", "Whom to flee.").required());
    visit(self.distance, Field("distance", "Overrides `orders.flee_distance`.").in(0, 1000, "cells"));
    OrderOptions::fields(self.options, visit);
  }
};

struct Wander {
  static constexpr std::string_view kName = "wander";
  static constexpr std::string_view kHelp = "Walk to one seeded spot after another.";

  Squad npc{};
  std::optional<Area> area{};
  Duration pause{};
  OrderOptions options{};

  static void fields(auto& self, auto& visit) {
    visit(self.npc, Field("npc", "Ids, names or tags.").required());
    visit(self.area, Field("area", "Where the spots lie; by default anywhere."));
    visit(self.pause, Field("pause", "Rest at each spot.").in(0, kMaxTicks));
    OrderOptions::fields(self.options, visit);
  }
};

struct Hold {
  static constexpr std::string_view kName = "hold";
  static constexpr std::string_view kHelp = "Stand, and be moved by nobody.";

  Squad npc{};
  OrderOptions options{};

  static void fields(auto& self, auto& visit) {
    visit(self.npc, Field("npc", "Ids, names or tags.").required());
    OrderOptions::fields(self.options, visit);
  }
};

struct Drive {
  static constexpr std::string_view kName = "drive";
  static constexpr std::string_view kHelp = "Move at a velocity, with no path, sliding along walls.";

  Squad npc{};
  std::array<double, 2> velocity{};  ///< Cells a second, east and south.
  OrderOptions options{};

  static void fields(auto& self, auto& visit) {
    visit(self.npc, Field("npc", "Ids, names or tags.").required());
    visit(self.velocity, Field("velocity", "East and south, on level floor.")
                             .in(-kMaxSpeed, kMaxSpeed, "cells a second")
                             .required());
    OrderOptions::fields(self.options, visit);
  }
};

using Order = std::variant<GoTo, Patrol, Chase, Flee, Wander, Hold, Drive>;

struct Stop {
  static constexpr std::string_view kName = "stop";
  static constexpr std::string_view kHelp = "End orders and brake.";

  Squad npc{};
  std::optional<std::int32_t> priority{};

  static void fields(auto& self, auto& visit) {
    visit(self.npc, Field("npc", "Ids, names or tags.").required());
    visit(self.priority, Field("priority", "End only this layer.").in(-1e6, 1e6));
  }
};

struct Replan {
  static constexpr std::string_view kName = "replan";
  static constexpr std::string_view kHelp = "Search again at once.";

  Squad npc{};

  static void fields(auto& self, auto& visit) {
    visit(self.npc, Field("npc", "Ids, names or tags.").required());
  }
};

struct EndConversation {
  static constexpr std::string_view kName = "end_conversation";
  static constexpr std::string_view kHelp = "End a talker's conversation, or a player's current one.";

  Squad npc{};

  static void fields(auto& self, auto& visit) {
    visit(self.npc, Field("npc", "Ids, names or tags.").required());
  }
};

struct LookAt {
  static constexpr std::string_view kName = "look_at";
  static constexpr std::string_view kHelp = "Fix the facing; with no field, look ahead again.";

  Squad npc{};
  std::optional<Position> point{};
  std::optional<NpcRef> target{};
  std::optional<double> angle{};  ///< Degrees.

  static void fields(auto& self, auto& visit) {
    visit(self.npc, Field("npc", "Ids, names or tags.").required());
    visit(self.point, Field("point", "A point to face."));
    visit(self.target, Field("target", "An NPC to keep facing."));
    visit(self.angle, Field("angle", "A direction to face.").in(-36000, 36000, "degrees"));
  }
};

struct Set {
  static constexpr std::string_view kName = "set";
  static constexpr std::string_view kHelp = "Change an NPC.";

  Squad npc{};
  std::optional<std::string> role{};
  std::optional<Mobility> mobility{};
  std::optional<double> speed{};  ///< Cells a second.
  std::optional<double> pose{};
  std::optional<Mover> mover{};
  std::optional<bool> active{};
  std::optional<std::vector<std::string>> keys{};
  std::optional<NpcStatus> status{};

  static void fields(auto& self, auto& visit) {
    visit(self.npc, Field("npc", "Ids, names or tags.").required());
    visit(self.role, Field("role", "Sets all that a role does but the radius."));
    visit(self.mobility, Field("mobility", "Slows it."));
    visit(self.speed, Field("speed", "Replaces `base_speed` x role; under zero is zero.")
                          .in(-kMaxSpeed, kMaxSpeed, "cells a second"));
    visit(self.pose, Field("pose", "0 crouches, 1 stands.").in(0, 1));
    visit(self.mover, Field("mover", "How it follows its path."));
    visit(self.active, Field("active", "An inactive NPC is skipped and is not solid."));
    visit(self.keys, Field("keys", "Replaces its keys."));
    visit(self.status, Field("status", "Its routine. A change cancels a `navigate`."));
  }
};

struct SpawnNpc {
  static constexpr std::string_view kName = "spawn_npc";
  static constexpr std::string_view kHelp = "Add an NPC, or a group.";

  NpcId id{};
  std::string name{};
  std::optional<Position> at{};
  std::optional<std::int32_t> count{};
  std::optional<Area> area{};
  std::string role = "warrior";
  Mobility mobility = Mobility::kHealthy;
  std::optional<double> speed{};   ///< Cells a second.
  std::optional<double> radius{};  ///< Cells.
  double facing = 0;               ///< Degrees.
  double angle_offset = 0;         ///< Degrees.
  std::optional<Mover> mover{};
  std::optional<Position> home{};
  std::vector<std::string> keys{};
  std::vector<std::string> tags{};
  bool player = false;
  bool talks = false;
  std::optional<Order> order{};
  NpcStatus status = NpcStatus::kNone;

  static void fields(auto& self, auto& visit) {
    visit(self.id, Field("id", "A positive integer.").required());
    visit(self.name, Field("name", "Serves wherever the id does; not for a group."));
    visit(self.at, Field("at", "Where it stands, unless it is placed by the seed."));
    visit(self.count, Field("count", "Place this many by the seed, with ids counting up.").in(1, kMaxAgents));
    visit(self.area, Field("area", "Where to place them; by default the whole map."));
    visit(self.role, Field("role", "Sets its speed, body, ground and doors."));
    visit(self.mobility, Field("mobility", "Slows it."));
    visit(self.speed, Field("speed", "Replaces `base_speed` x role.").in(0, kMaxSpeed, "cells a second"));
    visit(self.radius, Field("radius", "Body radius.").in(kMinRadius, kMaxRadius, "cells"));
    visit(self.facing,
          Field("facing", "Where it looks at first: east is 0, north 90.").in(-36000, 36000, "degrees"));
    visit(self.angle_offset, Field("angle_offset", "Added to its facing, to suit a model's forward axis.")
                                 .in(-36000, 36000, "degrees"));
    visit(self.mover, Field("mover", "Overrides the `mover` setting."));
    visit(self.home, Field("home", "Last resort of a teleport; by default where it spawned."));
    visit(self.keys, Field("keys", "Keys to locked doors."));
    visit(self.tags, Field("tags", "Squads that it belongs to."));
    visit(self.player, Field("player", "Talkers queue for it, and it must not see a teleport."));
    visit(self.talks, Field("talks", "It converses with players and pairs up with other talkers."));
    visit(self.order, Field("order", "Its first order, without `npc`."));
    visit(self.status, Field("status", "The routine that it lives by when it has no order."));
  }
};

/// Where a bug goes: to each of `goals`, and then to `goal` or out by one of `exits`. With none of the three,
/// it heads for the world's exits.
void bug_goal_fields(auto& self, auto& visit) {
  visit(self.goals, Field("goals", "Cells that it visits in turn.").since(3));
  visit(self.goal, Field("goal", "Where it ends, and stays. No other bug may have the same.").since(3));
  visit(self.exits, Field("exits", "Where it leaves, in place of the world's exits.").since(3));
}

struct SpawnBug {
  static constexpr std::string_view kName = "spawn_bug";
  static constexpr std::string_view kHelp = "Add a bug, or a swarm.";

  BugId id{};
  std::optional<Cell> at{};
  std::optional<std::int32_t> count{};
  std::optional<Area> area{};
  std::optional<Duration> step{};
  std::vector<Cell> goals{};
  std::optional<Cell> goal{};
  std::vector<Cell> exits{};
  std::string colour{};

  static void fields(auto& self, auto& visit) {
    visit(self.id, Field("id", "A positive integer.").required());
    visit(self.at, Field("at", "Its cell, unless it is placed by the seed."));
    visit(self.count, Field("count", "Place this many by the seed, with ids counting up.").in(1, kMaxAgents));
    visit(self.area, Field("area", "Where to place them; by default the whole map."));
    visit(self.step, Field("step", "Replaces the setting `bugs.step`.").in(1, kMaxTicks).since(3));
    bug_goal_fields(self, visit);
    visit(self.colour,
          Field("colour", "As `\"#rrggbb\"`, or a name such as `red`. It is only shown.").since(3));
  }
};

struct Remove {
  static constexpr std::string_view kName = "remove";
  static constexpr std::string_view kHelp = "Take NPCs or a bug out of the world.";

  Squad npc{};
  std::optional<BugId> bug{};

  static void fields(auto& self, auto& visit) {
    visit(self.npc, Field("npc", "Ids, names or tags."));
    visit(self.bug, Field("bug", "A bug's id."));
  }
};

struct Teleport {
  static constexpr std::string_view kName = "teleport";
  static constexpr std::string_view kHelp = "Put an NPC somewhere else; its orders go on.";

  Squad npc{};
  Position to{};

  static void fields(auto& self, auto& visit) {
    visit(self.npc, Field("npc", "Ids, names or tags.").required());
    visit(self.to, Field("to", "Where its body fits.").required());
  }
};

struct SetCell {
  static constexpr std::string_view kName = "set_cell";
  static constexpr std::string_view kHelp = "Change a cell, or an area.";

  std::optional<Cell> at{};
  std::optional<Area> area{};
  char cell = '.';
  bool displace = false;

  static void fields(auto& self, auto& visit) {
    visit(self.at, Field("at", "One cell."));
    visit(self.area, Field("area", "A rectangle, in place of `at`."));
    visit(self.cell, Field("cell", "A map character.").required());
    visit(self.displace, Field("displace", "Move aside the NPCs that it would bury.").since(3));
  }
};

struct SetExits {
  static constexpr std::string_view kName = "set_exits";
  static constexpr std::string_view kHelp = "Replace the bugs' exits.";

  std::vector<Cell> exits{};

  static void fields(auto& self, auto& visit) {
    visit(self.exits, Field("exits", "Floor cells, or cells of the row south of the map.").required());
  }
};

struct AddDoor {
  static constexpr std::string_view kName = "add_door";
  static constexpr std::string_view kHelp = "Put a door on a floor cell.";

  std::string id{};
  Cell at{};
  DoorState state = DoorState::kClosed;
  std::string key{};
  std::vector<std::string> allow{};
  bool close_after = false;

  static void fields(auto& self, auto& visit) {
    visit(self.id, Field("id", "Its name.").required());
    visit(self.at, Field("at", "Its cell.").required());
    visit(self.state, Field("state", "Closed and locked doors are solid."));
    visit(self.key, Field("key", "The key that unlocks it; with none, no NPC can."));
    visit(self.allow, Field("allow", "The roles that may pass; by default all."));
    visit(self.close_after, Field("close_after", "NPCs shut it behind them."));
  }
};

struct SetDoor {
  static constexpr std::string_view kName = "set_door";
  static constexpr std::string_view kHelp =
      "Open, close or lock a door. It waits to shut while a body is in it.";

  std::string door{};
  DoorState state = DoorState::kOpen;

  static void fields(auto& self, auto& visit) {
    visit(self.door, Field("door", "Its id.").required());
    visit(self.state, Field("state", "The new state.").required());
  }
};

struct RemoveDoor {
  static constexpr std::string_view kName = "remove_door";
  static constexpr std::string_view kHelp = "Take a door away.";

  std::string door{};

  static void fields(auto& self, auto& visit) { visit(self.door, Field("door", "Its id.").required()); }
};

struct SetBugPath {
  static constexpr std::string_view kName = "set_bug_path";
  static constexpr std::string_view kHelp = "Give a bug a path.";

  BugId bug{};
  std::vector<Cell> path{};

  static void fields(auto& self, auto& visit) {
    visit(self.bug, Field("bug", "A bug's id.").required());
    visit(self.path, Field("path", "Connected cells, the first beside the bug.").required());
  }
};

struct StepBug {
  static constexpr std::string_view kName = "step_bug";
  static constexpr std::string_view kHelp = "Step a bug along its path.";

  BugId bug{};
  Direction direction = Direction::kNorth;

  static void fields(auto& self, auto& visit) {
    visit(self.bug, Field("bug", "A bug's id.").required());
    visit(self.direction, Field("direction", "Toward its next cell.").required());
  }
};

struct Navigate {
  static constexpr std::string_view kName = "navigate";
  static constexpr std::string_view kHelp = "Go to a prop or a place that is named in plain words.";
  static constexpr std::int32_t kPriority = 100;

  Squad npc{};
  std::string target{};
  std::optional<std::string> room{};
  TargetType target_type = TargetType::kAny;

  static void fields(auto& self, auto& visit) {
    visit(self.npc, Field("npc", "Ids, names or tags.").required());
    visit(self.target, Field("target", "Such as \"the desk on the west wall\".").required());
    visit(self.room, Field("room", "Where to look, unless the target names a room; by default the NPC's."));
    visit(self.target_type, Field("target_type", "What the target may be. A position is the room's \"x, y\"."));
  }
};

struct StopNavigation {
  static constexpr std::string_view kName = "stop_navigation";
  static constexpr std::string_view kHelp = "Cancel a `navigate`, if there is one.";

  Squad npc{};

  static void fields(auto& self, auto& visit) {
    visit(self.npc, Field("npc", "Ids, names or tags.").required());
  }
};

struct Say {
  static constexpr std::string_view kName = "say";
  static constexpr std::string_view kHelp = "Speak. With `rooms.follow_mentions`, go to a prop that is named.";

  Squad npc{};
  std::string text{};

  static void fields(auto& self, auto& visit) {
    visit(self.npc, Field("npc", "Ids, names or tags.").required());
    visit(self.text, Field("text", "What it says.").required());
  }
};

struct AddProp {
  static constexpr std::string_view kName = "add_prop";
  static constexpr std::string_view kHelp = "Put a prop in a room.";

  std::string room{};
  Prop prop{};

  static void fields(auto& self, auto& visit) {
    visit(self.room, Field("room", "Its id.").required());
    auto renamed = [&](auto& member, Field field) {
      field.name = field.name == "id" ? "prop" : field.name;
      visit(member, field);
    };
    Prop::fields(self.prop, renamed);
  }
};

struct RemoveProp {
  static constexpr std::string_view kName = "remove_prop";
  static constexpr std::string_view kHelp = "Take a prop away.";

  std::string room{};
  std::string prop{};

  static void fields(auto& self, auto& visit) {
    visit(self.room, Field("room", "Its id.").required());
    visit(self.prop, Field("prop", "Its id; of several, with an index, as in `desk-2`.").required());
  }
};

struct Push {
  static constexpr std::string_view kName = "push";
  static constexpr std::string_view kHelp = "Knock an NPC back; its orders go on afterward.";

  Squad npc{};
  std::array<double, 2> velocity{};  ///< Cells a second, east and south.
  Duration time = Duration::ticks(1);

  static void fields(auto& self, auto& visit) {
    visit(self.npc, Field("npc", "Ids, names or tags.").required());
    visit(self.velocity,
          Field("velocity", "East and south.").in(-kMaxSpeed, kMaxSpeed, "cells a second").required());
    visit(self.time, Field("time", "How long it lasts.").in(1, kMaxTicks).required());
  }
};

struct AddLink {
  static constexpr std::string_view kName = "add_link";
  static constexpr std::string_view kHelp = "Join two cells by a ledge, a ladder or a teleporter.";

  std::string id{};
  Cell from{};
  Cell to{};
  Duration time{};
  bool one_way = false;
  bool open = true;
  std::vector<std::string> allow{};

  static void fields(auto& self, auto& visit) {
    visit(self.id, Field("id", "Its name.").required());
    visit(self.from, Field("from", "One end.").required());
    visit(self.to, Field("to", "The other end, on any level.").required());
    visit(self.time, Field("time", "How long a crossing takes; at least one tick.").in(0, kMaxTicks));
    visit(self.one_way, Field("one_way", "It leads only from `from` to `to`."));
    visit(self.open, Field("open", "Whether it may be used."));
    visit(self.allow, Field("allow", "The roles that may use it; by default all."));
  }
};

struct SetLink {
  static constexpr std::string_view kName = "set_link";
  static constexpr std::string_view kHelp = "Open or close a link. Whoever is on it gets across.";

  std::string link{};
  bool open = true;

  static void fields(auto& self, auto& visit) {
    visit(self.link, Field("link", "Its id.").required());
    visit(self.open, Field("open", "Whether it may be used.").required());
  }
};

struct RemoveLink {
  static constexpr std::string_view kName = "remove_link";
  static constexpr std::string_view kHelp = "Take a link away.";

  std::string link{};

  static void fields(auto& self, auto& visit) { visit(self.link, Field("link", "Its id.").required()); }
};

struct SetBugGoals {
  static constexpr std::string_view kName = "set_bug_goals";
  static constexpr std::string_view kHelp = "Replace a bug's goals and exits.";

  BugId bug{};
  std::vector<Cell> goals{};
  std::optional<Cell> goal{};
  std::vector<Cell> exits{};
  bool queue = false;

  static void fields(auto& self, auto& visit) {
    visit(self.bug, Field("bug", "A bug's id.").required());
    bug_goal_fields(self, visit);
    visit(self.queue,
          Field("queue",
                "Add to the `goals` that it has left. Its `goal` or exits stay, unless new ones are given."));
  }
};

using Command = std::variant<GoTo, Patrol, Chase, Flee, Wander, Stop, Replan, EndConversation, LookAt, Set,
                             SpawnNpc, SpawnBug, Remove, Teleport, SetCell, SetExits, AddDoor, SetDoor,
                             RemoveDoor, SetBugPath, StepBug, Navigate, StopNavigation, Say, AddProp,
                             RemoveProp, Hold, Drive, Push, AddLink, SetLink, RemoveLink, SetBugGoals>;

}  // namespace navsim
