// Telling a stall from slow going. Progress is measured along the path, against the NPC's own speed.
#pragma once

#include "npc/arrivals/progress_batch.hpp"
#include "npc/state/step_context.hpp"

namespace navsim {

class ProgressMeter {
 public:
  ProgressMeter(const StepContext& step, StuckRecovery& recovery, Signals& signals);

  /// Counts the last moves of at most a batch of NPCs that have paths.
  void measure(std::span<const Row> rows);

 private:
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
  ProgressBatch batch_;
};

}  // namespace navsim
