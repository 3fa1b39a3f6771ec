// Where bugs go: the commands that give goals and exits, and arrivals.
#include <algorithm>
#include <string>
#include <utility>

#include "bugs/refusals.hpp"
#include "bugs/swarm.hpp"

namespace navsim {
namespace {

Outcome check_goal(const Grid& grid, Cell goal, const char* key) {
  if (!grid.contains(goal)) {
    return off_the_map(key, goal);
  }
  if (!grid.is_passable(goal)) {
    return Refusal{Rejection::kBlocked, key, to_text(goal) + " is a wall; a goal needs floor"};
  }
  return {};
}

}  // namespace

Outcome Swarm::check_goals(const SetBugGoals& given, std::size_t count, std::optional<Row> row,
                           const Grid& grid) const {
  const std::size_t kept = row && given.queue ? itinerary(*row).goals.size() : 0;
  if ((given.goals.size() + kept) * count > kMaxBugGoals) {
    return Refusal{
        Rejection::kBadValue, "goals",
        "that is over the limit of " + std::to_string(kMaxBugGoals) + " goals, for all its bugs together"};
  }
  for (const Cell goal : given.goals) {
    if (Outcome refusal = check_goal(grid, goal, "goals")) {
      return refusal;
    }
  }
  if (!given.goal) {
    if (!given.exits.empty() && !exits_.find(grid, Exits::in_order(given.exits))) {
      return Refusal{Rejection::kNoRoom, "exits",
                     "on a map of this size, the bugs may have at most " +
                         std::to_string(Exits::most_lists(grid)) +
                         " different lists of `exits` at a time; a `goal` has no such limit"};
    }
    return Exits::check(grid, given.exits);
  }
  if (!given.exits.empty()) {
    return Refusal{Rejection::kBadValue, "goal",
                   "a bug ends at its `goal` or leaves by its `exits`; to pass a cell on the way, use `goals`"};
  }
  if (count > 1) {
    return Refusal{Rejection::kDuplicate, "goal",
                   "only one bug can stay on a `goal`; a group can share `goals` or `exits`"};
  }
  if (Outcome refusal = check_goal(grid, *given.goal, "goal")) {
    return refusal;
  }
  if (occupancy_.is_goal(*given.goal) && !(row && itinerary(*row).goal == given.goal)) {
    const auto owner = std::ranges::find(plans_.itinerary, given.goal, &Itinerary::goal);
    return Refusal{Rejection::kDuplicate, "goal",
                   to_text(*given.goal) + " is already the `goal` of bug " +
                       std::to_string(number_of(bugs_.id[owner - plans_.itinerary.begin()])) +
                       "; only lists of `goals` may share a cell"};
  }
  return {};
}

void Swarm::give_goals(const SetBugGoals& given, Row first, std::size_t count, const Grid& grid,
                       Exits::List otherwise) {
  if (given.goals.empty() && !given.goal && given.exits.empty()) {
    return;
  }
  Itinerary itinerary{
      .goals = {given.goals.rbegin(), given.goals.rend()}, .goal = given.goal, .exits = otherwise};
  if (!given.exits.empty()) {
    const std::vector<Cell> exits = Exits::in_order(given.exits);
    itinerary.exits = exits_.find(grid, exits).value_or(Itinerary::kNoExits);
    exits_.add_users(itinerary.exits, exits, static_cast<std::int32_t>(count));
  }
  if (given.goal) {
    occupancy_.mark_goal(*given.goal, true);
  }
  plans_.itinerary.resize(bugs_.id.size());
  std::fill_n(plans_.itinerary.begin() + first, count, itinerary);
}

void Swarm::drop_itinerary(Row row) {
  if (!plans_.itinerary.empty()) {
    const Itinerary old = std::exchange(plans_.itinerary[row], {});
    exits_.drop_user(old.exits);
    if (old.goal) {
      occupancy_.mark_goal(*old.goal, false);
    }
  }
  // A guide to a goal stays, in case the bug is given the same one again.
  if (!plans_.guide.empty() && plans_.guide[row].target.aim == Aim::kLeave) {
    cooperation_.forget(plans_.guide[row]);
  }
}

void Swarm::drop_plans(Row row) {
  drop_itinerary(row);
  if (!plans_.guide.empty()) {
    cooperation_.forget(plans_.guide[row]);
  }
}

Outcome Swarm::apply(const SetBugGoals& command, const BugContext& context) {
  const std::optional<Row> row = edits_.find(bugs_.id, command.bug);
  if (!row) {
    return no_such_bug(command.bug);
  }
  if (Outcome refusal = check_goals(command, 1, row, context.grid)) {
    return refusal;
  }
  SetBugGoals given = command;
  Exits::List otherwise = Itinerary::kNoExits;
  if (const Itinerary& old = itinerary(*row); command.queue) {
    given.goals.insert(given.goals.begin(), old.goals.rbegin(), old.goals.rend());
    if (!given.goal && given.exits.empty()) {
      given.goal = old.goal;
      if (old.exits > Exits::kOfTheWorld) {
        given.exits.assign(exits_.cells(old.exits).begin(), exits_.cells(old.exits).end());
      } else {
        otherwise = old.exits;
      }
    }
  }
  drop_itinerary(*row);
  give_goals(given, *row, 1, context.grid, otherwise);
  if (context.planner != BugPlanner::kNone) {
    drop_path(*row, context);
  }
  disturbed_ = true;
  return {};
}

Outcome Swarm::apply(const SetExits& command, const BugContext& context) {
  if (Outcome refusal = Exits::check(context.grid, command.exits)) {
    return refusal;
  }
  std::vector<Cell> exits = Exits::in_order(command.exits);
  if (std::ranges::equal(exits, exits_.cells(Exits::kOfTheWorld))) {
    return {};
  }
  lay_out(context.grid);
  occupancy_.mark_exits(exits_.cells(Exits::kOfTheWorld), false);
  occupancy_.mark_exits(exits, true);
  exits_.set_of_the_world(std::move(exits));
  disturbed_ = true;
  for (Guide& guide : plans_.guide) {
    if (guide.target == BugTarget{Aim::kLeave, Exits::kOfTheWorld}) {
      cooperation_.forget(guide);
    }
  }
  if (context.planner == BugPlanner::kSearch) {
    commit_commands();  // The bugs report in id order.
    for (Row row = 0; row < plans_.moves.size(); ++row) {
      if (list_of(row) == Exits::kOfTheWorld) {
        drop_path(row, context);
      }
    }
  }
  return {};
}

void Swarm::note_arrivals(Row row, const BugContext& context) {
  Itinerary& itinerary = plans_.itinerary[row];
  while (itinerary.next_goal() == cell(row) && !itinerary.has_arrived) {
    itinerary.has_arrived = itinerary.goals.empty();
    if (!itinerary.has_arrived) {
      itinerary.goals.pop_back();
    }
    const std::size_t left = itinerary.goals.size() + (itinerary.goal && !itinerary.has_arrived ? 1 : 0);
    context.events.emplace_back(BugArrived{bugs_.id[row], cell(row), static_cast<std::int32_t>(left)});
  }
}

}  // namespace navsim
