// Which bugs a wall on an area would cut off from where they are going.
#pragma once

#include <optional>

#include "bugs/swarm.hpp"

namespace navsim {

/// The first bug that has a way to one of its goals, or to its exits, and would have none. No bug is in the
/// area.
[[nodiscard]] std::optional<Row> first_bug_cut_off(Swarm& swarm, const Grid& grid, const Area& area);

}  // namespace navsim
