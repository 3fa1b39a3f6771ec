#include "npc/searches/repairs.hpp"

#include <algorithm>
#include <iterator>

#include "search/smoothing.hpp"

namespace navsim {

std::optional<Rejoin> find_rejoin(const StepContext& step, Row row) {
  // Cells of the old path that are searched anew: enough to get back onto it, or to find another door.
  constexpr float kToReturn = 12;
  constexpr float kToGoRound = 48;
  constexpr float kLeastKept = 8;
  const Npcs& npcs = step.npcs;
  if (!npcs.moves.request(row).is_repairable || !npcs.locomotion.has_path(row)) {
    return std::nullopt;
  }
  const std::vector<Corner>& corners = npcs.locomotion.path(row).corners;
  const float kept =
      npcs.remaining_length(row) - (npcs.traffic.record[row].detour == Detour::kNone ? kToReturn : kToGoRound);
  const Obstacles obstacles = step.obstacles(row);
  for (std::uint32_t next = npcs.locomotion.cursor(row).index; kept > kLeastKept && next < corners.size();
       ++next) {
    const Position from = corners[next - 1].at;
    const Corner& to = corners[next];
    if (to.rest < kept && !npcs.locomotion.path(row).crosses_link(from, next)) {
      const Position point = moved(to.at, capped(between(to.at, from), kept - to.rest));
      const Cell cell = waypoint_of(point, obstacles.radius);
      if (obstacles.can_walk(standing_on(cell, obstacles.radius), point)) {
        return Rejoin{cell, next};
      }
    }
  }
  return std::nullopt;
}

NpcPath repaired(const StepContext& step, Row row, const Obstacles& obstacles, const Path& found,
                 Rejoin rejoin) {
  const Npcs& npcs = step.npcs;
  const PathSettings& settings = step.settings.path;
  const Position joint = standing_on(rejoin.cell, obstacles.radius);
  std::vector<Position> points = points_of(obstacles, npcs.position(row), found, joint);
  if (!npcs.locomotion.is_direct(row)) {
    points = round_corners(obstacles, pull_string(obstacles, points, settings.cost), settings);
  }
  const NpcPath& old = npcs.locomotion.path(row);
  const std::span<const Corner> kept = std::span(old.corners).subspan(rejoin.corner);
  if (!obstacles.can_walk(joint, kept.front().at)) {  // It has to get back onto the old segment first.
    const Position from = old.corners[rejoin.corner - 1].at;
    points.push_back(moved(joint, nearest_on_segment(between(joint, from), between(from, kept.front().at))));
  }
  std::ranges::transform(kept, std::back_inserter(points), &Corner::at);
  return path_through(obstacles, points, std::min<std::size_t>(old.unsmoothed, kept.size()));
}

}  // namespace navsim
