#include "npc/errands.hpp"

#include <array>
#include <utility>

namespace navsim {

const OrderOptions& options_of(const OrderLayer& layer) {
  return std::visit([](const auto& order) -> const OrderOptions& { return order.options; }, *layer.order);
}

std::string label_of(const Npcs& npcs, Row row) {
  const std::vector<OrderLayer>& layers = npcs.mind[row].layers;
  return layers.empty() ? std::string() : options_of(layers.back()).label;
}

float rest_of_way(const Npcs& npcs, Row row) {
  const Milestone& corner = npcs.mind[row].way->corners[npcs.stride[row].cursor];
  return distance(npcs.position(row), corner.at) + corner.rest;
}

void head_for(const Scene& scene, Row row, Position goal, double within) {
  constexpr double kTolerance = 0.001;
  Errand& errand = scene.npcs.mind[row].errand;
  errand = {.goal = goal,
            .within = to_fixed(within + kTolerance),
            .offset = {},
            .target_was = errand.target_was,
            .facing_off = errand.facing_off};
  request_search(scene, row);
}

void request_search(const Scene& scene, Row row) {
  Npcs& npcs = scene.npcs;
  npcs.clear(row, kWantsSearch);
  const bool has_errand = npcs.mind[row].errand.within > 0;
  if (has_errand && !npcs.has(row, kQueued | kMakingWay)) {
    npcs.set(row, kQueued);
    npcs.path_status[row] = PathStatus::kComputing;
    scene.affairs.search_queue.push_back(npcs.id[row]);
  }
}

void take_way(Npcs& npcs, Row row, std::shared_ptr<const Way> way, Fixed within) {
  npcs.stride[row].goal = way->corners.back().at;
  npcs.stride[row].within = within;
  npcs.set(row, kHasDoors, !way->doors.empty());
  npcs.set(row, kFollowing);
  npcs.mind[row].way = std::move(way);
  take_corner(npcs, row, 1);
}

void take_corner(Npcs& npcs, Row row, std::uint32_t cursor) {
  const std::vector<Milestone>& corners = npcs.mind[row].way->corners;
  const Milestone& corner = corners[cursor];
  Stride& stride = npcs.stride[row];
  stride.cursor = cursor;
  stride.corner_x = corner.at.x;
  stride.corner_y = corner.at.y;
  stride.along = unit(between(corners[cursor - 1].at, corner.at));
  const bool is_climb = corner.at.z != npcs.z[row];
  const bool is_before_stairs = cursor + 1 < corners.size() && corners[cursor + 1].at.z != corner.at.z;
  stride.run_out = is_climb || is_before_stairs ? 0 : corner.rest;
  npcs.set(row, kOnStairs, is_climb);
  npcs.set(row, kTurning);
}

void halt(Npcs& npcs, Row row) {
  npcs.clear(row, kFollowing | kQueued | kWantsSearch | kReached | kHolding | kTrailing | kOnStairs |
                      kHasDoors | kAtDoor);
  npcs.mind[row].way = nullptr;
  npcs.path_status[row] = PathStatus::kNone;
}

void start_over(Npcs& npcs, Row row) {
  halt(npcs, row);
  forget_stall(npcs, row);
  Mind& mind = npcs.mind[row];
  mind.errand = {};
  mind.ladder = {.obstruction = {}, .clears = mind.ladder.clears, .clears_until = mind.ladder.clears_until};
  mind.settled_at.reset();
  mind.climbed = 0;
  npcs.clear(row, kWatchful | kUrgent | kMakingWay);
  npcs.set(row, kNewOrder, !mind.layers.empty());
  npcs.sprinting[row] = 0;
  show_activity(npcs, row);
}

void end_order(Npcs& npcs, Row row) {
  npcs.mind[row].layers.pop_back();
  start_over(npcs, row);
}

void give_up(const Scene& scene, Row row, GiveUpReason reason) {
  scene.events.emplace_back(GaveUp{scene.npcs.id[row], reason, label_of(scene.npcs, row)});
  end_order(scene.npcs, row);
  if (reason == GiveUpReason::kUnreachable) {
    scene.npcs.path_status[row] = PathStatus::kInvalid;
  }
}

void teleport(const Scene& scene, Row row, Position to) {
  Npcs& npcs = scene.npcs;
  scene.events.emplace_back(Teleported{npcs.id[row], npcs.position(row), to});
  npcs.x[row] = to.x;
  npcs.y[row] = to.y;
  npcs.z[row] = to.z;
  npcs.vx[row] = npcs.vy[row] = 0;
  scene.crowd.note_change();
  halt(npcs, row);
  npcs.set(row, kPlaced);
  npcs.clear(row, kMakingWay);
  npcs.progress[row] = {};
  Mind& mind = npcs.mind[row];
  mind.settled_at.reset();
  mind.climbed = 0;
  mind.errand.offset.reset();
  mind.errand.nearest = Errand().nearest;
  show_activity(npcs, row);
  request_search(scene, row);
}

void forget_stall(Npcs& npcs, Row row) {
  npcs.progress[row] = {};
  npcs.clear(row, kStalled);
  npcs.stuck[row] = 0;
  npcs.mind[row].ladder.taken = 0;
  npcs.mind[row].ladder.attempt = 0;
}

void show_activity(Npcs& npcs, Row row) {
  constexpr std::array kOfOrder{Activity::kWalking, Activity::kPatrolling, Activity::kChasing,
                                Activity::kFleeing, Activity::kWandering};
  static_assert(kOfOrder.size() == std::variant_size_v<Order>);
  const std::vector<OrderLayer>& layers = npcs.mind[row].layers;
  Activity& activity = npcs.activity[row];
  if (npcs.active[row] == 0) {
    activity = Activity::kInactive;
  } else if (npcs.has(row, kInTalk)) {
    activity = activity == Activity::kConversing ? activity : Activity::kQueueing;
  } else if (npcs.has(row, kMakingWay)) {
    activity = Activity::kYielding;
  } else if (layers.empty()) {
    const bool is_offline = npcs.has(row, kHasStatus) && npcs.mind[row].identity->status == NpcStatus::kOffline;
    activity = is_offline ? Activity::kOffline : Activity::kIdle;
  } else {
    const OrderLayer& top = layers.back();
    activity = top.duty ? top.duty->activity : kOfOrder.at(top.order->index());
  }
}

}  // namespace navsim
