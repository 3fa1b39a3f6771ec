// The cells, doors and links of a world.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <navsim/settings.hpp>
#include <navsim/setup.hpp>
#include <navsim/views.hpp>

#include "grid/link.hpp"
#include "grid/movement_class.hpp"
#include "grid/terrain_table.hpp"
#include "math/assert.hpp"

namespace navsim {

class Grid {
 public:
  Grid() = default;
  /// The map must be valid, and the doors must lie on distinct open cells of it.
  Grid(Map map, const SpeedSettings& speeds, std::span<const Door> doors = {},
       std::span<const Role> roles = {});

  [[nodiscard]] const Map& map() const { return map_; }
  [[nodiscard]] std::int32_t width() const { return map_.width; }
  [[nodiscard]] std::int32_t height() const { return map_.height; }
  [[nodiscard]] std::int32_t levels() const { return map_.levels; }

  [[nodiscard]] bool contains(Cell cell) const {
    return cell.x >= 0 && cell.x < width() && cell.y >= 0 && cell.y < height() && cell.z >= 0 &&
           cell.z < levels();
  }
  [[nodiscard]] bool contains(const Area& area) const {
    return area.x0 <= area.x1 && area.y0 <= area.y1 && contains(Cell{area.x0, area.y0, area.z}) &&
           contains(Cell{area.x1, area.y1, area.z});
  }
  /// Cells are numbered row after row, and level after level.
  [[nodiscard]] std::uint32_t index(Cell cell) const {
    NAVSIM_ASSERT(contains(cell));
    return static_cast<std::uint32_t>((cell.z * height() + cell.y) * width() + cell.x);
  }
  [[nodiscard]] Cell cell_at(std::uint32_t index) const {
    const auto i = static_cast<std::int32_t>(index);
    return {i % width(), i / width() % height(), i / width() / height()};
  }

  /// The cell's character. Everything outside the map is wall.
  [[nodiscard]] char at(Cell cell) const { return contains(cell) ? map_.cells[index(cell)] : kWall; }
  [[nodiscard]] bool is_wall(Cell cell) const { return at(cell) == kWall; }
  /// Whether the cell is on the map, and of a kind that the class can be on. Doors play no part.
  [[nodiscard]] bool is_passable(Cell cell, const MovementClass& movement = {}) const {
    return contains(cell) && terrain_for(movement).is_passable(map_.cells[index(cell)]);
  }
  /// Whether the cell is impassable or a shut door.
  [[nodiscard]] bool is_solid(Cell cell, const MovementClass& movement = {}) const;
  [[nodiscard]] ObstacleHeight obstacle_height(Cell cell, const MovementClass& movement) const {
    return terrain_for(movement).obstacle_height(at(cell));
  }
  [[nodiscard]] bool is_indoor(Cell cell) const;
  /// Whether a character is built in, or in the map's legend.
  [[nodiscard]] bool knows(char symbol) const;
  /// How many cells hold this character.
  [[nodiscard]] std::int64_t count_of(char symbol) const { return counts_[static_cast<unsigned char>(symbol)]; }

  /// What the cells mean to a class of movement. Classes that differ only in width share a table.
  [[nodiscard]] const TerrainTable& terrain_for(const MovementClass& movement) const {
    NAVSIM_ASSERT(has_terrain(movement.terrain));
    return terrains_[static_cast<std::size_t>(movement.terrain)];
  }
  /// The role is one of those that the grid was made with.
  [[nodiscard]] TerrainId terrain_of(const Role& role) const;
  [[nodiscard]] bool has_terrain(TerrainId id) const { return static_cast<std::size_t>(id) < terrains_.size(); }
  /// Whether the ground changes the speed of no class of movement.
  [[nodiscard]] bool is_even_for_all() const { return std::ranges::all_of(terrains_, &TerrainTable::is_even); }

  /// In the order of their ids.
  [[nodiscard]] std::span<const Door> doors() const { return doors_; }
  [[nodiscard]] const Door* door_at(Cell cell) const;
  /// The door, if it concerns the class.
  [[nodiscard]] const Door* door_at(Cell cell, const MovementClass& movement) const {
    return terrain_for(movement).heeds_doors() ? door_at(cell) : nullptr;
  }
  [[nodiscard]] const Door* door_named(std::string_view id) const;

  /// Calls `visit(link)` for each link that leaves a cell: stairs up, stairs down, then those that were added.
  void for_each_link_from(Cell cell, const auto& visit) const {
    if (at(cell) == kStairs) {
      for (const bool up : {true, false}) {
        if (const Link flight = stairs_from(cell, up); at(flight.to) == kStairs) {
          visit(flight);
        }
      }
    }
    if (!added_links_.empty()) {
      std::ranges::for_each(added_links_from(cell), visit);
    }
  }
  /// The link from one cell to the other, if there is one now.
  [[nodiscard]] std::optional<Link> link_between(Cell from, Cell to) const;
  /// The link with which the leg between two waypoints of a Path begins, if it is not walked. That link ends
  /// short of `to` when the leg is several flights of stairs, as a Path has no waypoint between those.
  /// A leg that could also be walked is taken for its link, even where the search found the walk cheaper.
  [[nodiscard]] std::optional<Link> first_link(Cell from, Cell to) const;
  /// The flight of stairs from a cell to the level above or below, whether or not the map has one there. It
  /// also serves a body that is on a flight when the map loses it.
  [[nodiscard]] Link stairs_from(Cell cell, bool up) const {
    return {cell,
            {cell.x, cell.y, cell.z + (up ? 1 : -1)},
            LinkKind::kStairs,
            kStairsLength,
            terrains_.front().slope_factor(up)};
  }
  /// Whether a Path may go from `from` to `to` in one leg, with no waypoint at `via`, which is in line with
  /// them. It may not if first_link() would then miss a link, or report one that the path does not take.
  [[nodiscard]] bool may_merge_legs(Cell from, Cell via, Cell to) const {
    return added_links_.empty() || !has_added_link_among(from, via, to);
  }
  /// Whether a link may begin or end at a cell. A stairs cell counts even if none lies above or below it, so
  /// that editing a cell never changes this answer for another.
  [[nodiscard]] bool is_link_end(Cell cell) const;
  /// Every cell of which is_link_end() is true. One may be listed twice.
  [[nodiscard]] std::vector<Cell> link_ends() const;
  [[nodiscard]] bool may_have_links() const { return levels() > 1 || !added_links_.empty(); }
  /// The links that do not come from the map's cells, in the order of the cells that they leave.
  [[nodiscard]] std::span<const Link> added_links() const { return added_links_; }

  // After any of these edits, tell the Planner and the Swarm of each cell that it names.
  void set_cell(Cell cell, char symbol);
  void add_door(const Door& door);
  void add_doors(std::span<const Door> doors);
  void set_door(Cell at, DoorState state);
  void remove_door(Cell at);
  /// The link joins two different cells of the map, and no added link leads from the one to the other yet.
  void add_link(const Link& link);
  void remove_link(Cell from, Cell to);

  /// A hash of the cells, which each edit updates. It depends on what they are, not on the order of the edits.
  [[nodiscard]] std::uint64_t hash() const { return hash_; }

  /// The first broken invariant, in words. It builds the grid afresh to compare, so it reads the whole map.
  [[nodiscard]] std::optional<std::string> validate() const;

 private:
  [[nodiscard]] std::span<const Link> added_links_from(Cell cell) const;
  [[nodiscard]] bool has_added_link_among(Cell from, Cell via, Cell to) const;
  void update_terrains(Cell cell, char before, bool has_door);
  void count_cell(std::uint32_t index, char symbol, std::int64_t change);
  void index_doors();

  Map map_;
  SpeedSettings speeds_;
  std::vector<Door> doors_;
  std::vector<Link> added_links_;

  // The rest is derived from the members above.
  std::vector<std::pair<std::uint32_t, std::uint32_t>> doors_by_cell_;  ///< Cell index and door, sorted.
  std::vector<std::uint32_t> added_link_ends_;  ///< The cell indices of both ends of each, sorted.
  std::vector<TerrainTable> terrains_;          ///< By TerrainId.
  std::array<std::int64_t, 256> counts_{};
  std::uint64_t hash_ = 0;
};

}  // namespace navsim
