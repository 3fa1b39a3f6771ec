// The bugs phase of a tick: each bug earns time toward its next step, the planner gives paths, and then the
// bugs step in id order. Those of the cooperative planner step last, in guided_steps.cpp.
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
  if (!bugs_.id.empty()) {
    if (context.planner != BugPlanner::kNone) {
      exits_.refresh(context.grid, occupancy_.lattice());
    }
    if (std::exchange(disturbed_, false)) {
      arrive_without_steps(context);
      review_paths(context);
    }
    for (Row row = 0; row < bugs_.id.size(); ++row) {
      bugs_.earned[row] = std::min(bugs_.earned[row], step_of(row, context)) + 1;
    }
    if (context.planner == BugPlanner::kSearch) {
      plan_by_search(context);
    }
    settle_steps(context);
    hand_over_blocked_bugs(context);
  }
  needs_cooperation(context) ? take_guided_steps(context) : cooperation_.rest();
  show_progress(context);
}

void Swarm::arrive_without_steps(const BugContext& context) {
  std::vector<Row> gone;
  for (Row row = 0; row < bugs_.id.size(); ++row) {
    if (!plans_.itinerary.empty()) {
      note_arrivals(row, context);
    }
    if (leaves_at(row, cell(row))) {
      occupancy_.set_taken(site(row), false);
      context.events.emplace_back(BugExited{bugs_.id[row], cell(row)});
      gone.push_back(row);
    }
  }
  erase(gone);
}

bool Swarm::is_path_cut(Row row, const Grid& grid) const {
  const auto moves = std::views::reverse(plans_.moves[row]);
  if (!is_leaving(row)) {
    Cell at = cell(row);
    return std::ranges::any_of(moves,
                               [&](Move move) { return !is_open(row, grid, at = after_move(at, move)); });
  }
  const DistanceField& field = exits_.field(list_of(row));  // It gives the same answers faster.
  Site at = site(row);
  return std::ranges::any_of(moves, [&](Move move) {
    return field.at(at += occupancy_.lattice().offset(move)) == DistanceField::kSolid;
  });
}

void Swarm::review_paths(const BugContext& context) {
  if (context.planner == BugPlanner::kNone) {
    return;
  }
  for (Row row = 0; row < bugs_.id.size(); ++row) {
    if (has_path(row) && is_path_cut(row, context.grid)) {
      drop_path(row, context);
    }
    if (const BugPlanner planner = planner_of(row, context); planner != BugPlanner::kCooperative) {
      const bool had_next = next(row) != cell(row);
      if (!aim(row, planner) && had_next) {
        context.events.emplace_back(BugPathNeeded{bugs_.id[row]});
      }
    }
  }
}

void Swarm::drop_path(Row row, const BugContext& context) {
  if (has_path(row)) {
    plans_.moves[row].clear();
    set_next(row, cell(row));
    context.events.emplace_back(BugPathNeeded{bugs_.id[row]});
  }
}

void Swarm::plan_by_search(const BugContext& context) {
  SearchPlanner& planner = searcher_.get();
  planner.begin_round(occupancy_.lattice());
  plans_.moves.resize(bugs_.id.size());
  for (Row row = 0; row < bugs_.id.size(); ++row) {
    const bool ready = has_earned_step(row, context);
    if ((has_path(row) && !ready) || planner_of(row, context) != BugPlanner::kSearch) {
      continue;
    }
    if (std::optional<BugPath> path = planner.answer(view(row), cell(row), plans_.moves[row], ready)) {
      plans_.moves[row] = std::move(*path);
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
    if (left || (has_earned_step(row, context) && follow_plan(row, context))) {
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
  if (const Tick owed = step_of(row, context) - bugs_.earned[row]; owed > 0) {
    return refuse(Rejection::kTooEarly,
                  "it earns its next step in tick " + std::to_string(context.tick + owed));
  }
  if (to != next(row)) {
    return refuse(Rejection::kOffPath,
                  next(row) == cell(row) ? "it has no path" : "its path leads to " + to_text(next(row)));
  }
  if (!is_open(row, context.grid, to)) {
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
  const BugPlanner planner = planner_of(row, context);
  if (planner == BugPlanner::kNone) {
    return false;
  }
  if (has_path(row) && !occupancy_.is_taken(occupancy_.lattice().site(next(row)))) {
    return advance(row, plans_.moves[row].back(), context);
  }
  if (planner == BugPlanner::kSearch) {
    // A bug in a queue is blocked in every tick, but reports it only in the tick in which it earns its step.
    if (has_path(row) && bugs_.earned[row] == step_of(row, context)) {
      context.events.emplace_back(BugPathNeeded{bugs_.id[row]});
    }
    return false;
  }
  if (has_path(row)) {
    drop_path(row, context);
    aim(row, planner);
  }
  const std::optional<Move> move =
      planner == BugPlanner::kFlow ? flow_step(view(row), site(row)) : std::nullopt;
  return move && advance(row, *move, context);
}

bool Swarm::advance(Row row, Move move, const BugContext& context) {
  occupancy_.set_taken(site(row), false);
  if (enter(row, move, context)) {
    return true;
  }
  if (has_path(row)) {
    plans_.moves[row].pop_back();
  }
  if (!aim(row, planner_of(row, context))) {
    context.events.emplace_back(BugPathNeeded{bugs_.id[row]});
  }
  return false;
}

bool Swarm::enter(Row row, Move move, const BugContext& context) {
  const Cell from = cell(row);
  const Cell to = after_move(from, move);
  const Site new_site = occupancy_.lattice().site(to);
  NAVSIM_ASSERT(is_open(row, context.grid, to) && !occupancy_.is_taken(new_site));
  ++context.work.bug_steps;
  std::get<BugAdvanced>(context.events.emplace_back(std::in_place_type<BugAdvanced>)) = {bugs_.id[row], from,
                                                                                         to};
  bugs_.x[row] = to.x;
  bugs_.y[row] = to.y;
  bugs_.earned[row] = 0;
  if (!plans_.itinerary.empty()) {
    note_arrivals(row, context);
  }
  if (leaves_at(row, to)) {
    context.events.emplace_back(BugExited{bugs_.id[row], to});
    return true;
  }
  occupancy_.set_taken(new_site, true);
  return false;
}

bool Swarm::aim(Row row, BugPlanner planner) {
  std::optional<Move> move;
  if (has_path(row)) {
    move = plans_.moves[row].back();
  } else if (planner == BugPlanner::kFlow) {
    move = flow_heading(view(row), site(row));
  }
  set_next(row, move ? after_move(cell(row), *move) : cell(row));
  return move.has_value();
}

void Swarm::set_next(Row row, Cell to) {
  bugs_.next_x[row] = to.x;
  bugs_.next_y[row] = to.y;
  bugs_.next_z[row] = to.z;
}

void Swarm::show_progress(const BugContext& context) {
  // Most bugs have the same timer as the bug before, so the last quotient is reused.
  Tick earned = 0;
  Tick step = context.step_ticks;
  Fixed share = 0;
  for (Row row = 0; row < bugs_.id.size(); ++row) {
    if (bugs_.earned[row] != earned || step_of(row, context) != step) {
      earned = bugs_.earned[row];
      step = step_of(row, context);
      share = static_cast<Fixed>(std::min(earned, step) * kCell / step);
    }
    // A bug that earned its step in an earlier tick is held up, and is shown on its own cell.
    const bool has_next = bugs_.next_x[row] != bugs_.x[row] || bugs_.next_y[row] != bugs_.y[row];
    bugs_.progress[row] = has_next && earned <= step ? share : 0;
    bugs_.ready[row] = is_ready(row, context) ? 1 : 0;
  }
}

}  // namespace navsim
