// Telling a stall from slow going. Progress is measured along the way, against the NPC's own speed.
#pragma once

#include "npc/scene.hpp"

namespace navsim {

class ProgressMeter {
 public:
  explicit ProgressMeter(const Scene& scene);

  /// Counts the last move of an NPC that is following a way.
  void measure(Row row) const {
    const Intent& intent = intents_[row];
    Progress& progress = npcs_.progress[row];
    if (intent.preferred_speed == 0 || npcs_.has(row, kAtDoor | kOnStairs)) {
      measure_wait(row);
      return;
    }
    const float per_pace = 1 / intent.preferred_speed;
    const float gained = dot(npcs_.velocity(row), intent.preferred_velocity) * per_pace;
    progress.flow = smoothed(progress.flow, gained * per_pace);
    if (progress.stall > 0 || progress.flow < slow_) {
      measure_stall(row, gained);
    }
  }

  /// Whether its smoothed speed is under the soft tier's share of the intended.
  [[nodiscard]] bool is_slow(Row row) const { return npcs_.progress[row].motion < slow_; }

 private:
  /// An EWMA, in integers so that it cannot decay into denormals, which a host may flush to zero.
  [[nodiscard]] static Fixed smoothed(Fixed mean, float share) {
    return mean + (static_cast<Fixed>(std::min(std::max(share, -2.0F), 2.0F) * kCell) - mean) / 4;
  }
  void measure_wait(Row row) const;
  void measure_stall(Row row, float gained) const;
  void count_stall(Row row) const;

  Npcs& npcs_;
  const std::vector<Intent>& intents_;
  Fixed slow_;
  float confined_within_;
  float gain_ticks_;  ///< Gaining what this many ticks at full speed would is progress too.
  Tick first_step_;
};

}  // namespace navsim
