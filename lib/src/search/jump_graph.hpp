// The jump points of a map and the jumps between them, found from a JumpTable when they are first needed.
// A fan is the same whether it was kept or is found anew, so keeping it changes only the time.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "grid/filtered_grid.hpp"
#include "search/costs.hpp"
#include "search/jump_table.hpp"
#include "search/site_array.hpp"

namespace navsim {

class JumpGraph {
 public:
  using NodeId = std::uint32_t;
  /// Stands for whichever cell a search starts from.
  static constexpr NodeId kStart = 0;

  /// A jump point or a junction, with what the present search knows of it.
  struct Node {
    Cost mark = 0;  ///< The search's own measure of g.
    NodeId parent = 0;
    std::uint16_t x = 0;
    std::uint16_t y = 0;
    std::uint16_t z = 0;
    std::uint8_t arrival = 0;  ///< The straight move by which it was reached.
    bool open = false;
    bool junction = false;
    /// Where each fan's jumps begin, again: so that they can be fetched without waiting for the fan.
    std::array<std::uint32_t, kStraightMoves> first_jumps{};

    [[nodiscard]] Cell cell() const { return {x, y, z}; }
  };

  /// A diagonal run and then a straight one, to a node on the same level.
  struct Jump {
    std::uint32_t target;  ///< Four times the node, plus the move that arrives there.
    std::int32_t cost;
    std::uint16_t x;
    std::uint16_t y;
  };

  /// All the jumps that are worth trying after one way of arriving at a node.
  struct Fan {
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
    std::uint32_t edits_seen = 0;  ///< Zero until it has been found.
    std::uint16_t x0 = 0;          ///< The rectangle around the cells that its runs crossed.
    std::uint16_t y0 = 0;
    std::uint16_t x1 = 0;
    std::uint16_t y1 = 0;

    [[nodiscard]] bool may_cross(Cell cell) const {
      return static_cast<unsigned>(cell.x - x0) <= static_cast<unsigned>(x1 - x0) &&
             static_cast<unsigned>(cell.y - y0) <= static_cast<unsigned>(y1 - y0);
    }
  };

  /// Before each search. The tables must outlive that search.
  void attach(const Clearance& clearance, const JumpTable& table);
  /// Finds every fan now, as far as the memory allowed for them goes.
  void complete();

  /// References and spans are good until the next call that is not const.
  [[nodiscard]] std::span<Node> nodes() { return nodes_; }
  [[nodiscard]] std::span<const Jump> jumps(const Fan& fan) const {
    return {jumps_.data() + fan.begin, jumps_.data() + fan.end};
  }

  [[nodiscard]] NodeId node_at(Cell cell);
  /// `slot` is the move that arrived at a jump point, or the move that leaves a junction.
  [[nodiscard]] const Fan& fan(NodeId node, Move slot) {
    const std::size_t index = std::size_t{node} * kStraightMoves + slot;
    if (fans_[index].edits_seen != edits_seen_) [[unlikely]] {
      renew(node, slot);
    }
    return fans_[index];
  }
  /// On a large graph most of a search is spent waiting for memory, unless it is asked for early.
  /// Inlined by force, as GCC drops a call that does nothing but prefetch.
  [[gnu::always_inline]] void prefetch(const Jump& jump) const {
    const Jump* first =
        jumps_.data() + nodes_[jump.target / kStraightMoves].first_jumps[jump.target % kStraightMoves];
    __builtin_prefetch(&fans_[jump.target]);
    __builtin_prefetch(first);
  }
  /// The jumps from any cell of the core. They are forgotten at the next call.
  [[nodiscard]] std::span<const Jump> jumps_from(Cell cell, MoveSet moves);

 private:
  class Sweep;

  void catch_up(const std::vector<JumpTable::Edit>& history);
  void clear();
  [[nodiscard]] bool is_full() const;
  [[nodiscard]] NodeId add_node(Cell cell, Site site);
  void renew(NodeId node, Move slot);
  [[nodiscard]] bool is_untouched(const Fan& fan, std::int32_t level) const;
  [[nodiscard]] MoveSet moves_after(Site site, Move arrival) const;

  const Lattice* lattice_ = nullptr;
  const JumpTable* table_ = nullptr;
  std::vector<JumpTable::Edit> history_;  ///< The table's edits, when it was last attached.
  std::vector<Area> edits_;               ///< Since the graph was last cleared.
  std::uint32_t edits_seen_ = 1;          ///< One more than their number.

  SiteArray<NodeId> node_of_;
  std::vector<Site> sites_;  ///< Those that have a node.
  std::vector<Node> nodes_;  ///< A junction takes two, for its eight fans.
  std::vector<Fan> fans_;
  std::vector<Jump> jumps_;
  std::size_t dead_jumps_ = 0;
  std::vector<Jump> start_jumps_;
};

}  // namespace navsim
