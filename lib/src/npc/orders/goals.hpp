// Where an order that names no point sends an NPC.
#pragma once

#include <optional>

#include "npc/state/step_context.hpp"

namespace navsim {

/// Whether the NPC can reach a cell and stay there: it is no wall, snag or door.
[[nodiscard]] bool can_stand_on(const StepContext& step, Row row, Cell cell);

/// The ticks until a pursuer of this speed can meet a target that is `apart` from it and keeps its velocity.
[[nodiscard]] std::optional<float> intercept_time(Vec2 apart, Vec2 velocity, float speed);

/// The intercept point if there is one, as far as the target can walk straight on; else the target.
[[nodiscard]] Position aim_point(const StepContext& step, Row row, Row target);

/// The speed, in cells a tick, at which a chaser eases up to `within` of its target and then keeps step with
/// it. Zero if it is to stand. None while it is far off or out of sight.
[[nodiscard]] std::optional<float> trailing_speed(const StepContext& step, Row row, Row target, double within);

struct Escape {
  bool is_safe = false;  ///< It is far enough already.
  /// The nearest ground that is far enough; failing that, the furthest. None if it is cornered.
  std::optional<Position> goal;
};

[[nodiscard]] Escape find_escape(const StepContext& step, Row row, Row threat, double distance);

/// A seeded spot in the area, or anywhere, that the NPC can reach. None if there is none.
[[nodiscard]] std::optional<Position> wander_spot(const StepContext& step, Row row,
                                                  const std::optional<Area>& area);

}  // namespace navsim
