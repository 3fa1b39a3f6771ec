#include "npc/state/transitions.hpp"

#include <algorithm>
#include <array>

namespace navsim {
namespace {

/// Under a few Fixed units a tick, rounding would decide the direction of a step.
constexpr float kSlowestWalk = 4 * kCellsPerFixed;

Activity activity_of(const Npcs& npcs, Row row) {
  constexpr std::array kOfOrder{Activity::kWalking, Activity::kPatrolling, Activity::kChasing,
                                Activity::kFleeing, Activity::kWandering};
  static_assert(kOfOrder.size() == std::variant_size_v<Order>);
  if (npcs.active[row] == 0) {
    return Activity::kInactive;
  }
  if (npcs.conversations.is_engaged(row)) {
    return npcs.conversations.state(row) == ConversationState::kQueued ? Activity::kQueueing
                                                                       : Activity::kConversing;
  }
  if (npcs.traffic.record[row].is_shown_yielding) {
    return Activity::kYielding;
  }
  if (npcs.orders.layers(row).empty()) {
    const bool is_offline =
        npcs.has_routine[row] == Toggle::kOn && npcs.identity[row]->status == NpcStatus::kOffline;
    return is_offline ? Activity::kOffline : Activity::kIdle;
  }
  const OrderLayer& top = npcs.orders.top(row);
  return top.task ? top.task->activity : kOfOrder.at(npcs.orders.record(top).order.index());
}

}  // namespace

float walking_speed(const Rules& rules, const Identity& identity, Fixed pose) {
  const SpeedSettings& factors = rules.settings.speed;
  const double own =
      identity.speed.value_or(rules.settings.base_speed * rules.role_named(identity.role)->speed_factor);
  const std::array mobility{1.0, factors.injured, factors.heavy_load, factors.elderly};
  const double posture = factors.crouching + (1 - factors.crouching) * to_cells(pose);
  const double speed =
      own * mobility.at(static_cast<std::size_t>(identity.mobility)) * posture / rules.tick_rate;
  return speed > 0 ? static_cast<float>(std::clamp<double>(speed, kSlowestWalk, kLongestStep)) : 0.0F;
}

OrderLayer Transitions::open_order(std::span<const Row> rows, OrderRecord record) {
  record.given_at = step_.tick;
  record.group.resize(rows.size());
  std::ranges::transform(rows, record.group.begin(), [&](Row row) { return npcs_.id[row]; });
  return {.slot = npcs_.orders.open(std::move(record))};
}

void Transitions::close_layer(Row row, std::size_t index, OrderOutcome outcome) {
  ended_orders_.push_back(npcs_.orders.status(npcs_.id[row], npcs_.orders.layers(row)[index], outcome));
  npcs_.orders.remove(row, index);
}

void Transitions::give_order(std::span<const Row> rows, OrderRecord record, const std::optional<Task>& task) {
  OrderLayer layer = open_order(rows, std::move(record));
  layer.task = task;
  for (const Row row : rows) {
    if (const auto same = npcs_.orders.find(row, npcs_.orders.options(layer).priority)) {
      close_layer(row, *same, OrderOutcome::kReplaced);
    }
    layer.start = npcs_.position(row);
    if (npcs_.orders.insert(row, layer)) {
      restart(row);
    }
  }
}

void Transitions::give_first_order(std::span<const Row> rows, OrderRecord record) {
  OrderLayer layer = open_order(rows, std::move(record));
  for (const Row row : rows) {
    layer.start = npcs_.position(row);
    npcs_.orders.insert(row, layer);
    npcs_.orders.restart(row);
  }
}

void Transitions::begin_order(Row row) {
  npcs_.orders.begin(row);
  update_mover(row);
  if (npcs_.has_routine[row] == Toggle::kOn) {
    update_speed(row);
  }
  update_activity(row);
}

void Transitions::end_order(Row row, std::size_t index, OrderOutcome outcome) {
  close_layer(row, index, outcome);
  if (index == npcs_.orders.layers(row).size()) {
    restart(row);
  }
}

void Transitions::arrive(Row row) {
  report(Arrived{npcs_.id[row], npcs_.orders.label(row)});
  end_order(row, npcs_.orders.layers(row).size() - 1, OrderOutcome::kArrived);
}

void Transitions::give_up(Row row, GiveUpReason reason) {
  report(GaveUp{npcs_.id[row], reason, npcs_.orders.label(row)});
  end_order(row, npcs_.orders.layers(row).size() - 1, OrderOutcome::kGaveUp);
  if (reason == GiveUpReason::kUnreachable) {
    npcs_.moves.note_search(row, PathStatus::kInvalid);
  }
}

void Transitions::restart(Row row) {
  npcs_.orders.restart(row);
  npcs_.moves.cancel(row);
  npcs_.moves.settle(row, std::nullopt);
  npcs_.locomotion.stop(row);
  npcs_.locomotion.set_link_progress(row, 0);
  npcs_.recovery.reset(row);
  npcs_.traffic.reset(row);
  npcs_.sprints.sprinting[row] = 0;
  update_activity(row);
}

void Transitions::request_move(Row row, Position goal, double within) {
  constexpr double kTolerance = 0.001;
  if (npcs_.traffic.is_free(row)) {
    npcs_.traffic.record[row].detour = Detour::kNone;
  }
  npcs_.moves.settle(row, std::nullopt);
  npcs_.moves.submit(row, npcs_.id[row], {.goal = goal, .within = to_fixed(within + kTolerance)});
}

void Transitions::request_detour(Row row, std::optional<Position> offset) {
  npcs_.moves.request(row).offset = offset;
  npcs_.moves.request(row).is_repairable = false;
  request_search(row);
}

void Transitions::complete_move(Row row) {
  npcs_.orders.top(row).stopped_short =
      in_fixed(std::min(distance(npcs_.position(row), npcs_.moves.request(row).goal), 10000.0F));
  npcs_.locomotion.stop(row);
  npcs_.moves.cancel(row);
  npcs_.recovery.end_stall(row);
  npcs_.recovery.history[row].rounds = 0;
}

void Transitions::match_speed(Row row, std::optional<float> speed) {
  if (speed == 0.0F) {
    npcs_.locomotion.set_pace(row, Pace::kHolding);
    npcs_.locomotion.set_waiting_for_door(row, false);
  } else {
    npcs_.locomotion.set_pace(row, speed ? Pace::kMatching : Pace::kFull, speed.value_or(0));
  }
}

bool Transitions::note_deadlock(Row row, bool is_dead_end) {
  std::int32_t& deadlocks = npcs_.moves.request(row).headway.deadlocks;
  if (deadlocks >= Headway::kMostDeadlocks) {
    return step_.settings.recovery == Recovery::kNone;
  }
  deadlocks = is_dead_end ? Headway::kMostDeadlocks : deadlocks + 1;
  return true;
}

void Transitions::advance_talk(Talk& talk, ConversationState state) {
  if (const auto row = npcs_.find(talk.talker)) {
    npcs_.conversations.advance(talk, *row, state);
    update_activity(*row);
  } else {
    talk.state = state;
  }
}

void Transitions::teleport(Row row, Position to) {
  report(Teleported{npcs_.id[row], npcs_.position(row), to});
  npcs_.x[row] = to.x;
  npcs_.y[row] = to.y;
  npcs_.z[row] = to.z;
  npcs_.vx[row] = npcs_.vy[row] = 0;
  crowd_.note_change();
  npcs_.locomotion.signals.raise(row, Signal::kPlaced);
  npcs_.locomotion.set_link_progress(row, 0);
  npcs_.moves.settle(row, std::nullopt);
  npcs_.moves.request(row).offset.reset();
  npcs_.moves.request(row).nearest = MoveRequest::kFar;
  npcs_.locomotion.stop(row);
  npcs_.recovery.progress[row] = {};
  update_activity(row);
  request_search(row);
}

void Transitions::leave_link(Row row) {
  Locomotion& locomotion = npcs_.locomotion;
  NAVSIM_ASSERT(locomotion.is_on_link(row));
  npcs_.z[row] = locomotion.next_corner(row).at.z;
  crowd_.note_change();
  locomotion.set_link_progress(row, 0);
  locomotion.take_corner(row, npcs_.position(row), locomotion.cursor(row).index);
}

void Transitions::set_active(Row row, bool active) {
  npcs_.active[row] = active ? 1 : 0;
  npcs_.vx[row] = npcs_.vy[row] = 0;
  crowd_.note_change();
  npcs_.locomotion.signals.raise(row, Signal::kPlaced);
  restart(row);
}

void Transitions::remove(Row row) {
  for (std::size_t index = npcs_.orders.layers(row).size(); index-- > 0;) {
    close_layer(row, index, OrderOutcome::kRemoved);
  }
  npcs_.active[row] = 0;
  npcs_.edits.remove(npcs_.id, row);
  crowd_.note_change();
}

void Transitions::remove_leavers() {
  for_each_match(npcs_.locomotion.signals.with(Signal::kLeaving), [&](Row row) { remove(row); });
  npcs_.edits.commit(npcs_.id, npcs_);
}

void Transitions::update_activity(Row row) { npcs_.activity[row] = activity_of(npcs_, row); }

/// The order's mover comes before the NPC's own, and that before the setting.
void Transitions::update_mover(Row row) {
  const Orders& orders = npcs_.orders;
  const Mover own = npcs_.identity[row]->mover.value_or(step_.settings.mover);
  npcs_.locomotion.set_mover(
      row, orders.layers(row).empty() ? own : orders.options(orders.top(row)).mover.value_or(own));
}

void Transitions::update_speed(Row row) {
  const Orders& orders = npcs_.orders;
  const float factor = orders.layers(row).empty() ? 1 : orders.top(row).task.value_or(Task()).speed_factor;
  const float speed = walking_speed(step_.rules, *npcs_.identity[row], npcs_.pose[row]);
  npcs_.locomotion.set_speed(row, std::max(speed * factor, std::min(speed, kSlowestWalk)));
}

}  // namespace navsim
