// What the swarm needs of the world around it.
#pragma once

#include <cstdint>
#include <vector>

#include <navsim/events.hpp>
#include <navsim/settings.hpp>
#include <navsim/views.hpp>

#include "grid/grid.hpp"

namespace navsim {

struct BugContext {
  const Grid& grid;
  std::uint64_t seed;
  Tick tick;  ///< The tick that is running, or 0 while the world is being built.
  BugPlanner planner;
  Tick step_ticks;  ///< For a bug that has no `step` of its own.
  std::vector<Event>& events;
  WorkCounts& work;
  std::int32_t tick_rate;
  std::int64_t budget;
};

}  // namespace navsim
