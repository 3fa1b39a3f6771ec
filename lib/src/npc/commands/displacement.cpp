#include "npc/commands/displacement.hpp"

#include <algorithm>

#include "npc/commands/disc_set.hpp"

namespace navsim {
namespace {

std::optional<Position> free_spot(const CommandContext& context, Row row, const Area& area,
                                  const DiscSet& promised) {
  const StepContext& step = context.step;
  const Npcs& npcs = context.npcs;
  const Obstacles obstacles = step.obstacles(row);
  const auto is_free = [&](Position spot) {
    const auto is_in_way = [&](Row other) {
      const Position there = npcs.position(other);
      return npcs.active[other] != 0 && npcs.can_collide(row, other) && other != row &&
             is_within(spot, there, obstacles.radius + npcs.radius[other] - kSkin);
    };
    return spot.z == area.z && !reaches_into(spot, obstacles.radius, area) &&
           !promised.overlaps(spot, obstacles.radius, npcs.layer[row]) && obstacles.fits(spot) &&
           !context.bodies.any_over(cells_under(spot, spot, obstacles.radius), is_in_way);
  };
  // Each wider flood begins with the cells of the last.
  std::size_t tried = 0;
  for (std::int32_t limit = 4; limit < 4 * kMaxMapSide; limit *= 2) {
    const std::vector<Reached> ground =
        step.planner.flood(step.grid, step.waypoint(row), on_foot(obstacles.filter), static_cast<float>(limit));
    if (ground.size() == tried) {
      break;
    }
    for (; tried < ground.size(); ++tried) {
      if (const Position spot = standing_on(ground[tried].cell, obstacles.radius); is_free(spot)) {
        return spot;
      }
    }
  }
  return std::nullopt;
}

}  // namespace

Outcome displace_from(const CommandContext& context, std::span<const Row> rows, const Area& area) {
  const Npcs& npcs = context.npcs;
  DiscSet promised;
  std::vector<Position> spots;
  for (const Row row : rows) {
    const std::optional<Position> spot = free_spot(context, row, area, promised);
    if (!spot) {
      return Refusal{
          Rejection::kNoRoom, "displace",
          "NPC " + std::to_string(static_cast<std::uint32_t>(npcs.id[row])) + " has no free ground to move to"};
    }
    promised.add(spots.emplace_back(*spot), npcs.radius[row], npcs.layer[row]);
  }
  for (std::size_t i = 0; i < rows.size(); ++i) {
    context.transitions.displace(rows[i], spots[i]);
    context.bodies.note_placed(rows[i]);
  }
  return std::nullopt;
}

}  // namespace navsim
