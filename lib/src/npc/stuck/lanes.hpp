// The geometry of a passage that is too narrow for two: its lane, who is bound through it, and where to
// get out of the way.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "npc/state/step_context.hpp"

namespace navsim {

/// The lane along the way of `winner`, which is pressing on `loser`. None if there is room to pass.
[[nodiscard]] std::optional<Lane> trace_lane(const StepContext& step, Row winner, Row loser);

/// The same lane, the other way.
void reverse(Lane& lane);

/// Where a body is on a lane.
struct LanePlace {
  std::int32_t index = 0;      ///< Of the nearest point.
  bool is_in_the_way = false;  ///< Of a body that walks the lane.
  bool is_inside = false;      ///< In the way, where it is narrow.
};

[[nodiscard]] LanePlace place_on(const Lane& lane, Position at, Fixed radius);

/// 1 if an NPC's way leads through the narrow part along the lane, -1 if against it, else 0.
[[nodiscard]] std::int32_t side_of(const StepContext& step, const Lane& lane, Row row);

/// The walk to the nearest spot off the lane that nobody has taken, which does not lead toward those that
/// have the right of way. Empty if there is none.
[[nodiscard]] std::vector<Position> walk_to_refuge(const StepContext& step, const Lane& lane, Row row,
                                                   std::int32_t side, std::span<const Waiter> waiters);

}  // namespace navsim
