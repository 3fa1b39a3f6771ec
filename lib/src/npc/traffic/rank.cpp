#include "npc/traffic/rank.hpp"

#include <algorithm>
#include <tuple>

namespace navsim {
namespace {

/// Whether the NPC has walls near on both sides.
bool is_in_narrows(const StepContext& step, Row row, Vec2 heading) {
  constexpr int kWidest = 4;
  const Position at = step.npcs.position(row);
  const TerrainTable& terrain = step.terrain(row);
  const auto has_wall = [&](Vec2 side) {
    for (int cells = 1; cells <= kWidest; ++cells) {
      if (!terrain.is_plain(cell_of(moved(at, side * static_cast<float>(cells))))) {
        return true;
      }
    }
    return false;
  };
  return has_wall(right_of(heading)) && has_wall(-right_of(heading));
}

/// The lower, the better. It is the length of path that the NPC has left, less five bonuses, all in cells. The
/// weights here and in the other files of this folder come from a search over crowds at doors, in mazes and in
/// the open. None is critical.
float rank_of(const StepContext& step, Row row) {
  constexpr float kDoorway = 100;
  constexpr float kJostled = 2;  // Cells.
  const TrafficRecord& record = step.npcs.traffic.record[row];
  // One that is getting somewhere should go on doing so, or two would take turns at pushing each other back.
  const float momentum = 0.4F * record.gained;
  // Those in a doorway come out before others go in.
  const float doorway = kDoorway * record.in_narrows;
  // Nobody is shut out for ever. The bonus is small at first, since taking turns by age is slow. It has a
  // limit, so that in a long jam, where all have reached it, the doorway counts again.
  const float seniority = std::min(0.02F * record.lost * record.lost, 1.3F * kDoorway);
  // In the open, one that a crowd is carrying backward digs in. In a narrow place it has to go on backing off.
  const bool is_swept_back =
      record.gained < -kJostled && record.to_refuge == 0 && !is_in_narrows(step, row, heading_of(step, row));
  const float setback = is_swept_back ? 10 * (-record.gained - kJostled) : 0;
  // Where two cannot pass, the winner is the one that the other has to back off from for the shorter way.
  const float left = record.to_refuge > 0 ? record.to_refuge : step.intents()[row].goal_distance;
  // A giant cannot be made to step aside, so the others have to.
  const float weight = step.npcs.mass[row].value >= kGiantMass ? 3 * kDoorway : 0;
  return left - momentum - doorway - seniority - setback - weight;
}

/// Whether another body of the NPC's size could stand beside this point of its path.
bool has_room_abreast(const TerrainTable& terrain, const PathPoint& point, Fixed radius) {
  const auto fits = [&](float side) {
    const Position spot = moved(point.at, right_of(point.heading) * (side * in_cells(radius)));
    return terrain.is_plain(cells_under(spot, spot, radius / 2));
  };
  return fits(2) || fits(-2);
}

/// The length of path to the first place where two can pass. It is zero if they can where the NPC is.
float distance_to_refuge(const StepContext& step, Row row) {
  constexpr float kFurthest = 1024;
  /// A path that ends first has no refuge, which counts as this much further.
  constexpr float kDeadEnd = 16;
  const Npcs& npcs = step.npcs;
  const Fixed radius = npcs.radius[row];
  const Position at = npcs.position(row);
  if (has_room_abreast(step.terrain(row), {at, npcs.locomotion.cursor(row).along}, radius)) {
    return 0;
  }
  const float spacing = std::max(in_cells(radius), 0.5F);
  for (float length = 16;; length *= 4) {
    const std::vector<PathPoint> points =
        points_ahead(npcs.locomotion.path(row), npcs.locomotion.cursor(row).index, at, length, spacing);
    const auto refuge = std::ranges::find_if(
        points, [&](const PathPoint& point) { return has_room_abreast(step.terrain(row), point, radius); });
    const float walked = spacing * static_cast<float>(refuge - points.begin());
    if (refuge != points.end()) {
      return walked;
    }
    if (walked < length || length >= kFurthest) {
      return walked + kDeadEnd;
    }
  }
}

}  // namespace

std::vector<Row> by_rank(const StepContext& step, std::span<const Row> crowded) {
  std::vector<std::tuple<Tick, float, Row>> ranks;
  ranks.reserve(crowded.size());
  for (const Row row : crowded) {
    if (step.intents()[row].preferred_speed > 0) {
      ranks.emplace_back(std::max(step.npcs.traffic.record[row].demoted_until, step.tick), rank_of(step, row),
                         row);
    }
  }
  std::ranges::sort(ranks);
  std::vector<Row> rows(ranks.size());
  std::ranges::transform(ranks, rows.begin(), [](const auto& rank) { return std::get<Row>(rank); });
  return rows;
}

void count_progress(const StepContext& step, TrafficRecord& record, const Ruling& ruling) {
  constexpr Tick kLongest = 1'000'000'000;
  const Tick period = traffic_period(step.rules);
  const Vec2 heading = heading_of(step, ruling.row);
  const float wanted = step.intents()[ruling.row].preferred_speed * static_cast<float>(period);
  const float gain = dot(step.npcs.velocity(ruling.row), heading) * static_cast<float>(period);
  const bool is_blocked = ruling.meets_anyone && gain < 0.15F * wanted;
  record.blocked =
      static_cast<std::int32_t>(std::clamp<Tick>(record.blocked + (is_blocked ? 1 : -2) * period, 0, kLongest));
  record.gained += gain;
  record.lost += std::max(wanted - std::max(gain, 0.0F), 0.0F);
  record.to_refuge = record.to_refuge > 0 ? std::max(record.to_refuge - gain, 0.0F) : 0;
  if (record.to_refuge == 0 && ruling.is_opposed && wanted > 0) {
    record.to_refuge = distance_to_refuge(step, ruling.row);
    record.in_narrows = record.to_refuge > 0 ? 1 : record.in_narrows;
  }
  // It fades slowly, so that it lasts through the crowd that waits outside.
  const float change = is_in_narrows(step, ruling.row, heading) ? gain : -::fabsf(gain) * 0.04F;
  record.in_narrows = std::clamp(record.in_narrows + change, 0.0F, 1.0F);
}

}  // namespace navsim
