#include "npc/movers.hpp"

#include "npc/errands.hpp"
#include "npc/speed.hpp"

namespace navsim {
namespace {

// Shares of a contact. Whoever stands about gives way, and whoever backs out of a passage must get out.
constexpr float kGiveBackingOut = 0.25F;
constexpr float kGiveWalking = 1;
constexpr float kGiveIdle = 16;

constexpr float kTurningRadius = 0.25F;

/// The acceleration of a direct mover that is pressed, in cells a tick each tick. At full speed at once,
/// a fast crowd would press harder than contacts can hold.
constexpr float kPressedAccel = 0.03F;

/// The furthest that a body of this speed may end up in one tick, pushes included.
float range_at(float speed) { return 1.05F * speed + kMaxContactPush; }

float longest_nudge(const Settings& settings) {
  return static_cast<float>(std::max(settings.crowd.nudge_min, settings.crowd.nudge_max));
}

/// A stroller is a rested walker with none of these flags, as most are. `Strolls` compiles their tests out.
constexpr std::uint32_t kUncommon =
    kDirect | kPlaced | kHolding | kInTalk | kUrgent | kAtDoor | kMakingWay | kTrailing;

bool is_strolling(const Npcs& npcs, Row row) {
  return (npcs.flags[row] & (kFollowing | kUncommon)) == kFollowing && npcs.stamina[row] == kCell &&
         npcs.stride[row].speed > 0;
}

template <bool Strolls>
class Follower {
 public:
  explicit Follower(const Scene& scene)
      : scene_(scene),
        npcs_(scene.npcs),
        is_even_(scene.grid.is_even_for_all()),
        direct_corner_(static_cast<float>(scene.settings.movers.direct_corner_within)),
        corner_(static_cast<float>(scene.settings.movers.corner_within)),
        sprint_corner_(static_cast<float>(scene.settings.movers.sprint_corner_within)),
        widest_corner_(std::max({direct_corner_, corner_, sprint_corner_})),
        spring_(static_cast<float>(scene.settings.movers.spring)),
        spring_cap_(static_cast<float>(scene.settings.movers.spring_cap)),
        accel_share_(1 / static_cast<float>(scene.rules.ticks(scene.settings.movers.speed_up_time))),
        sprint_factor_(static_cast<float>(scene.settings.sprint.speed_factor)),
        door_factor_(static_cast<float>(scene.settings.doors.speed_factor)),
        nudge_(longest_nudge(scene.settings)),
        half_second_(scene.half_second()) {}

  /// The first half: leaves a walker's heading in `want`, and the distance to its corner in `until`.
  void aim(Row row, Intent& intent) const {
    if (has(row, kUrgent) || is_winded(row)) {
      update_sprint(scene_, row, is_walking(row));
    }
    if (is_walking(row)) {
      head(row, intent);
    }
  }

  /// The second half: how fast, and within what limits.
  void pace(Row row, Intent& intent) const {
    const float speed = npcs_.stride[row].speed;
    if (is_walking(row)) {
      walk(row, intent);
    } else if (speed > 0 && !has(row, kInTalk)) {
      stand(row, intent);
    } else {
      intent = {};
      return;
    }
    intent.max_travel = range_at(std::max(intent.max_speed, speed)) + (has(row, kPlaced) ? nudge_ : 0);
  }

 private:
  [[nodiscard]] bool has(Row row, std::uint32_t any) const {
    return npcs_.has(row, Strolls ? any & ~kUncommon : any);
  }
  [[nodiscard]] bool is_winded(Row row) const { return !Strolls && npcs_.stamina[row] != kCell; }
  [[nodiscard]] bool is_walking(Row row) const {
    return Strolls || ((npcs_.flags[row] & (kFollowing | kHolding | kInTalk)) == kFollowing &&
                       npcs_.stride[row].speed > 0);
  }
  [[nodiscard]] float top_speed(Row row) const {
    return !Strolls && npcs_.sprinting[row] != 0 ? npcs_.stride[row].speed * sprint_factor_
                                                 : npcs_.stride[row].speed;
  }

  void head(Row row, Intent& intent) const {
    Stride& stride = npcs_.stride[row];
    const float top = top_speed(row);
    const auto to_corner = [&] {
      return Vec2{in_cells(stride.corner_x - npcs_.x[row]), in_cells(stride.corner_y - npcs_.y[row])};
    };
    Vec2 to = to_corner();
    const float nearby = widest_corner_ + top;
    if (dot(to, to) <= nearby * nearby) {
      pass_corners(row);
      to = to_corner();
    }
    const float gap = length(to);
    if (!has(row, kDirect) && gap > top) {
      // The spring would pull it back into the way of whoever it dodges. So it is let go of within a quarter of
      // a cell, and taken up again over the next four.
      const Fixed tightening = static_cast<Fixed>(top * (kCell / 4.0F)) + 1;
      stride.slack = std::min(
          std::max(stride.slack + tightening * (17 * static_cast<Fixed>(npcs_.swerve[row].is_dodging()) - 1),
                   0),
          kCell);
      // A stiff spring would throw a fast body from side to side.
      const float stiffness = top * spring_ < 0.5F ? spring_ : 0.5F / top;
      to += spring_pull(stride.along, -to, stiffness, spring_cap_) * (gap * in_cells(kCell - stride.slack));
    }
    intent.preferred_velocity =
        to * (1 / (length(to) + 1e-12F));  // Under its feet, the corner gives no heading.
    intent.goal_distance = gap;
  }

  /// It brakes if it was walking, but does not slide on if it was shoved.
  void stand(Row row, Intent& intent) const {
    const float speed = npcs_.stride[row].speed;
    const bool is_still = (npcs_.vx[row] | npcs_.vy[row]) == 0 || npcs_.has(row, kDirect | kTouched);
    const float now = is_still ? 0 : std::min(length(npcs_.velocity(row)), kLongestStep);
    const float accel = std::max(std::max(speed, now) * accel_share_, kCellsPerFixed);
    intent = {
        .max_speed = now, .max_acceleration = accel, .max_velocity_change = accel, .inverse_mass = kGiveIdle};
  }

  void walk(Row row, Intent& intent) const {
    const Stride& stride = npcs_.stride[row];
    const Vec2 heading = intent.preferred_velocity;
    const float gap = intent.goal_distance;
    const float ground =
        is_even_ ? 1
                 : scene_.grid.terrain_for(npcs_.movement(row))
                       .speed_factor(scene_.grid.at(cell_of(npcs_.position(row))), heading.x, heading.y);
    const float top = std::min(top_speed(row) * ground, kLongestStep);
    const float left = gap + stride.run_out;
    intent.max_speed = std::min(top, gap);
    intent.preferred_speed = std::min(has(row, kAtDoor) ? top * door_factor_ : top, gap);
    if (has(row, kTrailing)) {
      intent.preferred_speed = std::min(intent.preferred_speed, npcs_.mind[row].errand.pace);
    }
    if (has(row, kDirect)) {
      const bool is_pressed = npcs_.has(row, kTouched | kJostled) && npcs_.progress[row].flow < kCell / 4 * 3;
      intent.max_acceleration = intent.max_velocity_change =
          is_pressed ? std::min(kPressedAccel, top / 16) : kUnlimitedAcceleration;
    } else {
      ease(row, intent, std::max(top, stride.speed), left);
    }
    intent.preferred_velocity = heading * intent.preferred_speed;
    intent.goal_distance = left;
    intent.right_bias = npcs_.progress[row].stall > 0 ? veer(row) : 0;
    intent.inverse_mass = has(row, kMakingWay) ? kGiveBackingOut : kGiveWalking;
  }

  /// The smooth mover's acceleration, braking and turning.
  void ease(Row row, Intent& intent, float top, float left) const {
    const float accel = std::max(top * accel_share_, kCellsPerFixed);
    const Vec2 velocity = npcs_.velocity(row);
    const float squared = dot(velocity, velocity);
    // It brakes at the rate for walking on floor, which is what is left to it once it has arrived.
    // Steps that shrink by `brake` from v cover at most (v + brake / 2)^2 / (2 brake).
    const float brake = std::max(npcs_.stride[row].speed * accel_share_, kCellsPerFixed);
    if (2 * brake * left < 4 * top * top) {
      intent.preferred_speed =
          std::min(intent.preferred_speed, std::max(root(2 * brake * left) - brake / 2, brake));
    }
    intent.max_acceleration = accel;
    if (is_winded(row) && npcs_.sprinting[row] == 0) {  // It runs out a sprint, and does not stop short.
      intent.max_speed =
          std::max(intent.max_speed,
                   std::min({root(squared) - accel, intent.goal_distance, intent.max_speed * sprint_factor_}));
    }
    // It turns ever tighter as the goal nears, so that it cannot circle it.
    const float agility = left < 4 * kTurningRadius ? 4 / std::max(left, kCellsPerFixed) : 1 / kTurningRadius;
    intent.max_velocity_change = std::min(std::max(accel, squared * agility), kUnlimitedAcceleration);
  }

  /// Moves on from each corner that it has reached. It may cut one short only by a straight, clear walk.
  [[gnu::noinline]] void pass_corners(Row row) const {
    constexpr float kOnTheStairs = 0.35F;
    const bool is_direct = npcs_.has(row, kDirect);
    const float cuts_within = is_direct ? direct_corner_ : top_speed(row);
    float reached_within = npcs_.sprinting[row] != 0 ? sprint_corner_ : corner_;
    // A direct mover walks right up to a corner that it cannot cut, but in a crowd it would never manage.
    if (is_direct && !npcs_.has(row, kTouched | kJostled)) {
      reached_within = in_cells(kSkin);
    }
    const Position at = npcs_.position(row);
    const std::vector<Milestone>& corners = npcs_.mind[row].way->corners;
    for (std::uint32_t next = npcs_.stride[row].cursor + 1; next < corners.size() && !npcs_.has(row, kOnStairs);
         ++next) {
      const float gap = distance(at, corners[next - 1].at);
      const bool is_reached =
          gap <= (corners[next].at.z != at.z ? std::min(corner_, kOnTheStairs) : reached_within);
      if (!is_reached && (gap > cuts_within || !scene_.obstacles(row).can_walk(at, corners[next].at))) {
        return;
      }
      take_corner(npcs_, row, next);
    }
  }

  /// Stalled in a throng, it edges right, which sets the throng turning. Against a body that cannot move
  /// it tries each side in turn, as a wall may close one.
  [[nodiscard, gnu::noinline]] float veer(Row row) const {
    const std::int32_t stall = npcs_.progress[row].stall;
    if (npcs_.has(row, kBlocked) && stall >= half_second_) {
      return (stall + 3 * half_second_) / (4 * half_second_) % 2 == 1 ? -1.0F : 1.0F;
    }
    if (npcs_.progress[row].throng > 0) {
      return stall >= half_second_ / 4 ? 1.0F : 0.0F;
    }
    // Steering can hold bodies in a balance that nothing upsets. Shuffling, each in its own time, does.
    if (stall >= 2 * half_second_ && npcs_.has(row, kTouched | kJostled)) {
      return (stall / half_second_ + static_cast<Tick>(npcs_.id[row])) % 3 == 0 ? 1.0F : -1.0F;
    }
    return 0;
  }

  const Scene& scene_;
  Npcs& npcs_;
  bool is_even_;
  float direct_corner_, corner_, sprint_corner_, widest_corner_, spring_, spring_cap_, accel_share_,
      sprint_factor_, door_factor_, nudge_;
  Tick half_second_;
};

/// Two short loops let the CPU overlap one NPC's square roots with the next one's.
[[gnu::flatten]] void follow_rows(const Scene& scene, Row begin, Row end) {
  const Follower<true> stroller(scene);
  const Follower<false> anyone(scene);
  const std::span<Intent> intents = scene.crowd.intents();
  for (Row row = begin; row < end; ++row) {
    if (is_strolling(scene.npcs, row)) {
      stroller.aim(row, intents[row]);
    } else if (scene.npcs.active[row] != 0) {
      anyone.aim(row, intents[row]);
    }
  }
  for (Row row = begin; row < end; ++row) {
    if (is_strolling(scene.npcs, row)) {
      stroller.pace(row, intents[row]);
    } else {
      anyone.pace(row, intents[row]);
    }
  }
}

}  // namespace

void choose_mover(const Scene& scene, Row row) {
  const Mind& mind = scene.npcs.mind[row];
  const Mover own = mind.identity->mover.value_or(scene.settings.mover);
  const Mover mover = mind.layers.empty() ? own : options_of(mind.layers.back()).mover.value_or(own);
  scene.npcs.set(row, kDirect, mover == Mover::kDirect);
}

Fixed longest_move(const Rules& rules, const Grid& grid, const Npcs& npcs, Row row) {
  const Settings& settings = rules.settings;
  double ground = std::max({1.0, settings.speed.rough, settings.speed.uphill, settings.speed.downhill});
  for (const Terrain& terrain : grid.map().legend) {
    ground = std::max(ground, terrain.speed_factor);
  }
  const float speed = npcs.has(row, kHasStatus) ? walking_speed(rules, *npcs.mind[row].identity, npcs.pose[row])
                                                : npcs.stride[row].speed;
  return to_fixed(range_at(static_cast<float>(speed * settings.sprint.speed_factor * ground)) +
                  longest_nudge(settings));
}

void follow_ways(const Scene& scene) {
  std::vector<Intent>& intents = scene.crowd.intents();
  intents.resize(scene.npcs.size());
  for_chunks(scene.executor, intents.size(), 2 * kBodiesPerChunk,
             [&](std::size_t /*chunk*/, std::size_t begin, std::size_t end) {
               follow_rows(scene, static_cast<Row>(begin), static_cast<Row>(end));
             });
}

}  // namespace navsim
