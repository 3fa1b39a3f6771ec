// The parts of a path that lie in dead ends, which need no search.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "search/costs.hpp"
#include "search/dead_ends.hpp"

namespace navsim {

/// It holds the last walk, and reuses its memory for the next.
class TreeWalk {
 public:
  /// Leads both ends of a path toward the core, until they are in it or have met.
  void climb(const DeadEnds& dead_ends, const Lattice& lattice, Cell from, Cell to);

  /// Where each end got to: the rest of the path joins these.
  [[nodiscard]] Cell entry() const { return tops_[0]; }
  [[nodiscard]] Cell exit() const { return tops_[1]; }
  [[nodiscard]] Cost cost() const { return kStraightCost * static_cast<Cost>(lengths_[0] + lengths_[1]); }

  /// The waypoints of the whole path, given those from entry() to exit().
  [[nodiscard]] std::vector<Cell> join(const std::vector<Cell>& middle);

 private:
  /// Fills `turns_[side]` with the waypoints from that end up to its top, and returns how many they are.
  std::size_t find_turns(std::size_t side);

  std::array<Cell, 2> ends_{};
  std::array<Cell, 2> tops_{};
  std::array<std::size_t, 2> lengths_{};
  std::array<std::vector<std::uint8_t>, 2> ways_;  ///< As DeadEnds::way_out() gave them.
  std::array<std::vector<Cell>, 2> turns_;
};

}  // namespace navsim
