// The structs here record the bytes of a released format, and must never change.
#include "world/snapshot_v1.hpp"

#include "world/ranges.hpp"

namespace navsim {
// NOLINTBEGIN(misc-use-internal-linkage): Version1 has members of these types, and other files name it.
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

struct ColdData {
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

  std::int32_t facing_off = 0;
  std::int32_t failed_yields = 0;
  Tick no_yield_until = 0;
  Gaze gaze;
  Position home;
  std::optional<Position> settled_at;
  float stairs_progress = 0;
  std::int32_t stamina_spent = 0;
  Tick pairs_again_at = 0;
  Tick routine_at = 0;

  static void fields(auto& self, auto& visit) {
    auto& request = self.request;
    auto& recovery = self.recovery;
    all(visit, self.identity, self.layers, self.path);
    all(visit, request.goal, request.within, request.offset, self.target_was, self.resume_at, request.doublings,
        request.nearest, request.held_up, self.facing_off, self.matched_speed);
    all(visit, recovery.taken, recovery.attempt, recovery.rounds, recovery.obstruction, recovery.rest_there,
        self.climb_height, self.climbs_until, self.failed_yields, self.no_yield_until);
    all(visit, self.gaze, self.home, self.settled_at, self.stairs_progress, self.stamina_spent,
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

struct OldProgress : Progress {
  std::int32_t congestion = 0;
  std::int32_t queued = 0;

  static void fields(auto& self, auto& visit) {
    all(visit, self.flow, self.motion, self.stall, self.gain, self.congestion, self.queued);
  }
};

/// A passage that was one-way. The engine has no such thing any more, so it is only read past.
struct Passage {
  static void skip(Reader& in) {
    const auto skip_list = [&](std::size_t item_size) { in.skip(in.take<std::uint32_t>() * item_size); };
    skip_list(21);  // The points of its lane.
    in.skip(4);     // The lane's radius.
    skip_list(20);  // Those who waited.
    in.skip(16);    // Two ticks.
  }
};

}  // namespace version_1
// NOLINTEND(misc-use-internal-linkage)

/// A friend of the state machines, as it has to put each straight into the state that was saved.
struct Version1 {
  Npcs& npcs;
  std::vector<std::uint32_t> flags{};
  std::vector<version_1::OldProgress> progress{};
  std::vector<version_1::ColdData> cold_data{};
  std::vector<version_1::OldTalk> talks{};

  bool read(Reader& in, WorldState& state) {
    version_1::all(in, state.tick, state.digest);
    version_1::all(in, npcs.id, npcs.x, npcs.y, npcs.z, npcs.vx, npcs.vy, npcs.radius, npcs.active,
                   npcs.swerve);
    version_1::all(in, npcs.facings.angle, npcs.activity, npcs.moves.path_status_, npcs.sprints.sprinting,
                   npcs.sprints.stamina, npcs.pose, npcs.recovery.stuck_, npcs.room, flags, npcs.facings.offset,
                   npcs.locomotion.cursor_, progress, cold_data);
    version_1::all(in, npcs.moves.queue_, state.grid_changes, state.pending_doors, talks);
    for (auto left = in.take<std::uint32_t>(); left > 0; --left) {
      version_1::Passage::skip(in);
    }
    version_1::all(in, state.swarm, state.rooms);

    auto add_column = [&](auto& column, const Field& /*field*/) {
      column.resize(column.empty() ? npcs.size() : column.size());
    };
    Npcs::fields(npcs, add_column);
    if (flags.size() != npcs.size() || cold_data.size() != npcs.size() || progress.size() != npcs.size() ||
        !has_rows(npcs, npcs.size()) || check_ranges(cold_data)) {
      return false;
    }
    for (Row row = 0; row < npcs.size(); ++row) {
      convert_orders(row, state.tick);
      convert_movement(row);
      convert_rest(row);
      if (has(row, version_1::kMakingWay)) {  // Its path led to a refuge. It sets out for its own goal again.
        npcs.locomotion.stop(row);
        npcs.moves.enqueue(row, npcs.id[row]);
        npcs.traffic.hold_up(row, state.tick);
        npcs.traffic.record[row].is_shown_yielding = true;
        npcs.traffic.record[row].yielded_at = state.tick;
      }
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
    const version_1::ColdData& cold = cold_data[row];
    for (const version_1::Layer& old : cold.layers) {
      const std::uint32_t slot =
          orders.open({.order = *old.order, .group = {npcs.id[row]}, .target = old.target, .given_at = now});
      orders.slots_[slot].layers = 1;
      orders.layers_[row].push_back(
          {slot, npcs.position(row), old.point, old.backward, cold.target_was, cold.resume_at, old.task});
    }
    orders.restart(row);
    if (!cold.layers.empty() && !has(row, version_1::kNewOrder)) {
      orders.begin(row);
      orders.set_watching(row, has(row, version_1::kWatchful));
    }
  }

  [[nodiscard]] MoveState move_state(Row row) const {
    if (cold_data[row].request.within == 0) {
      return MoveState::kNone;
    }
    if (has(row, version_1::kQueued)) {
      return MoveState::kQueued;
    }
    return has(row, version_1::kWantsSearch) ? MoveState::kStale : MoveState::kPlanned;
  }

  void convert_movement(Row row) {
    const version_1::ColdData& cold = cold_data[row];
    npcs.moves.state_[row] = move_state(row);
    npcs.moves.request_[row] = cold.request;
    npcs.moves.settled_at_[row] = cold.settled_at;

    Locomotion& locomotion = npcs.locomotion;
    if (has(row, version_1::kFollowing)) {
      locomotion.state_[row] =
          has(row, version_1::kOnStairs) ? LocomotionState::kOnStairs : LocomotionState::kWalking;
    }
    if (has(row, version_1::kHolding)) {
      locomotion.set_pace(row, Pace::kHolding);
    } else if (has(row, version_1::kTrailing)) {
      locomotion.set_pace(row, Pace::kMatching, cold.matched_speed);
    }
    locomotion.path_[row] = cold.path;
    locomotion.unsmoothed_length_[row] = cold.path ? unsmoothed_length(*cold.path) : 0;
    locomotion.has_doors_[row] = toggle(has(row, version_1::kHasDoors));
    locomotion.set_waiting_for_door(row, has(row, version_1::kAtDoor));
    locomotion.set_mover(row, has(row, version_1::kDirect) ? Mover::kDirect : Mover::kSmooth);
    locomotion.set_stairs_progress(row, cold.stairs_progress);
    for (const auto& [flag, signal] : {std::pair{version_1::kPlaced, Signal::kPlaced},
                                       {version_1::kTouched, Signal::kTouched},
                                       {version_1::kJostled, Signal::kJostled},

                                       {version_1::kTurning, Signal::kTurning}}) {
      locomotion.signals.set(row, signal, has(row, flag));
    }
  }

  void convert_rest(Row row) {
    const version_1::ColdData& cold = cold_data[row];
    if (has(row, version_1::kStalled)) {
      npcs.recovery.state_[row] =
          npcs.recovery.is_stuck(row) ? RecoveryState::kRecovering : RecoveryState::kStalled;
    }
    npcs.recovery.history[row] = cold.recovery;
    npcs.recovery.begin_climb(row, cold.climb_height, cold.climbs_until);
    npcs.recovery.progress[row] = progress[row];
    npcs.conversations.pairs_again_at[row] = cold.pairs_again_at;
    npcs.facings.has_gaze[row] = toggle(has(row, version_1::kLooking));
    npcs.facings.gaze[row] = cold.gaze;
    npcs.sprints.stamina_spent[row] = cold.stamina_spent;
    npcs.routine_at[row] = cold.routine_at;
    npcs.identity[row] = cold.identity;
    npcs.home[row] = cold.home;
    npcs.is_player[row] = toggle(has(row, version_1::kIsPlayer));
    npcs.is_talker[row] = toggle(has(row, version_1::kIsTalker));
    npcs.has_routine[row] = toggle(has(row, version_1::kHasStatus));
  }
};

bool read_version_1(Reader& in, WorldState& state) { return Version1{state.npcs}.read(in, state); }

}  // namespace navsim
