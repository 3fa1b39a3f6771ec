#include "crowd/island.hpp"

#include <algorithm>

#include "math/random.hpp"

namespace navsim {
namespace {

/// No pair comes nearer than this fraction of its summed radii, which keeps the overlap under the promised 10%.
constexpr float kLeastGap = 0.92F;
/// A pair that starts with a deep overlap is parted by only this fraction of its radii in a tick, so that it
/// does not throw its neighbours about.
constexpr float kPartingRate = 0.06F;
/// The passes stop once no pair is short of its gap by more than this fraction.
constexpr float kSolved = 0.02F;
constexpr int kMostPasses = 24;

/// The fraction of a contact's correction that `a` takes. Of two bodies that walk much the same way, the one
/// behind takes most of it, so that pressure does not build up toward the front and no arch forms across a
/// door. Two that meet with about as far to go are taken to be heading for the same place, and the one further
/// from it counts as behind.
float share_of(const ContactJob& job, Pair pair, Vec2 apart) {
  constexpr float kFollowerWeight = 4;
  const Bodies& bodies = job.bodies;
  const Intent& a = job.intents[pair.a];
  const Intent& b = job.intents[pair.b];
  float inverse_mass = a.inverse_mass;
  if (bodies.mass[pair.a].value != bodies.mass[pair.b].value && a.inverse_mass * b.inverse_mass > 0)
      [[unlikely]] {
    if (bodies.outweighs(pair.a, pair.b) || bodies.outweighs(pair.b, pair.a)) {
      return bodies.outweighs(pair.a, pair.b) ? 0 : 1;
    }
    inverse_mass *= bodies.mass[pair.b].value / bodies.mass[pair.a].value;
  }
  if (a.preferred_speed > 0 && b.preferred_speed > 0 && a.inverse_mass == b.inverse_mass) {
    const Vec2 common = a.preferred_velocity / a.preferred_speed + b.preferred_velocity / b.preferred_speed;
    if (dot(common, common) > 0.5F) {
      inverse_mass *= dot(common, apart) >= 0 ? kFollowerWeight : 1 / kFollowerWeight;
    } else if (::fabsf(a.goal_distance - b.goal_distance) < length(apart)) {
      inverse_mass *= a.goal_distance > b.goal_distance ? kFollowerWeight : 1 / kFollowerWeight;
    }
  }
  return inverse_mass / (inverse_mass + b.inverse_mass);
}

}  // namespace

void IslandSolver::solve(const ContactJob& job, std::span<const Pair> pairs, std::vector<Pair>& pressed) {
  NAVSIM_ASSERT(std::ranges::is_sorted(pairs));
  gather(job, pairs);
  nudge_stacked(job);
  sub_step(job);
  for (std::int32_t step = 1; step < sub_steps_; ++step) {
    for (Body& body : bodies_) {
      // A body that was slowed stays slow for the rest of the tick. Otherwise a fast crowd would press on again
      // in every sub-step.
      body.step = capped(body.at - body.before, length(body.step));
    }
    sub_step(job);
  }
  for (const Body& body : bodies_) {
    job.made[body.row] = {body.safe.x - body.start.x, body.safe.y - body.start.y};
  }
  for (const Contact& contact : contacts_) {
    if (contact.pressed) {
      pressed.push_back({bodies_[contact.a].row, bodies_[contact.b].row});
    }
  }
}

[[gnu::flatten]] void IslandSolver::gather(const ContactJob& job, std::span<const Pair> pairs) {
  bodies_.clear();
  contacts_.clear();
  sub_steps_ = 1;
  const auto place_of = [&](Row row) {
    std::uint32_t& place = job.places[row];
    if (place >= bodies_.size() || bodies_[place].row != row) {
      place = static_cast<std::uint32_t>(bodies_.size());
      const Intent& intent = job.intents[row];
      const Position start = job.bodies.position(row);
      const Vec2 step{in_cells(job.tried[row].x), in_cells(job.tried[row].y)};
      const Fixed radius = job.bodies.radius[row];
      const TerrainTable& terrain = job.walls.grid.terrain_for(job.bodies.movement(row));
      const Fixed reach = radius + in_fixed(intent.max_travel) + 2;
      const bool near_walls = (reach > TerrainTable::kOpenReach || !terrain.is_open_ground(start)) &&
                              !terrain.is_plain(cells_under(start, start, reach));
      // Filled in place: copying a record that was only just written stalls the processor.
      Body& body = bodies_.emplace_back();
      body.row = row;
      body.start = body.safe = start;
      body.step = step;
      body.max_travel = intent.max_travel;
      body.near_walls = near_walls;
      // A sub-step is at most half a radius, so that two bodies cannot tunnel through each other.
      sub_steps_ = std::max(sub_steps_, static_cast<std::int32_t>(2 * length(step) / in_cells(radius)) + 1);
    }
    return place;
  };
  for (const Pair pair : pairs) {
    NAVSIM_ASSERT(pair.a < pair.b && job.bodies.z[pair.a] == job.bodies.z[pair.b]);
    if (job.intents[pair.a].inverse_mass + job.intents[pair.b].inverse_mass == 0) {
      continue;
    }
    const std::uint32_t a = place_of(pair.a);
    const std::uint32_t b = place_of(pair.b);
    const Vec2 apart = between(bodies_[a].start, bodies_[b].start);
    const float radii = in_cells(job.bodies.radius[pair.a] + job.bodies.radius[pair.b]);
    const float start_gap = length(apart);
    // Rounding may leave a pair just under its least gap. That must not count as a deep overlap, or the pair
    // would lose its guaranteed distance.
    const bool is_deep = start_gap < (kLeastGap - 0.01F) * radii;
    Contact& contact = contacts_.emplace_back();
    contact.a = a;
    contact.b = b;
    contact.apart = apart;
    contact.gap = std::min(radii, start_gap + kPartingRate * radii + (is_deep ? 0 : radii));
    contact.least = is_deep ? 0 : std::min(kLeastGap * radii, start_gap);
    contact.share = share_of(job, pair, apart);
  }
  for (Body& body : bodies_) {
    body.step /= static_cast<float>(sub_steps_);
  }
}

void IslandSolver::nudge_stacked(const ContactJob& job) {
  for (const Contact& contact : contacts_) {
    Body& body = bodies_[contact.share < 1 ? contact.b : contact.a];
    if (contact.apart != Vec2{0, 0} || body.is_dirty) {
      continue;
    }
    Random random(job.seed, static_cast<std::uint32_t>(job.bodies.id[body.row]), job.tick, Purpose::kNudge);
    const auto component = [&] { return static_cast<float>(random.between(-1000, 1000)) + 0.5F; };
    const float east = component();
    const Vec2 heading = unit({east, component()});
    const auto [least, most] = std::minmax(job.settings.nudge_min, job.settings.nudge_max);
    body.step +=
        heading * (in_cells(random.between(to_fixed(least), to_fixed(most))) / static_cast<float>(sub_steps_));
    body.is_dirty = true;
  }
}

void IslandSolver::sub_step(const ContactJob& job) {
  for (Body& body : bodies_) {
    body.before = body.at;
    body.at += body.step;
    body.is_dirty = true;
  }
  confine_dirty(job);
  for (int pass = 0; pass < kMostPasses; ++pass) {
    const float worst = solve_contacts();
    confine_dirty(job);
    if (worst < kSolved) {
      break;
    }
  }
  revert_penetrations();
}

/// One pass over the contacts. Returns the worst overlap that it met, as a fraction of that pair's gap.
float IslandSolver::solve_contacts() {
  float worst = 0;
  for (Contact& contact : contacts_) {
    Body& a = bodies_[contact.a];
    Body& b = bodies_[contact.b];
    const Vec2 apart = contact.apart + (b.at - a.at);
    const float squared = dot(apart, apart);
    const float resting = contact.gap * kRestingGap;
    if (squared >= resting * resting) {
      continue;
    }
    const float gap = root(squared);
    // The pair is parted to just past the resting gap and not in full, which keeps it from jittering under
    // pressure.
    const float shortfall = resting + 0.001F * contact.gap - gap;
    const Vec2 push = (gap > 0 ? apart / gap : Vec2{1, 0}) * shortfall;
    a.at -= push * contact.share;
    b.at += push * (1 - contact.share);
    a.is_dirty = b.is_dirty = contact.pressed = true;
    worst = std::max(worst, shortfall / contact.gap);
  }
  return worst;
}

/// Keeps the bodies that have moved out of the walls, and within their `max_travel`. The broad phase listed
/// pairs by that distance, so a body that went further could hit one that it is not paired with.
void IslandSolver::confine_dirty(const ContactJob& job) {
  const auto arrive = [&](std::uint32_t place, Position to) {
    Body& body = bodies_[place];
    if (is_within(body.start, to, in_fixed(body.max_travel))) {
      body.safe = to;
    }
    body.at = between(body.start, body.safe);
  };
  WallSlider slider(job.walls, job.bodies, slides_, arrive);
  for (std::uint32_t place = 0; place < bodies_.size(); ++place) {
    if (Body& body = bodies_[place]; std::exchange(body.is_dirty, false)) {
      const Position to = moved(body.start, capped(body.at, 0.98F * body.max_travel));
      if (body.near_walls) {
        slider.add(place, body.row, body.safe, to);
      } else {
        arrive(place, to);
      }
    }
  }
  slider.finish();
}

/// If the passes left a pair too close, puts one of the two back where it was before the sub-step. The one that
/// advanced more goes back first, so that the front of a crush can still get away. That may bring another pair
/// too close, and so on, but at worst every body goes back to a place that was valid.
void IslandSolver::revert_penetrations() {
  for (bool again = true; again;) {
    again = false;
    for (Contact& contact : contacts_) {
      const Vec2 apart = contact.apart + (bodies_[contact.b].at - bodies_[contact.a].at);
      if (length(apart) >= contact.least) {
        continue;
      }
      contact.pressed = true;
      Body& a = bodies_[contact.a];
      Body& b = bodies_[contact.b];
      const bool a_has_moved = a.at != a.before;
      const bool b_has_moved = b.at != b.before;
      const bool a_came_on_more = dot(a.at - a.before, apart) > -dot(b.at - b.before, apart);
      Body& body = a_has_moved && (a_came_on_more || !b_has_moved) ? a : b;
      again = again || a_has_moved || b_has_moved;
      body.at = body.before;
      body.safe = moved(body.start, body.at);
    }
  }
}

}  // namespace navsim
