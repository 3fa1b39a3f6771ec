#include "npc/traffic/detours.hpp"

#include <algorithm>

namespace navsim {
namespace {

using Entries = std::vector<CostOverlay::Entry>;

/// Blocks the cells that a body takes up. One that it only grazes stays open.
void add_body(const Npcs& npcs, Row row, Entries& entries) {
  const Position at = npcs.position(row);
  const Fixed core = npcs.radius[row] - npcs.radius[row] / 4;
  for_each_cell(cells_under(at, at, core), [&](Cell cell) {
    if (reaches_into(at, core, area_of(cell))) {
      entries.push_back({cell, CostOverlay::kBlocked});
    }
  });
}

bool is_taken(const CostOverlay& overlay, Cell cell, MovementClass movement) {
  return any_cell(footprint(cell, movement.width),
                  [&](Cell under) { return overlay.extra_at(under) == CostOverlay::kBlocked; });
}

/// The free cell that is the shortest walk from a taken goal. Where the NPC is near enough to tell, it has to
/// be one that the NPC can get to.
std::optional<Cell> nearest_free(const StepContext& step, const SearchRequest& request,
                                 const CostOverlay& overlay) {
  constexpr float kLongestWalkRound = 16;
  // Of two cells that are about as near to the goal, it takes the one that is nearer to itself.
  constexpr float kOwnWalkWeight = 0.1F;
  QueryFilter filter = request.filter;
  filter.overlay = nullptr;
  const float reach =
      static_cast<float>(std::max(step.settings.path.goal_reach, 2.0) + filter.movement.width - 1);
  const std::vector<Reached> around = step.planner.flood(step.grid, request.to, filter, reach);
  const CostOverlay bodies = blocked_part(overlay);
  filter.overlay = &bodies;
  const Position from = centre_of(request.from);
  const bool is_near = is_within(from, centre_of(request.to), in_fixed(reach + 2));
  const std::vector<Reached> own =
      is_near ? step.planner.flood(step.grid, request.from, filter, kLongestWalkRound) : std::vector<Reached>();

  std::optional<Cell> best;
  float least = 0;
  for (const Reached& candidate : around) {
    const auto walk = std::ranges::find(own, candidate.cell, &Reached::cell);
    if (is_near ? walk == own.end() : is_taken(bodies, candidate.cell, filter.movement)) {
      continue;
    }
    const float cost = candidate.distance +
                       kOwnWalkWeight * (is_near ? walk->distance : distance(from, centre_of(candidate.cell)));
    if (!best || cost < least) {
      least = cost;
      best = candidate.cell;
    }
  }
  return best;
}

/// Adds what the NPC sees of those around it: oncoming walkers, and NPCs that will not move for it in
/// particular.
void add_neighbours(const StepContext& step, Row row, Entries& entries) {
  constexpr Fixed kSight = 12 * kCell;
  constexpr Fixed kOncomingCost = kCell / 2;
  const Npcs& npcs = step.npcs;
  const Position at = npcs.position(row);
  const bool goes_round = npcs.traffic.record[row].detour == Detour::kRoundStanding;
  const bool has_tried_pushing = npcs.moves.request(row).headway.deadlocks > 1;
  step.for_each_reaching(row, kSight, [&](Row other) {
    const Position there = npcs.position(other);
    if (other == row || !is_within(at, there, kSight) || npcs.stands_firm(other)) {
      return;
    }
    const bool is_idle = !npcs.moves.has_request(other);
    const bool is_wedged =
        is_idle && has_tried_pushing && is_within(at, there, npcs.radius[row] + npcs.radius[other] + 2 * kCell);
    if (goes_round && (is_wedged || will_not_move_for(npcs, other, row))) {
      add_body(npcs, other, entries);
    } else if (!is_idle && dot(npcs.locomotion.cursor(other).along, unit(between(at, there))) < -0.3F) {
      entries.push_back({cell_of(there), kOncomingCost});
    }
  });
}

}  // namespace

std::optional<Row> chased_by(const Npcs& npcs, Row row) {
  return npcs.activity[row] == Activity::kChasing ? npcs.find(npcs.orders.record(npcs.orders.top(row)).target)
                                                  : std::nullopt;
}

bool will_not_move_for(const Npcs& npcs, Row other, Row row) {
  if (npcs.stands_firm(other) || (npcs.is_giant_to(other, row) && !npcs.locomotion.has_path(other))) {
    return true;
  }
  const std::optional<Row> target = chased_by(npcs, row);
  return target && !npcs.is_walking(other) && (target == other || target == chased_by(npcs, other));
}

CostOverlay blocked_part(const CostOverlay& overlay) {
  CostOverlay blocked = overlay;
  std::erase_if(blocked.entries,
                [](const CostOverlay::Entry& entry) { return entry.extra != CostOverlay::kBlocked; });
  return blocked;
}

void record_congestion(const StepContext& step, CostOverlay& congestion) {
  if (step.tick % step.half_second() != 0) {
    return;
  }
  // Twice a second each cost falls by a quarter, and each slowed walker adds to its cell. A cell in which one
  // stands still comes to cost as much as a detour of four times kStandstill.
  constexpr float kStandstill = 0.8F;
  const Npcs& npcs = step.npcs;
  Entries entries = std::move(congestion.entries);
  for (CostOverlay::Entry& entry : entries) {
    entry.extra -= entry.extra / 4;
  }
  std::erase_if(entries, [](const CostOverlay::Entry& entry) { return entry.extra < kCell / 4; });
  for_each_match(npcs.traffic.not_free(), [&](Row row) {
    const float speed = npcs.locomotion.speed(row);
    if (npcs.is_walking(row) &&
        npcs.traffic.record[row].lost > speed * static_cast<float>(step.half_second())) {
      const float slowed =
          1 - std::max(dot(npcs.velocity(row), npcs.locomotion.cursor(row).along) / speed, 0.0F);
      if (slowed > 0.4F) {
        entries.push_back({cell_of(npcs.position(row)), in_fixed(slowed * kStandstill)});
      }
    }
  });
  congestion = CostOverlay::sum_of(std::move(entries));
}

std::span<const Row> DetourPlanner::immovable() {
  if (!immovable_) {
    immovable_.emplace();
    for (Row row = 0; row < step_.npcs.size(); ++row) {
      if (step_.npcs.active[row] != 0 && step_.npcs.stands_firm(row)) {
        immovable_->push_back(row);
      }
    }
  }
  return *immovable_;
}

void DetourPlanner::prepare(Row row, SearchRequest& request) {
  // A jam that is further off will have changed by the time that the NPC gets there.
  constexpr Fixed kSeesJamsWithin = 16 * kCell;
  constexpr Fixed kKnowsStandingWithin = 128 * kCell;
  const Npcs& npcs = step_.npcs;
  const Detour detour = npcs.traffic.record[row].detour;
  if (detour == Detour::kNone) {
    return;
  }
  const Position at = npcs.position(row);
  Entries entries = step_.congestion.entries_in(cells_under(at, at, kSeesJamsWithin));
  add_neighbours(step_, row, entries);
  for (const Row other : detour == Detour::kRoundStanding ? immovable() : std::span<const Row>()) {
    if (other != row && npcs.can_collide(row, other) &&
        is_within(at, {npcs.x[other], npcs.y[other], at.z}, kKnowsStandingWithin)) {
      add_body(npcs, other, entries);
    }
  }
  const CostOverlay& overlay = overlays_.emplace_back(CostOverlay::sum_of(std::move(entries)));
  request.filter.overlay = &overlay;
  if (is_taken(overlay, request.to, request.filter.movement)) {
    request.to = nearest_free(step_, request, overlay).value_or(request.to);
  }
}

}  // namespace navsim
