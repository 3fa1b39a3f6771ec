// The grid's cells and doors. Its links are in links.cpp.
#include "grid/grid.hpp"

#include <algorithm>

#include "math/random.hpp"

namespace navsim {

Grid::Grid(Map map, const SpeedSettings& speeds, std::span<const Door> doors, std::span<const Role> roles)
    : map_(std::move(map)), speeds_(speeds) {
  NAVSIM_ASSERT(std::ssize(map_.cells) == std::int64_t{width()} * height() * levels());
  counts_[kFloor] = std::ssize(map_.cells);
  for (std::size_t i = map_.cells.find_first_not_of(kFloor); i != std::string::npos;
       i = map_.cells.find_first_not_of(kFloor, i + 1)) {
    const auto at = static_cast<std::uint32_t>(i);
    count_cell(at, kFloor, -1);
    count_cell(at, map_.cells[i], 1);
  }
  terrains_.emplace_back(map_, speeds, TerrainRules());
  for (const Role& role : roles) {
    if (!has_terrain(terrain_of(role))) {
      terrains_.emplace_back(map_, speeds, TerrainRules::of(role));
    }
  }
  add_doors(doors);
}

TerrainId Grid::terrain_of(const Role& role) const {
  return static_cast<TerrainId>(std::ranges::find(terrains_, TerrainRules::of(role), &TerrainTable::rules) -
                                terrains_.begin());
}

bool Grid::knows(char symbol) const {
  return kBuiltInCells.find(symbol) != std::string_view::npos ||
         std::ranges::count(map_.legend, symbol, &Terrain::symbol) > 0;
}

bool Grid::is_solid(Cell cell, const MovementClass& movement) const {
  if (!is_passable(cell, movement)) {
    return true;
  }
  const Door* door = door_at(cell, movement);
  return door != nullptr && door->state != DoorState::kOpen;
}

bool Grid::is_indoor(Cell cell) const {
  return std::ranges::any_of(map_.indoor, [&](const Area& area) { return area.contains(cell); });
}

const Door* Grid::door_at(Cell cell) const {
  if (doors_.empty() || terrains_.front().is_plain(cell) || !contains(cell)) {
    return nullptr;
  }
  const auto found = std::ranges::lower_bound(doors_by_cell_, std::pair{index(cell), std::uint32_t{0}});
  return found != doors_by_cell_.end() && found->first == index(cell) ? &doors_[found->second] : nullptr;
}

const Door* Grid::door_named(std::string_view id) const {
  const auto found = std::ranges::lower_bound(doors_, id, {}, &Door::id);
  return found != doors_.end() && found->id == id ? &*found : nullptr;
}

void Grid::set_cell(Cell cell, char symbol) {
  const std::uint32_t at = index(cell);
  const char before = std::exchange(map_.cells[at], symbol);
  count_cell(at, before, -1);
  count_cell(at, symbol, 1);
  update_terrains(cell, before, door_at(cell) != nullptr);
}

void Grid::update_terrains(Cell cell, char before, bool has_door) {
  for (TerrainTable& terrain : terrains_) {
    terrain.update(cell, before, at(cell), has_door);
  }
}

void Grid::add_doors(std::span<const Door> doors) {
  for (const Door& door : doors) {
    update_terrains(door.at, at(door.at), true);
  }
  doors_.insert(doors_.end(), doors.begin(), doors.end());
  std::ranges::sort(doors_, {}, &Door::id);
  index_doors();
}

void Grid::add_door(const Door& door) {
  update_terrains(door.at, at(door.at), true);
  const auto added = doors_.insert(std::ranges::lower_bound(doors_, door.id, {}, &Door::id), door);
  const std::pair entry{index(door.at), static_cast<std::uint32_t>(added - doors_.begin())};
  for (auto& [cell, place] : doors_by_cell_) {
    place += place >= entry.second ? 1 : 0;
  }
  doors_by_cell_.insert(std::ranges::lower_bound(doors_by_cell_, entry), entry);
}

void Grid::set_door(Cell at, DoorState state) {
  NAVSIM_ASSERT(door_at(at) != nullptr);
  doors_[static_cast<std::size_t>(door_at(at) - doors_.data())].state = state;
}

void Grid::remove_door(Cell at) {
  if (const Door* door = door_at(at)) {
    const std::pair entry{index(at), static_cast<std::uint32_t>(door - doors_.data())};
    doors_.erase(doors_.begin() + entry.second);
    doors_by_cell_.erase(std::ranges::lower_bound(doors_by_cell_, entry));
    for (auto& [cell, place] : doors_by_cell_) {
      place -= place > entry.second ? 1 : 0;
    }
  }
  update_terrains(at, this->at(at), false);
}

std::optional<std::string> Grid::validate() const {
  for (const Door& door : doors_) {
    if (is_wall(door.at)) {
      return "door " + door.id + " is in a wall, or off the map";
    }
    if (door_at(door.at) != &door || door_named(door.id) != &door) {
      return "door " + door.id + " shares its cell or its id with another";
    }
  }
  std::vector<Role> roles;
  roles.reserve(terrains_.size());
  for (const TerrainTable& terrain : terrains_) {
    roles.push_back({.terrain = terrain.rules().factors, .flies = terrain.rules().flies});
  }
  Grid fresh(map_, speeds_, doors_, roles);
  for (const Link& link : added_links_) {
    fresh.add_link(link);
  }
  if (terrains_ != fresh.terrains_) {
    return "the terrain table does not match the cells and doors";
  }
  if (counts_ != fresh.counts_ || hash_ != fresh.hash_) {
    return "the counts or the hash of the cells do not match the map";
  }
  if (added_links_ != fresh.added_links_ || added_link_ends_ != fresh.added_link_ends_) {
    return "the index of links does not match the links";
  }
  return std::nullopt;
}

void Grid::count_cell(std::uint32_t index, char symbol, std::int64_t change) {
  const auto code = static_cast<unsigned char>(symbol);
  counts_[code] += change;
  // XOR is its own inverse, so the same line adds a cell to the hash and takes it out again.
  if (symbol != kFloor) {
    hash_ ^= scramble(std::uint64_t{index} << 8U | code);
  }
}

void Grid::index_doors() {
  doors_by_cell_.clear();
  for (std::uint32_t i = 0; i < doors_.size(); ++i) {
    doors_by_cell_.emplace_back(index(doors_[i].at), i);
  }
  std::ranges::sort(doors_by_cell_);
}

}  // namespace navsim
