// The structs here record the bytes of a released format, and must never change.
#include "world/snapshot_v1.hpp"

#include "world/ranges.hpp"

namespace navsim {
namespace version_1 {

enum Flag : std::uint8_t {
  kFollowing,
  kDirect,
  kNewOrder,
  kWatchful,
  kWantsSearch,
  kQueued,
  kReached,
  kPlaced,
  kTouched,
  kJostled,
  kHolding,
  kInTalk,
  kUrgent,
  kOnStairs,
  kHasDoors,
  kAtDoor,
  kLooking,
  kIsPlayer,
  kIsTalker,
  kMakingWay,
  kLeaving,
  kStalled,
  kLeaping,
  kBlocked,
  kTurning,
  kHasStatus,
  kTrailing
};

/// Lists members that have no range of their own. They are checked after they have been converted.
void all(auto& visit, auto&... members) { (visit(members, Field("")), ...); }

struct Layer {
  std::shared_ptr<const Order> order;
  NpcId target{};
  std::uint32_t point = 0;
  bool backward = false;
  std::optional<Task> task;

  static void fields(auto& self, auto& visit) {
    visit(self.order, Field("order").required());
    all(visit, self.target, self.point, self.backward, self.task);
  }
};

struct Mind {
  std::shared_ptr<const Identity> identity;
  std::vector<Layer> layers;
  std::shared_ptr<const NpcPath> path;
  MoveRequest request;
  Position target_was;
  Tick resume_at = 0;
  float matched_speed = 0;
  RecoveryHistory recovery;
  ObstacleHeight climb_height{};
  Tick climbs_until = 0;
  YieldHistory yielding;
  Gaze gaze;
  Position home;
  std::optional<Position> settled_at;
  float link_progress = 0;
  std::int32_t stamina_spent = 0;
  Tick pairs_again_at = 0;
  Tick routine_at = 0;

  static void fields(auto& self, auto& visit) {
    auto& request = self.request;
    auto& recovery = self.recovery;
    all(visit, self.identity, self.layers, self.path);
    all(visit, request.goal, request.within, request.offset, self.target_was, self.resume_at, request.doublings,
        request.nearest, request.held_up, self.yielding.facing_off, self.matched_speed);
    all(visit, recovery.taken, recovery.attempt, recovery.rounds, recovery.obstruction, recovery.rest_there,
        self.climb_height, self.climbs_until, self.yielding.failures, self.yielding.refuses_until);
    all(visit, self.gaze, self.home, self.settled_at, self.link_progress, self.stamina_spent,
        self.pairs_again_at, self.routine_at);
  }
};

struct OldTalk {
  NpcId talker{};
  NpcId player{};
  std::uint8_t stage = 0;  ///< Queued, conversing or over.
  Tick ends_at = 0;

  static void fields(auto& self, auto& visit) {
    all(visit, self.talker, self.player, self.stage, self.ends_at);
  }
};

}  // namespace version_1

/// A friend of the state machines, as it has to put each straight into the state that was saved.
struct Version1 {
  Npcs& npcs;
  std::vector<std::uint32_t> flags{};
  std::vector<version_1::Mind> minds{};
  std::vector<version_1::OldTalk> talks{};

  bool read(Reader& in, WorldState& state) {
    version_1::all(in, state.tick, state.digest);
    version_1::all(in, npcs.id, npcs.x, npcs.y, npcs.z, npcs.vx, npcs.vy, npcs.radius, npcs.active,
                   npcs.swerve);
    version_1::all(in, npcs.facings.angle, npcs.activity, npcs.moves.path_status_, npcs.sprints.sprinting,
                   npcs.sprints.stamina, npcs.pose, npcs.recovery.stuck_, npcs.room, flags, npcs.facings.offset,
                   npcs.locomotion.cursor_, npcs.recovery.progress, minds);
    version_1::all(in, npcs.moves.queue_, state.grid_changes, state.pending_doors, talks,
                   npcs.yielding.passages);
    version_1::all(in, state.swarm, state.rooms);

    auto add_column = [&](auto& column, const Field& /*field*/) {
      column.resize(column.empty() ? npcs.size() : column.size());
    };
    Npcs::fields(npcs, add_column);
    if (flags.size() != npcs.size() || minds.size() != npcs.size() || !has_rows(npcs, npcs.size()) ||
        check_ranges(minds)) {
      return false;
    }
    for (Row row = 0; row < npcs.size(); ++row) {
      convert_orders(row, state.tick);
      convert_movement(row);
      convert_rest(row);
    }
    for (const version_1::OldTalk& old : talks) {
      const auto stage = static_cast<ConversationState>((old.stage + 1) % 3);
      npcs.conversations.talks.push_back({old.talker, old.player, stage, old.ends_at});
      if (const auto row = row_of(npcs.id, old.talker); row && stage != ConversationState::kNone) {
        npcs.conversations.state_[*row] = stage;
      }
    }
    return true;
  }

  [[nodiscard]] bool has(Row row, version_1::Flag flag) const { return (flags[row] >> flag & 1U) != 0; }

  /// Version 1 did not know an order's group or start. Each NPC's order is taken to be its own, and given now.
  void convert_orders(Row row, Tick now) {
    Orders& orders = npcs.orders;
    const version_1::Mind& mind = minds[row];
    for (const version_1::Layer& old : mind.layers) {
      const std::uint32_t slot =
          orders.open({.order = *old.order, .group = {npcs.id[row]}, .target = old.target, .given_at = now});
      orders.slots_[slot].layers = 1;
      orders.layers_[row].push_back(
          {slot, npcs.position(row), old.point, old.backward, mind.target_was, mind.resume_at, old.task});
    }
    orders.restart(row);
    if (!mind.layers.empty() && !has(row, version_1::kNewOrder)) {
      orders.begin(row);
      orders.set_watching(row, has(row, version_1::kWatchful));
    }
  }

  [[nodiscard]] MoveState move_state(Row row) const {
    if (minds[row].request.within == 0) {
      return MoveState::kNone;
    }
    if (has(row, version_1::kMakingWay)) {
      return MoveState::kSuspended;
    }
    if (has(row, version_1::kQueued)) {
      return MoveState::kQueued;
    }
    return has(row, version_1::kWantsSearch) ? MoveState::kStale : MoveState::kPlanned;
  }

  void convert_movement(Row row) {
    const version_1::Mind& mind = minds[row];
    npcs.moves.state_[row] = move_state(row);
    npcs.moves.request_[row] = mind.request;
    npcs.moves.settled_at_[row] = mind.settled_at;

    Locomotion& locomotion = npcs.locomotion;
    if (has(row, version_1::kFollowing)) {
      locomotion.state_[row] =
          has(row, version_1::kOnStairs) ? LocomotionState::kOnLink : LocomotionState::kWalking;
    }
    if (has(row, version_1::kHolding)) {
      locomotion.set_pace(row, Pace::kHolding);
    } else if (has(row, version_1::kTrailing)) {
      locomotion.set_pace(row, Pace::kMatching, mind.matched_speed);
    }
    locomotion.path_[row] = mind.path;
    locomotion.has_doors_[row] = toggle(has(row, version_1::kHasDoors));
    locomotion.set_waiting_for_door(row, has(row, version_1::kAtDoor));
    locomotion.set_mover(row, has(row, version_1::kDirect) ? Mover::kDirect : Mover::kSmooth);
    locomotion.set_link_progress(row, mind.link_progress);
    for (const auto& [flag, signal] : {std::pair{version_1::kPlaced, Signal::kPlaced},
                                       {version_1::kTouched, Signal::kTouched},
                                       {version_1::kJostled, Signal::kJostled},
                                       {version_1::kBlocked, Signal::kBlocked},
                                       {version_1::kTurning, Signal::kTurning}}) {
      locomotion.signals.set(row, signal, has(row, flag));
    }
  }

  void convert_rest(Row row) {
    const version_1::Mind& mind = minds[row];
    if (has(row, version_1::kStalled)) {
      npcs.recovery.state_[row] =
          npcs.recovery.is_stuck(row) ? RecoveryState::kRecovering : RecoveryState::kStalled;
    }
    npcs.recovery.history[row] = mind.recovery;
    npcs.recovery.begin_climb(row, mind.climb_height, mind.climbs_until);
    npcs.yielding.set_yielding(row, has(row, version_1::kMakingWay));
    npcs.yielding.history[row] = mind.yielding;
    npcs.conversations.pairs_again_at[row] = mind.pairs_again_at;
    npcs.facings.has_gaze[row] = toggle(has(row, version_1::kLooking));
    npcs.facings.gaze[row] = mind.gaze;
    npcs.sprints.stamina_spent[row] = mind.stamina_spent;
    npcs.routine_at[row] = mind.routine_at;
    npcs.identity[row] = mind.identity;
    npcs.home[row] = mind.home;
    npcs.is_player[row] = toggle(has(row, version_1::kIsPlayer));
    npcs.is_talker[row] = toggle(has(row, version_1::kIsTalker));
    npcs.has_routine[row] = toggle(has(row, version_1::kHasStatus));
  }
};

bool read_version_1(Reader& in, WorldState& state) { return Version1{state.npcs}.read(in, state); }

}  // namespace navsim
