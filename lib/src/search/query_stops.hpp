// The junctions that one query adds to those of the JumpTable: its goal, the sites that its overlay makes
// dearer, and the sites next to those. Jump point search prunes moves on the assumption that all steps around
// a cell cost their lengths, so it has to stop and try every move wherever that is not so.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "search/jump_table.hpp"
#include "search/search_space.hpp"

namespace navsim {

/// It keeps its memory from one query to the next.
class QueryStops {
 public:
  /// Replaces the last query's stops.
  void load(const SearchSpace& space, const JumpTable& table, Cell goal);

  /// Runs to the east go in the order of the sites, so their line is indexed by site.
  [[nodiscard]] bool includes(Site site) const { return lines_[0].test(site); }

  /// Shortens a run of `steps` to end at its first stop. `from` is its origin's index in that move's StopLine.
  [[nodiscard]] std::int32_t shorten(Move move, std::int32_t from, std::int32_t steps) const {
    for (std::int32_t done = 0; done < steps; done += 64) {
      if (const std::uint64_t ahead = lines_[move].window(from + 1 + done); ahead != 0) {
        return std::min(steps, done + std::countr_zero(ahead) + 1);
      }
    }
    return steps;
  }

 private:
  Site size_ = 0;
  std::array<BitString, kStraightMoves> lines_;  ///< Each is laid out like the table's StopLine for its move.
  std::vector<std::array<std::int32_t, kStraightMoves>> stops_;  ///< The index of each stop in each line.
};

}  // namespace navsim
