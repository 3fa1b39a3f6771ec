#include "npc/movers/links.hpp"

#include <algorithm>

namespace navsim {
namespace {

/// Straight away from the landing, unless a wall makes another direction gain more.
Vec2 heading_away(const Obstacles& obstacles, Position at, Position landing) {
  const auto gain = [&](Vec2 heading) { return distance(landing, obstacles.slide(at, moved(at, heading))); };
  Vec2 best = unit(between(landing, at));
  for (const Vec2 heading : {Vec2{1, 0}, Vec2{0, 1}, Vec2{-1, 0}, Vec2{0, -1}}) {
    best = gain(heading) > gain(best) + 0.1F ? heading : best;
  }
  return best;
}

/// Asks whoever stands at the landing to step aside. Returns whether the landing is free.
bool clear_landing(const StepContext& step, Row row, Position landing, std::vector<StepAside>& asked) {
  constexpr Fixed kElbowRoom = kCell / 4;
  const Npcs& npcs = step.npcs;
  bool is_free = true;
  for (const Row other : step.near(landing, npcs.radius[row] + to_fixed(kMaxRadius) + kElbowRoom)) {
    const Fixed radii = npcs.radius[row] + npcs.radius[other];
    if (!is_within(landing, npcs.position(other), radii + kElbowRoom)) {
      continue;
    }
    is_free = is_free && !is_within(landing, npcs.position(other), radii - radii / 20);
    if (step.intents()[other].inverse_mass > 0) {
      asked.push_back({other, heading_away(step.obstacles(other), npcs.position(other), landing)});
    }
  }
  return is_free;
}

/// Where an NPC that is on a link will stand when it has crossed.
Position landing_of(const Npcs& npcs, Row row) {
  return {npcs.x[row], npcs.y[row], npcs.locomotion.next_corner(row).at.z};
}

}  // namespace

std::vector<StepAside> cross_links(const StepContext& step, Locomotion& locomotion, Transitions& transitions) {
  const Npcs& npcs = step.npcs;
  std::vector<StepAside> asked;
  std::vector<Row> landed;
  for_each_match(locomotion.in_state(LocomotionState::kOnLink), [&](Row row) {
    const Position landing = landing_of(npcs, row);
    // If two NPCs need each other's place, the one with the lower id has asked first, and goes first.
    if (step.intents()[row].inverse_mass == 0 ||
        !is_within(locomotion.next_corner(row).at, landing, kCell / 2) ||
        std::ranges::count(asked, row, &StepAside::row) > 0) {
      return;
    }
    const Obstacles obstacles = step.obstacles(row);
    const Link link = link_of(obstacles, npcs.position(row), landing);
    if (locomotion.link_progress(row) < link.length) {
      locomotion.set_link_progress(row,
                                   locomotion.link_progress(row) + locomotion.speed(row) * link.speed_factor);
    }
    const auto takes_the_place = [&](Row other) {
      return is_within(landing, landing_of(npcs, other), npcs.radius[row] + npcs.radius[other]);
    };
    if (locomotion.link_progress(row) >= link.length && obstacles.fits(landing) &&
        (step.settings.avoidance == Avoidance::kNone ||
         (clear_landing(step, row, landing, asked) && std::ranges::none_of(landed, takes_the_place)))) {
      landed.push_back(row);
    }
  });
  for (const Row row : landed) {
    transitions.leave_link(row);
  }
  return asked;
}

}  // namespace navsim
