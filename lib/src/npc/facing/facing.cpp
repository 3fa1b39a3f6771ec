#include "npc/facing/facing.hpp"

namespace navsim {
namespace {

/// What `look_at` has it face. Nothing, if that NPC has gone or the point is under its feet.
std::optional<MilliDegrees> fixed_facing(const Npcs& npcs, Row row) {
  const Gaze& gaze = npcs.facings.gaze[row];
  if (const auto* angle = std::get_if<MilliDegrees>(&gaze)) {
    return *angle;
  }
  const Position at = npcs.position(row);
  Position point = at;
  if (const auto* fixed = std::get_if<Position>(&gaze)) {
    point = *fixed;
  } else if (const auto target = row_of(npcs.id, std::get<NpcId>(gaze))) {
    point = npcs.position(*target);
  }
  return squared_distance(at, point) > 0 ? std::optional(facing_of(at, point)) : std::nullopt;
}

/// Toward a point a little ahead on its path. Nothing, if the path ends under its feet.
std::optional<MilliDegrees> facing_ahead(const Npcs& npcs, Row row, float look_ahead) {
  constexpr Fixed kUnderfoot = kCell / 8;
  const PathCursor& cursor = npcs.locomotion.cursor(row);
  const Position at = npcs.position(row);
  Position point{cursor.corner_x, cursor.corner_y, at.z};
  if (is_within(at, point, in_fixed(look_ahead))) {
    point = point_ahead(npcs.locomotion.path(row), cursor.index, at, look_ahead);
  }
  return is_within(at, point, kUnderfoot) ? std::nullopt : std::optional(facing_of(at, point));
}

/// A step aside turns the bearing of a corner this many steps away by under half a degree.
constexpr float kFarInSteps = 120;

}  // namespace

void turn_facings(const StepContext& step, Facings& facings, Signals& signals) {
  const Npcs& npcs = step.npcs;
  const FacingSettings& settings = step.settings.facing;
  const TurnLimits limits = turn_limits(step.rules);
  const auto look_ahead = static_cast<float>(settings.look_ahead);
  const StaggeredUpdate stagger(step);
  const auto check_period = static_cast<float>(step.rules.ticks(step.settings.path.check_every));

  const auto turn = [&](Row row) {
    const PathCursor& cursor = npcs.locomotion.cursor(row);
    auto target = facings.has_gaze[row] == Toggle::kOn ? fixed_facing(npcs, row) : std::nullopt;
    if (!target && npcs.is_walking(row)) {
      target = facing_ahead(npcs, row, look_ahead);
    }
    const MilliDegrees before = facings.angle[row];
    if (target) {
      facings.angle[row] = turned(before, *target + facings.offset[row], limits);
    }
    // The bearing of a far corner hardly changes. An NPC that faces one is updated only when it checks its
    // path.
    const Vec2 to_corner = between(npcs.position(row), {cursor.corner_x, cursor.corner_y});
    const float far = look_ahead + (kFarInSteps + 2 * check_period) * cursor.speed;
    signals.set(row, Signal::kTurning,
                npcs.locomotion.has_path(row) &&
                    (facings.angle[row] != before || dot(to_corner, to_corner) < far * far));
  };
  step.for_each_active([&](Row row) {
    if (signals.has(row, Signal::kTurning) || facings.has_gaze[row] == Toggle::kOn ||
        (npcs.locomotion.has_path(row) && stagger.is_due(npcs.id[row]))) {
      turn(row);
    }
  });
}

}  // namespace navsim
