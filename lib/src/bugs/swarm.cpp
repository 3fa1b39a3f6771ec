// The swarm's commands and snapshots. Those for goals and exits are in itineraries.cpp.
#include "bugs/swarm.hpp"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include "bugs/refusals.hpp"
#include "grid/placement.hpp"
#include "math/colour.hpp"

namespace navsim {
namespace {

Refusal on_solid(const char* key, Cell cell) {
  return {Rejection::kBlocked, key, to_text(cell) + " is a wall or a shut door; a bug needs open ground"};
}

}  // namespace

BugState Swarm::state(Row row) const {
  BugState state{bugs_.id[row], cell(row), next(row), bugs_.progress[row], bugs_.ready[row] != 0};
  if (bugs_.colour[row] != 0) {
    state.colour = bugs_.colour[row] - Column::kHasColour;
  }
  state.goal = itinerary(row).next_goal();
  return state;
}

bool Swarm::is_occupied(const Grid& grid, Cell cell) const {
  return occupancy_.is_laid_out() && grid.contains(cell) &&
         occupancy_.is_taken(occupancy_.lattice().site(cell));
}

void Swarm::lay_out(const Grid& grid) {
  if (!occupancy_.is_laid_out()) {
    occupancy_ = OccupancyGrid(grid);
  }
}

Outcome Swarm::choose_cells(const SpawnBug& command, const BugContext& context, std::vector<Cell>& cells) {
  const Grid& grid = context.grid;
  const auto count = static_cast<std::size_t>(command.count.value_or(1));
  if (const std::optional<Cell> at = command.at) {
    if (count > 1 || command.area) {
      return Refusal{Rejection::kBadValue, "at", "give `at` for one bug, or `count` and `area` for a group"};
    }
    if (!grid.contains(*at)) {
      return off_the_map("at", *at);
    }
    if (grid.is_solid(*at)) {
      return on_solid("at", *at);
    }
    if (is_occupied(grid, *at)) {
      return Refusal{Rejection::kCellTaken, "at", "another bug is at " + to_text(*at)};
    }
    cells = {*at};
    return {};
  }
  if (command.area && !grid.contains(*command.area)) {
    return Refusal{Rejection::kOutsideMap, "area", "the area must lie on the map, its north-west corner first"};
  }
  const Random random(context.seed, number_of(command.id), context.tick, Purpose::kPlaceBug);
  const std::vector<Cell> own_exits = Exits::in_order(command.exits);
  cells = sample_cells(grid, command.area, 1, count, random, [&](Cell cell) {
    const Site site = occupancy_.lattice().site(cell);
    return !grid.is_solid(cell) && !occupancy_.is_taken(site) && !occupancy_.is_exit(site) &&
           !Exits::contains(own_exits, cell);
  });
  if (cells.size() < count) {
    return Refusal{Rejection::kNoRoom, "count",
                   "there is room for " + std::to_string(cells.size()) + " bugs, not " + std::to_string(count)};
  }
  return {};
}

Outcome Swarm::apply(const SpawnBug& command, const BugContext& context) {
  const std::int64_t first_id = number_of(command.id);
  const std::int64_t last_id = first_id + command.count.value_or(1) - 1;
  if (first_id < 1 || last_id > kMaxId) {
    return Refusal{Rejection::kBadValue, "id", "ids run from 1 to " + std::to_string(kMaxId)};
  }
  if (const auto row = edits_.find(bugs_.id, command.id, BugId{static_cast<std::uint32_t>(last_id)})) {
    return Refusal{Rejection::kDuplicate, "id",
                   "there is already a bug " + std::to_string(number_of(bugs_.id[*row]))};
  }
  const std::optional<std::uint32_t> rgb = parse_rgb(command.colour);
  if (!rgb && !command.colour.empty()) {
    return Refusal{Rejection::kBadValue, "colour", "`colour` must be " + std::string(kColourForms)};
  }
  lay_out(context.grid);
  const SetBugGoals goals{.goals = command.goals, .goal = command.goal, .exits = command.exits};
  if (Outcome refusal = check_goals(goals, command.count.value_or(1), std::nullopt, context.grid)) {
    return refusal;
  }
  std::vector<Cell> cells;
  if (Outcome refusal = choose_cells(command, context, cells)) {
    return refusal;
  }

  const auto first_row = static_cast<Row>(bugs_.id.size());
  append_rows(bugs_, cells.size());
  append_sparse_rows(plans_, cells.size());
  if (command.step) {
    plans_.step.resize(bugs_.id.size());
    std::fill(plans_.step.begin() + first_row, plans_.step.end(), command.step->to_ticks(context.tick_rate));
  }
  give_goals(goals, first_row, cells.size(), context.grid);
  for (Row i = 0; i < cells.size(); ++i) {
    const Row row = first_row + i;
    bugs_.id[row] = BugId{number_of(command.id) + i};
    edits_.note_appended(bugs_.id, row);
    bugs_.x[row] = cells[i].x;
    bugs_.y[row] = cells[i].y;
    bugs_.z[row] = cells[i].z;
    bugs_.ready[row] = is_ready(row, context) ? 1 : 0;
    bugs_.colour[row] = rgb ? Column::kHasColour + static_cast<std::int32_t>(*rgb) : 0;
    set_next(row, cells[i]);
    occupancy_.set_taken(site(row), true);
    context.events.emplace_back(BugPathNeeded{bugs_.id[row]});
  }
  disturbed_ = true;
  return {};
}

Outcome Swarm::apply(const SetBugPath& command, const BugContext& context) {
  const std::optional<Row> row = edits_.find(bugs_.id, command.bug);
  if (!row) {
    return no_such_bug(command.bug);
  }
  if (command.path.empty()) {
    return Refusal{Rejection::kBadValue, "path", "a path needs at least one cell"};
  }
  BugPath path;
  Cell last = cell(*row);
  for (const Cell to : command.path) {
    if (!is_in_bug_bounds(context.grid, to) || !is_open(*row, context.grid, to)) {
      return context.grid.contains(to) ? on_solid("path", to) : off_the_map("path", to);
    }
    const std::optional<Move> move = move_between(last, to);
    if (!move) {
      return Refusal{Rejection::kBadValue, "path",
                     to_text(to) + " is not one step north, east, south or west of " + to_text(last)};
    }
    path.push_back(static_cast<std::uint8_t>(*move));
    last = to;
  }
  std::ranges::reverse(path);
  plans_.moves.resize(bugs_.id.size());
  plans_.moves[*row] = std::move(path);
  set_next(*row, command.path.front());
  return {};
}

Outcome Swarm::apply(const StepBug& command, const BugContext& /*context*/) {
  if (!edits_.find(bugs_.id, command.bug)) {
    return no_such_bug(command.bug);
  }
  orders_.emplace(command.bug, command.direction);
  return {};
}

Outcome Swarm::remove(BugId id, const BugContext& /*context*/) {
  const std::optional<Row> row = edits_.find(bugs_.id, id);
  if (!row) {
    return no_such_bug(id);
  }
  occupancy_.set_taken(site(*row), false);
  drop_plans(*row);
  edits_.remove(bugs_.id, *row);
  if (count() == 0) {
    commit_commands();  // A swarm that starts afresh has no sparse columns.
  }
  orders_.erase(id);
  return {};
}

void Swarm::commit_commands() { edits_.commit(bugs_.id, bugs_, plans_); }

void Swarm::erase(std::span<const Row> rows) {
  std::ranges::for_each(rows, [&](Row row) { drop_plans(row); });
  erase_rows(bugs_, rows);
  erase_rows(plans_, rows);
}

void Swarm::note_change(Cell cell) {
  disturbed_ = true;
  exits_.note_change(cell, occupancy_.lattice());
  cooperation_.note_change(cell);
}

void Swarm::drop_caches() {
  exits_.drop_caches();
  cooperation_.drop_caches();
  searcher_.reset();
  waiting_.reset();
  participants_.reset();
}

bool Swarm::restore(const BugContext& context) {
  drop_caches();
  orders_.clear();
  disturbed_ = true;
  const bool is_unused = bugs_.id.empty() && exits_.cells(Exits::kOfTheWorld).empty();
  occupancy_ = is_unused ? OccupancyGrid() : OccupancyGrid(context.grid);
  if (check_state(context.grid, occupancy_)) {
    return false;
  }
  exits_.gather();
  for (Row row = 0; row < bugs_.id.size(); ++row) {
    bugs_.ready[row] = is_ready(row, context) ? 1 : 0;  // An older snapshot does not hold it.
  }
  return true;
}

}  // namespace navsim
