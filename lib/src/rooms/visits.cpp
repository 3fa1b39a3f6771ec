#include "rooms/visits.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "grid/placement.hpp"
#include "npc/facing/facing.hpp"
#include "rooms/sentences.hpp"
#include "rooms/tasks.hpp"

namespace navsim {
namespace {

Interaction interaction_with(const Target& target) {
  // The first match wins. "board" is last, so that it does not match "desk-with-keyboard" or "coffee-cupboard".
  constexpr std::array kKinds{std::pair{"desk", Interaction::kWork}, std::pair{"server", Interaction::kInspect},
                              std::pair{"coffe", Interaction::kCoffee}, std::pair{"shelf", Interaction::kRead},
                              std::pair{"board", Interaction::kPoint}};
  const std::string name = joined(words_of(target.id));
  const auto found = std::ranges::find_if(
      kKinds, [&](const auto& kind) { return name.find(kind.first) != std::string::npos; });
  return found == kKinds.end() ? Interaction::kLook : found->second;
}

/// Where a body of this width may stand to be at the target, best first.
std::vector<Cell> approach_cells(const Target& target, std::int32_t width) {
  const Area floor = floor_of(*target.room);
  const Area& spot = target.spot;
  if (target.prop == nullptr) {
    // A prop may cover the place, so nearby cells will do too. An explicit position allows only its own cell.
    constexpr std::int32_t kLeeway = 4;
    std::vector<Cell> cells = cells_by_nearness(
        shared_by(grown(spot, target.id == "position" ? 0 : kLeeway), floor), {spot.x0, spot.y0});
    std::ranges::stable_partition(cells, [&](Cell cell) { return spot.contains(cell); });
    return cells;
  }
  const Area kept_out{spot.x0 - width / 2, spot.y0 - width / 2, spot.x1 + (width - 1) / 2,
                      spot.y1 + (width - 1) / 2, spot.z};
  std::vector<Cell> cells = cells_by_nearness(shared_by(grown(kept_out, 1), floor), middle_of(*target.room));
  std::erase_if(cells, [&](Cell cell) {
    const Cell nearest = nearest_in(kept_out, cell);
    return std::abs(nearest.x - cell.x) + std::abs(nearest.y - cell.y) != 1;
  });
  return cells;
}

OrderLayer* layer_of(const StepContext& step, const RoomAccess& rooms, const Visit& visit) {
  const auto row = step.npcs.find(visit.npc());
  return row ? task_layer(rooms.orders, *row, Navigate::kPriority) : nullptr;
}

/// The reason to report when a command has removed or replaced the visit's order.
CancelReason why_lost(const StepContext& step, const Visit& visit) {
  const auto row = step.npcs.find(visit.npc());
  const bool is_replaced = row && step.npcs.orders.find(*row, Navigate::kPriority);
  return is_replaced ? CancelReason::kNewNavigation : CancelReason::kUserCancel;
}

void call_off(const StepContext& step, const RoomAccess& rooms, const Visit& visit, CancelReason reason) {
  const bool is_lost = layer_of(step, rooms, visit) == nullptr;
  if (visit.arrival.interaction != Interaction::kNone) {  // Otherwise it was just turning on the spot.
    rooms.transitions.report(BotNavigateCancel{visit.arrival, is_lost ? why_lost(step, visit) : reason});
  }
  if (!is_lost) {
    end_task(rooms, *step.npcs.find(visit.npc()), Navigate::kPriority);
  }
}

void face_target(const StepContext& step, Facings& facings, Row row, const Area& faced) {
  const Npcs& npcs = step.npcs;
  const Position at = npcs.position(row);
  if (facings.has_gaze[row] == Toggle::kOff && !npcs.locomotion.has_path(row) && npcs.active[row] != 0 &&
      !faced.contains(cell_of(at))) {
    const MilliDegrees wanted = facing_of(at, centre_of(nearest_in(faced, cell_of(at))));
    facings.angle[row] = turned(facings.angle[row], wanted + facings.offset[row], turn_limits(step.rules));
  }
}

/// The tick by which an NPC that starts turning now can have turned 180 degrees.
Tick end_of_turn(const StepContext& step) {
  return step.tick + kHalfTurn / std::max(turn_limits(step.rules).fastest, 1) + 2;
}

std::optional<std::vector<PropMatch>> alternatives(const Target& chosen, std::span<const Target> equals) {
  constexpr std::size_t kMostMatches = 9;
  if (equals.size() < 2 || chosen.prop == nullptr) {  // Places, such as doors, have no numbers to choose by.
    return std::nullopt;
  }
  std::vector matches{chosen};
  for (const Target& other : equals) {
    if (other.prop != chosen.prop && matches.size() < kMostMatches) {
      matches.push_back(other);
    }
  }
  return matches_of(matches, chosen.room->id);
}

BotNavigate announcement(const Visit& visit, const Target& target, Cell stand, std::span<const Target> equals) {
  const Room& room = *target.room;
  const Cell first = in_room(room, {target.spot.x0, target.spot.y0});
  const Cell own = in_room(room, stand);
  return {visit.arrival,
          {own.x, own.y},
          target.id,
          {first.x, first.y},
          visit.arrival.prop_name,
          zone_of(room, first),
          visit.arrival.interaction == Interaction::kNone,
          alternatives(target, equals)};
}

std::string name_for(const Target& target) {
  constexpr auto kZones = names_of(Zone{});
  const auto zone = std::ranges::find(kZones, target.id);
  return display_name(target.prop == nullptr && zone != kZones.end()
                          ? in_words(static_cast<Zone>(zone - kZones.begin()))
                          : target.id);
}

}  // namespace

Visitor visitor_of(const Npcs& npcs, Row row, const Room* room) {
  return {npcs.id[row], session_key(npcs, row), room != nullptr ? room->id : ""};
}

std::vector<PropMatch> matches_of(std::span<const Target> props, std::string_view room_id) {
  std::vector<PropMatch> matches;
  std::map<const Room*, std::vector<std::string>> names;
  for (const Target& target : props) {
    if (target.prop == nullptr) {
      continue;
    }
    const Room& room = *target.room;
    std::vector<std::string>& own = names[&room];
    if (own.empty()) {
      own = indexed_names(room);
    }
    matches.push_back({own[target.prop - room.props.data()] + (room.id == room_id ? "" : " in " + room.id),
                       zone_of(room, target.prop->at)});
  }
  return matches;
}

bool start_visit(const StepContext& step, const RoomAccess& rooms, Reservations& reservations, Row row,
                 const Target& target, std::span<const Target> equals) {
  const Npcs& npcs = step.npcs;
  const Position at = npcs.position(row);
  const std::vector<Cell> cells = approach_cells(target, step.filter(row).movement.width);
  const std::optional<Cell> free = reservations.first_free(cells, *target.room);
  if (!free) {
    return false;
  }
  const Cell own = cell_of(at);
  const bool is_beside =
      target.prop != nullptr && std::ranges::count(cells, own) > 0 && reservations.is_free(own);
  const bool is_there = !npcs.locomotion.has_path(row) && (is_beside || own == *free);
  Visit visit{{visitor_of(npcs, row, target.room), target.id, name_for(target),
               is_there ? Interaction::kNone : interaction_with(target)},
              target.faced,
              target.prop != nullptr};

  const Visit* earlier = rooms.state.visits.find(visit.npc());
  const OrderLayer* layer = task_layer(rooms.orders, row, Navigate::kPriority);
  const bool has_earlier = earlier != nullptr;
  const bool is_at_it =
      is_there && has_earlier && earlier->faced == visit.faced && layer != nullptr && layer->task->until > 0;
  if (!is_at_it) {
    if (has_earlier) {
      call_off(step, rooms, *earlier, CancelReason::kNewNavigation);
    }
    rooms.state.visits.put(visit);
    const Task going{.activity = Activity::kNavigatingToProp,
                     .speed_factor = npcs.has_routine[row] == Toggle::kOn
                                         ? static_cast<float>(step.settings.rooms.navigate_speed_factor)
                                         : 1,
                     .room = target.room->area};
    const Task turning{.activity = Activity::kArrivedAtProp, .until = end_of_turn(step)};
    rooms.transitions.give_task(row, Navigate::kPriority, is_there ? at : standing_on(*free, npcs.radius[row]),
                                is_there ? turning : going);
  }
  rooms.transitions.report(announcement(visit, target, is_there ? own : *free, equals));
  if (is_there) {
    rooms.transitions.report(std::move(visit.arrival));
  }
  return true;
}

void cancel_visit(const StepContext& step, const RoomAccess& rooms, NpcId npc, CancelReason reason) {
  if (const Visit* visit = rooms.state.visits.find(npc)) {
    call_off(step, rooms, *visit, reason);
    rooms.state.visits.erase(npc);
  }
}

void cancel_visits_to(const StepContext& step, const RoomAccess& rooms, const std::string& prop,
                      const Area& area) {
  rooms.state.visits.commit();
  std::erase_if(rooms.state.visits.entries, [&](const Visit& visit) {
    const bool is_hit = visit.is_prop && visit.faced == area && visit.arrival.prop_id == prop;
    if (is_hit) {
      call_off(step, rooms, visit, CancelReason::kPropRemoved);
    }
    return is_hit;
  });
}

void keep_visits(const StepContext& step, const RoomAccess& rooms) {
  std::erase_if(rooms.state.visits.entries, [&](const Visit& visit) {
    const OrderLayer* layer = layer_of(step, rooms, visit);
    if (layer == nullptr) {
      call_off(step, rooms, visit, CancelReason::kUserCancel);
      return true;
    }
    const Row row = *step.npcs.find(visit.npc());
    if (layer->task->until > 0 && step.tick >= layer->task->until) {
      end_task(rooms, row, Navigate::kPriority);
      return true;
    }
    hold_post(step, rooms, row);
    return false;
  });
}

void settle_visits(const StepContext& step, const RoomAccess& rooms, Facings& facings) {
  std::erase_if(rooms.state.visits.entries, [&](const Visit& visit) {
    OrderLayer* layer = layer_of(step, rooms, visit);
    if (layer == nullptr) {
      rooms.transitions.report(BotNavigateFailed{visit.arrival, NavigateError::kUnreachable,
                                                 "The way to the " + visit.arrival.prop_name + " is blocked."});
      return true;
    }
    const Row row = *step.npcs.find(visit.npc());
    Task& task = *layer->task;
    if (task.is_there && task.until == 0) {
      task.activity = Activity::kArrivedAtProp;
      task.until = end_of_stay(step, row, step.settings.rooms.dwell_min, step.settings.rooms.dwell_max);
      rooms.transitions.update_activity(row);
      rooms.transitions.report(visit.arrival);
    }
    if (task.is_there && layer == &rooms.orders.top(row)) {
      face_target(step, facings, row, visit.faced);
    }
    return false;
  });
}

}  // namespace navsim
