#include "npc/orders/follow_orders.hpp"

#include "npc/arrivals/arrivals.hpp"
#include "npc/orders/goals.hpp"

namespace navsim {
namespace {

/// Whether an NPC has been pushed away from its one post. `reached` is where its path to the post ended.
bool is_off_post(const Npcs& npcs, Row row, Position reached, Position post) {
  const Position at = npcs.position(row);
  return !is_within(at, reached, kCell) && !is_within(at, post, npcs.orders.top(row).stopped_short + kCell / 2);
}

/// Runs the top order of one NPC. Each kind of order says how it starts, what it does in each tick while it is
/// OrderState::kWatching, and what it does at the end of a walk. Once an order has ended, `layer` is gone.
struct OrderRunner {
  const StepContext& step;
  Orders& orders;
  Transitions& transitions;
  Row row;
  bool is_check_due = false;
  const Npcs& npcs = step.npcs;
  OrderLayer& layer = orders.top(row);
  const OrderRecord& record = orders.record(layer);
  const MoveRequest& request = npcs.moves.request(row);

  void walk_to(Position point) const {
    transitions.request_move(row, point, step.settings.orders.point_within);
  }

  [[nodiscard]] std::optional<Row> find_target() const {
    const auto target = row_of(npcs.id, record.target);
    if (!target) {
      transitions.give_up(row, GiveUpReason::kTargetLost);
    }
    return target;
  }

  [[nodiscard]] bool has_moved(Row target) const {
    const PathSettings& settings = step.settings.path;
    return !is_within(layer.target_was, npcs.position(target),
                      to_fixed(is_check_due ? settings.target_drift : settings.target_jump));
  }

  void start(const GoTo& order) const {
    if (layer.task) {
      layer.task->is_there = false;
    }
    orders.set_watching(row, order.together || layer.station);  // See keep_groups().
    transitions.request_move(row, layer.station ? layer.station->at : order.to,
                             order.within.value_or(step.settings.arrive_within));
  }

  void end_walk(const GoTo& order) const {
    if (layer.task) {
      layer.task->is_there = true;
      return;
    }
    const bool leaves = order.then == Then::kLeave;
    const std::string label = order.options.label;

    const bool has_station = layer.station || step.settings.orders.keep_posts;
    const Station station = layer.station.value_or(Station{.at = order.to, .click = order.to});
    if (!leaves && step.settings.path.go_near && has_fallen_short(order)) {
      transitions.report(FellShort{npcs.id[row], label});
    }
    transitions.arrive(row);
    if (leaves) {
      transitions.report(Left{npcs.id[row], label});
      transitions.leave(row);
    } else if (orders.layers(row).empty()) {
      transitions.settle(row);
      if (has_station) {
        transitions.take_station(row, station);
      }
    }
  }

  /// A way may have opened after it was sent short, so the map alone does not tell.
  [[nodiscard]] bool has_fallen_short(const GoTo& order) const {
    const Station wanted = layer.station.value_or(Station{.at = order.to});
    return wanted.falls_short ||
           !is_within(npcs.locomotion.cursor(row).goal, wanted.at,
                      to_fixed(step.settings.path.goal_reach + 1)) ||
           !step.planner.connected(step.grid, step.waypoint(row), waypoint_of(order.to, npcs.radius[row]),
                                   step.filter(row));
  }

  void start(const Patrol& order) const { walk_to(order.points[layer.point]); }
  void watch(const Patrol& order) const {
    if (!npcs.moves.has_request(row) &&
        is_off_post(npcs, row, npcs.locomotion.cursor(row).goal, order.points[layer.point]) &&
        !is_post_taken()) {
      start(order);  // It was pushed off its one post.
    }
  }
  void end_walk(const Patrol& order) const {
    const auto last = static_cast<std::uint32_t>(order.points.size() - 1);
    if (order.mode == PatrolMode::kOnce && layer.point == last) {
      transitions.arrive(row);
    } else if (last == 0 || (order.mode != PatrolMode::kOnce && is_at_every_point(order))) {
      orders.set_watching(row, true);
      transitions.settle(row);
    } else {
      layer.backward = order.mode == PatrolMode::kBackAndForth &&
                       (layer.point == last || (layer.backward && layer.point > 0));
      layer.point = layer.backward ? layer.point - 1 : (layer.point + 1) % (last + 1);
      start(order);
    }
  }

  /// Guards who share a post would push each other off it for ever.
  [[nodiscard]] bool is_post_taken() const {
    const auto holds_it = [&](Row other) { return has_same_goal(npcs, row, other); };
    return std::ranges::any_of(
        step.solid_near(row, npcs.locomotion.cursor(row).goal, 2 * npcs.radius[row] + kCell), holds_it);
  }
  /// Such a patrol would end a leg, and search for the next, in every tick.
  [[nodiscard]] bool is_at_every_point(const Patrol& order) const {
    const Fixed reach = std::max(layer.stopped_short, to_fixed(step.settings.orders.point_within)) + 1;
    return std::ranges::all_of(order.points,
                               [&](Position point) { return is_within(npcs.position(row), point, reach); });
  }

  void start(const Chase& order) const {
    orders.set_watching(row, true);
    pursue(order, true);
  }
  void watch(const Chase& order) const { pursue(order, is_check_due); }

  void pursue(const Chase& order, bool may_set_off) const {
    const auto target = find_target();
    if (!target) {
      return;
    }
    const Position there = npcs.position(*target);
    const std::optional<float> speed =
        trailing_speed(step, row, *target, order.within.value_or(step.settings.orders.chase_within));
    transitions.match_speed(row, speed);
    if (speed != 0.0F && (npcs.moves.has_request(row) ? has_moved(*target) && !request.offset
                                                      : may_set_off && !has_its_place(*target))) {
      layer.target_was = there;
      // Close up, the intercept point lies past the target, and the chaser would weave about to get by it.
      walk_to(speed ? there : aim_point(step, row, *target));
    }
  }

  /// Whether a chaser has got as near as the others let it, and the target has stayed where it was.
  [[nodiscard]] bool has_its_place(Row target) const {
    return npcs.traffic.record[row].detour == Detour::kRoundStanding &&
           is_within(layer.target_was, npcs.position(target), kCell / 2) &&
           is_within(npcs.position(row), layer.target_was, layer.stopped_short + kCell / 2);
  }

  void start(const Flee& order) const {
    constexpr std::uint32_t kMostWalks = 16;
    orders.set_watching(row, true);
    const auto threat = find_target();
    if (!threat) {
      return;
    }
    const Escape escape = find_escape(step, row, *threat, flee_distance(order));
    // If others stand on all the good ground, it could go from one taken spot to the next for ever.
    layer.point = is_within(layer.target_was, npcs.position(*threat), kCell) ? layer.point + 1 : 0;
    layer.target_was = npcs.position(*threat);
    if (escape.is_safe) {
      transitions.arrive(row);
    } else if (escape.goal && layer.point <= kMostWalks) {
      walk_to(*escape.goal);
    } else {
      transitions.give_up(row, GiveUpReason::kUnreachable);
    }
  }
  void watch(const Flee& order) const {
    const auto threat = find_target();
    if (!threat) {
      return;
    }
    // Finding an escape floods the ground around both NPCs, which a small move of the threat is not worth.
    const Position there = npcs.position(*threat);
    const Fixed wanted = to_fixed(flee_distance(order));
    if (npcs.z[row] == there.z && !is_within(npcs.position(row), there, wanted)) {
      transitions.arrive(row);
    } else if (has_moved(*threat) && !is_within(layer.target_was, there, wanted / 8) &&
               is_within(request.goal, there, wanted) && !request.offset) {
      start(order);
    }
  }
  void end_walk(const Flee& order) const { start(order); }
  [[nodiscard]] double flee_distance(const Flee& order) const {
    return order.distance.value_or(step.settings.orders.flee_distance);
  }

  void start(const Wander& order) const {
    orders.set_watching(row, false);
    const auto spot = wander_spot(step, row, order.area);
    if (!spot) {
      transitions.give_up(row, GiveUpReason::kUnreachable);
    } else if (is_within(*spot, npcs.position(row), to_fixed(step.settings.orders.point_within))) {
      pause(step.half_second());
    } else {
      walk_to(*spot);
    }
  }
  void watch(const Wander& order) const {
    if (step.tick > layer.resume_at) {
      start(order);
    }
  }
  void end_walk(const Wander& order) const { pause(step.rules.ticks(order.pause)); }
  void pause(Tick ticks) const {
    layer.resume_at = step.tick + ticks;
    orders.set_watching(row, true);
  }

  // These two have no walk, and never end by themselves.
  void start(const Hold& /*order*/) const { transitions.set_control(row, Control::kHeld); }
  void start(const Drive& /*order*/) const { transitions.set_control(row, Control::kDriven); }

  // For the orders that have nothing to do at these times.
  void watch(const auto& /*order*/) const {}
  void end_walk(const auto& /*order*/) const {}
};

}  // namespace

void follow_orders(const StepContext& step, Orders& orders, Transitions& transitions) {
  const Npcs& npcs = step.npcs;
  const StaggeredUpdate stagger(step);
  const std::array busy{orders.in_state(OrderState::kStarting), orders.in_state(OrderState::kWatching),
                        npcs.moves.in_state(MoveState::kStale)};
  for_each_match(busy, [&](Row row) {
    if (npcs.active[row] == 0 || npcs.controls.is_crossing(row)) {
      return;
    }
    if (orders.state(row) == OrderState::kStarting) {
      transitions.begin_order(row);
      const OrderRunner runner{step, orders, transitions, row};
      std::visit([&](const auto& order) { runner.start(order); }, runner.record.order);
    } else if (orders.state(row) == OrderState::kWatching) {
      const OrderRunner runner{step, orders, transitions, row, stagger.is_due(npcs.id[row])};
      std::visit([&](const auto& order) { runner.watch(order); }, runner.record.order);
    }
    if (npcs.moves.state(row) == MoveState::kStale) {
      transitions.request_search(row);
    }
  });
}

void continue_order(const StepContext& step, Orders& orders, Transitions& transitions, Row row) {
  transitions.complete_move(row);
  const OrderRunner runner{step, orders, transitions, row};
  std::visit([&](const auto& order) { runner.end_walk(order); }, runner.record.order);
}

}  // namespace navsim
