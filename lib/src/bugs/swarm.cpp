// The swarm's commands and snapshots. Its phase of the tick is in steps.cpp.
#include "bugs/swarm.hpp"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include "grid/placement.hpp"

namespace navsim {
namespace {

std::uint32_t number_of(BugId id) { return static_cast<std::uint32_t>(id); }

Refusal no_such_bug(BugId id) {
  return {Rejection::kNotFound, "bug", "there is no bug " + std::to_string(number_of(id))};
}

Refusal off_the_map(const char* key, Cell cell) {
  return {Rejection::kOutsideMap, key, to_text(cell) + " is outside the map"};
}

Refusal on_solid(const char* key, Cell cell) {
  return {Rejection::kBlocked, key, to_text(cell) + " is a wall or a shut door; a bug needs open ground"};
}

}  // namespace

BugState Swarm::state(Row row) const { return {bugs_.id[row], cell(row), next(row), bugs_.progress[row]}; }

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
  cells = sample_cells(grid, command.area, 1, count, random, [&](Cell cell) {
    const Site site = occupancy_.lattice().site(cell);
    return !grid.is_solid(cell) && !occupancy_.is_taken(site) && !occupancy_.is_exit(site);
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
  lay_out(context.grid);
  std::vector<Cell> cells;
  if (Outcome refusal = choose_cells(command, context, cells)) {
    return refusal;
  }

  const auto first_row = static_cast<Row>(bugs_.id.size());
  append_rows(bugs_, cells.size());
  if (!paths_.moves.empty()) {
    append_rows(paths_, cells.size());
  }
  for (Row i = 0; i < cells.size(); ++i) {
    const Row row = first_row + i;
    bugs_.id[row] = BugId{number_of(command.id) + i};
    edits_.note_appended(bugs_.id, row);
    bugs_.x[row] = cells[i].x;
    bugs_.y[row] = cells[i].y;
    bugs_.z[row] = cells[i].z;
    set_next(row, cells[i]);
    occupancy_.set_taken(site(row), true);
    context.events.emplace_back(BugPathNeeded{bugs_.id[row]});
  }
  disturbed_ = true;
  return {};
}

Outcome Swarm::apply(const SetExits& command, const BugContext& context) {
  const Grid& grid = context.grid;
  for (const Cell exit : command.exits) {
    if (!is_in_bug_bounds(grid, exit)) {
      return Refusal{Rejection::kOutsideMap, "exits",
                     to_text(exit) + " is neither on the map nor in the row just south of it"};
    }
    if (grid.contains(exit) && !grid.is_passable(exit)) {
      return Refusal{Rejection::kBlocked, "exits", to_text(exit) + " is a wall; an exit needs floor"};
    }
  }
  if (command.exits.empty() && exits_.empty()) {
    return {};
  }
  lay_out(grid);
  std::vector<Cell> exits = command.exits;
  std::ranges::sort(exits, {}, [&](Cell exit) { return occupancy_.lattice().site(exit); });
  exits.erase(std::ranges::unique(exits).begin(), exits.end());
  if (exits == exits_) {
    return {};
  }
  occupancy_.mark_exits(exits_, false);
  exits_ = std::move(exits);
  occupancy_.mark_exits(exits_, true);
  field_.reset();
  disturbed_ = true;
  if (context.planner == BugPlanner::kSearch) {
    commit_commands();  // The bugs report in id order.
    for (Row row = 0; row < paths_.moves.size(); ++row) {
      drop_path(row, context);
    }
  }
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
    if (!is_in_bug_bounds(context.grid, to) || !occupancy_.is_open(context.grid, to)) {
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
  paths_.moves.resize(bugs_.id.size());
  paths_.moves[*row] = std::move(path);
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
  edits_.remove(bugs_.id, *row);
  if (count() == 0) {
    commit_commands();  // A swarm that starts afresh has no column of paths.
  }
  orders_.erase(id);
  return {};
}

void Swarm::commit_commands() {
  if (paths_.moves.empty()) {
    edits_.commit(bugs_.id, bugs_);
  } else {
    edits_.commit(bugs_.id, bugs_, paths_);
  }
}

void Swarm::erase(std::span<const Row> rows) {
  erase_rows(bugs_, rows);
  if (!paths_.moves.empty()) {
    erase_rows(paths_, rows);
  }
}

void Swarm::note_change(Cell cell) {
  disturbed_ = true;
  if (field_) {
    changes_.push_back(cell);
  }
  // With this many edits pending, it is quicker to build the field again than to repair it.
  if (changes_.size() > static_cast<std::size_t>(occupancy_.lattice().size() / 8)) {
    drop_caches();
  }
}

void Swarm::drop_caches() {
  field_.reset();
  changes_ = {};
  searcher_.reset();
}

bool Swarm::restore(const Grid& grid) {
  drop_caches();
  orders_.clear();
  disturbed_ = true;
  occupancy_ = bugs_.id.empty() && exits_.empty() ? OccupancyGrid() : OccupancyGrid(grid);
  return !check_state(grid, occupancy_);
}

}  // namespace navsim
