// Who gets the right of way first.
#pragma once

#include <span>
#include <vector>

#include "npc/traffic/right_of_way.hpp"

namespace navsim {

/// The walkers among those who are held up, best first.
[[nodiscard]] std::vector<Row> by_rank(const StepContext& step, std::span<const Row> crowded);

/// Adds one round to the measures that an NPC's rank rests on.
void count_progress(const StepContext& step, TrafficRecord& record, const Ruling& ruling);

}  // namespace navsim
