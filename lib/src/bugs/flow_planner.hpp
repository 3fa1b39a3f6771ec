// The `flow` planner: all bugs descend one shared distance field, and keep no paths of their own.
#pragma once

#include <optional>

#include "bugs/occupancy_grid.hpp"

namespace navsim {

/// The first move of east, south, west and north that leads nearer an exit, to a site that `usable` accepts.
[[nodiscard]] std::optional<Move> downhill_move(const BugView& view, Site site, const auto& usable) {
  for (Move move = 0; move < kStraightMoves; ++move) {
    const Site next = site + view.occupancy.lattice().offset(move);
    if (view.field.at(next) < view.field.at(site) && usable(next)) {
      return move;
    }
  }
  return std::nullopt;
}

/// The move that a bug would make if there were no other bugs.
[[nodiscard]] inline std::optional<Move> flow_heading(const BugView& view, Site site) {
  return downhill_move(view, site, [](Site /*next*/) { return true; });
}

/// The move that a bug can make now, to a free cell.
[[nodiscard]] inline std::optional<Move> flow_step(const BugView& view, Site site) {
  return downhill_move(view, site, [&](Site next) { return !view.occupancy.is_taken(next); });
}

}  // namespace navsim
