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

/// A search ended, whatever its status. `label` is the order's, here and below.
struct PathFound {
  static constexpr std::string_view kName = "path_found";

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

/// A `go_to`, a `flee` or a `once` patrol is done.
struct Arrived {
  static constexpr std::string_view kName = "arrived";

  NpcId npc{};
  std::string label{};

  static void fields(auto& self, auto& visit) {
    visit(self.npc, Field("npc"));
    visit(self.label, Field("label"));
  }
};

/// It arrived with `then: leave`, and is gone.
struct Left {
  static constexpr std::string_view kName = "left";

  NpcId npc{};
  std::string label{};

  static void fields(auto& self, auto& visit) {
    visit(self.npc, Field("npc"));
    visit(self.label, Field("label"));
  }
};

/// The order ended undone.
struct GaveUp {
  static constexpr std::string_view kName = "gave_up";

  NpcId npc{};
  GiveUpReason reason{};
  std::string label{};

  static void fields(auto& self, auto& visit) {
    visit(self.npc, Field("npc"));
    visit(self.reason, Field("reason"));
    visit(self.label, Field("label"));
  }
};

/// A step of recovery. `attempt` counts the steps since progress stopped; `goal` is an offset goal.
struct Stuck {
  static constexpr std::string_view kName = "stuck";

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

/// By recovery or by command.
struct Teleported {
  static constexpr std::string_view kName = "teleported";

  NpcId npc{};
  Position from{};
  Position to{};

  static void fields(auto& self, auto& visit) {
    visit(self.npc, Field("npc"));
    visit(self.from, Field("from"));
    visit(self.to, Field("to"));
  }
};

/// `npc` began to make way for `other` in a passage.
struct Yielded {
  static constexpr std::string_view kName = "yielded";

  NpcId npc{};
  NpcId other{};

  static void fields(auto& self, auto& visit) {
    visit(self.npc, Field("npc"));
    visit(self.other, Field("other"));
  }
};

/// There is no `npc`, here and below, when a command did it.
struct DoorUnlocked {
  static constexpr std::string_view kName = "door_unlocked";

  std::string door{};
  std::optional<NpcId> npc{};

  static void fields(auto& self, auto& visit) {
    visit(self.door, Field("door"));
    visit(self.npc, Field("npc"));
  }
};

struct DoorOpened {
  static constexpr std::string_view kName = "door_opened";

  std::string door{};
  std::optional<NpcId> npc{};

  static void fields(auto& self, auto& visit) {
    visit(self.door, Field("door"));
    visit(self.npc, Field("npc"));
  }
};

struct DoorClosed {
  static constexpr std::string_view kName = "door_closed";

  std::string door{};
  std::optional<NpcId> npc{};

  static void fields(auto& self, auto& visit) {
    visit(self.door, Field("door"));
    visit(self.npc, Field("npc"));
  }
};

/// `npc` is the talker and `other` the player, here and below.
struct ConversationQueued {
  static constexpr std::string_view kName = "conversation_queued";

  NpcId npc{};
  NpcId other{};

  static void fields(auto& self, auto& visit) {
    visit(self.npc, Field("npc"));
    visit(self.other, Field("other"));
  }
};

struct ConversationStarted {
  static constexpr std::string_view kName = "conversation_started";

  NpcId npc{};
  NpcId other{};

  static void fields(auto& self, auto& visit) {
    visit(self.npc, Field("npc"));
    visit(self.other, Field("other"));
  }
};

struct ConversationEnded {
  static constexpr std::string_view kName = "conversation_ended";

  NpcId npc{};
  NpcId other{};

  static void fields(auto& self, auto& visit) {
    visit(self.npc, Field("npc"));
    visit(self.other, Field("other"));
  }
};

/// Two idle talkers; `npc` has the lower id.
struct AmbientPair {
  static constexpr std::string_view kName = "ambient_pair";

  NpcId npc{};
  NpcId other{};

  static void fields(auto& self, auto& visit) {
    visit(self.npc, Field("npc"));
    visit(self.other, Field("other"));
  }
};

/// At spawn, with no path, and after a refused step.
struct BugPathNeeded {
  static constexpr std::string_view kName = "bug_path_needed";

  BugId bug{};

  static void fields(auto& self, auto& visit) { visit(self.bug, Field("bug")); }
};

struct BugAdvanced {
  static constexpr std::string_view kName = "bug_advanced";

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

  BugId bug{};
  Cell at{};

  static void fields(auto& self, auto& visit) {
    visit(self.bug, Field("bug"));
    visit(self.at, Field("at"));
  }
};

/// `command` is its `do:` name. `message` is for people, and may be reworded in any release.
struct CommandRejected {
  static constexpr std::string_view kName = "command_rejected";

  std::string command{};
  Rejection reason{};
  std::string message{};

  static void fields(auto& self, auto& visit) {
    visit(self.command, Field("command"));
    visit(self.reason, Field("reason"));
    visit(self.message, Field("message").inner());
  }
};

/// A steering push, in cells a second. Only on request, and never in the digest.
struct Avoided {
  static constexpr std::string_view kName = "avoided";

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

/// A target was found. For a place, `prop_id` is "door", "center", "corner", "position" or a zone.
struct BotNavigate : Visitor {
  static constexpr std::string_view kName = "bot_navigate";

  BlueprintCell target_grid{};  ///< Where it will stand.
  std::string prop_id{};
  std::array<std::int32_t, 2> prop_grid{};
  std::string prop_name{};
  Zone zone{};
  bool already_there = false;

  static void fields(auto& self, auto& visit) {
    Visitor::fields(self, visit);
    visit(self.target_grid, Field("target_grid"));
    visit(self.prop_id, Field("prop_id"));
    visit(self.prop_grid, Field("prop_grid"));
    visit(self.prop_name, Field("prop_name"));
    visit(self.zone, Field("zone"));
    visit(self.already_there, Field("already_there"));
  }
};

/// The interaction is `none` for an NPC that was already there.
struct BotNavigateArrived : Visitor {
  static constexpr std::string_view kName = "bot_navigate_arrived";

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

  CancelReason reason{};

  static void fields(auto& self, auto& visit) {
    Visitor::fields(self, visit);
    visit(self.reason, Field("reason"));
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

struct BotNavigateFailed : Visitor {
  static constexpr std::string_view kName = "bot_navigate_failed";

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

  NpcId npc{};
  std::string text{};

  static void fields(auto& self, auto& visit) {
    visit(self.npc, Field("npc"));
    visit(self.text, Field("text"));
  }
};

/// New kinds of event are added at the end, so an index keeps its meaning.
using Event = std::variant<PathFound, Arrived, Left, GaveUp, Stuck, Teleported, Yielded, DoorUnlocked,
                           DoorOpened, DoorClosed, ConversationQueued, ConversationStarted, ConversationEnded,
                           AmbientPair, BugPathNeeded, BugAdvanced, BugExited, CommandRejected, Avoided,
                           BotNavigate, BotNavigateArrived, BotNavigateCancel, BotNavigateFailed, Said>;

}  // namespace navsim
