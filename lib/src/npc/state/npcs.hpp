// The state of every NPC, as components of dense columns: see math/columns.hpp.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <navsim/commands.hpp>
#include <navsim/views.hpp>

#include "crowd/bodies.hpp"
#include "math/row_edits.hpp"
#include "npc/state/controls.hpp"
#include "npc/state/conversations.hpp"
#include "npc/state/locomotion.hpp"
#include "npc/state/move_requests.hpp"
#include "npc/state/orders.hpp"
#include "npc/state/posts.hpp"
#include "npc/state/stuck_recovery.hpp"
#include "npc/state/traffic.hpp"

namespace navsim {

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

/// What `look_at` has an NPC face: a direction, a point or another NPC.
using Gaze = std::variant<MilliDegrees, Position, NpcId>;

struct Facings {
  std::vector<MilliDegrees> angle;
  std::vector<MilliDegrees> offset;  ///< Added to the direction in which it looks, to suit its model.
  std::vector<Toggle> has_gaze;
  std::vector<Gaze> gaze;

  static void fields(auto& self, auto& visit) {
    visit(self.angle, observable("facing").in(0, 359'999));
    visit(self.offset, inner("facing.offset").in(0, 359'999).input());
    visit(self.has_gaze, inner("facing.has_gaze"));
    visit(self.gaze, inner("facing.gaze").in(0, 360'000));
  }
};

struct Sprints {
  std::vector<std::uint8_t> sprinting;
  std::vector<Fixed> stamina;
  std::vector<std::int32_t> stamina_spent;  ///< In units of 2^-30. `stamina` is too coarse for a tick's change.

  static void fields(auto& self, auto& visit) {
    visit(self.sprinting, observable("sprinting", kFlagUnit));
    visit(self.stamina, observable("stamina", kFixedUnit));
    visit(self.stamina_spent, inner("stamina_spent").in(0, 1 << 30));
  }
};

struct Npcs : Bodies {
  // The state machines. Each keeps its state private and changes it only in its own methods. A change that
  // spans several of them is a method of Transitions.
  Orders orders;
  MoveRequests moves;
  Locomotion locomotion;
  StuckRecovery recovery;
  Traffic traffic;
  Conversations conversations;
  Controls controls;
  Posts posts;

  Facings facings;
  Sprints sprints;
  std::vector<Activity> activity;  ///< A summary of the state machines, for the host.
  std::vector<Fixed> pose;
  std::vector<std::int32_t> room;  ///< Rooms are counted from 1, in the order of their ids. 0 is no room.
  std::vector<Tick> routine_at;    ///< When its routine may next look for something to do.

  // These change only by command.
  std::vector<std::shared_ptr<const Identity>> identity;
  std::vector<Position> home;
  std::vector<Toggle> is_player;
  std::vector<Toggle> is_talker;
  std::vector<Toggle> has_routine;

  /// The spawns and removals of the commands phase. It is empty in every other phase, and so is not state.
  RowEdits<NpcId> edits;

  /// An NPC's row. Code that a command may reach must use this, and not row_of().
  [[nodiscard]] std::optional<Row> find(NpcId npc) const { return edits.find(id, npc); }
  [[nodiscard]] bool has(Row row, Signal any) const { return locomotion.signals.has(row, any); }
  /// For an NPC that has a path.
  [[nodiscard]] float remaining_length(Row row) const {
    return locomotion.remaining_length(row, position(row));
  }
  /// Whether it has a path, and nothing but obstacles keeps it from walking it.
  [[nodiscard]] bool is_walking(Row row) const {
    return locomotion.has_path(row) && !locomotion.is_holding(row) && !conversations.is_engaged(row) &&
           locomotion.speed(row) > 0;
  }

  /// Whether it never makes way: it is frozen, in a conversation, holding or driven.
  [[nodiscard]] bool stands_firm(Row row) const {
    return locomotion.speed(row) == 0 || conversations.is_engaged(row) ||
           controls.control(row) != Control::kOwn;
  }

  /// Whether `other` was given the order that `row` is carrying out.
  [[nodiscard]] bool is_in_group_of(Row other, Row row) const {
    return !orders.layers(row).empty() &&
           std::ranges::binary_search(orders.record(orders.top(row)).group, id[other]);
  }
  /// Whether `other` is too heavy to make way for `row`. It does for its own group.
  [[nodiscard]] bool is_giant_to(Row other, Row row) const {
    return outweighs(other, row) && !is_in_group_of(other, row);
  }

  /// The digest takes the observable columns in this order.
  static void fields(auto& self, auto& visit) {
    Bodies::fields(self, visit);
    Facings::fields(self.facings, visit);
    visit(self.activity, observable("activity"));
    MoveRequests::fields(self.moves, visit);
    Sprints::fields(self.sprints, visit);
    visit(self.pose, observable("pose", kFixedUnit));
    StuckRecovery::fields(self.recovery, visit);
    visit(self.room, observable("room").in(0, kMaxRooms, kRoomUnit).hashed_with(Feature::kRooms));
    Orders::fields(self.orders, visit);
    Locomotion::fields(self.locomotion, visit);
    Traffic::fields(self.traffic, visit);
    Conversations::fields(self.conversations, visit);
    Controls::fields(self.controls, visit);
    Posts::fields(self.posts, visit);
    visit(self.routine_at, inner("routine_at"));
    visit(self.identity, inner("identity").required().input());
    visit(self.home, inner("home").input());
    visit(self.is_player, inner("is_player").input());
    visit(self.is_talker, inner("is_talker").input());
    visit(self.has_routine, inner("has_routine").input());
  }

  /// The state that belongs to no single NPC, and so is not in columns.
  static void shared_fields(auto& self, auto& visit) {
    Orders::shared_fields(self.orders, visit);
    MoveRequests::shared_fields(self.moves, visit);
    Conversations::shared_fields(self.conversations, visit);
    Controls::shared_fields(self.controls, visit);
  }
};

}  // namespace navsim
