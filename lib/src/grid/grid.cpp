#include "grid/grid.hpp"

#include <algorithm>

#include "math/random.hpp"

namespace navsim {
namespace {

constexpr Snag snag_of(char symbol) {
  switch (symbol) {
    case '_':
      return Snag::kVault;
    case '=':
      return Snag::kJump;
    case '!':
      return Snag::kImpassable;
    default:
      return Snag::kNone;
  }
}

constexpr bool is_slope(char symbol) {
  return symbol == '^' || symbol == 'v' || symbol == '<' || symbol == '>';
}

constexpr bool stops_bodies(char symbol) { return symbol == kWall || snag_of(symbol) != Snag::kNone; }

}  // namespace

bool may_use(const Door& door, const Credentials& credentials) {
  if (const Area* room = credentials.stays_in;
      room != nullptr && room->contains(door.at) &&
      (door.at.x == room->x0 || door.at.x == room->x1 || door.at.y == room->y0 || door.at.y == room->y1)) {
    return false;
  }
  const bool allowed =
      door.allow.empty() || std::ranges::find(door.allow, credentials.role) != door.allow.end();
  return allowed &&
         (door.state != DoorState::kLocked ||
          (!door.key.empty() && std::ranges::find(credentials.keys, door.key) != credentials.keys.end()));
}

Grid::Grid(Map map, const SpeedSettings& speeds, std::span<const Door> doors)
    : map_(std::move(map)),
      words_per_row_(static_cast<std::size_t>(width() + 63) / 64),
      blocks_across_((width() + 3) / 4),
      blocks_down_((height() + 3) / 4),
      uphill_(static_cast<float>(speeds.uphill)),
      downhill_(static_cast<float>(speeds.downhill)) {
  for (const char symbol : kBuiltInCells) {
    factors_[slot(symbol)] = 1;
  }
  factors_[slot(',')] = static_cast<float>(speeds.rough);
  for (const Terrain& terrain : map_.legend) {
    factors_[slot(terrain.symbol)] = static_cast<float>(terrain.speed_factor);
  }

  marks_.resize(word_index(0, 0, levels()));
  mark_the_edges();
  counts_[slot(kFloor)] = static_cast<std::int64_t>(map_.cells.size());
  for (std::size_t i = map_.cells.find_first_not_of(kFloor); i != std::string::npos;
       i = map_.cells.find_first_not_of(kFloor, i + 1)) {
    const auto at = static_cast<std::uint32_t>(i);
    tally(at, kFloor, -1);
    tally(at, map_.cells[i], 1);
    mark(cell_at(at), stops_bodies(map_.cells[i]));
  }
  add_doors(doors);
}

bool Grid::is_solid(Cell cell) const {
  if (is_wall(cell)) {
    return true;
  }
  const Door* door = door_at(cell);
  return door != nullptr && door->state != DoorState::kOpen;
}

Snag Grid::snag(Cell cell) const { return snag_of(at(cell)); }

bool Grid::is_indoor(Cell cell) const {
  return std::ranges::any_of(map_.indoor, [&](const Area& area) { return area.contains(cell); });
}

float Grid::speed_factor(char symbol, float east, float south) const {
  if (!is_slope(symbol)) {
    return factors_[slot(symbol)];
  }
  const float along = symbol == '<' || symbol == '>' ? east : south;
  const float climb = symbol == '>' || symbol == 'v' ? along : -along;
  // Within 22.5 degrees of the contour is across. So each of the eight moves is plainly up, down or across.
  constexpr float kAcross = 0.3827F;
  if (climb > kAcross) {
    return uphill_;
  }
  return climb < -kAcross ? downhill_ : 1.0F;
}

const Door* Grid::door_at(Cell cell) const {
  if (doors_.empty() || !contains(cell) || !is_marked(cell)) {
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
  tally(at, map_.cells[at], -1);
  tally(at, symbol, 1);
  map_.cells[at] = symbol;
  mark(cell, stops_bodies(symbol) || door_at(cell) != nullptr);
}

void Grid::add_doors(std::span<const Door> doors) {
  for (const Door& door : doors) {
    mark(door.at, true);
  }
  doors_.insert(doors_.end(), doors.begin(), doors.end());
  std::ranges::sort(doors_, {}, &Door::id);
  index_doors();
}

void Grid::set_door(Cell at, DoorState state) {
  doors_[static_cast<std::size_t>(door_at(at) - doors_.data())].state = state;
}

void Grid::remove_door(Cell at) {
  std::erase_if(doors_, [&](const Door& door) { return door.at == at; });
  index_doors();
  mark(at, stops_bodies(this->at(at)));
}

void Grid::mark(Cell cell, bool marked) {
  if (is_marked(cell) == marked) {
    return;
  }
  marks_[word_index(cell.x, cell.y, cell.z)] ^= std::uint64_t{1} << static_cast<unsigned>(cell.x % 64);
  for (const std::int32_t y : {cell.y - 2, cell.y + 2}) {
    for (const std::int32_t x : {cell.x - 2, cell.x + 2}) {
      if (x >= 0 && y >= 0 && x / 4 < blocks_across_ && y / 4 < blocks_down_) {
        std::uint8_t& count = marks_near_[block_index(x, y, cell.z)];
        count = static_cast<std::uint8_t>(marked ? count + 1 : count - 1);
      }
    }
  }
}

/// The wall around the map counts as one mark for each block that is near it.
void Grid::mark_the_edges() {
  marks_near_.assign(block_index(0, 0, levels()), 1);
  for (std::int32_t z = 0; z < levels(); ++z) {
    for (std::int32_t y = 4; y + 5 < height(); y += 4) {
      for (std::int32_t x = 4; x + 5 < width(); x += 4) {
        marks_near_[block_index(x, y, z)] = 0;
      }
    }
  }
}

void Grid::tally(std::uint32_t index, char symbol, std::int64_t change) {
  counts_[slot(symbol)] += change;
  if (is_slope(symbol) || factors_[slot(symbol)] != 1.0F) {
    uneven_cells_ += change;
  }
  if (symbol != kFloor) {
    hash_ ^= scramble(std::uint64_t{index} << 8U | slot(symbol));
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
