// Planning round what the map does not show: NPCs that will not move, and jams. Only an NPC that has met one of
// these plans this way.
#pragma once

#include <list>
#include <optional>
#include <vector>

#include "npc/state/step_context.hpp"

namespace navsim {

/// The NPC that `row` is chasing, if any.
[[nodiscard]] std::optional<Row> chased_by(const Npcs& npcs, Row row);

/// Whether `other` stays where it is, however `row` presses on it: it stands firm, it stands and is far
/// heavier, or it is the standing target of `row`'s chase, or another chaser that has its place there.
[[nodiscard]] bool will_not_move_for(const Npcs& npcs, Row other, Row row);

/// Keeps a running average of where walkers are held up, as extra path costs.
void record_congestion(const StepContext& step, CostOverlay& congestion);

/// The cells of an overlay that no path may enter.
[[nodiscard]] CostOverlay blocked_part(const CostOverlay& overlay);

/// Makes and owns the overlays for one batch of searches.
class DetourPlanner {
 public:
  explicit DetourPlanner(const StepContext& step) : step_(step) {}

  /// If the NPC is on a detour, gives its request an overlay, and moves a goal that is taken to the nearest
  /// free cell.
  void prepare(Row row, SearchRequest& request);

 private:
  [[nodiscard]] std::span<const Row> immovable();

  const StepContext& step_;
  std::optional<std::vector<Row>> immovable_;  ///< Found when it is first needed.
  std::list<CostOverlay> overlays_;
};

}  // namespace navsim
