// Sweeping a disc over the grid. A disc touches a cell when its centre enters the cell grown by the radius,
// which is two crossed boxes and a circle at each corner (Ericson, Real-Time Collision Detection, 5.5.7).
#include <algorithm>
#include <cstdlib>

#include "queries/checks.hpp"

namespace navsim {
namespace {

/// A share of the ray that is beyond its end.
constexpr double kMissed = 2;

/// A ray as seen from the centre of one cell, in Fixed units. Its methods give the share of the ray after which
/// it is inside a shape, or kMissed.
struct LocalRay {
  std::array<double, 2> start;
  std::array<double, 2> run;

  [[nodiscard]] double enters_box(std::array<double, 2> half) const {
    double enter = 0;
    double leave = 1;
    for (std::size_t axis = 0; axis < 2; ++axis) {
      if (run[axis] != 0) {
        const double side = run[axis] > 0 ? half[axis] : -half[axis];
        enter = std::max(enter, (-side - start[axis]) / run[axis]);
        leave = std::min(leave, (side - start[axis]) / run[axis]);
      } else if (start[axis] <= -half[axis] || start[axis] >= half[axis]) {
        return kMissed;
      }
    }
    return enter < leave ? enter : kMissed;
  }

  [[nodiscard]] double enters_circle(double x, double y, double radius) const {
    const double east = start[0] - x;
    const double south = start[1] - y;
    if (east * east + south * south < radius * radius) {
      return 0;
    }
    const double closing = -(east * run[0] + south * run[1]);
    const double squared = run[0] * run[0] + run[1] * run[1];
    // The cross product keeps its precision on a long ray, where the usual discriminant would cancel.
    const double aside = east * run[1] - south * run[0];
    const double depth = radius * radius * squared - aside * aside;
    const double share = closing > 0 && depth > 0 ? (closing - ::sqrt(depth)) / squared : kMissed;
    return share < 1 ? std::max(share, 0.0) : kMissed;
  }

  [[nodiscard]] double touches_cell(Fixed radius) const {
    constexpr double kHalf = kCell / 2.0;
    double first = std::min(enters_box({kHalf + radius, kHalf}), enters_box({kHalf, kHalf + radius}));
    for (const double x : {-kHalf, kHalf}) {
      first = std::min({first, enters_circle(x, -kHalf, radius), enters_circle(x, kHalf, radius)});
    }
    return first;
  }
};

class DiscSweep {
 public:
  DiscSweep(const RaycastQuery& query, const Obstacles& obstacles) : query_(query), obstacles_(obstacles) {}

  [[nodiscard]] RaycastAnswer run() {
    constexpr Fixed kPiece = 4 * kCell;
    const Position from = query_.from;
    const std::int32_t pieces =
        std::max(std::abs(query_.to.x - from.x), std::abs(query_.to.y - from.y)) / kPiece + 1;
    // The map's edge is wall, so this ends there at the latest.
    for (std::int32_t piece = 0; piece < pieces && first_ * pieces >= piece; ++piece) {
      const Area near = cells_under(point_at(1.0 * piece / pieces), point_at((piece + 1.0) / pieces), outer_);
      obstacles_.terrain().any_mark(near, [&](Cell cell) {
        try_cell(cell);
        return false;
      });
    }
    if (first_ == kMissed) {
      return {.at = query_.to};
    }
    const Position at = point_at(seen_from(hit_).touches_cell(outer_));
    const Vec2 normal = unit(away_from(hit_, at));
    return {.hit = true, .at = at, .cell = hit_, .normal = std::array<double, 2>{normal.x, normal.y}};
  }

 private:
  [[nodiscard]] Position point_at(double share) const {
    const auto along = [&](Fixed from, Fixed to) { return from + to_fixed(to_cells(to - from) * share); };
    return {along(query_.from.x, query_.to.x), along(query_.from.y, query_.to.y), query_.from.z};
  }

  [[nodiscard]] LocalRay seen_from(Cell cell) const {
    const auto [x, y, z] = query_.from;
    return {{1.0 * (x - cell.x * kCell), 1.0 * (y - cell.y * kCell)},
            {1.0 * (query_.to.x - x), 1.0 * (query_.to.y - y)}};
  }

  [[nodiscard]] bool stops(Cell cell) const {
    if (query_.kind == RayKind::kWalk) {
      return obstacles_.blocks_movement(cell);
    }
    const Door* door = obstacles_.door_at(cell);
    return door != nullptr ? door->state != DoorState::kOpen : obstacles_.grid.is_wall(cell);
  }

  void try_cell(Cell cell) {
    if (const double share = seen_from(cell).touches_cell(inner_); share < first_ && stops(cell)) {
      first_ = share;
      hit_ = cell;
    }
  }

  const RaycastQuery& query_;
  const Obstacles& obstacles_;
  /// This radius decides what is hit. As in Obstacles::can_walk(), it lets a body that rests against a wall go
  /// along it. It is never zero, so that no ray slips between two walls that meet.
  Fixed inner_ = std::max(obstacles_.radius - 2 * kSkin, 2);
  /// This one decides where the disc stops. It is larger, so that another ray can start from there.
  Fixed outer_ = std::max(obstacles_.radius, 4);
  double first_ = kMissed;
  Cell hit_{};
};

}  // namespace

RaycastAnswer World::raycast(const RaycastQuery& query) const {
  require_valid(check_ranges(query));
  require_on_map(simulation_->grid, cell_of(query.from), "from");
  require_one_level(query.from, query.to);
  const std::optional<double> radius = query.kind == RayKind::kShot ? query.radius.value_or(0) : query.radius;
  const Obstacles obstacles = obstacles_for(*simulation_, query.role, radius);
  return DiscSweep(query, obstacles).run();
}

}  // namespace navsim
