#include "replay/lone_walk.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace navsim {
namespace {

constexpr double kCellsInFixed = 1.0 / kCell;
constexpr double kFlightLength = 1.5;  ///< Cells: a flight of stairs takes as long as this much slope.
constexpr double kSmoothedAhead = 48;  ///< Cells: the engine has smoothed at least this much of a new path.

double cells_between(Fixed from, Fixed to) { return (static_cast<double>(to) - from) * kCellsInFixed; }

Cell cell_along(Position from, double east, double south) {
  return {cell_of(static_cast<Fixed>(from.x + static_cast<std::int64_t>(east * kCell))),
          cell_of(static_cast<Fixed>(from.y + static_cast<std::int64_t>(south * kCell))), from.z};
}

/// Whether a body could go straight. It tests the body's two edges, once a cell.
bool is_shortcut(const Ground& ground, Position from, Position to, const Departure& departure) {
  const double radius = departure.radius * kCellsInFixed;
  const Role& role = ground.role_of(departure);
  const double length = ground_distance(from, to);
  if (from.z != to.z || length == 0 || length > 2 * kSmoothedAhead) {
    return false;
  }
  const double east = cells_between(from.x, to.x) / length;
  const double south = cells_between(from.y, to.y) / length;
  const bool keeps_terrain = ground.world().settings().path.cost == PathCost::kTime || !role.terrain.empty();
  const char first = ground.at(cell_of(from));
  for (int step = 0; step < static_cast<int>(length); ++step) {
    for (const double aside : {0.98 * radius, -0.98 * radius}) {
      const double along = step + 0.5;
      const char symbol =
          ground.at(cell_along(from, east * along - south * aside, south * along + east * aside));
      if (!can_be_on(ground.world().map(), role, symbol) || (keeps_terrain && symbol != first)) {
        return false;
      }
    }
  }
  return true;
}

/// String pulling, for the far part of a path that the engine would smooth only when the NPC gets there.
std::vector<Position> straightened(const Ground& ground, const Departure& departure) {
  const std::vector<Position>& points = departure.points;
  std::vector<Position> kept{points.front()};
  kept.reserve(points.size());
  double along = 0;
  for (std::size_t i = 1; i + 1 < points.size(); ++i) {
    along += ground_distance(points[i - 1], points[i]);
    const bool is_link_end = ground.links().ticks_between(points[i - 1], points[i], departure.radius) +
                                 ground.links().ticks_between(points[i], points[i + 1], departure.radius) >
                             0;
    if (along < kSmoothedAhead || is_link_end || !is_shortcut(ground, kept.back(), points[i + 1], departure)) {
      kept.push_back(points[i]);
    }
  }
  kept.push_back(points.back());
  return kept;
}

struct PathLeg {
  Position from{};
  double east = 0;  ///< With `south`, a heading of length 1.
  double south = 0;
  double begin = 0;  ///< Cells along the path.
  double end = 0;
  std::int32_t climb = 0;  ///< Levels, at its start.
  Tick crossing = 0;       ///< The time of a link, at its start.
  double turned = 0;       ///< Degrees, summed over the corners up to its start.
};

/// To within a third of a degree, and without libm, whose results differ between platforms.
double degrees_between(const PathLeg& a, const PathLeg& b) {
  const double sine = std::abs(a.east * b.south - a.south * b.east);
  const double cosine = a.east * b.east + a.south * b.south;
  const auto arc_tangent = [](double t) { return t * (45 + 15.66 * (1 - std::abs(t))); };
  if (sine >= std::abs(cosine)) {
    return sine > 0 ? 90 - arc_tangent(cosine / sine) : 0;
  }
  return (cosine > 0 ? 0 : 180) + arc_tangent(sine / cosine);
}

std::vector<PathLeg> legs_through(const Ground& ground, const Departure& departure) {
  const std::vector<Position> points =
      departure.mover == Mover::kSmooth ? straightened(ground, departure) : departure.points;
  std::vector<PathLeg> legs;
  legs.reserve(points.size());
  for (std::size_t i = 1; i < points.size(); ++i) {
    const Tick crossing = ground.links().ticks_between(points[i - 1], points[i], departure.radius);
    const Position from = points[crossing > 0 ? i : i - 1];
    const double length = ground_distance(from, points[i]);
    const PathLeg last = legs.empty() ? PathLeg{} : legs.back();
    PathLeg& leg = legs.emplace_back(PathLeg{.from = {from.x, from.y, points[i].z},
                                             .east = last.east,
                                             .south = last.south,
                                             .begin = last.end,
                                             .end = last.end + length,
                                             .climb = points[i].z - from.z,
                                             .crossing = crossing});
    if (length > 0) {
      leg.east = cells_between(from.x, points[i].x) / length;
      leg.south = cells_between(from.y, points[i].y) / length;
    }
    if (departure.urgency != Urgency::kNone) {
      leg.turned = last.turned + (leg.climb != 0 || crossing > 0 ? 90 : degrees_between(last, leg));
    }
  }
  return legs;
}

/// Moves tick by tick while the speed changes, and a cell at a time while it does not.
class LoneWalker {
 public:
  LoneWalker(const Ground& ground, const Departure& departure)
      : ground_(&ground),
        settings_(&ground.world().settings()),
        departure_(&departure),
        is_smooth_(departure.mover == Mover::kSmooth),
        role_(&ground.role_of(departure)),
        legs_(legs_through(ground, departure)),
        walking_(departure.speed * kCellsInFixed),
        speed_up_(is_smooth_ ? 1 / ticks_of(settings_->movers.speed_up_time) : 1),
        brake_(std::max(walking_ * speed_up_, kCellsInFixed)),
        speed_((departure.vel_x * legs_.front().east + departure.vel_y * legs_.front().south) * kCellsInFixed),
        stamina_(departure.stamina * kCellsInFixed) {}

  LoneWalk walk() {
    const double length = std::max(legs_.back().end - departure_->within * kCellsInFixed, 0.0);
    for (std::size_t i = 0; i < legs_.size(); ++i) {
      if (legs_[i].climb != 0) {
        climb(legs_[i].climb);
      } else if (legs_[i].crossing > 0) {
        ticks_ += static_cast<double>(legs_[i].crossing) + 1;
        speed_ = 0;
      }
      wait_for_doors(legs_[i], std::min(legs_[i].end, length));
      while (along_ < std::min(legs_[i].end, length)) {
        advance(i, length);
      }
    }
    return {.ticks = std::ceil(ticks_), .cells = length};
  }

 private:
  [[nodiscard]] double ticks_of(Duration time) const {
    return static_cast<double>(time.to_ticks(ground_->world().tick_rate()));
  }

  void climb(std::int32_t levels) {
    const double factor = levels > 0 ? settings_->speed.uphill : settings_->speed.downhill;
    ticks_ += std::abs(levels) * std::ceil(kFlightLength / (walking_ * factor));
    speed_ = 0;
  }

  void advance(std::size_t index, double length) {
    const PathLeg& leg = legs_[index];
    const double into = std::max(along_ - leg.begin, 0.0);
    const Cell cell = cell_along(leg.from, leg.east * into, leg.south * into);

    const double left = legs_.back().end - along_;
    is_sprinting_ = departure_->urgency != Urgency::kNone && may_sprint(index, cell, left);
    const char symbol = ground_->at(cell);
    const double top = walking_ * ground_->speed_factor(*role_, symbol, leg.east, leg.south) *
                       (is_sprinting_ ? settings_->sprint.speed_factor : 1);
    const bool is_near_goal = is_smooth_ && 2 * brake_ * (left - 1) < 2 * top * top;
    const double wanted =
        is_near_goal ? std::min(top, std::max(std::sqrt(2 * brake_ * left) - brake_ / 2, brake_)) : top;
    double ticks = 1;
    if (speed_ == wanted && !is_near_goal) {
      ticks = std::max(std::min(symbol == '.' ? 0.75 : 0.25, length - along_) / speed_, 1.0);
    } else {
      speed_ = is_smooth_ ? std::min(speed_ + std::max(top * speed_up_, kCellsInFixed), wanted) : wanted;
    }
    const bool stops_at_corner = !is_smooth_ && leg.end - along_ > 1;
    along_ = stops_at_corner ? std::min(along_ + speed_ * ticks, leg.end) : along_ + speed_ * ticks;
    ticks_ += ticks;
    if (departure_->urgency != Urgency::kNone) {
      const double change = is_sprinting_ ? -1 / ticks_of(settings_->sprint.drain_time)
                                          : 1 / ticks_of(settings_->sprint.refill_time);
      stamina_ = std::clamp(stamina_ + change * ticks, 0.0, 1.0);
    }
  }

  /// The NPC walks on slowly while a door opens, until it stands in front of it.
  void wait_for_doors(const PathLeg& leg, double end) {
    const auto halves = ground_->world().doors().empty() || !heeds_doors(*role_)
                            ? 0
                            : static_cast<int>(std::ceil(2 * (end - leg.begin)));
    for (int half = 0; half < halves; ++half) {
      const double into = half / 2.0;
      const Cell cell = cell_along(leg.from, leg.east * into, leg.south * into);
      const Door* const door = cell != std::exchange(cell_, cell) ? ground_->door_at(cell) : nullptr;
      if (door != nullptr && door->state != DoorState::kOpen) {
        const double opening = ticks_of(settings_->doors.open_time);
        const double room = std::max(std::min(settings_->doors.reach - 1, leg.begin + into - 0.5), 0.0);
        ticks_ += opening - std::min(settings_->doors.speed_factor * opening, room / walking_);
      }
    }
  }

  [[nodiscard]] bool may_sprint(std::size_t index, Cell cell, double left) {
    const SprintSettings& sprint = settings_->sprint;
    const std::size_t level = static_cast<std::size_t>(departure_->urgency) - 1;
    const double restart = std::array{sprint.restart_low, sprint.restart_medium, sprint.restart_high}.at(level);
    const double lead = is_sprinting_ ? 0 : 2;  // Cells: a sprint begins only if it can last this far.
    if (stamina_ < std::max(sprint.stop_below, is_sprinting_ ? 0 : restart) || left <= lead) {
      return false;
    }
    const auto beyond = std::ranges::upper_bound(std::span(legs_).subspan(index + 1),
                                                 along_ + sprint.look_ahead + lead, {}, &PathLeg::begin);
    const double turns = std::to_address(beyond)[-1].turned - legs_[index].turned;
    return turns < std::array{sprint.turns_low, sprint.turns_medium, sprint.turns_high}.at(level) &&
           std::ranges::none_of(
               ground_->world().map().indoor, [&](const Area& area) { return area.contains(cell); });
  }

  const Ground* ground_;
  const Settings* settings_;
  const Departure* departure_;
  bool is_smooth_;
  const Role* role_;
  std::vector<PathLeg> legs_;
  double walking_;   ///< Cells a tick, like the other speeds.
  double speed_up_;  ///< The share of its top speed that it gains in a tick.
  double brake_;
  double speed_;  ///< Along the path. It is negative while the NPC turns round.
  double stamina_;
  bool is_sprinting_ = false;
  double along_ = 0;
  double ticks_ = 0;
  Cell cell_{.z = -1};
};

}  // namespace

double ground_distance(Position a, Position b) {
  const double east = cells_between(a.x, b.x);
  const double south = cells_between(a.y, b.y);
  return std::sqrt(east * east + south * south);
}

void Ground::follow(const World& world, bool has_new_fixtures) {
  if (std::exchange(world_, &world) == nullptr || has_new_fixtures) {
    links_ = LinkTimes(world);
  }
  map_ = &world.map();
  if (const std::span<const Door> doors = world.doors(); has_new_fixtures || doors.size() != doors_.size()) {
    doors_.clear();
    for (const Door& door : doors) {
      doors_.emplace_back(index_of(door.at), doors_.size());
    }
    std::ranges::sort(doors_);
  }
}

std::size_t Ground::index_of(Cell cell) const {
  return (static_cast<std::size_t>(cell.z) * map_->height + cell.y) * map_->width + cell.x;
}

char Ground::at(Cell cell) const {
  const bool is_on_map =
      (cell.x | cell.y | cell.z) >= 0 && cell.x < map_->width && cell.y < map_->height && cell.z < map_->levels;
  return is_on_map ? map_->cells[index_of(cell)] : '#';
}

const Door* Ground::door_at(Cell cell) const {
  const auto found = std::ranges::lower_bound(doors_, std::pair{index_of(cell), std::size_t{0}});
  return found != doors_.end() && found->first == index_of(cell) ? &world_->doors()[found->second] : nullptr;
}

double Ground::speed_factor(const Role& role, char symbol, double east, double south) const {
  if (const std::optional<double> own = own_factor(role, symbol)) {
    return *own > 0 ? *own : 1;
  }
  if (symbol == '.') {
    return 1;
  }
  const SpeedSettings& factors = world_->settings().speed;
  if (const std::size_t slope = std::string_view("><v^").find(symbol); slope != std::string_view::npos) {
    constexpr double kAcross = 0.3827;  // The sine of 22.5 degrees.
    const double rise = std::array{east, -east, south, -south}.at(slope);
    if (std::abs(rise) <= kAcross) {
      return 1;
    }
    return rise > 0 ? factors.uphill : factors.downhill;
  }
  if (symbol == ',') {
    return factors.rough;
  }
  const auto own = std::ranges::find(map_->legend, symbol, &Terrain::symbol);
  return own != map_->legend.end() && own->speed_factor > 0 ? own->speed_factor : 1;
}

LoneWalk walk_alone(const Ground& ground, const Departure& departure) {
  return departure.points.size() < 2 ? LoneWalk{} : LoneWalker(ground, departure).walk();
}

}  // namespace navsim
