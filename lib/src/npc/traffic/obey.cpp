#include "npc/traffic/obey.hpp"

#include <algorithm>

namespace navsim {
namespace {

// Inverse masses, where that of a walker is 1.
constexpr float kInverseMassYielding = 1.5F;
constexpr float kInverseMassPrevailing = 0.12F;
constexpr float kInverseMassBraced = 0.01F;

/// A crowd stops and starts all the time, and would hardly move at the usual acceleration. This is how often in
/// a second an NPC in one could reach its full speed.
constexpr float kStartsPerSecond = 8;

/// Cells a tick, for one that yields or is yielded to. Any faster, and they would shoot past a gap in the wall.
constexpr float kFastestManoeuvre = 0.35F;

void limit_speed(Intent& intent, float limit) {
  if (limit < intent.preferred_speed) {
    intent.preferred_velocity *= limit / intent.preferred_speed;
    intent.preferred_speed = limit;
  }
}

void yield(Intent& intent, Vec2 heading, float full_speed, float acceleration) {
  constexpr float kYieldingTurn = 0.35F;
  const float speed = std::min(full_speed, kFastestManoeuvre);
  intent = {.preferred_velocity = heading * speed,
            .preferred_speed = length(heading) * speed,
            .max_speed = speed,
            .max_travel = intent.max_travel,
            .max_acceleration = acceleration,
            .max_velocity_change = std::max(acceleration, speed * speed / kYieldingTurn),
            .inverse_mass = std::max(intent.inverse_mass, kInverseMassYielding)};
}

void press_on(Intent& intent, bool follows, const TrafficRecord& record, float acceleration) {
  if (follows) {
    limit_speed(intent, record.speed_limit);
  }
  if (record.has_right_of_way) {
    limit_speed(intent, kFastestManoeuvre);
    intent.max_speed = std::min(intent.max_speed, kFastestManoeuvre);
    intent.inverse_mass = kInverseMassPrevailing;
  }
  // Dodging keeps right. That would slide a whole queue sideways, or turn a walker into the NPCs that its path
  // goes round, or into those that have made way for it.
  if (follows || record.has_right_of_way || record.detour == Detour::kRoundStanding) {
    intent.dodge_within = 0;
  }
  intent.max_acceleration = acceleration;
  intent.max_velocity_change = std::max(intent.max_velocity_change, acceleration);
}

/// Where crowds meet in the open, all bear right. The knot then turns like a roundabout, and comes apart.
void bear_right(Intent& intent, const TrafficRecord& record, Tick now) {
  constexpr float kBias = 0.45F;
  if (record.opposed_until > now && record.in_narrows == 0 && record.lost > 1) {
    intent.preferred_velocity =
        unit(intent.preferred_velocity + right_of(intent.preferred_velocity) * kBias) * intent.preferred_speed;
  }
}

}  // namespace

void obey_traffic(const StepContext& step, std::span<Intent> intents) {
  const Traffic& traffic = step.npcs.traffic;
  const float share = kStartsPerSecond / static_cast<float>(step.rules.tick_rate);
  for_each_match(traffic.not_free(), [&](Row row) {
    Intent& intent = intents[row];
    if (intent.inverse_mass == 0) {  // It has been frozen since the last round.
      return;
    }
    const TrafficRecord& record = traffic.record[row];
    const float speed = step.npcs.locomotion.speed(row);
    const float acceleration = std::max(intent.max_acceleration, speed * share);
    if (traffic.is_yielding(row)) {
      yield(intent, record.heading, speed, acceleration);
    } else if (traffic.state(row) == TrafficState::kBraced) {
      intent.inverse_mass = kInverseMassBraced;
    } else if (intent.preferred_speed > 0) {
      bear_right(intent, record, step.tick);
      press_on(intent, traffic.state(row) == TrafficState::kFollowing, record, acceleration);
    }
  });
}

}  // namespace navsim
