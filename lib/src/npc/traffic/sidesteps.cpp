#include "npc/traffic/sidesteps.hpp"

#include <algorithm>

namespace navsim {
namespace {

using NearWalls = std::array<Vec2, 64>;

/// Lists the cells that would stop the NPC within `probe`, by the vectors to their centres.
std::span<const Vec2> find_walls(const StepContext& step, Row row, float probe, NearWalls& walls) {
  const Position at = step.npcs.position(row);
  const Area area = cells_under(at, at, step.npcs.radius[row] + in_fixed(probe));
  const float reach = in_cells(step.npcs.radius[row]) + probe;
  const TerrainTable& terrain = step.terrain(row);
  const bool has_only_walls = terrain.has_only_walls(area);
  std::size_t count = 0;
  terrain.any_mark(area, [&](Cell cell) {
    walls[count] = between(at, centre_of(cell));
    count += bit(length(away_from(cell, at)) < reach) &
             bit(has_only_walls || step.obstacles(row).blocks_movement(cell));
    return count == walls.size();
  });
  return std::span(walls).first(count);
}

}  // namespace

Sidestep Sidesteps::take_best() {
  Sidestep& best = *std::ranges::max_element(std::span(options).first(count), {}, &Sidestep::score);
  return std::exchange(best, options[--count]);
}

float probe_length(Fixed radius) { return std::max(2 * in_cells(radius), 0.3F); }

Sidesteps find_sidesteps(const StepContext& step, Row row, const ClaimedGround& claimed,
                         std::span<const Neighbour> neighbours) {
  constexpr float kDiagonal = 0.70710678F;
  const float probe = probe_length(step.npcs.radius[row]);
  const Vec2 left = -right_of(claimed.heading);
  const std::array<Vec2, SidestepBatch::kHeadings> headings{left,
                                                            -left,
                                                            claimed.heading,
                                                            Vec2{1, 0},
                                                            Vec2{0, 1},
                                                            Vec2{-1, 0},
                                                            Vec2{0, -1},
                                                            Vec2{kDiagonal, kDiagonal},
                                                            Vec2{-kDiagonal, kDiagonal},
                                                            Vec2{-kDiagonal, -kDiagonal},
                                                            Vec2{kDiagonal, -kDiagonal}};
  NearWalls walls;
  // It would rather go toward its own goal, and keep to its last choice. Dodging keeps right, so it leans to
  // the claimant's left.
  SidestepBatch batch{
      .radius = in_cells(step.npcs.radius[row]),
      .probe = probe,
      .liked = heading_of(step, row) * 0.9F + step.npcs.traffic.record[row].heading * 0.1F + left * 0.4F,
      .claimed = claimed,
      .walls = find_walls(step, row, probe, walls),
      .neighbours = neighbours};
  for (std::size_t lane = 0; lane < headings.size(); ++lane) {
    batch.heading_x[lane] = headings[lane].x;
    batch.heading_y[lane] = headings[lane].y;
  }
  step.kernels.score_sidesteps(batch);

  const auto move = [&](std::size_t lane) { return Vec2{batch.move_x[lane], batch.move_y[lane]}; };
  Sidesteps found;
  for (std::size_t lane = 0; lane < headings.size(); ++lane) {
    found.options[found.count] = {headings[lane], move(lane) / std::max(batch.moved[lane], kCellsPerFixed),
                                  batch.score[lane]};
    found.count += bit(batch.moved[lane] >= 0.4F * probe);
  }
  const float play = dot(move(0) - move(1), left);
  found.is_narrow = !batch.walls.empty() && play < 0.9F * std::min(probe, claimed.radii);
  return found;
}

}  // namespace navsim
