#include "npc/facing.hpp"

namespace navsim {
namespace {

/// What `look_at` has it face. Nothing, if that NPC has gone or the point is under its feet.
std::optional<MilliDegrees> fixed_facing(const Npcs& npcs, Row row) {
  const Gaze& gaze = npcs.mind[row].gaze;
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

/// Toward a point a little ahead on its way. Nothing, if the way ends under its feet.
std::optional<MilliDegrees> facing_ahead(const Npcs& npcs, Row row, float look_ahead) {
  constexpr Fixed kUnderfoot = kCell / 8;
  const Stride& stride = npcs.stride[row];
  const Position at = npcs.position(row);
  Position point{stride.corner_x, stride.corner_y, at.z};
  if (is_within(at, point, in_fixed(look_ahead))) {
    point = point_ahead(*npcs.mind[row].way, stride.cursor, at, look_ahead);
  }
  return is_within(at, point, kUnderfoot) ? std::nullopt : std::optional(facing_of(at, point));
}

/// A step aside turns the bearing of a corner this many steps away by under half a degree.
constexpr float kFarInSteps = 120;

}  // namespace

void turn_facings(const Scene& scene) {
  Npcs& npcs = scene.npcs;
  const FacingSettings& settings = scene.settings.facing;
  const TurnLimits limits = turn_limits(scene.rules);
  const auto look_ahead = static_cast<float>(settings.look_ahead);
  const LookRota rota(scene);
  const auto look_period = static_cast<float>(scene.rules.ticks(scene.settings.path.check_every));

  const auto turn = [&](Row row) {
    const Stride& stride = npcs.stride[row];
    auto target = npcs.has(row, kLooking) ? fixed_facing(npcs, row) : std::nullopt;
    if (!target && npcs.has(row, kFollowing) && !npcs.has(row, kHolding | kInTalk) && stride.speed > 0) {
      target = facing_ahead(npcs, row, look_ahead);
    }
    const MilliDegrees before = npcs.facing[row];
    if (target) {
      npcs.facing[row] = turned(before, *target + npcs.angle_offset[row], limits);
    }
    // The bearing of a far corner hardly changes, so once it faces that, it checks only when it looks.
    const Vec2 to_corner = between(npcs.position(row), {stride.corner_x, stride.corner_y});
    const float far = look_ahead + (kFarInSteps + 2 * look_period) * stride.speed;
    npcs.set(
        row, kTurning,
        npcs.has(row, kFollowing) && (npcs.facing[row] != before || dot(to_corner, to_corner) < far * far));
  };
  scene.for_each_active([&](Row row) {
    if (npcs.has(row, kTurning | kLooking) || (npcs.has(row, kFollowing) && rota.is_due(npcs.id[row]))) {
      turn(row);
    }
  });
}

}  // namespace navsim
