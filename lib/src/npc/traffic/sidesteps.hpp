// The directions in which an NPC could get out of another's way, and how good each is.
#pragma once

#include <array>
#include <span>

#include "npc/traffic/sidestep_batch.hpp"
#include "npc/traffic/surroundings.hpp"

namespace navsim {

struct Sidestep {
  Vec2 heading{0, 0};
  Vec2 toward{0, 0};  ///< The direction in which the walls let that heading take it.
  float score = 0;
};

struct Sidesteps {
  std::array<Sidestep, SidestepBatch::kHeadings> options{};
  std::size_t count = 0;
  bool is_narrow = false;  ///< Walls leave no room for two abreast, so it can only back off.

  /// Removes the best option, and returns it.
  [[nodiscard]] Sidestep take_best();
};

/// How far ahead an NPC tries each direction, in cells.
[[nodiscard]] float probe_length(Fixed radius);

[[nodiscard]] Sidesteps find_sidesteps(const StepContext& step, Row row, const ClaimedGround& claimed,
                                       std::span<const Neighbour> neighbours);

}  // namespace navsim
