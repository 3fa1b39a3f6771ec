#include "npc/movers/direct_control.hpp"

#include "npc/movers/movers.hpp"

namespace navsim {
namespace {

/// Gives the body the velocity, and no acceleration with which steering could change it.
void impose(Bodies& bodies, Row row, Vec2 wanted, Intent& intent) {
  const Vec2 velocity = capped(wanted, kLongestStep);
  bodies.vx[row] = in_fixed(velocity.x);
  bodies.vy[row] = in_fixed(velocity.y);
  const float speed = length(bodies.velocity(row));
  intent = {.preferred_velocity = bodies.velocity(row),
            .preferred_speed = speed,
            .max_speed = speed,
            .max_travel = std::max(intent.max_travel, travel_at(speed)),
            .inverse_mass = kInverseMassWalking};
}

}  // namespace

Vec2 per_tick(const Rules& rules, const std::array<double, 2>& velocity) {
  return capped(
      {static_cast<float>(velocity[0] / rules.tick_rate), static_cast<float>(velocity[1] / rules.tick_rate)},
      kLongestStep);
}

Vec2 drive_velocity(const Rules& rules, const Npcs& npcs, Row row) {
  return per_tick(rules, std::get<Drive>(npcs.orders.record(npcs.orders.top(row)).order).velocity);
}

void end_pushes(const StepContext& step, Transitions& transitions) {
  const Controls& controls = step.npcs.controls;
  for_each_match(controls.with(Interruption::kPushed), [&](Row row) {
    if (step.tick > controls.knockback(row).until) {
      transitions.end_push(row);
    }
  });
}

void take_direct_control(const StepContext& step, Bodies& bodies, StuckRecovery& recovery,
                         std::span<Intent> intents) {
  const Npcs& npcs = step.npcs;
  const Controls& controls = npcs.controls;
  for_each_match(
      std::array{controls.under(Control::kOwn).negated(), controls.with(Interruption::kNone).negated()},
      [&](Row row) {
        if (controls.is_crossing(row) || controls.control(row) == Control::kHeld) {
          intents[row] = {};
        } else if (controls.is_pushed(row)) {
          impose(bodies, row, controls.knockback(row).velocity, intents[row]);
          recovery.end_stall(row);
        } else if (intents[row].inverse_mass > 0) {  // It is neither frozen nor in a conversation.
          const Vec2 velocity = drive_velocity(step.rules, npcs, row);
          impose(bodies, row, velocity * step.ground_factor(row, unit(velocity)), intents[row]);
        }
      });
}

}  // namespace navsim
