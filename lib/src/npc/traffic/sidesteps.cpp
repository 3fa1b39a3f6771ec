#include "npc/traffic/sidesteps.hpp"

#include <algorithm>

namespace navsim {
namespace {

/// The cells near a body that stop it. It is a quick and rough stand-in for Obstacles::slide().
class NearWalls {
 public:
  NearWalls(const StepContext& step, Row row, float probe) : radius_(in_cells(step.npcs.radius[row])) {
    const Position at = step.npcs.position(row);
    const Area area = cells_under(at, at, step.npcs.radius[row] + in_fixed(probe));
    const TerrainTable& terrain = step.terrain(row);
    if (terrain.is_plain(area)) {
      return;
    }
    const Obstacles obstacles = step.obstacles(row);
    for_each_cell(area, [&](Cell cell) {
      if (!terrain.is_plain(cell) && count_ < cells_.size() && length(away_from(cell, at)) < radius_ + probe &&
          obstacles.blocks_movement(cell)) {
        cells_[count_++] = between(at, centre_of(cell));
      }
    });
  }

  [[nodiscard]] bool empty() const { return count_ == 0; }

  /// Where a move ends. It is made in two halves, so that the body's centre does not get into a wall.
  [[nodiscard]] Vec2 slide(Vec2 move) const { return pushed_out(pushed_out(move * 0.5F) + move * 0.5F); }

  /// How much play the body has along a line, looking `probe` far each way.
  [[nodiscard]] float width_along(Vec2 side, float probe) const {
    return dot(slide(side * probe) - slide(side * -probe), side);
  }

 private:
  [[nodiscard]] Vec2 pushed_out(Vec2 at) const {
    for (int push = 0; push < 2; ++push) {
      Vec2 nearest{0, 0};
      float least = 0.96F * radius_ * radius_;
      for (const Vec2 cell : std::span(cells_).first(count_)) {
        const Vec2 offset = at - cell;
        const Vec2 away{offset.x - std::clamp(offset.x, -0.5F, 0.5F),
                        offset.y - std::clamp(offset.y, -0.5F, 0.5F)};
        nearest = dot(away, away) < least ? away : nearest;
        least = std::min(dot(away, away), least);
      }
      if (nearest == Vec2{0, 0}) {
        return least > 0 ? at : Vec2{0, 0};
      }
      at += nearest * (radius_ / root(least) - 1);
    }
    return at;
  }

  float radius_;
  std::array<Vec2, 64> cells_;
  std::size_t count_ = 0;
};

}  // namespace

Sidestep Sidesteps::take_best() {
  Sidestep& best = *std::ranges::max_element(std::span(options).first(count), {}, &Sidestep::score);
  return std::exchange(best, options[--count]);
}

float probe_length(Fixed radius) { return std::max(2 * in_cells(radius), 0.3F); }

Sidesteps find_sidesteps(const StepContext& step, Row row, const Lane& lane,
                         std::span<const Neighbour> neighbours) {
  constexpr float kDiagonal = 0.70710678F;
  const float probe = probe_length(step.npcs.radius[row]);
  const NearWalls walls(step, row, probe);
  const Vec2 left = -right_of(lane.heading);
  // It would rather go toward its own goal, and keep to its last choice. Dodging keeps right, so it leans to
  // the claimant's left.
  const Vec2 liked = heading_of(step, row) * 0.9F + step.npcs.traffic.record[row].heading * 0.1F + left * 0.4F;
  const auto& [start, middle, end] = lane.points;

  Sidesteps found;

  for (const Vec2 heading :
       {left, -left, lane.heading, Vec2{1, 0}, Vec2{0, 1}, Vec2{-1, 0}, Vec2{0, -1}, Vec2{kDiagonal, kDiagonal},
        Vec2{-kDiagonal, kDiagonal}, Vec2{-kDiagonal, -kDiagonal}, Vec2{kDiagonal, -kDiagonal}}) {
    const Vec2 move = walls.empty() ? heading * probe : walls.slide(heading * probe);
    const float moved = length(move);
    if (moved < 0.4F * probe) {
      continue;
    }

    const Vec2 first = nearest_on_segment(start - move, middle - start);
    const Vec2 second = nearest_on_segment(middle - move, end - middle);
    const float clear =
        std::min(std::min(dot(first, first), dot(second, second)) / (lane.radii * lane.radii), 1.0F);
    // It wants most to be clear of the lane, and of other bodies. Failing that, it backs away from the
    // claimant.
    float score = 1.5F * clear + (0.2F * length(move - start) + dot(move, liked)) / probe;
    for (const Neighbour& other : neighbours) {
      const Vec2 apart = other.apart - move;
      score -= 1.4F * std::max(1 - dot(apart, apart) / (other.radii * other.radii), 0.0F);
    }
    found.options.at(found.count++) = {heading, move / moved, score};
  }
  found.is_narrow = !walls.empty() && walls.width_along(left, probe) < 0.9F * std::min(probe, lane.radii);
  return found;
}

}  // namespace navsim
