// What always holds of a swarm. The same checks vet a snapshot and validate a running world.
#include <algorithm>
#include <ranges>

#include "bugs/swarm.hpp"

namespace navsim {

std::optional<std::string> Swarm::validate(const Grid& grid) const {
  if (!occupancy_.is_laid_out()) {
    if (!bugs_.id.empty() || !exits_.cells(Exits::kOfTheWorld).empty()) {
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
  if (!exits_.has_true_fields(grid, fresh.lattice())) {
    return "the distance field does not match the map and the exits";
  }
  return std::nullopt;
}

std::optional<std::string> Swarm::check_state(const Grid& grid, OccupancyGrid& occupancy) const {
  const std::size_t rows = bugs_.id.size();
  bool has_all_rows = has_rows(bugs_, rows);
  auto check_sparse = [&](const auto& column, const Field& /*field*/) {
    has_all_rows = has_all_rows && (column.empty() || column.size() == rows);
  };
  BugPlans::fields(plans_, check_sparse);
  if (!has_all_rows) {
    return "the bugs' arrays differ in length";
  }
  std::vector<std::int32_t> users(exits_.list_count());
  for (Row row = 0; row < rows; ++row) {
    std::optional<std::string> broken = check_bug(grid, row);
    broken = broken ? broken : check_plans(grid, row, occupancy);
    if (!broken && occupancy.is_taken(occupancy.lattice().site(cell(row)))) {
      broken = "shares its cell with another";
    }
    if (broken) {
      return "bug " + std::to_string(static_cast<std::uint32_t>(bugs_.id[row])) + " " + *broken;
    }
    occupancy.set_taken(occupancy.lattice().site(cell(row)), true);
    ++users[std::max(list_of(row), Exits::kOfTheWorld)];
  }
  if (!exits_.is_valid(grid, users)) {
    return "the exits are out of bounds or out of order";
  }
  occupancy.mark_exits(exits_.cells(Exits::kOfTheWorld), true);
  return cooperation_.validate(grid, Lattice(grid, 1), plans_.guide);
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
  const BugPath& path = plans_.moves[row];
  const auto stays_in_bounds = [&](Move move) {
    return move < kStraightMoves && is_in_bug_bounds(grid, at = after_move(at, move));
  };
  if (!std::ranges::all_of(std::views::reverse(path), stays_in_bounds) ||
      next(row) != after_move(cell(row), path.back())) {
    return "has a path that leaves the map, or does not begin with its next cell";
  }
  return std::nullopt;
}

std::optional<std::string> Swarm::check_plans(const Grid& grid, Row row, OccupancyGrid& occupancy) const {
  if (!plans_.step.empty() && (plans_.step[row] < 0 || plans_.step[row] > kMaxTicks)) {
    return "has a step that is out of range";
  }
  if (bugs_.colour[row] != 0 && bugs_.colour[row] / Column::kHasColour != 1) {
    return "has a colour that is out of range";
  }
  const Itinerary& to_do = itinerary(row);
  const auto is_on_map = [&](Cell goal) { return grid.contains(goal); };
  if (!std::ranges::all_of(to_do.goals, is_on_map) || to_do.exits < Itinerary::kNoExits ||
      to_do.exits >= exits_.list_count() || (to_do.has_arrived && !(to_do.goal && to_do.goals.empty()))) {
    return "has goals or exits that are out of range";
  }
  if (to_do.goal) {
    if (!is_on_map(*to_do.goal) || occupancy.is_goal(*to_do.goal) || to_do.exits != Itinerary::kNoExits) {
      return "has a goal that is off the map or another's, or has exits as well";
    }
    occupancy.mark_goal(*to_do.goal, true);
  }
  if (!plans_.guide.empty() &&
      !Cooperation::is_valid(plans_.guide[row], grid, occupancy.lattice(), cell(row))) {
    return "has a guide path that does not lead from its cell to its target";
  }
  return std::nullopt;
}

}  // namespace navsim
