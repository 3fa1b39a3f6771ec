// The swarm's side of the cooperative planner: what each bug is after, and the steps that they make together.
#include "bugs/swarm.hpp"

namespace navsim {

BugTarget Swarm::target_of(Row row, const BugContext& context) const {
  if (planner_of(row, context) != BugPlanner::kCooperative || has_path(row)) {
    return {};
  }
  const Itinerary& to_do = itinerary(row);
  if (const std::optional<Cell> goal = to_do.next_goal()) {
    return {to_do.goals.empty() ? Aim::kStay : Aim::kVisit, occupancy_.lattice().site(*goal)};
  }
  return is_leaving(row) && !exits_.cells(to_do.exits).empty() ? BugTarget{Aim::kLeave, to_do.exits}
                                                               : BugTarget{Aim::kIdle};
}

/// `search` and `flow` get every bug out only as long as all go one way. So a bug that is held up by one that
/// goes elsewhere, and is not moving either, needs a planner under which one of them makes way.
void Swarm::hand_over_blocked_bugs(const BugContext& context) {
  if (!has_itineraries() || (context.planner != BugPlanner::kSearch && context.planner != BugPlanner::kFlow)) {
    return;
  }
  SiteArray<Row>& waiting = waiting_.get();
  waiting.reserve(occupancy_.lattice().size());
  std::vector<Row> rows;
  for (Row row = 0; row < bugs_.id.size(); ++row) {
    if (has_earned_step(row, context)) {
      waiting[site(row)] = row + 1;
      rows.push_back(row);
    }
  }
  const auto is_guided = [&](Row row) { return planner_of(row, context) == BugPlanner::kCooperative; };
  for (const Row row : rows) {
    const Row other = waiting[occupancy_.lattice().site(next(row))] - 1;
    if (other < bugs_.id.size() && (list_of(row) != list_of(other) || is_guided(row) != is_guided(other))) {
      for (const Row one : {row, other}) {
        if (!is_guided(one)) {
          drop_path(one, context);
          plans_.itinerary[one].is_handed_over = true;
        }
      }
    }
  }
  for (const Row row : rows) {
    waiting[site(row)] = 0;
  }
}

bool Swarm::needs_cooperation(const BugContext& context) const {
  if (context.planner == BugPlanner::kNone || bugs_.id.empty()) {
    return false;
  }
  bool is_needed = context.planner == BugPlanner::kCooperative || !plans_.guide.empty();
  for (Row row = 0; !is_needed && row < plans_.itinerary.size(); ++row) {
    is_needed = planner_of(row, context) == BugPlanner::kCooperative;
  }
  return is_needed;
}

void Swarm::take_guided_steps(const BugContext& context) {
  std::vector<Participant>& participants = participants_.get();
  participants.resize(bugs_.id.size());
  plans_.guide.resize(bugs_.id.size());
  for (Row row = 0; row < participants.size(); ++row) {
    participants[row] = {site(row), target_of(row, context), step_of(row, context),
                         has_earned_step(row, context)};
  }
  const std::vector<GuidedStep> steps =
      cooperation_.plan({context, occupancy_.lattice(), exits_, bugs_.id, participants, plans_.guide});

  // All leave their cells before any enters one, so that a bug may follow another, and a ring may rotate.
  for (const GuidedStep& step : steps) {
    occupancy_.set_taken(site(step.row), false);
  }
  std::vector<Row> gone;
  for (const GuidedStep& step : steps) {
    if (enter(step.row, step.move, context)) {
      gone.push_back(step.row);
    }
  }
  for (Row row = 0; row < participants.size(); ++row) {
    if (const Guide& guide = plans_.guide[row]; guide.target.aim != Aim::kUnguided) {
      set_next(row, guide.moves.empty() ? cell(row) : after_move(cell(row), guide.ahead(0)));
    }
  }
  erase(gone);
}

}  // namespace navsim
