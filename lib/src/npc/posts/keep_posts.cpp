#include "npc/posts/keep_posts.hpp"

#include <algorithm>

#include "npc/movers/movers.hpp"

namespace navsim {
namespace {

/// It sets out when it is further off than the first, and is back within the second.
constexpr Fixed kAstray = kCell / 8;
constexpr Fixed kBack = kCell / 32;

struct PostKeeper {
  const StepContext& step;
  Posts& posts;
  Transitions& transitions;
  Row row;
  const Npcs& npcs = step.npcs;
  Position at = npcs.position(row);
  Position post = posts.post(row).station.at;

  [[nodiscard]] bool is_own_master() const {
    return npcs.active[row] != 0 && !npcs.controls.is_pushed(row) && !npcs.controls.is_crossing(row);
  }

  void take_present_place() const {
    Station station = posts.post(row).station;
    station.at = at;
    posts.keep(row, station);
  }

  /// Whether a body will stay on the post. Of two whose posts overlap, the one that is nearer its own keeps it.
  [[nodiscard]] bool has_taken_post(Row other) const {
    const Fixed radii = npcs.radius[row] + npcs.radius[other];
    if (!posts.has_post(other)) {
      const bool stays =
          npcs.stands_firm(other) || npcs.outweighs(other, row) || !npcs.orders.layers(other).empty();
      return stays && !npcs.is_walking(other) && is_within(post, npcs.position(other), radii - radii / 32);
    }
    const Position its = posts.post(other).station.at;
    return is_within(post, its, radii - radii / 32) &&
           std::pair{squared_distance(npcs.position(other), its), other} <
               std::pair{squared_distance(at, post), row};
  }

  [[nodiscard]] bool has_walker_near(Position point) const {
    constexpr Fixed kBerth = 3 * kCell / 2;
    const auto is_passing = [&](Row other) {
      return (npcs.is_walking(other) || npcs.controls.control(other) == Control::kDriven) &&
             (npcs.vx[other] | npcs.vy[other]) != 0 &&
             is_within(point, npcs.position(other), npcs.radius[row] + npcs.radius[other] + kBerth);
    };
    return std::ranges::any_of(step.solid_near(row, point, npcs.radius[row] + to_fixed(kMaxRadius) + kBerth),
                               is_passing);
  }

  /// It tries going straight back, then walking with the right of way, and then it stays where it is.
  void set_out() const {
    constexpr std::int32_t kStraightTries = 2;
    if (has_walker_near(at) || has_walker_near(post)) {
      return;
    }
    const Obstacles obstacles = step.obstacles(row);
    const std::int32_t tries = posts.post(row).tries;
    const auto is_rival = [&](Row other) { return has_taken_post(other); };
    if (tries > kStraightTries || !obstacles.fits(post) ||
        std::ranges::any_of(step.solid_near(row, post, npcs.radius[row] + to_fixed(kMaxRadius)), is_rival)) {
      take_present_place();
    } else if (tries < kStraightTries && obstacles.can_walk(at, post)) {
      const float speed = npcs.locomotion.speed(row) * step.ground_factor(row, unit(between(at, post)));
      posts.set_out(row, PostState::kReturning,
                    step.tick + step.ticks_in(1.5F) + static_cast<Tick>(2 * distance(at, post) / speed));
    } else if (step.planner.connected(step.grid, step.waypoint(row), waypoint_of(post, npcs.radius[row]),
                                      obstacles.filter)) {
      transitions.walk_back_to_post(row);
    } else {
      take_present_place();
    }
  }

  void update(bool is_check_due) const {
    switch (posts.state(row)) {
      case PostState::kTaking:
        if (is_own_master() && (npcs.vx[row] | npcs.vy[row]) == 0) {
          take_present_place();
        }
        break;
      case PostState::kKeeping:
        if (is_check_due && !is_within(at, post, kAstray) && is_own_master() && !npcs.stands_firm(row) &&
            !npcs.traffic.is_yielding(row)) {
          set_out();
        }
        break;
      case PostState::kReturning:
        if (is_within(at, post, kBack) || npcs.traffic.is_yielding(row) || !is_own_master()) {
          posts.break_off(row, false);
        } else if (step.tick >= posts.post(row).fails_at) {
          posts.break_off(row, true);
        }
        break;
      default:
        if (npcs.orders.top(row).task->is_there) {
          transitions.end_walk_back(row);
          posts.break_off(row, !is_within(at, post, kCell / 2));
        }
    }
  }
};

}  // namespace

void keep_posts(const StepContext& step, Posts& posts, Transitions& transitions) {
  const Tick period = step.ticks_in(0.25F);
  for_each_match(posts.in_state(PostState::kNone).negated(), [&](Row row) {
    PostKeeper{step, posts, transitions, row}.update(
        (step.tick + static_cast<Tick>(step.npcs.id[row])) % period == 0);
  });
}

void return_to_posts(const StepContext& step, std::span<Intent> intents) {
  const Npcs& npcs = step.npcs;
  for_each_match(npcs.posts.in_state(PostState::kReturning), [&](Row row) {
    Intent& intent = intents[row];
    if (intent.inverse_mass != kInverseMassIdle || npcs.traffic.is_yielding(row)) {
      return;
    }
    const Vec2 way = between(npcs.position(row), npcs.posts.post(row).station.at);
    const float gap = length(way);
    const float top = std::min(npcs.locomotion.speed(row) * step.ground_factor(row, unit(way)), kLongestStep);
    // It eases up to the post at half the rate at which it could brake.
    const float speed = std::min({top, gap, root(intent.max_acceleration * gap)});
    intent.preferred_velocity = unit(way) * speed;
    intent.preferred_speed = speed;
    intent.max_speed = std::min(top, gap);
    intent.max_travel = std::max(intent.max_travel, travel_at(intent.max_speed));
    intent.goal_distance = intent.dodge_within = gap;
  });
}

}  // namespace navsim
