// A cache of the jump points of a map and the jumps between them, which are found from a JumpTable when they
// are first needed. The jumps that leave a node after one way of arriving there are called a fan. A cached fan
// equals a fresh one, so the cache changes the time of a search and never its answer.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "grid/filtered_grid.hpp"
#include "search/costs.hpp"
#include "search/jump_table.hpp"
#include "search/query_stops.hpp"
#include "search/site_array.hpp"

namespace navsim {

class JumpGraph {
 public:
  using NodeId = std::uint32_t;
  /// The node that stands for the start of the current search.
  static constexpr NodeId kStart = 0;

  /// A jump point or a junction, with the current search's state for it.
  struct Node {
    Cost mark = 0;  ///< g, plus an offset that the search chooses.
    NodeId parent = 0;
    std::uint16_t x = 0;
    std::uint16_t y = 0;
    std::uint16_t z = 0;
    std::uint8_t arrival = 0;  ///< The straight move by which it was reached.
    bool open = false;
    bool junction = false;
    /// A copy of each fan's `begin`, so that its jumps can be prefetched without first loading the fan.
    std::array<std::uint32_t, kStraightMoves> first_jumps{};

    [[nodiscard]] Cell cell() const { return {x, y, z}; }
  };

  /// A diagonal run and then a straight one, to a node on the same level.
  struct Jump {
    std::uint32_t target;  ///< The node's id times four, plus the straight move that arrives there.
    std::int32_t cost;
    std::uint16_t x;
    std::uint16_t y;
  };

  /// The successors of a node for one way of arriving there, as a range of `jumps_`.
  struct Fan {
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
    std::uint32_t edits_seen = 0;  ///< The graph's `edits_seen_` when this was last checked; 0 if never.
    std::uint16_t x0 = 0;          ///< The bounding box of the cells that its runs crossed.
    std::uint16_t y0 = 0;
    std::uint16_t x1 = 0;
    std::uint16_t y1 = 0;

    [[nodiscard]] bool may_cross(Cell cell) const {
      return static_cast<unsigned>(cell.x - x0) <= static_cast<unsigned>(x1 - x0) &&
             static_cast<unsigned>(cell.y - y0) <= static_cast<unsigned>(y1 - y0);
    }
  };

  /// Call it before each search, to catch up with the table's edits. Both arguments must outlive that search.
  void attach(const Clearance& clearance, const JumpTable& table);
  /// Finds every fan now, or as many as fit the graph's memory limit.
  void complete();

  /// The references and spans that this class returns are valid until its next call that is not const.
  [[nodiscard]] std::span<Node> nodes() { return nodes_; }
  [[nodiscard]] std::span<const Jump> jumps(const Fan& fan) const {
    return {jumps_.data() + fan.begin, jumps_.data() + fan.end};
  }

  [[nodiscard]] NodeId node_at(Cell cell);
  /// A node's fan, found now if need be. For a jump point, `slot` is the move that arrived there. For a
  /// junction, it is the move that leaves.
  [[nodiscard]] const Fan& fan(NodeId node, Move slot) {
    const std::size_t index = std::size_t{node} * kStraightMoves + slot;
    if (fans_[index].edits_seen != edits_seen_) [[unlikely]] {
      renew(node, slot);
    }
    return fans_[index];
  }
  /// Starts loading what the expansion of a jump's target will read, since on a large graph a search mostly
  /// waits for memory. Inlining is forced because GCC drops a call that does nothing but prefetch.
  [[gnu::always_inline]] void prefetch(const Jump& jump) const {
    const Jump* first =
        jumps_.data() + nodes_[jump.target / kStraightMoves].first_jumps[jump.target % kStraightMoves];
    __builtin_prefetch(&fans_[jump.target]);
    __builtin_prefetch(first);
  }
  /// The jumps that begin with `moves` from any cell of the core. They are not cached.
  [[nodiscard]] std::span<const Jump> jumps_from(Cell cell, MoveSet moves);
  /// The same, but the runs also end at a query's own stops.
  [[nodiscard]] std::span<const Jump> jumps_from(Cell cell, MoveSet moves, const QueryStops& stops);
  /// The moves that are left after pruning, at a jump point that was reached by the straight move `arrival`.
  [[nodiscard]] MoveSet moves_after(Site site, Move arrival) const;

 private:
  template <class Stops>
  class Sweep;

  void catch_up(const std::vector<JumpTable::Edit>& history);
  void clear();
  [[nodiscard]] bool is_full() const;
  [[nodiscard]] NodeId add_node(Cell cell, Site site);
  void renew(NodeId node, Move slot);
  [[nodiscard]] bool is_untouched(const Fan& fan, std::int32_t level) const;

  const Lattice* lattice_ = nullptr;
  const JumpTable* table_ = nullptr;
  std::vector<JumpTable::Edit> history_;  ///< The table's edits, when it was last attached.
  std::vector<Area> edits_;               ///< The edits since the graph was last cleared.
  std::uint32_t edits_seen_ = 1;          ///< One more than the size of `edits_`.

  SiteArray<NodeId> node_of_;
  std::vector<Site> sites_;  ///< The sites that have a node.
  std::vector<Node> nodes_;  ///< A junction takes two entries, to have room for eight fans.
  std::vector<Fan> fans_;
  std::vector<Jump> jumps_;
  /// How many of `jumps_` belong to fans that have since been replaced.
  std::size_t dead_jumps_ = 0;
  std::vector<Jump> uncached_jumps_;
};

}  // namespace navsim
