// The directions in which an NPC could get out of another's way, and how good each is.
#pragma once

#include <array>
#include <span>

#include "npc/traffic/neighbour.hpp"

namespace navsim {

/// The ground that a claimant needs, from the point of view of the NPC that stands on it.
struct Lane {
  std::array<Vec2, 3> points;  ///< The claimant's place, and two points on the line that it is about to walk.
  Vec2 heading{0, 0};
  float radii = 0;  ///< How far from that line the NPC has to be.
};

struct Sidestep {
  Vec2 heading{0, 0};
  Vec2 toward{0, 0};  ///< The direction in which the walls let that heading take it.
  float score = 0;
};

struct Sidesteps {
  std::array<Sidestep, 11> options{};
  std::size_t count = 0;
  bool is_narrow = false;  ///< Walls leave no room for two abreast, so it can only back off.

  /// Removes the best option, and returns it.
  [[nodiscard]] Sidestep take_best();
};

/// How far ahead an NPC tries each direction, in cells.
[[nodiscard]] float probe_length(Fixed radius);

[[nodiscard]] Sidesteps find_sidesteps(const StepContext& step, Row row, const Lane& lane,
                                       std::span<const Neighbour> neighbours);

}  // namespace navsim
