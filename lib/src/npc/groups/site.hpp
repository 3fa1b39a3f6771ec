// The ground around a formation's centre, as one kind of body sees it.
#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "npc/state/step_context.hpp"

namespace navsim {

class FormationSite {
 public:
  using IsFree = std::function<bool(Position)>;

  /// `anchor` is the cell nearest the centre that the body can reach. No slot lies further from it than
  /// `extent` on open ground.
  FormationSite(const StepContext& step, const Obstacles& obstacles, Cell anchor, float extent)
      : step_(step), obstacles_(obstacles), anchor_(anchor), limit_(longest_walk(extent)) {}

  [[nodiscard]] Position anchor() const { return standing_on(anchor_, obstacles_.radius); }
  /// Whether the body can stay at a point, and is with the others there and not behind a wall.
  [[nodiscard]] bool admits(Position point);
  /// In place of a slot: the nearest free point beside it that admits() the body, or else the free one that is
  /// the shortest walk from the anchor. What is once not free has to stay so.
  [[nodiscard]] std::optional<Position> substitute(Position slot, const IsFree& is_free);

 private:
  /// The longest walk from the anchor to a slot that lies this far from it.
  [[nodiscard]] static float longest_walk(float straight) { return 1.5F * straight + 3; }
  [[nodiscard]] bool can_stay_at(Position point) const;
  [[nodiscard]] const FloodMap& ground();
  [[nodiscard]] std::optional<Position> next_free(const IsFree& is_free);

  const StepContext& step_;
  Obstacles obstacles_;
  Cell anchor_;
  float limit_;
  std::shared_ptr<const FloodMap> ground_;  ///< Made when it is first needed.
  std::size_t tried_ = 0;                   ///< The cells of `ground_` that next_free() has found taken.
  bool is_full_ = false;
};

}  // namespace navsim
