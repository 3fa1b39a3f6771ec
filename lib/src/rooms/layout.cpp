#include "rooms/layout.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "math/random.hpp"

namespace navsim {
namespace {

constexpr std::int32_t kTileSide = 64;

std::int64_t tile_key(Cell tile) {
  return (std::int64_t{tile.z} * kMaxMapSide + tile.y) * kMaxMapSide + tile.x;
}

std::uint64_t hash_of(const std::vector<Room>& rooms) {
  std::uint64_t hash = 0;
  const auto add = [&](std::int64_t value) { hash = scramble(hash + static_cast<std::uint64_t>(value) + 1); };
  const auto add_thing = [&](std::string_view id, const Area& area, std::int64_t more) {
    for (const std::int64_t value :
         std::array<std::int64_t, 7>{std::ssize(id), area.x0, area.y0, area.x1, area.y1, area.z, more}) {
      add(value);
    }
    std::ranges::for_each(id, [&](char byte) { add(static_cast<unsigned char>(byte)); });
  };
  for (const Room& room : rooms) {
    add_thing(room.id, room.area, std::ssize(room.props));
    for (const Prop& prop : room.props) {
      add_thing(prop.id, footprint(room, prop), prop.solid ? 1 : 0);
    }
  }
  return hash;
}

constexpr Area shifted(const Area& area, Cell by) {
  return {area.x0 + by.x, area.y0 + by.y, area.x1 + by.x, area.y1 + by.y, area.z};
}

void add_doorways(const Grid& grid, const Room& room, Direction side, const Area& edge, Cell inward,
                  std::vector<Doorway>& doorways) {
  // If a room is not `walled`, the map may have its walls either on the area's border or just outside it.
  const auto is_built_wall = [&](Cell cell) {
    return grid.is_wall(cell) && std::ranges::none_of(room.props, [&](const Prop& prop) {
             return prop.solid && footprint(room, prop).contains(cell);
           });
  };
  const bool is_wall_line =
      room.walled || (is_built_wall({edge.x0, edge.y0, edge.z}) && is_built_wall({edge.x1, edge.y1, edge.z}));
  bool is_in_gap = false;
  for_each_cell(edge, [&](Cell cell) {
    const bool is_open =
        !grid.is_wall(cell) && (is_wall_line || !grid.is_wall({cell.x - inward.x, cell.y - inward.y, cell.z}));
    if (is_open && !is_in_gap) {
      doorways.push_back({side, area_of(cell), {}});
    }
    if (is_open) {
      Doorway& doorway = doorways.back();
      doorway.gap.x1 = cell.x;
      doorway.gap.y1 = cell.y;
      doorway.inside = is_wall_line ? shifted(doorway.gap, inward) : doorway.gap;
    }
    is_in_gap = is_open;
  });
}

PropNames prop_names_in(std::span<const Room> rooms) {
  std::set<std::string> ids;  // In order, so that each is added at the end.
  for (const Room& room : rooms) {
    std::ranges::for_each(room.props, [&](const Prop& prop) { ids.insert(prop.id); });
  }
  PropNames names;
  std::ranges::for_each(ids, [&](const std::string& id) { names.add(id); });
  return names;
}

}  // namespace

const Room* Layout::named(std::string_view id) const {
  const auto found = std::ranges::lower_bound(rooms, id, {}, &Room::id);
  return found != rooms.end() && found->id == id ? &*found : nullptr;
}

std::int32_t Layout::number_at(Cell cell) const {
  const std::int64_t key = tile_key({cell.x / kTileSide, cell.y / kTileSide, cell.z});
  for (auto tile = std::ranges::lower_bound(tiles, std::pair{key, 0});
       tile != tiles.end() && tile->first == key; ++tile) {
    if (numbered(tile->second)->area.contains(cell)) {
      return tile->second;
    }
  }
  return 0;
}

std::shared_ptr<Layout> sealed(Layout layout) {
  auto made = std::make_shared<Layout>(std::move(layout));
  made->labels = {""};
  made->tiles.clear();
  for (const Room& room : made->rooms) {
    const auto number = static_cast<std::int32_t>(made->labels.size());
    const Area& area = room.area;
    for_each_cell({area.x0 / kTileSide, area.y0 / kTileSide, area.x1 / kTileSide, area.y1 / kTileSide, area.z},
                  [&](Cell tile) { made->tiles.emplace_back(tile_key(tile), number); });
    made->labels.emplace_back(room.id);
  }
  std::ranges::sort(made->tiles);
  made->prop_names = prop_names_in(made->rooms);
  if (!made->names) {
    made->names = std::make_shared<const RoomNames>(made->rooms);
  }
  made->hash = hash_of(made->rooms);
  return made;
}

Zone zone_of(const Room& room, Cell own) {
  const auto third = [](std::int32_t at, std::int32_t size) {
    return std::clamp(3 * at / std::max(size, 1), 0, 2);
  };
  const Area& area = room.area;
  return static_cast<Zone>(3 * third(own.y, area.y1 - area.y0 + 1) + third(own.x, area.x1 - area.x0 + 1));
}

std::string door_id(const Room& room, std::size_t index) {
  return room.id + "-door-" + std::to_string(index + 1);
}

Area footprint(const Room& room, const Prop& prop) {
  const Cell first = on_map(room, prop.at);
  return shared_by({first.x, first.y, first.x + prop.span[0] - 1, first.y + prop.span[1] - 1, first.z},
                   room.area);
}

Area floor_of(const Room& room) { return grown(room.area, room.walled ? -1 : 0); }

Cell middle_of(const Room& room) {
  const Area& area = room.area;
  return on_map(room, room.center.value_or(Cell{(area.x1 - area.x0 + 1) / 2, (area.y1 - area.y0 + 1) / 2}));
}

std::pair<std::int32_t, std::int64_t> remoteness(const Area& area, Position from) {
  return {std::abs(area.z - from.z), squared_distance(from, centre_of(nearest_in(area, cell_of(from))))};
}

std::vector<std::string> indexed_names(const Room& room) {
  std::map<std::string_view, std::size_t> counts;
  std::vector<std::string> names;
  names.reserve(room.props.size());
  for (const Prop& prop : room.props) {
    names.push_back(prop.id + "-" + std::to_string(++counts[prop.id]));
  }
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (counts[room.props[i].id] == 1) {
      names[i] = room.props[i].id;
    }
  }
  return names;
}

std::vector<Doorway> doorways_of(const Grid& grid, const Room& room) {
  const auto [x0, y0, x1, y1, z] = room.area;
  std::vector<Doorway> doorways;
  add_doorways(grid, room, Direction::kNorth, {x0, y0, x1, y0, z}, {0, 1}, doorways);
  add_doorways(grid, room, Direction::kEast, {x1, y0, x1, y1, z}, {-1, 0}, doorways);
  add_doorways(grid, room, Direction::kSouth, {x0, y1, x1, y1, z}, {0, -1}, doorways);
  add_doorways(grid, room, Direction::kWest, {x0, y0, x0, y1, z}, {1, 0}, doorways);
  return doorways;
}

}  // namespace navsim
