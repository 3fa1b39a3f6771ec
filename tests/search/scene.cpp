#include "search/scene.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <queue>

#include "grid/refusal.hpp"
#include "search/waypoints.hpp"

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

void Scene::add_link(const Link& link) {
  grid.add_link(link);
  planner.note_change(link.from);
  planner.note_change(link.to);
}

void Scene::remove_link(Cell from, Cell to) {
  grid.remove_link(from, to);
  planner.note_change(from);
  planner.note_change(to);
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
    : grid_(grid), request_(request), fits_(grid.map().cells.size(), 1), extras_(fits_.size()) {
  const std::int32_t width = request.filter.movement.width;
  for (std::uint32_t i = 0; i < fits_.size(); ++i) {
    const Cell cell = grid.cell_at(i);
    for (std::int32_t part = 0; part < width * width && fits_[i] != 0; ++part) {
      const Cell under{cell.x - (width - 1) / 2 + part % width, cell.y - (width - 1) / 2 + part / width,
                       cell.z};
      const Door* door = under == request.from ? nullptr : grid.door_at(under);
      if (!grid.is_passable(under, request.filter.movement) ||
          (door != nullptr && !request.filter.may_use(*door))) {
        fits_[i] = 0;
      }
      if (request.filter.has_overlay() && !footprint(request.from, width).contains(under)) {
        const Fixed extra = request.filter.overlay->extra_at(under);
        fits_[i] = extra == CostOverlay::kBlocked ? char{0} : fits_[i];
        extras_[i] = std::max(extras_[i], to_cells(extra));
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
    return 1.5 / (timed ? grid_.stairs_from(from, by.z > 0).speed_factor : 1.0) + extra(to);
  }
  if (by.x != 0 && by.y != 0 &&
      (request_.moves == Moves::kFour || !fits({to.x, from.y, to.z}) || !fits({from.x, to.y, to.z}))) {
    return std::nullopt;
  }
  const double length = std::hypot(by.x, by.y);
  const double paid =
      length > 1 ? std::max({extra(to), extra({to.x, from.y, to.z}), extra({from.x, to.y, to.z})}) : extra(to);
  return paid + length / (timed ? grid_.terrain_for(request_.filter.movement)
                                      .speed_factor(grid_.at(to), static_cast<float>(by.x / length),
                                                    static_cast<float>(by.y / length))
                                : 1.0);
}

std::optional<double> Oracle::cross(const Link& link) const {
  if (!fits(link.to)) {
    return std::nullopt;
  }
  return link.at_speed(request_.filter.speed).length /
             (request_.cost == PathCost::kTime ? link.speed_factor : 1.0) +
         extra(link.to);
}

std::optional<double> Oracle::run(Cell from, Cell to) const {
  const Cell by = step_toward(from, to);
  double cost = 0;
  for (Cell cell = from; cell != to; cell = {cell.x + by.x, cell.y + by.y, cell.z + by.z}) {
    const std::optional<double> price = step(cell, by);
    if (!price) {
      return std::nullopt;
    }
    cost += *price;
  }
  return cost;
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
    const auto relax = [&, so_far = cost](Cell next, std::optional<double> price) {
      if (price && so_far + *price < best[grid_.index(next)] - 1e-9) {
        best[grid_.index(next)] = so_far + *price;
        queue.emplace(so_far + *price, grid_.index(next));
      }
    };
    for (const Cell by :
         {Cell{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}, {0, 0, 1}, {0, 0, -1}}) {
      relax({cell.x + by.x, cell.y + by.y, cell.z + by.z}, step(cell, by));
    }
    for (const Link& link : grid_.added_links()) {
      relax(link.to, link.from == cell ? cross(link) : std::nullopt);
    }
  }
  return best;
}

std::optional<double> Oracle::cost_of(const std::vector<Cell>& waypoints) const {
  double cost = 0;
  Cell last_step{};
  for (std::size_t i = 1; i < waypoints.size(); ++i) {
    const Cell from = waypoints[i - 1];
    const Cell to = waypoints[i];
    const bool goes_straight_on = std::exchange(last_step, step_toward(from, to)) == step_toward(from, to);
    std::optional<double> leg = run(from, to);
    for (const Link& link : grid_.added_links()) {
      if (const auto price = cross(link); price && link.from == from && link.to == to) {
        leg = std::min(*price, leg.value_or(*price));
      }
    }
    // Beside an added link, a waypoint may be needed to show whether the path takes it.
    if (!leg || from == to || (goes_straight_on && grid_.added_links().empty())) {
      return std::nullopt;
    }
    cost += *leg;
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
