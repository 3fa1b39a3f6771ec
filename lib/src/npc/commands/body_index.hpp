// Finds the NPCs, active or not, whose bodies lie over an area.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "grid/grid.hpp"
#include "math/geometry.hpp"
#include "npc/state/npcs.hpp"

namespace navsim {

/// It lives for one phase in which nobody walks. The first few queries test every NPC. If more follow, it sorts
/// the bodies into tiles, so that neither one query nor thousands cost much more than they must.
class BodyIndex {
 public:
  BodyIndex(const Npcs& npcs, const Grid& grid) : npcs_(npcs), grid_(grid) {}

  /// Call it after an NPC was spawned or teleported. Removals need no call.
  void note_placed(Row row);

  /// Whether `test` holds for any body whose square covers a cell of the area. It may see a body twice.
  [[nodiscard]] bool any_over(const Area& area, const std::function<bool(Row)>& test);
  /// The bodies that reach into the area and could not stand on this character, in id order.
  [[nodiscard]] std::vector<Row> buried_by(const Area& area, char symbol);
  /// Whether any round body that heeds walls reaches into the area.
  [[nodiscard]] bool any_reaches_into(const Area& area);
  /// Whether the square around any body covers a cell of the area.
  [[nodiscard]] bool any_covers(const Area& area);

  /// How many bodies the queries have tested.
  [[nodiscard]] std::int64_t tested() const { return tested_; }

 private:
  /// A node of a tile's linked list. One that a teleport has left behind is harmless.
  struct Entry {
    Row row;
    std::uint32_t next;
  };

  [[nodiscard]] bool is_buried(Row row, const Area& area, char symbol) const;
  void build();
  [[nodiscard]] Area box_of(Row row) const;
  [[nodiscard]] Area tiles_under(const Area& area) const;
  [[nodiscard]] std::uint32_t& head_of(Cell tile);

  const Npcs& npcs_;
  const Grid& grid_;
  std::int32_t scans_ = 0;
  std::int64_t tested_ = 0;
  std::vector<std::uint32_t> heads_;  ///< By tile. Empty until it is built.
  std::vector<Entry> entries_;
};

}  // namespace navsim
