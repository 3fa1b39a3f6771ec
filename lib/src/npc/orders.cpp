#include "npc/orders.hpp"

#include <algorithm>

#include "npc/errands.hpp"
#include "npc/goals.hpp"
#include "npc/movers.hpp"
#include "npc/speed.hpp"

namespace navsim {
namespace {

/// A goal just off the map is a blocked goal. One further out is a mistake.
Outcome check_goal(const Scene& scene, Position goal, const char* key) {
  const Cell cell = cell_of(goal);
  const auto reach = static_cast<std::int32_t>(scene.settings.path.goal_reach);
  const Grid& grid = scene.grid;
  if (cell.z >= 0 && cell.z < grid.levels() &&
      Area{-reach, -reach, grid.width() - 1 + reach, grid.height() - 1 + reach, cell.z}.contains(cell)) {
    return std::nullopt;
  }
  return off_the_map(grid, area_of(cell), key);
}

/// One NPC and the layer that drives it. Each kind of order says how it sets out, what it watches for on
/// the way, and what it does on getting there.
struct Driver {
  const Scene& scene;
  Row row;
  bool is_look_due = false;
  Npcs& npcs = scene.npcs;
  OrderLayer& layer = npcs.mind[row].layers.back();
  Errand& errand = npcs.mind[row].errand;

  void arrive() const {
    scene.events.emplace_back(Arrived{npcs.id[row], label_of(npcs, row)});
    end_order(npcs, row);
  }

  [[nodiscard]] std::optional<Row> find_target() const {
    const auto target = row_of(npcs.id, layer.target);
    if (!target) {
      give_up(scene, row, GiveUpReason::kTargetLost);
    }
    return target;
  }

  [[nodiscard]] bool has_moved(Row target) const {
    const PathSettings& settings = scene.settings.path;
    return !is_within(errand.target_was, npcs.position(target),
                      to_fixed(is_look_due ? settings.target_drift : settings.target_jump));
  }

  void set_out(const GoTo& order) const {
    if (layer.duty) {
      layer.duty->is_there = false;
    }
    head_for(scene, row, order.to, order.within.value_or(scene.settings.arrive_within));
  }
  void watch(const GoTo& /*order*/) const {}
  void get_there(const GoTo& order) const {
    if (layer.duty) {
      layer.duty->is_there = true;
      return;
    }
    const bool leaves = order.then == Then::kLeave;
    const std::string label = order.options.label;  // The order goes with its layer.
    arrive();
    if (leaves) {
      scene.events.emplace_back(Left{npcs.id[row], label});
      npcs.set(row, kLeaving);
    } else if (npcs.mind[row].layers.empty()) {
      npcs.mind[row].settled_at = npcs.stride[row].goal;
    }
  }

  void set_out(const Patrol& order) const {
    head_for(scene, row, order.points[layer.point], scene.settings.orders.point_within);
  }
  void watch(const Patrol& order) const {
    if (errand.within == 0 && !is_within(npcs.position(row), npcs.stride[row].goal, kCell)) {
      set_out(order);  // It was pushed off its one post.
    }
  }
  void get_there(const Patrol& order) const {
    const auto last = static_cast<std::uint32_t>(order.points.size() - 1);
    if (order.mode == PatrolMode::kOnce && layer.point == last) {
      arrive();
    } else if (last == 0) {
      npcs.set(row, kWatchful);
    } else {
      layer.backward = order.mode == PatrolMode::kBackAndForth &&
                       (layer.point == last || (layer.backward && layer.point > 0));
      layer.point = layer.backward ? layer.point - 1 : (layer.point + 1) % (last + 1);
      set_out(order);
    }
  }

  void set_out(const Chase& order) const {
    npcs.set(row, kWatchful);
    watch(order);
  }
  void watch(const Chase& order) const {
    const auto target = find_target();
    if (!target) {
      return;
    }
    const Position there = npcs.position(*target);
    const std::optional<float> pace =
        trailing_pace(scene, row, *target, order.within.value_or(scene.settings.orders.chase_within));
    const bool holds = pace == 0.0F;
    npcs.set(row, kHolding, holds);
    if (holds) {
      npcs.clear(row, kAtDoor);
    } else if (errand.within == 0 ? is_look_due || npcs.has(row, kNewOrder)
                                  : has_moved(*target) && !errand.offset) {
      errand.target_was = there;
      // Close up, the intercept point lies past the target, and it would weave from side to side to get by.
      head_for(scene, row, pace ? there : aim_point(scene, row, *target), scene.settings.orders.point_within);
    }
    npcs.set(row, kTrailing, pace.has_value());
    errand.pace = pace.value_or(0);
  }
  void get_there(const Chase& /*order*/) const {}

  void set_out(const Flee& order) const {
    npcs.set(row, kWatchful);
    const auto threat = find_target();
    if (!threat) {
      return;
    }
    const Escape escape = find_escape(scene, row, *threat, flee_distance(order));
    errand.target_was = npcs.position(*threat);
    if (escape.is_safe) {
      arrive();
    } else if (escape.goal) {
      head_for(scene, row, *escape.goal, scene.settings.orders.point_within);
    } else {
      give_up(scene, row, GiveUpReason::kUnreachable);
    }
  }
  void watch(const Flee& order) const {
    const auto threat = find_target();
    if (!threat) {
      return;
    }
    // Finding an escape floods the ground around both, so a small move of the threat is not worth it.
    const Position there = npcs.position(*threat);
    const Fixed wanted = to_fixed(flee_distance(order));
    if (npcs.z[row] == there.z && !is_within(npcs.position(row), there, wanted)) {
      arrive();
    } else if (has_moved(*threat) && !is_within(errand.target_was, there, wanted / 8) &&
               is_within(errand.goal, there, wanted) && !errand.offset) {
      set_out(order);
    }
  }
  void get_there(const Flee& order) const { set_out(order); }
  [[nodiscard]] double flee_distance(const Flee& order) const {
    return order.distance.value_or(scene.settings.orders.flee_distance);
  }

  void set_out(const Wander& order) const {
    npcs.clear(row, kWatchful);
    const auto spot = wander_spot(scene, row, order.area);
    if (!spot) {
      give_up(scene, row, GiveUpReason::kUnreachable);
    } else if (is_within(*spot, npcs.position(row), to_fixed(scene.settings.orders.point_within))) {
      rest(scene.half_second());
    } else {
      head_for(scene, row, *spot, scene.settings.orders.point_within);
    }
  }
  void watch(const Wander& order) const {
    if (scene.tick > errand.resume_at) {
      set_out(order);
    }
  }
  void get_there(const Wander& order) const { rest(scene.rules.ticks(order.pause)); }
  void rest(Tick ticks) const {
    errand.resume_at = scene.tick + ticks;
    npcs.set(row, kWatchful);
  }
};

}  // namespace

Outcome make_layer(const Scene& scene, Order order,
                   const std::function<std::optional<NpcId>(const NpcRef&)>& find, OrderLayer& layer) {
  const auto check = [&]<class Kind>(Kind& given) -> Outcome {
    given.npc = {};
    if constexpr (std::is_same_v<Kind, GoTo>) {
      return check_goal(scene, given.to, "to");
    } else if constexpr (std::is_same_v<Kind, Patrol>) {
      for (const Position point : given.points) {
        if (Outcome refused = check_goal(scene, point, "points")) {
          return refused;
        }
      }
      return given.points.empty() ? Refusal{Rejection::kBadValue, "points", "a patrol needs at least one point"}
                                  : Outcome();
    } else if constexpr (std::is_same_v<Kind, Wander>) {
      return given.area && !scene.grid.contains(*given.area) ? off_the_map(scene.grid, *given.area, "area")
                                                             : Outcome();
    } else {
      const auto target = find(given.target);
      layer.target = target.value_or(NpcId{});
      return target ? Outcome() : nobody_is(given.target, "target");
    }
  };
  Outcome outcome = std::visit(check, order);
  layer.order = std::make_shared<const Order>(std::move(order));
  return outcome;
}

Refusal own_target() { return {Rejection::kBadValue, "target", "an NPC cannot be its own target"}; }

bool add_layer(Mind& mind, OrderLayer layer) {
  const auto priority_of = [](const OrderLayer& of) { return options_of(of).priority; };
  auto place = std::ranges::lower_bound(mind.layers, priority_of(layer), {}, priority_of);
  if (place != mind.layers.end() && priority_of(*place) == priority_of(layer)) {
    *place = std::move(layer);
  } else {
    place = mind.layers.insert(place, std::move(layer));
  }
  return place + 1 == mind.layers.end();
}

void follow_orders(const Scene& scene) {
  Npcs& npcs = scene.npcs;
  const LookRota rota(scene);
  for_each_flagged(npcs, kNewOrder | kWatchful | kWantsSearch, [&](Row row) {
    if (npcs.active[row] == 0 || npcs.has(row, kMakingWay)) {
      return;
    }
    if (npcs.has(row, kNewOrder)) {
      const Driver driver{scene, row};
      const std::size_t layers = npcs.mind[row].layers.size();
      choose_mover(scene, row);
      if (npcs.has(row, kHasStatus)) {
        choose_speed(scene, row);
      }
      npcs.set(row, kUrgent, options_of(driver.layer).urgency != Urgency::kNone);
      show_activity(npcs, row);
      std::visit([&](const auto& order) { driver.set_out(order); }, *driver.layer.order);
      if (npcs.mind[row].layers.size() == layers) {  // Else it has ended, and the one beneath is new.
        npcs.clear(row, kNewOrder);
      }
    } else if (npcs.has(row, kWatchful)) {
      const Driver driver{scene, row, rota.is_due(npcs.id[row])};
      std::visit([&](const auto& order) { driver.watch(order); }, *driver.layer.order);
    }
    if (npcs.has(row, kWantsSearch)) {
      request_search(scene, row);
    }
  });
}

void finish_errand(const Scene& scene, Row row) {
  Mind& mind = scene.npcs.mind[row];
  mind.errand = {};
  mind.ladder.rounds = mind.ladder.failed_yields = 0;
  forget_stall(scene.npcs, row);
  const Driver driver{scene, row};
  std::visit([&](const auto& order) { driver.get_there(order); }, *driver.layer.order);
}

}  // namespace navsim
