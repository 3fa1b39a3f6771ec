#include "npc/movers/stairs.hpp"

#include <algorithm>

namespace navsim {
namespace {

/// Where an NPC that is on stairs will stand when it has climbed them.
Position landing_of(const Npcs& npcs, Row row) {
  return {npcs.x[row], npcs.y[row], npcs.locomotion.next_corner(row).at.z};
}

}  // namespace

void climb_stairs(const StepContext& step, Locomotion& locomotion, Transitions& transitions,
                  std::vector<StepAside>& asked) {
  const Npcs& npcs = step.npcs;
  std::vector<Row> landed;
  for_each_match(locomotion.in_state(LocomotionState::kOnStairs), [&](Row row) {
    const Position landing = landing_of(npcs, row);
    // If two NPCs need each other's place, the one with the lower id has asked first, and goes first.
    if (step.intents()[row].inverse_mass == 0 ||
        !is_within(locomotion.next_corner(row).at, landing, kCell / 2) ||
        std::ranges::count(asked, row, &StepAside::row) > 0) {
      return;
    }
    const Obstacles obstacles = step.obstacles(row);
    const Link link = flight_of(obstacles, npcs.position(row), landing);
    if (locomotion.stairs_progress(row) < link.length) {
      locomotion.set_stairs_progress(
          row, locomotion.stairs_progress(row) + locomotion.speed(row) * link.speed_factor);
    }
    const auto takes_the_place = [&](Row other) {
      return npcs.can_collide(row, other) &&
             is_within(landing, landing_of(npcs, other), npcs.radius[row] + npcs.radius[other]);
    };
    if (locomotion.stairs_progress(row) >= link.length && obstacles.fits(landing) &&
        (step.settings.avoidance == Avoidance::kNone ||
         (clear_landing(step, row, landing, asked) && std::ranges::none_of(landed, takes_the_place)))) {
      landed.push_back(row);
    }
  });
  for (const Row row : landed) {
    transitions.leave_stairs(row);
  }
}

}  // namespace navsim
