#include "npc/arrivals/progress.hpp"

#include <algorithm>

namespace navsim {
namespace {

/// A moving average. It is in integers so that it cannot decay into denormals, which a host may flush to zero.
Fixed smoothed(Fixed mean, Fixed share) { return mean + (share - mean) / 4; }

}  // namespace

ProgressMeter::ProgressMeter(const StepContext& step, StuckRecovery& recovery, Signals& signals)
    : step_(step), npcs_(step.npcs), recovery_(recovery), signals_(signals), intents_(step.intents()) {
  constexpr double kCrawl = 0.2;  // A share of its speed that still gets a slow NPC somewhere.
  const StuckSettings& settings = step.settings.stuck;
  const auto ticks = [&](Duration duration) { return step.rules.ticks(duration); };
  const bool is_quick = step.settings.recovery == Recovery::kQuick;
  slow_ = to_fixed(settings.slow_share);
  confined_within_ = is_quick ? kMaxMapSide : static_cast<float>(settings.confined_within);
  gain_ticks_ =
      static_cast<float>(is_quick ? settings.quick_share * static_cast<double>(ticks(settings.quick_window))
                                  : kCrawl * static_cast<double>(ticks(settings.replan_after)));
  first_step_ = is_quick ? ticks(settings.quick_window)
                         : std::min({ticks(settings.vault_after), ticks(settings.jump_after),
                                     ticks(settings.soft_fail_after), ticks(settings.replan_after),
                                     ticks(settings.teleport_after), ticks(settings.give_up_after)});
  first_step_ = step.settings.recovery == Recovery::kNone ? kMaxTicks : first_step_;
}

void ProgressMeter::measure(std::span<const Row> rows) {
  for (std::size_t lane = 0; lane < rows.size(); ++lane) {
    prefetch_ahead(intents_, rows[lane]);
    const Intent& intent = intents_[rows[lane]];
    batch_.vx[lane] = npcs_.vx[rows[lane]];
    batch_.vy[lane] = npcs_.vy[rows[lane]];
    batch_.preferred_x[lane] = intent.preferred_velocity.x;
    batch_.preferred_y[lane] = intent.preferred_velocity.y;
    batch_.preferred_speed[lane] = intent.preferred_speed;
  }
  batch_.count = rows.size();
  step_.kernels.measure_progress(batch_);
  for (std::size_t lane = 0; lane < rows.size(); ++lane) {
    const Row row = rows[lane];
    if (batch_.preferred_speed[lane] == 0 || npcs_.locomotion.waits_for_door(row) ||
        npcs_.locomotion.is_on_stairs(row)) {
      measure_wait(row);
      continue;
    }
    Progress& progress = recovery_.progress[row];
    progress.flow = smoothed(progress.flow, batch_.share[lane]);
    if (progress.stall > 0 || progress.flow < slow_) {
      measure_stall(row, batch_.gained[lane]);
    }
  }
}

void ProgressMeter::measure_wait(Row row) const {
  const bool landing_is_blocked =
      npcs_.locomotion.is_on_stairs(row) &&
      npcs_.locomotion.stairs_progress(row) >=
          flight_of(step_.obstacles(row), npcs_.position(row), npcs_.locomotion.next_corner(row).at).length &&
      intents_[row].inverse_mass > 0;
  if (landing_is_blocked) {
    recovery_.progress[row].motion = 0;
    count_stall(row);
  } else {
    recovery_.progress[row] = {};
  }
}

void ProgressMeter::measure_stall(Row row, float gained) const {
  Progress& progress = recovery_.progress[row];
  const float speed = intents_[row].preferred_speed;
  const bool is_turning_round =
      gained < 0 && !npcs_.has(row, Signal::kJostled) && !npcs_.swerve[row].is_dodging();
  if (is_turning_round && progress.stall == 0) {
    return;
  }
  progress.motion = smoothed(progress.motion,
                             static_cast<Fixed>(std::min(length(npcs_.velocity(row)) / speed, 2.0F) * kCell));
  progress.gain += gained;

  const float enough = std::min(confined_within_, speed * gain_ticks_);
  // Once recovery has begun, slipping forward a little is no reason to start it over.
  const float convincing = recovery_.is_stuck(row) ? std::min(enough, 0.5F) : 0;
  const bool is_swept_back = progress.gain <= -confined_within_;
  if (progress.gain >= enough || (progress.flow >= slow_ && progress.gain > convincing) || is_swept_back) {
    progress = {.flow = progress.flow};
  } else {
    count_stall(row);
  }
}

void ProgressMeter::count_stall(Row row) const {
  constexpr std::int32_t kLongestStall = 1'000'000'000;
  std::int32_t& stall = recovery_.progress[row].stall;
  stall = std::min(stall + 1, kLongestStall);
  signals_.set(row, Signal::kSlowed, stall >= step_.half_second());
  if (stall >= first_step_) {
    recovery_.note_stall(row);
  }
}

}  // namespace navsim
