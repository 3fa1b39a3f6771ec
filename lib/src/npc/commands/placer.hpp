// Where a body that is spawned or teleported comes to stand.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <vector>

#include "grid/refusal.hpp"
#include "npc/commands/body_index.hpp"
#include "npc/state/step_context.hpp"

namespace navsim {

/// Where a body that is put at `wanted` stands: there, or moved clear of the walls that it would reach into.
[[nodiscard]] Outcome find_place(const Obstacles& obstacles, Position wanted, const char* key, Position& place);

/// Refuses to put too many on one cell: every pair in a stack is a contact.
[[nodiscard]] Outcome check_stack(std::size_t bodies, const char* key);

/// Finds places for bodies that are not in the world yet.
class Placer {
 public:
  Placer(const StepContext& step, BodyIndex& bodies) : step_(step), bodies_(bodies) {}

  /// Call this for every single NPC before placing any group.
  [[nodiscard]] Outcome place_one(const Obstacles& obstacles, Position wanted, Position& place);
  /// Places a group by the seed, clear of all other bodies.
  [[nodiscard]] Outcome place_group(const Obstacles& obstacles, const std::optional<Area>& area,
                                    std::size_t count, Random random, std::vector<Position>& places);

 private:
  void mark_placed();

  const StepContext& step_;
  BodyIndex& bodies_;
  std::vector<Area> unmarked_;                   ///< The cells under the bodies that are not in `taken_` yet.
  std::map<std::uint32_t, std::size_t> stacks_;  ///< By cell index.
  std::vector<bool> taken_;  ///< The cells under a body that it has placed; empty until a later group needs it.
};

}  // namespace navsim
