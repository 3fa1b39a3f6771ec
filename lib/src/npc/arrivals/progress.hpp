// Telling a stall from slow going. Progress is measured along the path, against the NPC's own speed.
#pragma once

#include "npc/state/step_context.hpp"

namespace navsim {

class ProgressMeter {
 public:
  ProgressMeter(const StepContext& step, StuckRecovery& recovery, Signals& signals);

  /// Counts the last move of an NPC that has a path.
  void measure(Row row) const {
    const Intent& intent = intents_[row];
    Progress& progress = recovery_.progress[row];
    if (intent.preferred_speed == 0 || npcs_.locomotion.waits_for_door(row) ||
        npcs_.locomotion.is_on_link(row)) {
      measure_wait(row);
      return;
    }
    const float per_speed = 1 / intent.preferred_speed;
    const float gained = dot(npcs_.velocity(row), intent.preferred_velocity) * per_speed;
    progress.flow = smoothed(progress.flow, gained * per_speed);
    if (progress.stall > 0 || progress.flow < slow_) {
      measure_stall(row, gained);
    }
  }

 private:
  /// A moving average. It is in integers so that it cannot decay into denormals, which a host may flush to
  /// zero.
  [[nodiscard]] static Fixed smoothed(Fixed mean, float share) {
    return mean + (static_cast<Fixed>(std::min(std::max(share, -2.0F), 2.0F) * kCell) - mean) / 4;
  }
  void measure_wait(Row row) const;
  void measure_stall(Row row, float gained) const;
  void count_stall(Row row) const;

  const StepContext& step_;
  const Npcs& npcs_;
  StuckRecovery& recovery_;
  Signals& signals_;
  std::span<const Intent> intents_;
  Fixed slow_;
  float confined_within_;
  float gain_ticks_;  ///< Covering the distance of this many ticks at full speed counts as progress.
  Tick first_step_;
};

}  // namespace navsim
