#include "npc/movers/movers.hpp"

#include "npc/movers/direct_control.hpp"
#include "npc/movers/sprint.hpp"
#include "npc/movers/walker_batch.hpp"

namespace navsim {
namespace {

/// One that is getting out of another's way has to get through.
constexpr float kInverseMassLeavingLink = 0.25F;

/// The acceleration of a direct mover that is being pressed, in cells a tick each tick. If they reached full
/// speed at once, a fast crowd would press harder than contacts can hold.
constexpr float kPressedAcceleration = 0.03F;

constexpr std::size_t kMoversPerChunk = 8 * kBatchLanes;

float longest_nudge(const Settings& settings) {
  return static_cast<float>(std::max(settings.crowd.nudge_min, settings.crowd.nudge_max));
}

/// Most NPCs just walk, at their full pace and with the smooth mover. For those, the tests for everything else
/// are compiled out.
bool is_plain_walker(const Npcs& npcs, Row row) {
  const Locomotion& locomotion = npcs.locomotion;
  return locomotion.has_path(row) && locomotion.pace(row) == Pace::kFull && !locomotion.is_direct(row) &&
         !locomotion.waits_for_door(row) && !npcs.has(row, Signal::kPlaced) &&
         !npcs.conversations.is_engaged(row) && npcs.orders.urgency(row) == Urgency::kNone &&
         npcs.sprints.stamina[row] == kCell && locomotion.speed(row) > 0;
}

class Follower {
 public:
  Follower(const StepContext& step, Locomotion& locomotion, Sprints& sprints, std::span<Intent> intents)
      : step_(step),
        npcs_(step.npcs),
        locomotion_(locomotion),
        sprints_(sprints),
        intents_(intents),
        direct_corner_(static_cast<float>(step.settings.movers.direct_corner_within)),
        corner_(static_cast<float>(step.settings.movers.corner_within)),
        sprint_corner_(static_cast<float>(step.settings.movers.sprint_corner_within)),
        widest_corner_(std::max({direct_corner_, corner_, sprint_corner_})),
        sprint_factor_(static_cast<float>(step.settings.sprint.speed_factor)),
        door_factor_(static_cast<float>(step.settings.doors.speed_factor)),
        nudge_(longest_nudge(step.settings)),
        batch_{.spring = static_cast<float>(step.settings.movers.spring),
               .spring_cap = static_cast<float>(step.settings.movers.spring_cap),
               .acceleration_share =
                   1 / static_cast<float>(step.rules.ticks(step.settings.movers.speed_up_time))} {}

  /// For at most one batch of rows.
  void follow(Row begin, Row end) {
    std::size_t plain = 0;
    std::size_t others = 0;
    Lanes<Row> other_rows;
    for (Row row = begin; row < end; ++row) {
      if (is_plain_walker(npcs_, row)) {
        rows_[plain++] = row;
      } else {
        other_rows[others++] = row;
      }
    }
    walk<true>(plain);

    std::size_t walkers = 0;
    for (const Row row : std::span(other_rows).first(others)) {
      if (npcs_.active[row] != 0 && (npcs_.orders.urgency(row) != Urgency::kNone || is_winded(row))) {
        update_sprint(step_, sprints_, row);
      }
      if (npcs_.is_walking(row)) {
        rows_[walkers++] = row;
      } else {
        intents_[row] =
            locomotion_.speed(row) > 0 && !npcs_.conversations.is_engaged(row) ? standing(row) : Intent{};
      }
    }
    walk<false>(walkers);
  }

 private:
  [[nodiscard]] bool is_winded(Row row) const { return sprints_.stamina[row] != kCell; }
  [[nodiscard]] bool is_in_crowd(Row row) const { return npcs_.has(row, Signal::kTouched | Signal::kJostled); }
  [[nodiscard]] float top_speed(Row row) const {
    return sprints_.sprinting[row] != 0 ? locomotion_.speed(row) * sprint_factor_ : locomotion_.speed(row);
  }
  [[nodiscard]] float max_travel(Row row, float max_speed) const {
    return travel_at(std::max(max_speed, locomotion_.speed(row))) +
           (npcs_.has(row, Signal::kPlaced) ? nudge_ : 0);
  }

  /// Fills in the intents of the first `count` of `rows_`.
  template <bool IsPlain>
  void walk(std::size_t count) {
    std::size_t at_corners = 0;
    Lanes<Row> lanes;
    for (Row lane = 0; lane < count; ++lane) {
      const float nearby = (IsPlain ? corner_ : widest_corner_) + enter<IsPlain>(lane);
      const Vec2 to{in_cells(batch_.corner_x[lane]), in_cells(batch_.corner_y[lane])};
      lanes[at_corners] = lane;
      at_corners += bit(dot(to, to) <= nearby * nearby);
    }
    for (const Row lane : std::span(lanes).first(at_corners)) {
      pass_corners(rows_[lane]);
      enter<IsPlain>(lane);
    }
    batch_.count = count;
    step_.kernels.choose_headings(batch_);
    for (std::size_t lane = 0; lane < count && !is_even_; ++lane) {
      batch_.top_speed[lane] *=
          step_.ground_factor(rows_[lane], {batch_.heading_x[lane], batch_.heading_y[lane]});
    }
    step_.kernels.choose_speeds(batch_);
    for (std::size_t lane = 0; lane < count; ++lane) {
      locomotion_.set_slack(rows_[lane], batch_.slack[lane]);
      intents_[rows_[lane]] = walking<IsPlain>(lane);
    }
  }

  /// Copies a walker into its lane, and returns its top speed on floor.
  template <bool IsPlain>
  float enter(std::size_t lane) {
    const Row row = rows_[lane];
    locomotion_.prefetch_cursor_ahead(row);
    prefetch_ahead(intents_, row);
    const PathCursor& cursor = locomotion_.cursor(row);
    batch_.corner_x[lane] = cursor.corner_x - npcs_.x[row];
    batch_.corner_y[lane] = cursor.corner_y - npcs_.y[row];
    batch_.along_x[lane] = cursor.along.x;
    batch_.along_y[lane] = cursor.along.y;
    batch_.is_direct[lane] = !IsPlain && locomotion_.is_direct(row) ? 1 : 0;
    batch_.is_dodging[lane] = npcs_.swerve[row].is_dodging() ? 1 : 0;
    batch_.slack[lane] = cursor.slack;
    batch_.vx[lane] = npcs_.vx[row];
    batch_.vy[lane] = npcs_.vy[row];
    batch_.run_out[lane] = cursor.run_out;
    batch_.floor_speed[lane] = cursor.speed;
    return batch_.top_speed[lane] = IsPlain ? cursor.speed : top_speed(row);
  }

  template <bool IsPlain>
  [[nodiscard]] Intent walking(std::size_t lane) const {
    const float gap = batch_.gap[lane];
    const float top = std::min(batch_.top_speed[lane], kLongestStep);
    const float max_speed = std::min(top, gap);
    Intent intent{.preferred_speed = std::min(max_speed, batch_.braking_speed[lane]),
                  .max_speed = max_speed,
                  .max_travel = travel_at(std::max(max_speed, batch_.floor_speed[lane])),
                  .max_acceleration = batch_.max_acceleration[lane],
                  .max_velocity_change = batch_.max_velocity_change[lane],
                  .goal_distance = gap + batch_.run_out[lane],
                  .dodge_within = gap + batch_.run_out[lane],
                  .inverse_mass = kInverseMassWalking};
    if (!IsPlain) {
      adjust(intent, lane, top);
    }
    intent.preferred_velocity = Vec2{batch_.heading_x[lane], batch_.heading_y[lane]} * intent.preferred_speed;
    return intent;
  }

  /// For doors, targets, the direct mover and sprints.
  void adjust(Intent& intent, std::size_t lane, float top) const {
    const Row row = rows_[lane];
    const float gap = batch_.gap[lane];
    intent.preferred_speed = std::min(locomotion_.waits_for_door(row) ? top * door_factor_ : top, gap);
    if (locomotion_.pace(row) == Pace::kMatching) {
      intent.preferred_speed = std::min(intent.preferred_speed, locomotion_.matched_speed(row));
    }
    if (locomotion_.is_direct(row)) {
      const bool is_pressed = is_in_crowd(row) && npcs_.recovery.progress[row].flow < kCell / 4 * 3;
      intent.max_acceleration = intent.max_velocity_change =
          is_pressed ? std::min(kPressedAcceleration, top / 16) : kUnlimitedAcceleration;
    } else {
      intent.preferred_speed = std::min(intent.preferred_speed, batch_.braking_speed[lane]);
      if (is_winded(row) && sprints_.sprinting[row] == 0) {  // After a sprint it slows down gradually.
        const float slowed = length(npcs_.velocity(row)) - intent.max_acceleration;
        intent.max_speed =
            std::max(intent.max_speed, std::min({slowed, gap, intent.max_speed * sprint_factor_}));
      }
    }
    intent.max_travel = max_travel(row, intent.max_speed);
  }

  /// It brakes if it was walking, but does not slide on if it was shoved.
  [[nodiscard]] Intent standing(Row row) const {
    const bool is_still =
        (npcs_.vx[row] | npcs_.vy[row]) == 0 || locomotion_.is_direct(row) || npcs_.has(row, Signal::kTouched);
    const float now = is_still ? 0 : std::min(length(npcs_.velocity(row)), kLongestStep);
    const float acceleration =
        std::max(std::max(locomotion_.speed(row), now) * batch_.acceleration_share, kCellsPerFixed);
    return {.max_speed = now,
            .max_travel = max_travel(row, now),
            .max_acceleration = acceleration,
            .max_velocity_change = acceleration,
            .inverse_mass = kInverseMassIdle};
  }

  /// Moves on from each corner that it has reached. It may cut one short only by a straight, clear walk.
  [[gnu::noinline]] void pass_corners(Row row) const {
    constexpr float kLinkWithin = 0.35F;
    const float cuts_within = locomotion_.is_direct(row) ? direct_corner_ : top_speed(row);
    float reached_within = sprints_.sprinting[row] != 0 ? sprint_corner_ : corner_;
    // A direct mover walks right up to a corner that it cannot cut, but in a crowd it would never get there.
    if (locomotion_.is_direct(row) && !is_in_crowd(row)) {
      reached_within = in_cells(kSkin);
    }
    const Position at = npcs_.position(row);
    const std::vector<Corner>& corners = locomotion_.path(row).corners;
    for (std::uint32_t next = locomotion_.cursor(row).index + 1;
         next < corners.size() && locomotion_.may_pass_corner(row); ++next) {
      const float gap = distance(at, corners[next - 1].at);
      const bool is_reached =
          gap <= (at.z != corners[next].at.z ? std::min(corner_, kLinkWithin) : reached_within);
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
  std::span<Intent> intents_;
  float direct_corner_, corner_, sprint_corner_, widest_corner_, sprint_factor_, door_factor_, nudge_;
  bool is_even_ = step_.grid.is_even_for_all();
  Lanes<Row> rows_{};  ///< The walker in each lane of the batch.
  WalkerBatch batch_;
};

}  // namespace

Fixed longest_move(const Rules& rules, const Grid& grid, const Npcs& npcs, Row row) {
  const Settings& settings = rules.settings;
  double ground = std::max({1.0, settings.speed.rough, settings.speed.uphill, settings.speed.downhill});
  for (const Terrain& terrain : grid.map().legend) {
    ground = std::max(ground, terrain.speed_factor);
  }
  for (const TerrainFactor& own : grid.terrain_for(npcs.movement(row)).rules().factors) {
    ground = std::max(ground, own.speed_factor);
  }
  // A routine slows an NPC only for a while, so the bound is taken from its full speed.
  const float speed = npcs.has_routine[row] == Toggle::kOn
                          ? walking_speed(rules, *npcs.identity[row], npcs.pose[row])
                          : npcs.locomotion.speed(row);
  const double driven =
      npcs.controls.control(row) == Control::kDriven ? length(drive_velocity(rules, npcs, row)) : 0.0F;
  const auto own = static_cast<float>(std::max(speed * settings.sprint.speed_factor, driven) * ground);
  return to_fixed(travel_at(std::max(own, length(npcs.controls.knockback(row).velocity))) +
                  longest_nudge(settings));
}

void follow_paths(const StepContext& step, Locomotion& locomotion, Sprints& sprints,
                  std::vector<Intent>& intents) {
  intents.resize(step.npcs.size());
  for_chunks(step.executor, intents.size(), kMoversPerChunk,
             [&](std::size_t /*chunk*/, std::size_t begin, std::size_t end) {
               Follower follower(step, locomotion, sprints, intents);
               for_batches(begin, end, [&](Row first, Row last) { follower.follow(first, last); });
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
