#include "npc/state/transitions.hpp"

#include <algorithm>
#include <array>

namespace navsim {
namespace {

/// Under a few Fixed units a tick, rounding would decide the direction of a step.
constexpr float kSlowestWalk = 4 * kCellsPerFixed;

Activity activity_of(const Npcs& npcs, Row row) {
  constexpr std::array kOfOrder{Activity::kWalking, Activity::kPatrolling, Activity::kChasing,
                                Activity::kFleeing, Activity::kWandering,  Activity::kHolding,
                                Activity::kDriving};
  static_assert(kOfOrder.size() == std::variant_size_v<Order>);
  if (npcs.active[row] == 0) {
    return Activity::kInactive;
  }
  if (npcs.controls.is_crossing(row) || npcs.controls.is_pushed(row)) {
    return npcs.controls.is_crossing(row) ? Activity::kCrossing : Activity::kPushed;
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

void Transitions::add_layer(Row row, const OrderLayer& layer) {
  if (npcs_.posts.state(row) == PostState::kWalkingBack) {
    end_walk_back(row);
  }
  const OrderOptions& options = npcs_.orders.options(layer);
  while (const auto same = options.queue ? std::nullopt : npcs_.orders.find(row, options.priority)) {
    close_layer(row, *same, OrderOutcome::kReplaced);
  }
  if (npcs_.orders.insert(row, layer)) {
    restart(row);
  }
}

void Transitions::give_order(std::span<const Row> rows, OrderRecord record, std::span<const Station> stations) {
  OrderLayer layer = open_order(rows, std::move(record));
  for (std::size_t i = 0; i < rows.size(); ++i) {
    layer.start = npcs_.position(rows[i]);
    layer.station = stations.empty() ? std::nullopt : std::optional(stations[i]);
    add_layer(rows[i], layer);
  }
}

void Transitions::give_task(Row row, std::int32_t priority, Position goal, const Task& task) {
  const GoTo walk{.to = goal, .within = step_.settings.orders.point_within, .options = {.priority = priority}};
  OrderLayer layer = open_order({&row, 1}, {.order = walk});
  layer.start = npcs_.position(row);
  layer.task = task;
  add_layer(row, layer);
}

void Transitions::give_first_order(std::span<const Row> rows, OrderRecord record,
                                   std::span<const Station> stations) {
  OrderLayer layer = open_order(rows, std::move(record));
  for (std::size_t i = 0; i < rows.size(); ++i) {
    layer.start = npcs_.position(rows[i]);
    layer.station = stations.empty() ? std::nullopt : std::optional(stations[i]);
    npcs_.orders.insert(rows[i], layer);
    npcs_.orders.restart(rows[i]);
    npcs_.posts.clear(rows[i]);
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
  npcs_.locomotion.set_stairs_progress(row, 0);
  npcs_.recovery.reset(row);
  npcs_.traffic.reset(row);
  npcs_.sprints.sprinting[row] = 0;
  if (npcs_.controls.control(row) == Control::kDriven) {  // It may have been faster than it can walk.
    const Vec2 velocity = capped(npcs_.velocity(row), npcs_.locomotion.speed(row));
    npcs_.vx[row] = in_fixed(velocity.x);
    npcs_.vy[row] = in_fixed(velocity.y);
  }
  set_control(row, Control::kOwn);
  if (npcs_.posts.state(row) != PostState::kWalkingBack || npcs_.orders.layers(row).empty()) {
    reset_post(row);
  }
  update_activity(row);
}

void Transitions::reset_post(Row row) {
  if (step_.settings.orders.keep_posts && npcs_.orders.layers(row).empty()) {
    npcs_.posts.take_at_rest(row);
  } else if (npcs_.posts.state(row) != PostState::kNone) {
    npcs_.posts.clear(row);
  }
}

void Transitions::take_station(Row row, const Station& station) {
  // One that was told to stop well short, or found its place taken, does not go on to it.
  if (is_within(npcs_.position(row), station.at, kCell / 2) && step_.obstacles(row).fits(station.at)) {
    npcs_.posts.keep(row, station);
  } else {
    npcs_.posts.take_at_rest(row, station);
  }
}

void Transitions::leave_post(Row row) {
  if (npcs_.posts.state(row) == PostState::kWalkingBack) {
    end_walk_back(row);
  }
  reset_post(row);
}

void Transitions::walk_back_to_post(Row row) {
  const Post post = npcs_.posts.post(row);
  give_task(row, kLowestPriority, post.station.at, {});
  npcs_.posts.restore(row, post);
  npcs_.posts.set_out(row, PostState::kWalkingBack, step_.tick);
}

void Transitions::end_walk_back(Row row) {
  const Post post = npcs_.posts.post(row);
  const bool is_there = npcs_.orders.top(row).task.value_or(Task()).is_there;
  end_order(row, 0, is_there ? OrderOutcome::kArrived : OrderOutcome::kStopped);
  npcs_.posts.restore(row, {post.station, post.tries, step_.tick});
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

void Transitions::begin_push(Row row, const Knockback& knockback) {
  npcs_.controls.begin_push(row, knockback);
  update_activity(row);
}

void Transitions::end_push(Row row) {
  npcs_.posts.forget_tries(row);
  npcs_.controls.end_push(row);
  npcs_.vx[row] = npcs_.vy[row] = 0;
  npcs_.moves.mark_stale(row, false);
  update_activity(row);
}

void Transitions::enter_link(Row row, Crossing crossing) {
  report(LinkEntered{npcs_.id[row], crossing.link});
  npcs_.controls.begin_crossing(row, std::move(crossing));
  match_speed(row, 0.0F);
  update_activity(row);
}

void Transitions::leave_link(Row row, Position landing) {
  report(
      LinkLeft{npcs_.id[row], npcs_.controls.end_crossing(row, npcs_.id[row]), npcs_.position(row), landing});
  place(row, landing);
}

void Transitions::break_off_crossing(Row row) {
  if (npcs_.controls.is_crossing(row)) {
    leave_link(row, npcs_.position(row));
  }
}

void Transitions::teleport(Row row, Position to) {
  break_off_crossing(row);
  report(Teleported{npcs_.id[row], npcs_.position(row), to});
  place(row, to);
}

void Transitions::displace(Row row, Position to) {
  break_off_crossing(row);
  report(Displaced{npcs_.id[row], npcs_.position(row), to});
  place(row, to);
  leave_post(row);
}

void Transitions::place(Row row, Position to) {
  npcs_.x[row] = to.x;
  npcs_.y[row] = to.y;
  npcs_.z[row] = to.z;
  npcs_.vx[row] = npcs_.vy[row] = 0;
  crowd_.note_change();
  npcs_.locomotion.signals.raise(row, Signal::kPlaced);
  npcs_.locomotion.set_stairs_progress(row, 0);
  npcs_.moves.settle(row, std::nullopt);
  npcs_.moves.request(row).offset.reset();
  npcs_.moves.request(row).nearest = MoveRequest::kFar;
  npcs_.locomotion.stop(row);
  npcs_.recovery.progress[row] = {};
  update_activity(row);
  request_search(row);
}

void Transitions::leave_stairs(Row row) {
  Locomotion& locomotion = npcs_.locomotion;
  NAVSIM_ASSERT(locomotion.is_on_stairs(row));
  npcs_.z[row] = locomotion.next_corner(row).at.z;
  crowd_.note_change();
  locomotion.set_stairs_progress(row, 0);
  locomotion.take_corner(row, npcs_.position(row), locomotion.cursor(row).index);
}

void Transitions::set_active(Row row, bool active) {
  break_off_crossing(row);
  npcs_.controls.end_push(row);
  npcs_.active[row] = active ? 1 : 0;
  npcs_.vx[row] = npcs_.vy[row] = 0;
  crowd_.note_change();
  npcs_.locomotion.signals.raise(row, Signal::kPlaced);
  restart(row);
}

void Transitions::remove(Row row) {
  break_off_crossing(row);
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

void Transitions::update_class(Row row) {
  const Role& role = *step_.rules.role_named(npcs_.identity[row]->role);
  const double area = 4 * to_cells(npcs_.radius[row]) * to_cells(npcs_.radius[row]);
  npcs_.mass[row] = {static_cast<float>(role.mass.value_or(step_.settings.crowd.mass_by_size ? area : 1))};
  npcs_.terrain[row] = step_.grid.terrain_of(role);
  Layer layer = Layer::kGround;
  if (role.layer_or_default() != kGroundLayer) {
    const std::vector<std::string_view> names = step_.rules.layers();
    layer = static_cast<Layer>(std::ranges::find(names, role.layer_or_default()) - names.begin());
  }
  if (std::exchange(npcs_.layer[row], layer) != layer) {
    npcs_.swerve[row] = {};
    npcs_.locomotion.signals.raise(row, Signal::kPlaced);
    crowd_.note_change();
  }
}

void Transitions::update_speed(Row row) {
  const Orders& orders = npcs_.orders;
  const float factor = orders.layers(row).empty() ? 1 : orders.top(row).task.value_or(Task()).speed_factor;
  const float speed = walking_speed(step_.rules, *npcs_.identity[row], npcs_.pose[row]);
  npcs_.locomotion.set_speed(row, std::max(speed * factor, std::min(speed, kSlowestWalk)));
}

}  // namespace navsim
