#include "search/endpoints.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <limits>
#include <tuple>
#include <vector>

#include "search/costs.hpp"

namespace navsim {
namespace {

/// How far a start may move along each axis: the width of the widest body.
constexpr std::int32_t kStartReach = 16;

/// The squared distance from `target` to the centre of a body at `place`. It is measured in half cells, because
/// the centre of a body of even width lies between cells.
std::int32_t miss_of(Cell place, Cell target, std::int32_t width) {
  const std::int32_t dx = 2 * (place.x - target.x) + 1 - width % 2;
  const std::int32_t dy = 2 * (place.y - target.y) + 1 - width % 2;
  return dx * dx + dy * dy;
}

}  // namespace

std::optional<Cell> settle_start(const FilteredGrid& map, Cell from) {
  if (map.can_stand(from)) {
    return from;
  }
  if (!map.grid().contains(from)) {
    return std::nullopt;
  }
  // A best-first flood over the cells that a point could walk to, in order of straight-line distance. A start
  // inside a wall may cross walls to get out, and one on other impassable ground may cross all but walls.
  constexpr std::size_t kSide = 2 * kStartReach + 1;
  std::array<std::array<bool, kSide>, kSide> seen{};
  std::vector<std::tuple<std::int32_t, std::int32_t, std::int32_t>> heap{{0, from.y, from.x}};
  const auto may_cross = [&, is_buried = !map.is_passable(from)](Cell cell) {
    return !map.is_barred(cell) || (is_buried && (map.grid().is_wall(from) || !map.grid().is_wall(cell)));
  };
  while (!heap.empty()) {
    std::ranges::pop_heap(heap, std::greater{});
    const Cell cell{std::get<2>(heap.back()), std::get<1>(heap.back()), from.z};
    heap.pop_back();
    if (map.can_stand(cell)) {
      return cell;
    }
    for (Move move = 0; move < kStraightMoves; ++move) {
      const Cell next = after_move(cell, move);
      const std::int32_t dx = next.x - from.x;
      const std::int32_t dy = next.y - from.y;
      if (std::max(std::abs(dx), std::abs(dy)) <= kStartReach && may_cross(next) &&
          !std::exchange(seen[dy + kStartReach][dx + kStartReach], true)) {
        heap.emplace_back(miss_of(next, from, map.clearance().width()), next.y, next.x);
        std::ranges::push_heap(heap, std::greater{});
      }
    }
  }
  return std::nullopt;
}

std::optional<Cell> settle_goal(const FilteredGrid& map, const OverlayCosts& overlay, Reachability& reach,
                                Cell from, Cell to, double limit) {
  if (map.can_stand(to) && !overlay.blocks(to)) {
    return reach.includes(to) ? std::optional(to) : std::nullopt;
  }
  const Grid& grid = map.grid();
  const auto cells = static_cast<std::int32_t>(limit);
  if (to.x < -cells || to.y < -cells || to.x >= grid.width() + cells || to.y >= grid.height() + cells) {
    return std::nullopt;
  }
  std::optional<Cell> best;
  std::pair<std::int32_t, Cost> best_rank;
  for_each_cell(footprint(to, 2 * cells + 1), [&](Cell cell) {
    if (miss_of(cell, to, 1) > 4 * limit * limit || !map.can_stand(cell) || overlay.blocks(cell)) {
      return;
    }
    const std::pair rank{miss_of(cell, to, map.clearance().width()), octile(from, cell)};
    if ((!best || rank < best_rank) && reach.includes(cell)) {
      best = cell;
      best_rank = rank;
    }
  });
  return best;
}

Cell nearest_reachable(const FilteredGrid& map, Reachability& reach, Cell from, Cell to) {
  if (map.can_stand(to) && reach.includes(to)) {
    return to;
  }
  const Grid& grid = map.grid();
  const auto rank_of = [&](Cell cell) {
    const std::int64_t dx = cell.x - to.x;
    const std::int64_t dy = cell.y - to.y;
    return std::tuple{cell.z != to.z, dx * dx + dy * dy, octile(from, cell), cell.y, cell.x};
  };
  Cell best = from;
  // Tries the part of a row that is near enough to matter. False if none of it is.
  const auto try_row = [&](std::int32_t y, std::int32_t z) {
    const std::int64_t dy = std::int64_t{y} - to.y;
    const std::int64_t spare = std::get<1>(rank_of(best)) - dy * dy;
    if (!grid.contains(Cell{0, y, z}) || (best.z == z && spare < 0)) {
      return false;
    }
    const std::int64_t within = best.z == z
                                    ? static_cast<std::int64_t>(std::sqrt(static_cast<double>(spare))) + 1
                                    : std::numeric_limits<std::int32_t>::max();
    const auto column = [&](std::int64_t x) {
      return static_cast<std::int32_t>(std::clamp<std::int64_t>(x, 0, grid.width() - 1));
    };
    reach.for_each_stretch(
        {column(to.x - within), y, z}, column(to.x + within), [&](std::int32_t west, std::int32_t east) {
          best = std::ranges::min(best, Cell{std::clamp(to.x, west, east), y, z}, {}, rank_of);
        });
    return true;
  };
  const std::int32_t middle = std::clamp(to.y, 0, grid.height() - 1);
  for (const std::int32_t z : {to.z, from.z}) {
    for (std::int32_t away = 0;; ++away) {
      const bool goes_north = try_row(middle - away, z);
      if (!try_row(middle + 1 + away, z) && !goes_north) {
        break;
      }
    }
    if (best.z == to.z) {
      break;
    }
  }
  return best;
}

}  // namespace navsim
