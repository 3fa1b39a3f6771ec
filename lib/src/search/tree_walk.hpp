// The parts of a path that lie in dead ends (see dead_ends.hpp). They are walked, and need no search.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "search/costs.hpp"
#include "search/dead_ends.hpp"

namespace navsim {

/// It holds the result of the last climb(), and reuses that memory for the next.
class TreeWalk {
 public:
  /// Walks from the start and from the goal toward the core, until both are in it or they have met.
  void climb(const DeadEnds& dead_ends, const Lattice& lattice, Cell from, Cell to);

  /// Where the two walks ended. If they differ, a search has to join them.
  [[nodiscard]] Cell entry() const { return tops_[0]; }
  [[nodiscard]] Cell exit() const { return tops_[1]; }
  [[nodiscard]] Cost cost() const { return kStraightCost * static_cast<Cost>(lengths_[0] + lengths_[1]); }

  /// The waypoints from the start to entry() for side 0, and from exit() to the goal for side 1.
  [[nodiscard]] std::vector<Cell> waypoints(std::size_t side);
  /// The waypoints of the whole path, given those from entry() to exit().
  [[nodiscard]] std::vector<Cell> join(const Grid& grid, const std::vector<Cell>& middle);

 private:
  /// Fills `turns_[side]` with the waypoints from the start (side 0) or the goal (side 1) toward the core, and
  /// returns their number.
  std::size_t find_turns(std::size_t side);

  std::array<Cell, 2> ends_{};
  std::array<Cell, 2> tops_{};
  std::array<std::size_t, 2> lengths_{};
  std::array<std::vector<std::uint8_t>, 2> ways_;  ///< Each step, as DeadEnds::way_out() gave it.
  std::array<std::vector<Cell>, 2> turns_;
};

}  // namespace navsim
