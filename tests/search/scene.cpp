#include "search/scene.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <queue>

#include "grid/refusal.hpp"

namespace navsim::search_test {

Scene::Scene(std::string_view text, std::vector<Terrain> legend) {
  Map map{.legend = std::move(legend)};
  std::vector<Door> doors;
  Cell at{};
  for (const char symbol : text) {
    if (symbol == '/' || symbol == '|') {
      at = symbol == '/' ? Cell{0, at.y + 1, at.z} : Cell{0, 0, at.z + 1};
      continue;
    }
    request.from = symbol == 'S' ? at : request.from;
    request.to = symbol == 'G' ? at : request.to;
    if (symbol == 'D') {
      doors.push_back({.id = to_text(at), .at = at, .state = DoorState::kLocked, .key = "brass"});
    }
    map.cells += std::string_view("SGD").find(symbol) == std::string_view::npos ? symbol : kFloor;
    ++at.x;
  }
  map.width = at.x;
  map.height = at.y + 1;
  map.levels = at.z + 1;
  grid = Grid(std::move(map), {}, std::move(doors));
}

void Scene::set_cell(Cell cell, char symbol) {
  grid.set_cell(cell, symbol);
  planner.note_change(cell);
}

Random random_for(std::uint64_t seed) { return {seed, 0, 0, Purpose::kWander}; }

Cell random_cell(const Grid& grid, Random& random) {
  return grid.cell_at(random.below(static_cast<std::uint32_t>(grid.map().cells.size())));
}

Map scatter(Random& random, Cell size, std::uint32_t walls_percent, std::string_view ground) {
  Map map{.width = size.x, .height = size.y, .levels = size.z, .legend = {{'~', 0.01}, {'+', 10}}};
  for (std::int32_t i = 0; i < size.x * size.y * size.z; ++i) {
    map.cells += random.below(100) < walls_percent
                     ? kWall
                     : ground[random.below(static_cast<std::uint32_t>(ground.size()))];
  }
  return map;
}

Oracle::Oracle(const Grid& grid, const SearchRequest& request)
    : grid_(grid), request_(request), fits_(grid.map().cells.size(), 1) {
  const std::int32_t width = request.filter.movement.width;
  for (std::uint32_t i = 0; i < fits_.size(); ++i) {
    const Cell cell = grid.cell_at(i);
    for (std::int32_t part = 0; part < width * width && fits_[i] != 0; ++part) {
      const Cell under{cell.x - (width - 1) / 2 + part % width, cell.y - (width - 1) / 2 + part / width,
                       cell.z};
      const Door* door = under == request.from ? nullptr : grid.door_at(under);
      if (grid.is_wall(under) || (door != nullptr && !request.filter.may_use(*door))) {
        fits_[i] = 0;
      }
    }
  }
}

std::optional<double> Oracle::step(Cell from, Cell by) const {
  const Cell to{from.x + by.x, from.y + by.y, from.z + by.z};
  if (!fits(to)) {
    return std::nullopt;
  }
  const bool timed = request_.cost == PathCost::kTime;
  if (by.z != 0) {
    if (by.x != 0 || by.y != 0 || grid_.at(from) != kStairs || grid_.at(to) != kStairs) {
      return std::nullopt;
    }
    return 1.5 / (timed ? grid_.stairs_from(from, by.z > 0).speed_factor : 1.0);
  }
  if (by.x != 0 && by.y != 0 &&
      (request_.moves == Moves::kFour || !fits({to.x, from.y, to.z}) || !fits({from.x, to.y, to.z}))) {
    return std::nullopt;
  }
  const double length = std::hypot(by.x, by.y);
  return length / (timed ? grid_.terrain_for({}).speed_factor(grid_.at(to), static_cast<float>(by.x / length),
                                                              static_cast<float>(by.y / length))
                         : 1.0);
}

std::vector<double> Oracle::costs() const {
  std::vector<double> best(fits_.size(), std::numeric_limits<double>::infinity());
  using Entry = std::pair<double, std::uint32_t>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
  best[grid_.index(request_.from)] = 0;
  queue.emplace(0, grid_.index(request_.from));
  while (!queue.empty()) {
    const auto [cost, index] = queue.top();
    queue.pop();
    const Cell cell = grid_.cell_at(index);
    for (const Cell by :
         {Cell{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}, {0, 0, 1}, {0, 0, -1}}) {
      if (const std::optional<double> price = step(cell, by)) {
        const std::uint32_t next = grid_.index({cell.x + by.x, cell.y + by.y, cell.z + by.z});
        if (cost + *price < best[next] - 1e-9) {
          best[next] = cost + *price;
          queue.emplace(best[next], next);
        }
      }
    }
  }
  return best;
}

std::optional<double> Oracle::cost_of(const std::vector<Cell>& waypoints) const {
  double cost = 0;
  Cell last_step{};
  for (std::size_t i = 1; i < waypoints.size(); ++i) {
    Cell cell = waypoints[i - 1];
    const Cell to = waypoints[i];
    const Cell by{std::clamp(to.x - cell.x, -1, 1), std::clamp(to.y - cell.y, -1, 1),
                  std::clamp(to.z - cell.z, -1, 1)};
    if (cell == to || std::exchange(last_step, by) == by) {
      return std::nullopt;
    }
    for (; cell != to; cell = {cell.x + by.x, cell.y + by.y, cell.z + by.z}) {
      const std::optional<double> price = step(cell, by);
      if (!price) {
        return std::nullopt;
      }
      cost += *price;
    }
  }
  return cost;
}

std::string text_of(const std::vector<Cell>& cells) {
  std::string text;
  for (const Cell cell : cells) {
    text += to_text(cell);
  }
  return text;
}

std::string text_of(const Path& path) {
  return std::string(name_of(path.status)) + ", cost " + std::to_string(path.cost) + ", expanded " +
         std::to_string(path.expanded) + ": " + text_of(path.waypoints);
}

}  // namespace navsim::search_test
