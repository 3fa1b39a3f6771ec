#include "search/heuristic.hpp"

#include <utility>

namespace navsim {

Heuristic::Heuristic(const FilteredGrid& map, const StepCosts& costs, Cell goal) : costs_(costs), goal_(goal) {
  std::vector<Shortcut> pending;
  for (const Link& link : map.grid().added_links()) {
    const Cost cost = costs.link(map.priced(link));
    if (cost < costs.estimate(link.from, link.to) && map.can_stand(link.from) && map.can_stand(link.to)) {
      pending.push_back({link.from, link.to, cost, cost + costs.estimate(link.to, goal)});
    }
  }
  // This is Dijkstra's algorithm over the links, backward from the goal, as one link may lead on to another.
  while (!pending.empty()) {
    const Shortcut best =
        std::exchange(*std::ranges::min_element(pending, {}, &Shortcut::to_goal), pending.back());
    pending.pop_back();
    if (best.to_goal < (*this)(best.from)) {
      shortcuts_.push_back(best);
      for (Shortcut& other : pending) {
        other.to_goal =
            std::min(other.to_goal, other.cost + costs.estimate(other.to, best.from) + best.to_goal);
      }
    }
  }
}

}  // namespace navsim
