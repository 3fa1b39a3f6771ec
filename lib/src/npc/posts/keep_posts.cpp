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

  void take_place(Position place) const {
    Station station = posts.post(row).station;
    station.at = place;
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

  /// The bodies that are within `gap` of where this one would be at a point.
  [[nodiscard]] std::vector<Row> around(Position point, Fixed gap) const {
    std::vector<Row> rows = step.solid_near(row, point, npcs.radius[row] + to_fixed(kMaxRadius) + gap);
    std::erase_if(rows, [&](Row other) {
      return !is_within(point, npcs.position(other), npcs.radius[row] + npcs.radius[other] + gap);
    });
    return rows;
  }

  /// Whether someone with an order is moving near the NPC or its post.
  [[nodiscard]] bool is_in_traffic() const {
    constexpr Fixed kBerth = 3 * kCell / 2;
    const auto is_passing = [&](Row other) {
      return npcs.orders.state(other) != OrderState::kNone && !posts.has_post(other) &&
             (npcs.vx[other] | npcs.vy[other]) != 0;
    };
    return std::ranges::any_of(around(at, kBerth), is_passing) ||
           std::ranges::any_of(around(post, kBerth), is_passing);
  }

  /// Two who cannot get past each other, as in a corridor, change posts if they are alike and were sent alike.
  [[nodiscard]] bool swap_with_neighbour() const {
    const auto is_partner = [&](Row other) {
      const Position its = posts.post(other).station.at;
      return posts.has_post(other) && posts.state(other) != PostState::kWalkingBack && its.z == post.z &&
             npcs.radius[other] == npcs.radius[row] && npcs.identity[other]->role == npcs.identity[row]->role &&
             posts.post(other).station.click == posts.post(row).station.click &&
             dot(between(at, npcs.position(other)), between(post, its)) < 0;
    };
    const std::vector<Row> near = around(at, kCell / 2);
    const auto partner = std::ranges::find_if(near, is_partner);
    if (partner != near.end()) {
      posts.swap_posts(row, *partner);
    }
    return partner != near.end();
  }

  /// It goes straight back if it can. If that does not last, it walks with the right of way, then looks for
  /// another to change posts with, and in the end stays where it is. So a crowd always comes to rest.
  void set_out() const {
    constexpr std::int32_t kWalksAt = 2;
    constexpr std::int32_t kSwapsFrom = 5;
    constexpr std::int32_t kMostTries = 7;
    const Obstacles obstacles = step.obstacles(row);
    const std::int32_t tries = posts.post(row).tries;
    if (tries >= kSwapsFrom && swap_with_neighbour()) {
      return;
    }
    const bool is_open =
        tries < kMostTries && obstacles.fits(post) &&
        std::ranges::none_of(around(post, kCell), [&](Row other) { return has_taken_post(other); });
    if (is_open && tries != kWalksAt && obstacles.can_walk(at, post)) {
      const float speed = npcs.locomotion.speed(row) * step.ground_factor(row, unit(between(at, post)));
      posts.set_out(row, PostState::kReturning,
                    step.tick + step.ticks_in(1) + static_cast<Tick>(2 * distance(at, post) / speed));
    } else if (is_open && step.planner.connected(step.grid, step.waypoint(row),
                                                 waypoint_of(post, npcs.radius[row]), obstacles.filter)) {
      transitions.walk_back_to_post(row);
    } else {
      take_place(at);
    }
  }

  /// A walk that stalls ends before recovery would report it.
  /// It does not drive another from its post down a corridor, but changes posts with it or backs off and stays.
  void check_walk() const {
    const auto is_driven_off = [&](Row other) {
      return posts.state(other) == PostState::kKeeping && npcs.traffic.record[other].is_shown_yielding;
    };
    if (npcs.orders.top(row).task->is_there || npcs.recovery.progress[row].stall > step.half_second()) {
      transitions.end_walk_back(row);
    } else if (npcs.traffic.record[row].has_right_of_way &&
               std::ranges::any_of(around(at, kCell / 2), is_driven_off)) {
      const Position behind = moved(at, npcs.locomotion.cursor(row).along * (-3 * in_cells(npcs.radius[row])));
      transitions.end_walk_back(row);
      if (!swap_with_neighbour()) {
        take_place(step.obstacles(row).slide(at, behind));
      }
    }
  }

  void check() const {
    constexpr float kPeace = 10;  // Seconds.
    const bool is_astray = !is_within(at, post, kAstray);
    if (is_astray ? is_in_traffic() : step.tick > posts.post(row).fails_at + step.ticks_in(kPeace)) {
      posts.forget_tries(row);
    } else if (is_astray && is_own_master() && !npcs.stands_firm(row) && !npcs.traffic.is_yielding(row)) {
      set_out();
    }
  }

  void update(bool is_check_due) const {
    switch (posts.state(row)) {
      case PostState::kTaking:
        if (is_own_master() && (npcs.vx[row] | npcs.vy[row]) == 0) {
          take_place(at);
        }
        break;
      case PostState::kKeeping:
        if (is_check_due) {
          check();
        }
        break;
      case PostState::kReturning:
        if (is_within(at, post, kBack) || step.tick >= posts.post(row).fails_at ||
            npcs.traffic.is_yielding(row) || !is_own_master()) {
          posts.end_try(row);
        }
        break;
      default:
        check_walk();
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
