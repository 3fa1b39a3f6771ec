#include "npc/movers/movers.hpp"

#include "npc/movers/sprint.hpp"

namespace navsim {
namespace {

// Inverse masses decide who is moved by a contact. An idle NPC is easily pushed aside, and one that is getting
// out of another's way has to get through.
constexpr float kInverseMassLeavingLink = 0.25F;
constexpr float kInverseMassWalking = 1;
constexpr float kInverseMassIdle = 16;

constexpr float kTurningRadius = 0.25F;

/// The acceleration of a direct mover that is being pressed, in cells a tick each tick. If they reached full
/// speed at once, a fast crowd would press harder than contacts can hold.
constexpr float kPressedAcceleration = 0.03F;

constexpr std::size_t kMoversPerChunk = 2 * kBodiesPerChunk;

/// The furthest that a body of this speed may end up in one tick, pushes included.
float travel_at(float speed) { return 1.05F * speed + kMaxContactPush; }

float longest_nudge(const Settings& settings) {
  return static_cast<float>(std::max(settings.crowd.nudge_min, settings.crowd.nudge_max));
}

/// Most NPCs just walk, at their full pace and with the smooth mover. For those, Follower<true> compiles the
/// tests for everything else out.
bool is_plain_walker(const Npcs& npcs, Row row) {
  const Locomotion& locomotion = npcs.locomotion;
  return locomotion.has_path(row) && locomotion.pace(row) == Pace::kFull && !locomotion.is_direct(row) &&
         !locomotion.waits_for_door(row) && !npcs.has(row, Signal::kPlaced) &&
         !npcs.conversations.is_engaged(row) && npcs.orders.urgency(row) == Urgency::kNone &&
         npcs.sprints.stamina[row] == kCell && locomotion.speed(row) > 0;
}

template <bool IsPlain>
class Follower {
 public:
  Follower(const StepContext& step, Locomotion& locomotion, Sprints& sprints)
      : step_(step),
        npcs_(step.npcs),
        locomotion_(locomotion),
        sprints_(sprints),
        is_even_(step.grid.is_even_for_all()),
        direct_corner_(static_cast<float>(step.settings.movers.direct_corner_within)),
        corner_(static_cast<float>(step.settings.movers.corner_within)),
        sprint_corner_(static_cast<float>(step.settings.movers.sprint_corner_within)),
        widest_corner_(std::max({direct_corner_, corner_, sprint_corner_})),
        spring_(static_cast<float>(step.settings.movers.spring)),
        spring_cap_(static_cast<float>(step.settings.movers.spring_cap)),
        accel_share_(1 / static_cast<float>(step.rules.ticks(step.settings.movers.speed_up_time))),
        sprint_factor_(static_cast<float>(step.settings.sprint.speed_factor)),
        door_factor_(static_cast<float>(step.settings.doors.speed_factor)),
        nudge_(longest_nudge(step.settings)) {}

  /// The first half. It leaves a walker's unit heading in `preferred_velocity`, and the distance to its next
  /// corner in `goal_distance`.
  void choose_heading(Row row, Intent& intent) const {
    if (!IsPlain && (npcs_.orders.urgency(row) != Urgency::kNone || is_winded(row))) {
      update_sprint(step_, sprints_, row);
    }
    if (is_walking(row)) {
      head(row, intent);
    }
  }

  /// The second half: how fast, and within what limits.
  void choose_speed(Row row, Intent& intent) const {
    const float speed = locomotion_.speed(row);
    if (is_walking(row)) {
      walk(row, intent);
    } else if (speed > 0 && !npcs_.conversations.is_engaged(row)) {
      stand(row, intent);
    } else {
      intent = {};
      return;
    }
    const bool is_placed = !IsPlain && npcs_.has(row, Signal::kPlaced);
    intent.max_travel = travel_at(std::max(intent.max_speed, speed)) + (is_placed ? nudge_ : 0);
  }

 private:
  [[nodiscard]] bool is_winded(Row row) const { return !IsPlain && sprints_.stamina[row] != kCell; }
  [[nodiscard]] bool is_walking(Row row) const { return IsPlain || npcs_.is_walking(row); }
  [[nodiscard]] bool is_direct(Row row) const { return !IsPlain && locomotion_.is_direct(row); }
  [[nodiscard]] bool is_in_crowd(Row row) const { return npcs_.has(row, Signal::kTouched | Signal::kJostled); }
  [[nodiscard]] float top_speed(Row row) const {
    return !IsPlain && sprints_.sprinting[row] != 0 ? locomotion_.speed(row) * sprint_factor_
                                                    : locomotion_.speed(row);
  }

  void head(Row row, Intent& intent) const {
    const PathCursor& cursor = locomotion_.cursor(row);
    const float top = top_speed(row);
    const auto to_corner = [&] {
      return Vec2{in_cells(cursor.corner_x - npcs_.x[row]), in_cells(cursor.corner_y - npcs_.y[row])};
    };
    Vec2 to = to_corner();
    const float nearby = (IsPlain ? corner_ : widest_corner_) + top;
    if (dot(to, to) <= nearby * nearby) {
      pass_corners(row);
      to = to_corner();
    }
    const float gap = length(to);
    if (!is_direct(row) && gap > top) {
      // While it dodges, the spring would pull it back into the other's way. So the spring is released over a
      // quarter of a cell, and taken up again over the next four cells.
      const Fixed tightening = static_cast<Fixed>(top * (kCell / 4.0F)) + 1;
      const Fixed change = tightening * (17 * static_cast<Fixed>(npcs_.swerve[row].is_dodging()) - 1);
      locomotion_.set_slack(row, std::min(std::max(cursor.slack + change, 0), kCell));
      // A stiff spring would throw a fast body from side to side.
      const float stiffness = top * spring_ < 0.5F ? spring_ : 0.5F / top;
      to += spring_pull(cursor.along, -to, stiffness, spring_cap_) * (gap * in_cells(kCell - cursor.slack));
    }
    // The tiny term avoids dividing by zero when the NPC stands exactly on the corner.
    intent.preferred_velocity = to * (1 / (length(to) + 1e-12F));
    intent.goal_distance = gap;
  }

  /// It brakes if it was walking, but does not slide on if it was shoved.
  void stand(Row row, Intent& intent) const {
    const bool is_still =
        (npcs_.vx[row] | npcs_.vy[row]) == 0 || is_direct(row) || npcs_.has(row, Signal::kTouched);
    const float now = is_still ? 0 : std::min(length(npcs_.velocity(row)), kLongestStep);
    const float accel = std::max(std::max(locomotion_.speed(row), now) * accel_share_, kCellsPerFixed);
    intent = {.max_speed = now,
              .max_acceleration = accel,
              .max_velocity_change = accel,
              .inverse_mass = kInverseMassIdle};
  }

  void walk(Row row, Intent& intent) const {
    const PathCursor& cursor = locomotion_.cursor(row);
    const Vec2 heading = intent.preferred_velocity;
    const float gap = intent.goal_distance;
    const float ground = is_even_ ? 1
                                  : step_.terrain(row).speed_factor(step_.grid.at(cell_of(npcs_.position(row))),
                                                                    heading.x, heading.y);
    const float top = std::min(top_speed(row) * ground, kLongestStep);
    const float left = gap + cursor.run_out;
    intent.max_speed = std::min(top, gap);
    intent.preferred_speed =
        std::min(!IsPlain && locomotion_.waits_for_door(row) ? top * door_factor_ : top, gap);
    if (!IsPlain && locomotion_.pace(row) == Pace::kMatching) {
      intent.preferred_speed = std::min(intent.preferred_speed, locomotion_.matched_speed(row));
    }
    const Progress& progress = npcs_.recovery.progress[row];
    if (is_direct(row)) {
      const bool is_pressed = is_in_crowd(row) && progress.flow < kCell / 4 * 3;
      intent.max_acceleration = intent.max_velocity_change =
          is_pressed ? std::min(kPressedAcceleration, top / 16) : kUnlimitedAcceleration;
    } else {
      ease(row, intent, std::max(top, cursor.speed), left);
    }
    intent.preferred_velocity = heading * intent.preferred_speed;
    intent.goal_distance = left;
    intent.dodge_within = left;
    intent.inverse_mass = kInverseMassWalking;
  }

  /// The smooth mover's acceleration, braking and turning.
  void ease(Row row, Intent& intent, float top, float left) const {
    const float accel = std::max(top * accel_share_, kCellsPerFixed);
    const Vec2 velocity = npcs_.velocity(row);
    const float squared = dot(velocity, velocity);
    // It brakes at the rate for walking on floor, because that is the rate that it has once it has arrived.
    // Steps that shrink by `brake` from a speed v cover at most (v + brake / 2)^2 / (2 brake).
    const float brake = std::max(locomotion_.speed(row) * accel_share_, kCellsPerFixed);
    if (2 * brake * left < 4 * top * top) {
      intent.preferred_speed =
          std::min(intent.preferred_speed, std::max(root(2 * brake * left) - brake / 2, brake));
    }
    intent.max_acceleration = accel;
    if (is_winded(row) && sprints_.sprinting[row] == 0) {  // After a sprint it slows down gradually.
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
    constexpr float kLinkWithin = 0.35F;
    const float cuts_within = is_direct(row) ? direct_corner_ : top_speed(row);
    float reached_within = sprints_.sprinting[row] != 0 ? sprint_corner_ : corner_;
    // A direct mover walks right up to a corner that it cannot cut, but in a crowd it would never get there.
    if (is_direct(row) && !is_in_crowd(row)) {
      reached_within = in_cells(kSkin);
    }
    const Position at = npcs_.position(row);
    const std::vector<Corner>& corners = locomotion_.path(row).corners;
    for (std::uint32_t next = locomotion_.cursor(row).index + 1;
         next < corners.size() && !locomotion_.is_on_link(row); ++next) {
      const float gap = distance(at, corners[next - 1].at);
      const bool is_reached =
          gap <= (crosses_link(at, corners[next].at) ? std::min(corner_, kLinkWithin) : reached_within);
      if (!is_reached && (gap > cuts_within || !step_.obstacles(row).can_walk(at, corners[next].at))) {
        return;
      }
      locomotion_.take_corner(row, at, next);
    }
  }

  const StepContext& step_;
  const Npcs& npcs_;
  Locomotion& locomotion_;
  Sprints& sprints_;
  bool is_even_;
  float direct_corner_, corner_, sprint_corner_, widest_corner_, spring_, spring_cap_, accel_share_,
      sprint_factor_, door_factor_, nudge_;
};

/// Two short loops let the CPU overlap one NPC's square roots with the next one's.
[[gnu::flatten]] void follow_rows(const StepContext& step, Locomotion& locomotion, Sprints& sprints,
                                  std::span<Intent> intents, Row begin, Row end) {
  NAVSIM_ASSERT(end - begin <= kMoversPerChunk);
  const Follower<true> plain(step, locomotion, sprints);
  const Follower<false> anyone(step, locomotion, sprints);
  std::array<bool, kMoversPerChunk> is_plain{};
  for (Row row = begin; row < end; ++row) {
    is_plain[row - begin] = is_plain_walker(step.npcs, row);
  }
  for (Row row = begin; row < end; ++row) {
    if (is_plain[row - begin]) {
      plain.choose_heading(row, intents[row]);
    } else if (step.npcs.active[row] != 0) {
      anyone.choose_heading(row, intents[row]);
    }
  }
  for (Row row = begin; row < end; ++row) {
    if (is_plain[row - begin]) {
      plain.choose_speed(row, intents[row]);
    } else {
      anyone.choose_speed(row, intents[row]);
    }
  }
}

}  // namespace

Fixed longest_move(const Rules& rules, const Grid& grid, const Npcs& npcs, Row row) {
  const Settings& settings = rules.settings;
  double ground = std::max({1.0, settings.speed.rough, settings.speed.uphill, settings.speed.downhill});
  for (const Terrain& terrain : grid.map().legend) {
    ground = std::max(ground, terrain.speed_factor);
  }
  // A routine slows an NPC only for a while, so the bound is taken from its full speed.
  const float speed = npcs.has_routine[row] == Toggle::kOn
                          ? walking_speed(rules, *npcs.identity[row], npcs.pose[row])
                          : npcs.locomotion.speed(row);
  return to_fixed(travel_at(static_cast<float>(speed * settings.sprint.speed_factor * ground)) +
                  longest_nudge(settings));
}

void follow_paths(const StepContext& step, Locomotion& locomotion, Sprints& sprints,
                  std::vector<Intent>& intents) {
  intents.resize(step.npcs.size());
  for_chunks(step.executor, intents.size(), kMoversPerChunk,
             [&](std::size_t /*chunk*/, std::size_t begin, std::size_t end) {
               follow_rows(step, locomotion, sprints, intents, static_cast<Row>(begin), static_cast<Row>(end));
             });
}

void step_aside(const StepContext& step, std::span<const StepAside> asked, std::span<Intent> intents) {
  for (const auto& [row, heading] : asked) {
    const float speed = step.npcs.locomotion.speed(row);
    intents[row] = {.preferred_velocity = heading * speed,
                    .preferred_speed = speed,
                    .max_speed = speed,
                    .max_travel = intents[row].max_travel,
                    .max_acceleration = speed / 8,
                    .max_velocity_change = speed / 8,
                    .inverse_mass = kInverseMassLeavingLink};
  }
}

}  // namespace navsim
