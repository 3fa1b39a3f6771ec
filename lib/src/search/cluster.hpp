// A square of the map, with the cheapest walks inside it worked out ahead, as in HPA* (Botea, Mueller and
// Schaeffer, 2004). Its nodes are the portals on its borders, its gates and the ends of its links. No stored
// walk passes through a gate or takes a link, so one cluster serves every query of its movement class.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "search/border_order.hpp"
#include "search/portals.hpp"

namespace navsim {

/// Which way a walk goes between a cell and a node.
enum class WalkDirection : std::uint8_t { kToNode, kFromNode };

class Cluster {
 public:
  /// Neighbours overlap by a row or a column, which is their border.
  static constexpr std::int32_t kSide = kClusterPitch + 1;
  static constexpr std::int32_t kCells = kSide * kSide;
  /// The borders can have no more portals than this, so only gates and links take a cluster over it.
  static constexpr std::size_t kMostNodes = 4 * std::size_t{kClusterPitch};
  static constexpr std::uint32_t kNoWalk = ~std::uint32_t{0};

  /// It reads the cells of `area` and those next to it. The costs must be times.
  Cluster(const Grid& grid, const Clearance& clearance, const StepCosts& costs, const Area& area);

  [[nodiscard]] const Area& area() const { return area_; }
  /// False if it has so many doors and links that searching its cells is cheaper. It then lists no nodes.
  [[nodiscard]] bool has_tables() const { return has_tables_; }
  [[nodiscard]] std::size_t size() const { return cells_.size(); }
  [[nodiscard]] Cell cell(std::size_t node) const { return cells_[node]; }
  [[nodiscard]] std::span<const BorderOrder::Index> indices() const { return indices_; }
  /// The cell is in the cluster.
  [[nodiscard]] std::optional<std::size_t> node_at(Cell cell) const {
    const std::size_t number = numbers_[place_of(cell)];
    return number != 0 ? std::optional(number - 1) : std::nullopt;
  }
  /// The cost of the walk from one node to each node, or kNoWalk.
  [[nodiscard]] std::span<const std::uint32_t> costs_from(std::size_t node) const {
    return std::span(costs_).subspan(node * size(), size());
  }

  [[nodiscard]] bool joins(Cell cell, std::size_t node) const {
    return move_at(trees_[node], place_of(cell)) != kUnreached;
  }
  /// Follows the walk between a cell and a node, from the cell's end whichever way the walk goes. Calls
  /// `visit(cell, move)` with each cell but the node's, and the move from it to the next.
  void follow(Cell from, std::size_t node, WalkDirection direction, const auto& visit) const {
    const Tree& tree = trees_[direction == WalkDirection::kFromNode ? trees_.size() - size() + node : node];
    for (std::int32_t place = place_of(from);;) {
      const Move move = move_at(tree, place);
      if (move >= kMoveCount) {
        return;
      }
      visit(from, move);
      from = after_move(from, move);
      place += kOffsets[move];
    }
  }

 private:
  class Builder;

  /// A shortest-path tree: four bits for each cell, with the move toward the root, kRoot or kUnreached.
  using Tree = std::array<std::uint8_t, (kCells + 1) / 2>;
  static constexpr Move kRoot = kMoveCount;
  static constexpr Move kUnreached = 15;
  static constexpr std::array<std::int32_t, kMoveCount> kOffsets{1,         kSide,     -1,         -kSide,
                                                                 kSide + 1, kSide - 1, -kSide - 1, 1 - kSide};

  [[nodiscard]] static Move move_at(const Tree& tree, std::int32_t place) {
    return tree[place >> 1] >> (place & 1) * 4 & 15;
  }
  [[nodiscard]] std::int32_t place_of(Cell cell) const {
    NAVSIM_ASSERT(area_.contains(cell));
    return (cell.y - area_.y0) * kSide + cell.x - area_.x0;
  }
  void find_nodes(const Grid& grid, const Clearance& clearance, const StepCosts& costs);

  Area area_;
  bool has_tables_ = true;
  std::vector<Cell> cells_;
  std::vector<BorderOrder::Index> indices_;
  std::vector<std::uint32_t> costs_;
  /// For each node, the walks to it. With slopes, the walks from each node follow; without, the first serve.
  std::vector<Tree> trees_;
  std::array<std::uint8_t, kCells> numbers_{};  ///< For each cell, one more than its node, or zero.
};

/// The moves from a cell of an area that do not leave the area.
[[nodiscard]] constexpr MoveSet moves_within(const Area& area, Cell cell) {
  return (cell.x < area.x1 ? 0xFFU : 0b0110'1110U) & (cell.y < area.y1 ? 0xFFU : 0b1100'1101U) &
         (cell.x > area.x0 ? 0xFFU : 0b1001'1011U) & (cell.y > area.y0 ? 0xFFU : 0b0011'0111U);
}

[[nodiscard]] constexpr Move reverse_of(Move move) { return move ^ 2; }

}  // namespace navsim
