#include "npc/commands/placer.hpp"

#include <string>
#include <utility>

#include "grid/placement.hpp"

namespace navsim {

Outcome find_place(const Obstacles& obstacles, Position wanted, const char* key, Position& place) {
  const Cell cell = cell_of(wanted);
  if (!obstacles.grid.contains(cell)) {
    return off_the_map(obstacles.grid, area_of(cell), key);
  }
  if (obstacles.is_solid(cell)) {
    std::string fault = obstacles.grid.is_wall(cell) ? " is inside a wall" : " is inside a shut door";
    if (!obstacles.grid.is_wall(cell) && !obstacles.grid.is_passable(cell, obstacles.filter.movement)) {
      fault = std::string(" is '") + obstacles.grid.at(cell) + "', on which this role cannot stand";
    }
    return Refusal{Rejection::kBlocked, key, to_text(cell) + fault + "; choose an open cell"};
  }
  const auto settled = obstacles.settle(wanted);
  if (!settled) {
    return Refusal{Rejection::kBlocked, key,
                   "the body is too wide for the walls around " + to_text(cell) +
                       "; choose a wider place or a smaller radius"};
  }
  place = *settled;
  return std::nullopt;
}

Outcome check_stack(std::size_t bodies, const char* key) {
  constexpr std::size_t kMostOnOneCell = 1000;
  if (bodies > kMostOnOneCell) {
    return Refusal{Rejection::kNoRoom, key,
                   "at most " + std::to_string(kMostOnOneCell) + " NPCs may be put on one cell"};
  }
  return std::nullopt;
}

Outcome Placer::place_one(const Obstacles& obstacles, Position wanted, Position& place) {
  if (Outcome refused = find_place(obstacles, wanted, "at", place)) {
    return refused;
  }
  unmarked_.push_back(cells_under(place, place, obstacles.radius));
  return check_stack(++stacks_[step_.grid.index(cell_of(place))], "at");
}

Outcome Placer::place_group(const Obstacles& obstacles, const std::optional<Area>& area, std::size_t count,
                            Random random, std::vector<Position>& places) {
  const Grid& grid = step_.grid;
  if (area && !grid.contains(*area)) {
    return off_the_map(grid, *area, "area");
  }
  mark_placed();
  const auto is_usable = [&](Cell cell) {
    const Position at = standing_on(cell, obstacles.radius);
    const Area under = cells_under(at, at, obstacles.radius);
    return obstacles.fits(at) && grid.contains(under) && !bodies_.any_covers(under) &&
           (taken_.empty() || !any_cell(under, [&](Cell each) { return taken_[grid.index(each)]; }));
  };
  const std::vector<Cell> cells =
      sample_cells(grid, area, width_for(obstacles.radius), count, random, is_usable);
  if (cells.size() < count) {
    return Refusal{Rejection::kNoRoom, "count",
                   "a count of " + std::to_string(count) + " does not fit: there is room for " +
                       std::to_string(cells.size())};
  }
  for (const Cell cell : cells) {
    const Position at = places.emplace_back(standing_on(cell, obstacles.radius));
    unmarked_.push_back(cells_under(at, at, obstacles.radius));
  }
  return std::nullopt;
}

void Placer::mark_placed() {
  for (const Area& under : std::exchange(unmarked_, {})) {
    taken_.resize(step_.grid.map().cells.size());
    for_each_cell(under, [&](Cell cell) {
      if (step_.grid.contains(cell)) {
        taken_[step_.grid.index(cell)] = true;
      }
    });
  }
}

}  // namespace navsim
