#include "search/heuristic.hpp"

#include <limits>
#include <utility>

namespace navsim {
namespace {

/// Each of these costs every estimate some time. Beyond this many, a weaker estimate makes a quicker search.
constexpr std::size_t kMostShortcuts = 32;

}  // namespace

Heuristic::Heuristic(const FilteredGrid& map, const StepCosts& costs, Cell goal) : costs_(costs), goal_(goal) {
  std::vector<Shortcut> pending;
  for (const Link& link : map.grid().added_links()) {
    const Cost cost = costs.link(map.priced(link));
    if (cost < costs.estimate(link.from, link.to) && map.may_use(link) && map.can_stand(link.from) &&
        map.can_stand(link.to)) {
      pending.push_back({link.from, link.to, cost, cost + costs.estimate(link.to, goal)});
    }
  }
  if (pending.size() <= kMostShortcuts) {
    chain(std::move(pending));
  } else {
    summarise(pending);
  }
}

void Heuristic::summarise(const std::vector<Shortcut>& links) {
  // No link costs less than the share of its span, and the floor is as high as it can be without the estimate
  // at the start of a link exceeding the link's `to_goal`. So the estimate falls by no more than a link costs.
  for (const Shortcut& link : links) {
    share_ = std::min(share_, ((link.cost - 1) << kShareBits) / costs_.estimate(link.from, link.to));
  }
  floor_ = std::numeric_limits<Cost>::max();
  for (const Shortcut& link : links) {
    floor_ = std::min(floor_, link.to_goal - scaled(costs_.estimate(link.from, goal_)));
  }
  NAVSIM_ASSERT(floor_ > 0);  // Only the goal may have an estimate of zero.
}

void Heuristic::chain(std::vector<Shortcut> pending) {
  // This is Dijkstra's algorithm over the links, backward from the goal, as one link may lead on to another.
  while (!pending.empty()) {
    const Shortcut best =
        std::exchange(*std::ranges::min_element(pending, {}, &Shortcut::to_goal), pending.back());
    pending.pop_back();
    if (best.to_goal < (*this)(best.from)) {
      shortcuts_.push_back(best);
      for (Shortcut& other : pending) {
        other.to_goal =
            std::min(other.to_goal, other.cost + costs_.estimate(other.to, best.from) + best.to_goal);
      }
    }
  }
}

}  // namespace navsim
