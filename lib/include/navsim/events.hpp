// What a world reports after a step. Fields marked inner are diagnostics, which the digest leaves out.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include <navsim/path.hpp>
#include <navsim/rooms.hpp>
#include <navsim/types.hpp>

namespace navsim {

enum class GiveUpReason : std::uint8_t { kUnreachable, kStuck, kTargetLost };
constexpr auto names_of(GiveUpReason /*tag*/) { return spellings("unreachable", "stuck", "target_lost"); }

enum class StuckAction : std::uint8_t { kVault, kJump, kSoftFail, kReplan, kTeleport, kOffsetGoal, kGiveUp };
constexpr auto names_of(StuckAction /*tag*/) {
  return spellings("vault", "jump", "soft_fail", "replan", "teleport", "offset_goal", "give_up");
}

enum class Rejection : std::uint8_t {
  kBadValue,
  kNotFound,
  kDuplicate,
  kOutsideMap,
  kBlocked,
  kNoRoom,
  kWouldBury,
  kNotApplicable,
  kTooEarly,
  kOffPath,
  kCellTaken
};
constexpr auto names_of(Rejection /*tag*/) {
  return spellings("bad_value", "not_found", "duplicate", "outside_map", "blocked", "no_room", "would_bury",
                   "not_applicable", "too_early", "off_path", "cell_taken");
}

struct PathFound {
  static constexpr std::string_view kName = "path_found";
  static constexpr std::string_view kHelp = "A search ended, whatever its status. `label` is the order's.";

  NpcId npc{};
  Cell from{};
  Cell to{};
  PathStatus status{};
  double cost{};
  std::vector<Cell> waypoints{};
  std::int64_t expanded{};
  std::string label{};

  static void fields(auto& self, auto& visit) {
    visit(self.npc, Field("npc"));
    visit(self.from, Field("from"));
    visit(self.to, Field("to"));
    visit(self.status, Field("status"));
    visit(self.cost, Field("cost"));
    visit(self.waypoints, Field("waypoints"));
    visit(self.expanded, Field("expanded").inner());
    visit(self.label, Field("label"));
  }
};

struct Arrived {
  static constexpr std::string_view kName = "arrived";
  static constexpr std::string_view kHelp = "A `go_to`, a `flee` or a `once` patrol is done.";

  NpcId npc{};
  std::string label{};

  static void fields(auto& self, auto& visit) {
    visit(self.npc, Field("npc"));
    visit(self.label, Field("label"));
  }
};

struct Left {
  static constexpr std::string_view kName = "left";
  static constexpr std::string_view kHelp = "An NPC arrived with `then: leave`, and is gone.";

  NpcId npc{};
  std::string label{};

  static void fields(auto& self, auto& visit) {
    visit(self.npc, Field("npc"));
    visit(self.label, Field("label"));
  }
};

struct GaveUp {
  static constexpr std::string_view kName = "gave_up";
  static constexpr std::string_view kHelp = "An order ended undone.";

  NpcId npc{};
  GiveUpReason reason{};
  std::string label{};

  static void fields(auto& self, auto& visit) {
    visit(self.npc, Field("npc"));
    visit(self.reason, Field("reason"));
    visit(self.label, Field("label"));
  }
};

struct Stuck {
  static constexpr std::string_view kName = "stuck";
  static constexpr std::string_view kHelp =
      "A step of recovery. `attempt` counts the steps since progress stopped; `goal` is an offset goal.";

  NpcId npc{};
  StuckAction action{};
  std::int32_t attempt{};
  Position at{};
  std::optional<Position> goal{};
  std::string label{};

  static void fields(auto& self, auto& visit) {
    visit(self.npc, Field("npc"));
    visit(self.action, Field("action"));
    visit(self.attempt, Field("attempt"));
    visit(self.at, Field("at"));
    visit(self.goal, Field("goal"));
    visit(self.label, Field("label"));
  }
};

struct Teleported {
  static constexpr std::string_view kName = "teleported";
  static constexpr std::string_view kHelp = "Recovery or a command put an NPC somewhere else.";

  NpcId npc{};
  Position from{};
  Position to{};

  static void fields(auto& self, auto& visit) {
    visit(self.npc, Field("npc"));
    visit(self.from, Field("from"));
    visit(self.to, Field("to"));
  }
};

struct Yielded {
  static constexpr std::string_view kName = "yielded";
  static constexpr std::string_view kHelp = "`npc` began to make way for `other` in a passage.";

  NpcId npc{};
  NpcId other{};

  static void fields(auto& self, auto& visit) {
    visit(self.npc, Field("npc"));
    visit(self.other, Field("other"));
  }
};

struct DoorUnlocked {
  static constexpr std::string_view kName = "door_unlocked";
  static constexpr std::string_view kHelp = "A door was unlocked. There is no `npc` if a command did it.";

  std::string door{};
  std::optional<NpcId> npc{};

  static void fields(auto& self, auto& visit) {
    visit(self.door, Field("door"));
    visit(self.npc, Field("npc"));
  }
};

struct DoorOpened {
  static constexpr std::string_view kName = "door_opened";
  static constexpr std::string_view kHelp = "A door opened. There is no `npc` if a command did it.";

  std::string door{};
  std::optional<NpcId> npc{};

  static void fields(auto& self, auto& visit) {
    visit(self.door, Field("door"));
    visit(self.npc, Field("npc"));
  }
};

struct DoorClosed {
  static constexpr std::string_view kName = "door_closed";
  static constexpr std::string_view kHelp = "A door shut. There is no `npc` if a command did it.";

  std::string door{};
  std::optional<NpcId> npc{};

  static void fields(auto& self, auto& visit) {
    visit(self.door, Field("door"));
    visit(self.npc, Field("npc"));
  }
};

struct ConversationQueued {
  static constexpr std::string_view kName = "conversation_queued";
  static constexpr std::string_view kHelp = "The talker `npc` joined the queue of the player `other`.";

  NpcId npc{};
  NpcId other{};

  static void fields(auto& self, auto& visit) {
    visit(self.npc, Field("npc"));
    visit(self.other, Field("other"));
  }
};

struct ConversationStarted {
  static constexpr std::string_view kName = "conversation_started";
  static constexpr std::string_view kHelp = "The talker `npc` began to speak with the player `other`.";

  NpcId npc{};
  NpcId other{};

  static void fields(auto& self, auto& visit) {
    visit(self.npc, Field("npc"));
    visit(self.other, Field("other"));
  }
};

struct ConversationEnded {
  static constexpr std::string_view kName = "conversation_ended";
  static constexpr std::string_view kHelp = "The talker `npc` is done with the player `other`.";

  NpcId npc{};
  NpcId other{};

  static void fields(auto& self, auto& visit) {
    visit(self.npc, Field("npc"));
    visit(self.other, Field("other"));
  }
};

struct AmbientPair {
  static constexpr std::string_view kName = "ambient_pair";
  static constexpr std::string_view kHelp = "Two idle talkers paired up; `npc` has the lower id.";

  NpcId npc{};
  NpcId other{};

  static void fields(auto& self, auto& visit) {
    visit(self.npc, Field("npc"));
    visit(self.other, Field("other"));
  }
};

struct BugPathNeeded {
  static constexpr std::string_view kName = "bug_path_needed";
  static constexpr std::string_view kHelp = "A bug has spawned, has no path, or was refused a step.";

  BugId bug{};

  static void fields(auto& self, auto& visit) { visit(self.bug, Field("bug")); }
};

struct BugAdvanced {
  static constexpr std::string_view kName = "bug_advanced";
  static constexpr std::string_view kHelp = "A bug stepped to its next cell.";

  BugId bug{};
  Cell from{};
  Cell to{};

  static void fields(auto& self, auto& visit) {
    visit(self.bug, Field("bug"));
    visit(self.from, Field("from"));
    visit(self.to, Field("to"));
  }
};

struct BugExited {
  static constexpr std::string_view kName = "bug_exited";
  static constexpr std::string_view kHelp = "A bug reached an exit, and is gone.";

  BugId bug{};
  Cell at{};

  static void fields(auto& self, auto& visit) {
    visit(self.bug, Field("bug"));
    visit(self.at, Field("at"));
  }
};

struct CommandRejected {
  static constexpr std::string_view kName = "command_rejected";
  static constexpr std::string_view kHelp =
      "The world refused a command. `command` is its `do`; `message` may be reworded in any release.";

  std::string command{};
  Rejection reason{};
  std::string message{};

  static void fields(auto& self, auto& visit) {
    visit(self.command, Field("command"));
    visit(self.reason, Field("reason"));
    visit(self.message, Field("message").inner());
  }
};

struct Avoided {
  static constexpr std::string_view kName = "avoided";
  static constexpr std::string_view kHelp =
      "A steering push, in cells a second. Only on request, and never in the digest.";
  /// An event may describe itself as a whole, as a field list describes a member.
  static constexpr Field kField = Field(kName).inner();

  NpcId npc{};
  std::int32_t neighbours{};
  std::array<double, 2> force{};

  static void fields(auto& self, auto& visit) {
    visit(self.npc, Field("npc"));
    visit(self.neighbours, Field("neighbours"));
    visit(self.force, Field("force"));
  }
};

enum class Interaction : std::uint8_t { kNone, kWork, kInspect, kPoint, kCoffee, kRead, kLook };
constexpr auto names_of(Interaction /*tag*/) {
  return spellings("none", "work", "inspect", "point", "coffee", "read", "look");
}

enum class CancelReason : std::uint8_t { kUserCancel, kStatusChange, kNewNavigation, kPropRemoved };
constexpr auto names_of(CancelReason /*tag*/) {
  return spellings("user_cancel", "status_change", "new_navigation", "prop_removed");
}

enum class NavigateError : std::uint8_t { kPropNotFound, kAmbiguousProp, kUnreachable };
constexpr auto names_of(NavigateError /*tag*/) {
  return spellings("prop_not_found", "ambiguous_prop", "unreachable");
}

/// Whom the events of a `navigate` are about.
struct Visitor {
  NpcId npc{};
  std::string session_key{};  ///< Its name, or its id if it has none.
  std::string room_id{};      ///< The target's room.

  static void fields(auto& self, auto& visit) {
    visit(self.npc, Field("npc"));
    visit(self.session_key, Field("session_key"));
    visit(self.room_id, Field("room_id"));
  }
};

/// A room's own cell as blueprints write it: their `z` is our y.
struct BlueprintCell {
  std::int32_t x = 0;
  std::int32_t z = 0;

  static void fields(auto& self, auto& visit) {
    visit(self.x, Field("x").required());
    visit(self.z, Field("z").required());
  }
};

/// One of several props that a target could mean.
struct PropMatch {
  std::string name{};  ///< A target that means only this one, such as "desk-2".
  Zone zone{};

  static void fields(auto& self, auto& visit) {
    visit(self.name, Field("name"));
    visit(self.zone, Field("zone"));
  }
};

struct BotNavigate : Visitor {
  static constexpr std::string_view kName = "bot_navigate";
  static constexpr std::string_view kHelp =
      "A target was found. For a place, `prop_id` is `door`, `center`, `corner`, `position` or a zone.";

  BlueprintCell target_grid{};  ///< Where it will stand.
  std::string prop_id{};
  std::array<std::int32_t, 2> prop_grid{};
  std::string prop_name{};
  Zone zone{};
  bool already_there = false;
  /// If several props fit the target: the chosen one, and then up to eight others, nearest first.
  std::optional<std::vector<PropMatch>> matches{};

  static void fields(auto& self, auto& visit) {
    Visitor::fields(self, visit);
    visit(self.target_grid, Field("target_grid"));
    visit(self.prop_id, Field("prop_id"));
    visit(self.prop_grid, Field("prop_grid"));
    visit(self.prop_name, Field("prop_name"));
    visit(self.zone, Field("zone"));
    visit(self.already_there, Field("already_there"));
    visit(self.matches, Field("matches").inner());
  }
};

struct BotNavigateArrived : Visitor {
  static constexpr std::string_view kName = "bot_navigate_arrived";
  static constexpr std::string_view kHelp =
      "An NPC reached its target. `interaction` is `none` if it was already there.";

  std::string prop_id{};
  std::string prop_name{};
  Interaction interaction{};

  static void fields(auto& self, auto& visit) {
    Visitor::fields(self, visit);
    visit(self.prop_id, Field("prop_id"));
    visit(self.prop_name, Field("prop_name"));
    visit(self.interaction, Field("interaction"));
  }
};

struct BotNavigateCancel : Visitor {
  static constexpr std::string_view kName = "bot_navigate_cancel";
  static constexpr std::string_view kHelp = "A visit was called off.";

  CancelReason reason{};

  static void fields(auto& self, auto& visit) {
    Visitor::fields(self, visit);
    visit(self.reason, Field("reason"));
  }
};

struct BotNavigateFailed : Visitor {
  static constexpr std::string_view kName = "bot_navigate_failed";
  static constexpr std::string_view kHelp = "A target was not found, was ambiguous, or cannot be reached.";

  NavigateError error{};
  std::string message{};
  std::vector<std::string> available_props{};  ///< With `prop_not_found`.
  std::vector<PropMatch> matches{};            ///< With `ambiguous_prop`.

  static void fields(auto& self, auto& visit) {
    Visitor::fields(self, visit);
    visit(self.error, Field("error"));
    visit(self.message, Field("message").inner());
    visit(self.available_props, Field("available_props").inner());
    visit(self.matches, Field("matches").inner());
  }
};

struct Said {
  static constexpr std::string_view kName = "said";
  static constexpr std::string_view kHelp = "An NPC spoke, by `say`.";

  NpcId npc{};
  std::string text{};

  static void fields(auto& self, auto& visit) {
    visit(self.npc, Field("npc"));
    visit(self.text, Field("text"));
  }
};

struct LinkEntered {
  static constexpr std::string_view kName = "link_entered";
  static constexpr std::string_view kHelp =
      "An NPC began to cross a link. It stays at this end until `link_left`.";

  NpcId npc{};
  std::string link{};

  static void fields(auto& self, auto& visit) {
    visit(self.npc, Field("npc"));
    visit(self.link, Field("link"));
  }
};

struct LinkLeft {
  static constexpr std::string_view kName = "link_left";
  static constexpr std::string_view kHelp = "An NPC came off a link. `to` is `from` if it did not get across.";

  NpcId npc{};
  std::string link{};
  Position from{};
  Position to{};

  static void fields(auto& self, auto& visit) {
    visit(self.npc, Field("npc"));
    visit(self.link, Field("link"));
    visit(self.from, Field("from"));
    visit(self.to, Field("to"));
  }
};

struct Displaced {
  static constexpr std::string_view kName = "displaced";
  static constexpr std::string_view kHelp = "An NPC was put aside, as it could no longer stand where it was.";

  NpcId npc{};
  Position from{};
  Position to{};

  static void fields(auto& self, auto& visit) {
    visit(self.npc, Field("npc"));
    visit(self.from, Field("from"));
    visit(self.to, Field("to"));
  }
};

struct FellShort {
  static constexpr std::string_view kName = "fell_short";
  static constexpr std::string_view kHelp =
      "With `path.go_near`: the `arrived` that follows is only near a goal that the NPC could not reach.";

  NpcId npc{};
  std::string label{};

  static void fields(auto& self, auto& visit) {
    visit(self.npc, Field("npc"));
    visit(self.label, Field("label"));
  }
};

struct BugArrived {
  static constexpr std::string_view kName = "bug_arrived";
  static constexpr std::string_view kHelp =
      "A bug reached the next of its `goals`, or first reached its `goal`.";

  BugId bug{};
  Cell at{};
  std::int32_t goals_left = 0;

  static void fields(auto& self, auto& visit) {
    visit(self.bug, Field("bug"));
    visit(self.at, Field("at"));
    visit(self.goals_left, Field("goals_left", "Those that it has yet to reach, counting its `goal`."));
  }
};

enum class BugStuckReason : std::uint8_t { kNoRoute, kDeadlock };
constexpr auto names_of(BugStuckReason /*tag*/) { return spellings("no_route", "deadlock"); }

struct BugStuck {
  static constexpr std::string_view kName = "bug_stuck";
  static constexpr std::string_view kHelp =
      "The cooperative planner cannot get a bug to its goal or exit. It keeps trying.";

  BugId bug{};
  BugStuckReason reason = BugStuckReason::kNoRoute;
  std::optional<Cell> goal{};

  static void fields(auto& self, auto& visit) {
    visit(self.bug, Field("bug"));
    visit(self.reason, Field("reason", "Whether walls and doors are in the way, or other bugs."));
    visit(self.goal, Field("goal", "Absent if it heads for an exit."));
  }
};

/// New kinds of event are added at the end, so an index keeps its meaning.
using Event = std::variant<PathFound, Arrived, Left, GaveUp, Stuck, Teleported, Yielded, DoorUnlocked,
                           DoorOpened, DoorClosed, ConversationQueued, ConversationStarted, ConversationEnded,
                           AmbientPair, BugPathNeeded, BugAdvanced, BugExited, CommandRejected, Avoided,
                           BotNavigate, BotNavigateArrived, BotNavigateCancel, BotNavigateFailed, Said,
                           LinkEntered, LinkLeft, Displaced, FellShort, BugArrived, BugStuck>;

}  // namespace navsim
