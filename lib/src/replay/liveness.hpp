// The invariant that every walk ends. Like the others, it shares no code with the engine that it checks.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include <navsim/world.hpp>

namespace navsim {

/// An NPC that is on its way to a goal. Lengths are in cells, and times in ticks.
struct Walk {
  NpcId npc{};
  Position goal{};
  double left = 0;   ///< The length of path that it has left.
  double speed = 0;  ///< On the slowest ground of the map.
};

/// The walks that should be getting somewhere, in id order. A chase is left out, as its goal runs away.
[[nodiscard]] std::vector<Walk> walks_of(const World& world);

/// How long the manual lets a walk go on without a gain.
[[nodiscard]] Tick patience_of(const World& world);

class Liveness {
 public:
  /// Forgets each walk for which `has_ended` holds, so that the next one is new even if it has the same goal.
  void forget(const std::function<bool(const Walk&)>& has_ended) {
    std::erase_if(bests_, [&](const Best& best) { return has_ended(best.walk); });
  }
  /// Returns an NPC that has come no nearer to its goal for too long, if there is one.
  [[nodiscard]] std::optional<NpcId> find_overdue(Tick now, Tick patience, std::span<const Walk> walks);

 private:
  struct Best {
    Walk walk;  ///< As it was when it had least left.
    Tick tick = 0;
    double setback = 0;  ///< The most that it has had left since then, over that.
  };

  std::vector<Best> bests_;  ///< In id order.
};

}  // namespace navsim
