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

}  // namespace

void turn_facings(const Scene& scene) {
  constexpr std::int64_t kUnderfoot = kCell / 8;
  Npcs& npcs = scene.npcs;
  const FacingSettings& settings = scene.settings.facing;
  const TurnLimits limits{from_degrees(std::min(settings.turn_rate / scene.rules.tick_rate, 180.0)),
                          from_degrees(settings.dead_zone)};
  const auto look_ahead = static_cast<float>(settings.look_ahead);
  const std::int64_t far = to_fixed(settings.look_ahead);
  const std::vector<Intent>& intents = scene.crowd.intents();

  scene.for_each_active([&](Row row) {
    std::optional<MilliDegrees> target = npcs.has(row, kLooking) ? fixed_facing(npcs, row) : std::nullopt;
    if (!target && npcs.has(row, kFollowing) && intents[row].pace > 0) {
      const Stride& stride = npcs.stride[row];
      const Position at = npcs.position(row);
      Position point{stride.corner_x, stride.corner_y};
      if (squared_distance(at, point) < far * far) {
        point = point_ahead(*npcs.mind[row].way, stride.cursor, at, look_ahead);
        if (squared_distance(at, point) < kUnderfoot * kUnderfoot) {
          return;
        }
      }
      target = facing_of(at, point);
    }
    if (target) {
      npcs.facing[row] = turned(npcs.facing[row], *target + npcs.angle_offset[row], limits);
    }
  });
}

}  // namespace navsim
