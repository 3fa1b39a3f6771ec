// Kernels::score_sidesteps tries the directions in which one NPC could get out of another's way, one in each
// lane.
#pragma once

#include <array>
#include <span>

#include "math/kernels.hpp"
#include "npc/traffic/neighbour.hpp"

namespace navsim {

/// The ground that a claimant needs, from the point of view of the NPC that stands on it.
struct ClaimedGround {
  std::array<Vec2, 3> points;  ///< The claimant's place, and two points on the line that it is about to walk.
  Vec2 heading{0, 0};
  float radii = 0;  ///< How far from that line the NPC has to be.
};

/// Lengths are in cells, and points are relative to the NPC.
struct SidestepBatch {
  static constexpr std::size_t kHeadings = 11;
  using Array = std::array<float, 2 * kMostLanes>;

  float radius = 0;
  float probe = 0;  ///< How far it tries to move.
  Vec2 liked{0, 0};
  ClaimedGround claimed;
  std::span<const Vec2> walls;  ///< The centres of the cells near it that stop it.
  std::span<const Neighbour> neighbours;
  Array heading_x{}, heading_y{};
  Array move_x{}, move_y{}, moved{};  ///< Out: where the walls let each heading take it, and how far that is.
  Array score{};                      ///< Out.
};

}  // namespace navsim
