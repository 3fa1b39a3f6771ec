// What always holds of a swarm. The same checks vet a snapshot and validate a running world.
#include <algorithm>
#include <ranges>

#include "bugs/swarm.hpp"

namespace navsim {

std::optional<std::string> Swarm::validate(const Grid& grid) const {
  if (!occupancy_.is_laid_out()) {
    if (!bugs_.id.empty() || !exits_.empty()) {
      return "there are bugs or exits, but no occupancy grid";
    }
    return std::nullopt;
  }
  OccupancyGrid fresh(grid);
  if (std::optional<std::string> broken = check_state(grid, fresh)) {
    return broken;
  }
  if (!occupancy_.has_same_marks(fresh)) {
    return "the occupancy grid does not match the bugs and exits";
  }
  return check_field(grid);
}

std::optional<std::string> Swarm::check_state(const Grid& grid, OccupancyGrid& occupancy) const {
  const std::size_t rows = bugs_.id.size();
  if (!has_rows(bugs_, rows) || (!paths_.moves.empty() && paths_.moves.size() != rows)) {
    return "the bugs' arrays differ in length";
  }
  const auto out_of_order = [&](Cell one, Cell other) {
    return occupancy.lattice().site(one) >= occupancy.lattice().site(other);
  };
  if (!std::ranges::all_of(exits_, [&](Cell exit) { return is_in_bug_bounds(grid, exit); }) ||
      std::ranges::adjacent_find(exits_, out_of_order) != exits_.end()) {
    return "the exits are out of bounds or out of order";
  }
  occupancy.mark_exits(exits_, true);
  for (Row row = 0; row < rows; ++row) {
    std::optional<std::string> broken = check_bug(grid, row);
    if (!broken && occupancy.is_taken(occupancy.lattice().site(cell(row)))) {
      broken = "shares its cell with another";
    }
    if (broken) {
      return "bug " + std::to_string(static_cast<std::uint32_t>(bugs_.id[row])) + " " + *broken;
    }
    occupancy.set_taken(occupancy.lattice().site(cell(row)), true);
  }
  return std::nullopt;
}

std::optional<std::string> Swarm::check_bug(const Grid& grid, Row row) const {
  if (bugs_.id[row] <= (row == 0 ? BugId{0} : bugs_.id[row - 1]) ||
      static_cast<std::uint32_t>(bugs_.id[row]) > kMaxId) {
    return "has an id that is out of order or out of range";
  }
  if (grid.is_solid(cell(row))) {
    return "is in a wall or a shut door";
  }
  if (bugs_.earned[row] < 0 || bugs_.earned[row] > kMaxTicks + 1 || bugs_.progress[row] < 0 ||
      bugs_.progress[row] > kCell) {
    return "has a step timer that is out of range";
  }
  if (!has_path(row)) {
    if (next(row) != cell(row) && !(is_in_bug_bounds(grid, next(row)) && move_between(cell(row), next(row)))) {
      return "has a next cell that is not beside it";
    }
    return std::nullopt;
  }
  Cell at = cell(row);
  const BugPath& path = paths_.moves[row];
  const auto stays_in_bounds = [&](Move move) {
    return move < kStraightMoves && is_in_bug_bounds(grid, at = after_move(at, move));
  };
  if (!std::ranges::all_of(std::views::reverse(path), stays_in_bounds) ||
      next(row) != after_move(cell(row), path.back())) {
    return "has a path that leaves the map, or does not begin with its next cell";
  }
  return std::nullopt;
}

std::optional<std::string> Swarm::check_field(const Grid& grid) const {
  // A field with changes pending is out of date by design, until the next bugs phase repairs it.
  if (field_ && changes_.empty() &&
      !field_->has_same_steps(DistanceField(grid, occupancy_.lattice(), exit_sites()))) {
    return "the distance field does not match the map and the exits";
  }
  return std::nullopt;
}

}  // namespace navsim
