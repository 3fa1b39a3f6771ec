// The `flow` planner: every bug walks down one distance field, and keeps no path.
#pragma once

#include <optional>

#include "bugs/occupancy_grid.hpp"

namespace navsim {

/// The first of east, south, west and north that is nearer an exit and that `usable` accepts.
[[nodiscard]] std::optional<Move> downhill_move(const BugView& view, Site site, const auto& usable) {
  for (Move move = 0; move < kStraightMoves; ++move) {
    const Site next = site + view.occupancy.lattice().offset(move);
    if (view.field.at(next) < view.field.at(site) && usable(next)) {
      return move;
    }
  }
  return std::nullopt;
}

/// Where a bug would go if it were alone.
[[nodiscard]] inline std::optional<Move> flow_heading(const BugView& view, Site site) {
  return downhill_move(view, site, [](Site /*next*/) { return true; });
}

/// Where it can go now.
[[nodiscard]] inline std::optional<Move> flow_step(const BugView& view, Site site) {
  return downhill_move(view, site, [&](Site next) { return !view.occupancy.is_taken(next); });
}

}  // namespace navsim
