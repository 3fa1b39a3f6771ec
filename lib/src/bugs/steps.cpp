// The bugs phase of a tick: each bug earns time toward its next step, the planner gives paths, and then the
// bugs step in id order.
#include <algorithm>
#include <optional>
#include <ranges>
#include <string>
#include <utility>

#include "bugs/flow_planner.hpp"
#include "bugs/swarm.hpp"

namespace navsim {
namespace {

/// Directions start at north, and moves at east.
Move move_of(Direction direction) { return turned(static_cast<Move>(direction), 3); }

}  // namespace

void Swarm::step(const BugContext& context) {
  if (bugs_.id.empty()) {
    return;
  }
  if (context.planner != BugPlanner::kNone) {
    refresh_field(context.grid);
  }
  if (std::exchange(disturbed_, false)) {
    leave_from_exits(context);
    review_paths(context);
  }
  for (Tick& earned : bugs_.earned) {
    earned = std::min(earned, context.step_ticks) + 1;
  }
  if (context.planner == BugPlanner::kSearch) {
    plan_by_search(context);
  }
  settle_steps(context);
  show_progress(context.step_ticks);
}

std::vector<Site> Swarm::exit_sites() const {
  std::vector<Site> sites;
  sites.reserve(exits_.size());
  for (const Cell exit : exits_) {
    sites.push_back(occupancy_.lattice().site(exit));
  }
  return sites;
}

void Swarm::refresh_field(const Grid& grid) {
  if (!field_) {
    field_.emplace(grid, occupancy_.lattice(), exit_sites());
  } else if (!std::ranges::all_of(changes_, [&](Cell cell) { return field_->agrees(grid, cell); })) {
    field_.edit().repair(grid, changes_);
  }
  changes_.clear();
}

void Swarm::leave_from_exits(const BugContext& context) {
  std::vector<Row> gone;
  for (Row row = 0; row < bugs_.id.size(); ++row) {
    if (occupancy_.is_exit(site(row))) {
      occupancy_.set_taken(site(row), false);
      context.events.emplace_back(BugExited{bugs_.id[row], cell(row)});
      gone.push_back(row);
    }
  }
  erase(gone);
}

void Swarm::review_paths(const BugContext& context) {
  if (context.planner == BugPlanner::kNone) {
    return;
  }
  for (Row row = 0; row < bugs_.id.size(); ++row) {
    if (has_path(row)) {
      Site at = site(row);
      const BugPath& path = paths_.moves[row];
      if (std::ranges::any_of(std::views::reverse(path), [&](Move move) {
            return field_->at(at += occupancy_.lattice().offset(move)) == DistanceField::kSolid;
          })) {
        drop_path(row, context);
      }
    }
    const bool had_next = next(row) != cell(row);
    if (!aim(row, context.planner) && had_next) {
      context.events.emplace_back(BugPathNeeded{bugs_.id[row]});
    }
  }
}

void Swarm::drop_path(Row row, const BugContext& context) {
  if (has_path(row)) {
    paths_.moves[row].clear();
    set_next(row, cell(row));
    context.events.emplace_back(BugPathNeeded{bugs_.id[row]});
  }
}

void Swarm::plan_by_search(const BugContext& context) {
  SearchPlanner& planner = searcher_.get();
  const BugView seen = view();
  planner.begin_round(seen);
  paths_.moves.resize(bugs_.id.size());
  for (Row row = 0; row < bugs_.id.size(); ++row) {
    const bool ready = bugs_.earned[row] >= context.step_ticks;
    if (has_path(row) && !ready) {
      continue;
    }
    if (std::optional<BugPath> path = planner.answer(seen, cell(row), paths_.moves[row], ready)) {
      paths_.moves[row] = std::move(*path);
      aim(row, context.planner);
    }
  }
}

// Everything that this calls is inlined, because the calls took as long as the steps themselves.
[[gnu::flatten]] void Swarm::settle_steps(const BugContext& context) {
  auto order = orders_.begin();
  std::vector<Row> gone;
  for (Row row = 0; row < bugs_.id.size(); ++row) {
    bool left = false;
    for (; order != orders_.end() && order->first <= bugs_.id[row]; ++order) {
      left = left || (order->first == bugs_.id[row] && obey(row, order->second, context));
    }
    if (left || (bugs_.earned[row] >= context.step_ticks && follow_plan(row, context))) {
      gone.push_back(row);
    }
  }
  orders_.clear();
  erase(gone);
}

Outcome Swarm::check_step(Row row, Cell to, const BugContext& context) const {
  const auto refuse = [&](Rejection reason, const std::string& why) {
    return Refusal{reason, "direction",
                   "bug " + std::to_string(static_cast<std::uint32_t>(bugs_.id[row])) + " cannot step to " +
                       to_text(to) + ": " + why};
  };
  if (const Tick owed = context.step_ticks - bugs_.earned[row]; owed > 0) {
    return refuse(Rejection::kTooEarly,
                  "it earns its next step in tick " + std::to_string(context.tick + owed));
  }
  if (to != next(row)) {
    return refuse(Rejection::kOffPath,
                  next(row) == cell(row) ? "it has no path" : "its path leads to " + to_text(next(row)));
  }
  if (!occupancy_.is_open(context.grid, to)) {
    return refuse(Rejection::kBlocked, "that is no longer open ground");
  }
  if (occupancy_.is_taken(occupancy_.lattice().site(to))) {
    return refuse(Rejection::kCellTaken, "another bug is there");
  }
  return {};
}

[[gnu::noinline]] bool Swarm::obey(Row row, Direction direction, const BugContext& context) {
  const Move move = move_of(direction);
  if (Outcome refusal = check_step(row, after_move(cell(row), move), context)) {
    context.events.emplace_back(
        CommandRejected{std::string(StepBug::kName), refusal->reason, std::move(refusal->message)});
    context.events.emplace_back(BugPathNeeded{bugs_.id[row]});
    return false;
  }
  return advance(row, move, context);
}

bool Swarm::follow_plan(Row row, const BugContext& context) {
  if (context.planner == BugPlanner::kNone) {
    return false;
  }
  if (has_path(row) && !occupancy_.is_taken(occupancy_.lattice().site(next(row)))) {
    return advance(row, paths_.moves[row].back(), context);
  }
  if (context.planner == BugPlanner::kSearch) {
    // A bug in a queue is blocked in every tick, but reports it only in the tick in which it earns its step.
    if (has_path(row) && bugs_.earned[row] == context.step_ticks) {
      context.events.emplace_back(BugPathNeeded{bugs_.id[row]});
    }
    return false;
  }
  if (has_path(row)) {
    drop_path(row, context);
    aim(row, context.planner);
  }
  const std::optional<Move> move = flow_step(view(), site(row));
  return move && advance(row, *move, context);
}

bool Swarm::advance(Row row, Move move, const BugContext& context) {
  const Cell from = cell(row);
  const Cell to = after_move(from, move);
  const Site old_site = site(row);
  const Site new_site = old_site + occupancy_.lattice().offset(move);
  NAVSIM_ASSERT(occupancy_.is_open(context.grid, to) && !occupancy_.is_taken(new_site));
  occupancy_.set_taken(old_site, false);
  ++context.work.bug_steps;
  std::get<BugAdvanced>(context.events.emplace_back(std::in_place_type<BugAdvanced>)) = {bugs_.id[row], from,
                                                                                         to};
  if (occupancy_.is_exit(new_site)) {
    context.events.emplace_back(BugExited{bugs_.id[row], to});
    return true;
  }
  occupancy_.set_taken(new_site, true);
  bugs_.x[row] = to.x;
  bugs_.y[row] = to.y;
  bugs_.earned[row] = 0;
  if (has_path(row)) {
    paths_.moves[row].pop_back();
  }
  if (!aim(row, context.planner)) {
    context.events.emplace_back(BugPathNeeded{bugs_.id[row]});
  }
  return false;
}

bool Swarm::aim(Row row, BugPlanner planner) {
  std::optional<Move> move;
  if (has_path(row)) {
    move = paths_.moves[row].back();
  } else if (planner == BugPlanner::kFlow) {
    move = flow_heading(view(), site(row));
  }
  set_next(row, move ? after_move(cell(row), *move) : cell(row));
  return move.has_value();
}

void Swarm::set_next(Row row, Cell to) {
  bugs_.next_x[row] = to.x;
  bugs_.next_y[row] = to.y;
  bugs_.next_z[row] = to.z;
}

void Swarm::show_progress(Tick step_ticks) {
  // Most bugs have the same timer as the bug before, so the last quotient is reused.
  Tick earned = 0;
  Fixed share = 0;
  for (Row row = 0; row < bugs_.id.size(); ++row) {
    if (bugs_.earned[row] != earned) {
      earned = bugs_.earned[row];
      share = static_cast<Fixed>(std::min(earned, step_ticks) * kCell / step_ticks);
    }
    // A bug that earned its step in an earlier tick is held up, and is shown on its own cell.
    const bool has_next = bugs_.next_x[row] != bugs_.x[row] || bugs_.next_y[row] != bugs_.y[row];
    bugs_.progress[row] = has_next && earned <= step_ticks ? share : 0;
  }
}

}  // namespace navsim
