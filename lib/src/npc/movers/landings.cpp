#include "npc/movers/landings.hpp"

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

}  // namespace

bool clear_landing(const StepContext& step, Row row, Position landing, std::vector<StepAside>& asked) {
  constexpr Fixed kElbowRoom = kCell / 4;
  const Npcs& npcs = step.npcs;
  bool is_free = true;
  for (const Row other : step.solid_near(row, landing, npcs.radius[row] + to_fixed(kMaxRadius) + kElbowRoom)) {
    const Fixed radii = npcs.radius[row] + npcs.radius[other];
    if (!is_within(landing, npcs.position(other), radii + kElbowRoom)) {
      continue;
    }
    is_free = is_free && !is_within(landing, npcs.position(other), radii - radii / 20);
    if (step.intents()[other].inverse_mass > 0 && !npcs.outweighs(other, row)) {
      asked.push_back({other, heading_away(step.obstacles(other), npcs.position(other), landing)});
    }
  }
  return is_free;
}

}  // namespace navsim
