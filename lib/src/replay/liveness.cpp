#include "replay/liveness.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "replay/ground_rules.hpp"

namespace navsim {
namespace {

double slowest_ground(const World& world) {
  const SpeedSettings& speeds = world.settings().speed;
  double slowest = std::min({1.0, speeds.rough, speeds.uphill, speeds.downhill});
  const auto take = [&](const auto& ground) {
    slowest = ground.speed_factor > 0 ? std::min(slowest, ground.speed_factor) : slowest;
  };
  std::ranges::for_each(world.map().legend, take);
  for (const Role& role : world.roles()) {
    std::ranges::for_each(role.terrain, take);
  }
  return slowest;
}

/// The jump of a link counts as nothing, so that the length does not depend on where its ends lie.
double length_left(const NpcState& npc, std::span<const Position> corners, const LinkTimes& links) {
  double left = 0;
  Position at = npc.pos;
  for (const Position corner : corners) {
    const double east = to_cells(corner.x - at.x);
    const double south = to_cells(corner.y - at.y);
    left += links.ticks_between(at, corner, npc.radius) > 0
                ? 0
                : std::sqrt(east * east + south * south) + std::abs(corner.z - at.z);
    at = corner;
  }
  return left;
}

}  // namespace

std::vector<Walk> walks_of(const World& world) {
  const std::vector<NpcState> npcs = world.npcs();
  const bool are_links_busy = std::ranges::count(npcs, Activity::kCrossing, &NpcState::activity) > 0;
  const double ground = slowest_ground(world);
  const LinkTimes links(world);
  std::vector<Walk> walks;
  for (const NpcState& npc : npcs) {
    const NpcDetails details = world.details(npc.id).value_or(NpcDetails{});
    const std::vector<Position> corners = world.path_of(npc.id);
    const auto is_link = [&](Position from, Position to) {
      return links.ticks_between(from, to, npc.radius) > 0;
    };
    const bool is_excused = npc.activity == Activity::kQueueing || npc.activity == Activity::kConversing ||
                            npc.activity == Activity::kCrossing ||
                            (are_links_busy && std::ranges::adjacent_find(corners, is_link) != corners.end());
    // The end of a partial path is not the goal, so what is left of it says nothing.
    if (details.goal && details.speed > 0 && !is_excused && !corners.empty() &&
        npc.path_status != PathStatus::kPartial &&
        !std::holds_alternative<Chase>(world.orders_of(npc.id).back().record->order)) {
      walks.push_back(
          {npc.id, *details.goal, length_left(npc, corners, links), ground * to_cells(details.speed)});
    }
  }
  return walks;
}

Tick patience_of(const World& world) {
  const StuckSettings& settings = world.settings().stuck;
  constexpr Tick kSampling = 4;  // Seconds, for the gaps between the engine's measurements.
  return (settings.rounds + 5) * settings.give_up_after.to_ticks(world.tick_rate()) +
         kSampling * world.tick_rate();
}

std::optional<NpcId> Liveness::find_overdue(Tick now, Tick patience, std::span<const Walk> walks) {
  const std::vector<Best> earlier = std::exchange(bests_, {});
  auto before = earlier.begin();
  std::optional<NpcId> overdue;
  for (const Walk& walk : walks) {
    before = std::find_if(before, earlier.end(), [&](const Best& best) { return best.walk.npc >= walk.npc; });
    const bool is_no_nearer = before != earlier.end() && before->walk.npc == walk.npc &&
                              before->walk.goal == walk.goal && walk.left >= before->walk.left;
    Best& best = bests_.emplace_back(is_no_nearer ? *before : Best{walk, now});
    best.setback = std::max(best.setback, walk.left - best.walk.left);
    best.walk.speed = std::min(best.walk.speed, walk.speed);
    // The engine measures in other ticks than these, so it is given twice the time that it promises.
    const double allowed = 2 * (static_cast<double>(patience) + 3 * best.setback / best.walk.speed);
    if (!overdue && static_cast<double>(now - best.tick) > allowed) {
      overdue = walk.npc;
    }
  }
  return overdue;
}

}  // namespace navsim
