#include "rooms/visits.hpp"

#include <algorithm>
#include <array>

#include "grid/placement.hpp"
#include "npc/errands.hpp"
#include "npc/facing.hpp"
#include "rooms/duties.hpp"
#include "rooms/sentences.hpp"

namespace navsim {
namespace {

Interaction interaction_with(const Target& target) {
  // In this order, a "desk-with-keyboard" is a desk and a "coffee-cupboard" is for coffee.
  constexpr std::array kKinds{std::pair{"desk", Interaction::kWork}, std::pair{"server", Interaction::kInspect},
                              std::pair{"coffe", Interaction::kCoffee}, std::pair{"shelf", Interaction::kRead},
                              std::pair{"board", Interaction::kPoint}};
  const std::string name = joined(words_of(target.id));
  const auto* const found = std::ranges::find_if(
      kKinds, [&](const auto& kind) { return name.find(kind.first) != std::string::npos; });
  return found == kKinds.end() ? Interaction::kLook : found->second;
}

/// Where a body of this width may stand to be at the target, best first.
std::vector<Cell> approach_cells(const Target& target, std::int32_t width) {
  const Area floor = floor_of(*target.room);
  const Area& spot = target.spot;
  if (target.prop == nullptr) {
    // A prop may stand on the place itself, though a position means that cell and no other.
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

auto place_of_visit(Premises& premises, NpcId npc) {
  return std::ranges::lower_bound(premises.visits, npc, {}, &Visit::npc);
}

OrderLayer* layer_of(const Scene& scene, const Visit& visit) {
  const auto row = row_of(scene.npcs.id, visit.npc());
  return row ? duty_layer(scene.npcs.mind[*row], Navigate::kPriority) : nullptr;
}

/// For a visit whose layer a command has taken away.
CancelReason why_lost(const Scene& scene, const Visit& visit) {
  const auto row = row_of(scene.npcs.id, visit.npc());
  const bool is_replaced =
      row && std::ranges::any_of(scene.npcs.mind[*row].layers, [](const OrderLayer& layer) {
        return options_of(layer).priority == Navigate::kPriority;
      });
  return is_replaced ? CancelReason::kNewNavigation : CancelReason::kUserCancel;
}

void call_off(const Scene& scene, const Visit& visit, CancelReason reason) {
  const bool is_lost = layer_of(scene, visit) == nullptr;
  if (visit.arrival.interaction != Interaction::kNone) {  // Else it was only turning.
    scene.events.emplace_back(BotNavigateCancel{visit.arrival, is_lost ? why_lost(scene, visit) : reason});
  }
  if (!is_lost) {
    drop_duty(scene, *row_of(scene.npcs.id, visit.npc()), Navigate::kPriority);
  }
}

void face_target(const Scene& scene, Row row, const Area& faced) {
  Npcs& npcs = scene.npcs;
  const Position at = npcs.position(row);
  if (!npcs.has(row, kLooking | kFollowing) && npcs.active[row] != 0 && !faced.contains(cell_of(at))) {
    const MilliDegrees wanted = facing_of(at, centre_of(nearest_in(faced, cell_of(at))));
    npcs.facing[row] = turned(npcs.facing[row], wanted + npcs.angle_offset[row], turn_limits(scene.rules));
  }
}

/// Enough for a half turn.
Tick end_of_turn(const Scene& scene) {
  return scene.tick + kHalfTurn / std::max(turn_limits(scene.rules).fastest, 1) + 2;
}

BotNavigate announcement(const Visit& visit, const Target& target, Cell stand) {
  const Room& room = *target.room;
  const Cell first = in_room(room, {target.spot.x0, target.spot.y0});
  const Cell own = in_room(room, stand);
  return {visit.arrival,
          {own.x, own.y},
          target.id,
          {first.x, first.y},
          visit.arrival.prop_name,
          zone_of(room, first),
          visit.arrival.interaction == Interaction::kNone};
}

std::string name_for(const Target& target) {
  constexpr auto kZones = names_of(Zone{});
  const auto* const zone = std::ranges::find(kZones, target.id);
  return display_name(target.prop == nullptr && zone != kZones.end()
                          ? in_words(static_cast<Zone>(zone - kZones.begin()))
                          : target.id);
}

}  // namespace

Visitor visitor_of(const Npcs& npcs, Row row, const Room* room) {
  return {npcs.id[row], session_key(npcs, row), room != nullptr ? room->id : ""};
}

bool start_visit(const Scene& scene, Premises& premises, Footholds& footholds, Row row, const Target& target) {
  const Npcs& npcs = scene.npcs;
  const Position at = npcs.position(row);
  const std::vector<Cell> cells = approach_cells(target, scene.filter(row).movement.width);
  const std::optional<Cell> free = footholds.first_free(cells, *target.room);
  if (!free) {
    return false;
  }
  const Cell own = cell_of(at);
  const bool is_beside = target.prop != nullptr && std::ranges::count(cells, own) > 0 && footholds.is_free(own);
  const bool is_there = !npcs.has(row, kFollowing) && (is_beside || own == *free);
  Visit visit{{visitor_of(npcs, row, target.room), target.id, name_for(target),
               is_there ? Interaction::kNone : interaction_with(target)},
              target.faced,
              target.prop != nullptr};

  const auto earlier = place_of_visit(premises, visit.npc());
  const OrderLayer* layer = duty_layer(scene.npcs.mind[row], Navigate::kPriority);
  const bool has_earlier = earlier != premises.visits.end() && earlier->npc() == visit.npc();
  const bool is_at_it =
      is_there && has_earlier && earlier->faced == visit.faced && layer != nullptr && layer->duty->until > 0;
  if (!is_at_it) {
    if (has_earlier) {
      call_off(scene, *earlier, CancelReason::kNewNavigation);
      *earlier = visit;
    } else {
      premises.visits.insert(earlier, visit);
    }
    const Duty going{
        .activity = Activity::kNavigatingToProp,
        .pace = npcs.has(row, kHasStatus) ? static_cast<float>(scene.settings.rooms.navigate_speed_factor) : 1,
        .room = target.room->area};
    const Duty turning{.activity = Activity::kArrivedAtProp, .until = end_of_turn(scene)};
    take_duty(scene, row, Navigate::kPriority, is_there ? at : standing_on(*free, npcs.radius[row]),
              is_there ? turning : going);
  }
  scene.events.emplace_back(announcement(visit, target, is_there ? own : *free));
  if (is_there) {
    scene.events.emplace_back(std::move(visit.arrival));
  }
  return true;
}

void cancel_visit(const Scene& scene, Premises& premises, NpcId npc, CancelReason reason) {
  if (const auto visit = place_of_visit(premises, npc); visit != premises.visits.end() && visit->npc() == npc) {
    call_off(scene, *visit, reason);
    premises.visits.erase(visit);
  }
}

void cancel_visits_to(const Scene& scene, Premises& premises, const std::string& prop, const Area& area) {
  std::erase_if(premises.visits, [&](const Visit& visit) {
    const bool is_hit = visit.is_prop && visit.faced == area && visit.arrival.prop_id == prop;
    if (is_hit) {
      call_off(scene, visit, CancelReason::kPropRemoved);
    }
    return is_hit;
  });
}

void keep_visits(const Scene& scene, Premises& premises) {
  std::erase_if(premises.visits, [&](const Visit& visit) {
    const OrderLayer* layer = layer_of(scene, visit);
    if (layer == nullptr) {
      call_off(scene, visit, CancelReason::kUserCancel);
      return true;
    }
    const Row row = *row_of(scene.npcs.id, visit.npc());
    if (layer->duty->until > 0 && scene.tick >= layer->duty->until) {
      drop_duty(scene, row, Navigate::kPriority);
      return true;
    }
    hold_post(scene, row);
    return false;
  });
}

void settle_visits(const Scene& scene, Premises& premises) {
  std::erase_if(premises.visits, [&](const Visit& visit) {
    OrderLayer* layer = layer_of(scene, visit);
    if (layer == nullptr) {
      scene.events.emplace_back(
          BotNavigateFailed{visit.arrival, NavigateError::kUnreachable,
                            "The way to the " + visit.arrival.prop_name + " is blocked."});
      return true;
    }
    const Row row = *row_of(scene.npcs.id, visit.npc());
    Duty& duty = *layer->duty;
    if (duty.is_there && duty.until == 0) {
      duty.activity = Activity::kArrivedAtProp;
      duty.until = end_of_stay(scene, row, scene.settings.rooms.dwell_min, scene.settings.rooms.dwell_max);
      show_activity(scene.npcs, row);
      scene.events.emplace_back(visit.arrival);
    }
    if (duty.is_there && layer == &scene.npcs.mind[row].layers.back()) {
      face_target(scene, row, visit.faced);
    }
    return false;
  });
}

}  // namespace navsim
