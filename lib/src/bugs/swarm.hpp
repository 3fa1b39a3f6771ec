// All the bugs of a world, their goals and exits, and the rules of their steps.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <navsim/commands.hpp>
#include <navsim/events.hpp>
#include <navsim/views.hpp>

#include "bugs/context.hpp"
#include "bugs/cooperative/cooperation.hpp"
#include "bugs/exits.hpp"
#include "bugs/occupancy_grid.hpp"
#include "bugs/search_planner.hpp"
#include "grid/grid.hpp"
#include "grid/refusal.hpp"
#include "math/columns.hpp"
#include "math/row_edits.hpp"
#include "search/copy_on_write.hpp"

namespace navsim {

/// The bugs as a structure of arrays, with one row for each bug in id order. See math/columns.hpp.
struct Bugs {
  std::vector<BugId> id;
  std::vector<std::int32_t> x, y, z;
  std::vector<std::int32_t> next_x, next_y, next_z;
  std::vector<Fixed> progress;
  /// The ticks since the bug's last step. It stops counting at one more than a step takes, which marks a bug
  /// that has earned a step and is held up.
  std::vector<Tick> earned;
  std::vector<std::uint8_t> ready;
  std::vector<std::int32_t> colour;  ///< See Column::Kind::kColour.

  static void fields(auto& self, auto& visit) {
    visit(self.id, observable("id"));
    visit(self.x, observable("cell.x"));
    visit(self.y, observable("cell.y"));
    visit(self.z, observable("cell.z"));
    visit(self.next_x, observable("next.x"));
    visit(self.next_y, observable("next.y"));
    visit(self.next_z, observable("next.z"));
    visit(self.progress, observable("progress", kFixedUnit));
    visit(self.earned, inner("earned"));
    visit(self.ready, observable("ready", kFlagUnit).unhashed().since(3));
    visit(self.colour, observable("colour", kColourUnit).unhashed().since(3).input());
  }
};

/// Where a bug has yet to go.
struct Itinerary {
  static constexpr Exits::List kNoExits = -1;

  std::vector<Cell> goals{};  ///< The next is at the back.
  std::optional<Cell> goal{};
  bool has_arrived = false;  ///< At `goal`, now or earlier.
  Exits::List exits = Exits::kOfTheWorld;
  bool is_handed_over = false;  ///< To the cooperative planner, by `search` or `flow`.

  [[nodiscard]] std::optional<Cell> next_goal() const { return goals.empty() ? goal : goals.back(); }

  static void fields(auto& self, auto& visit) {
    visit(self.goals, Field("goals"));
    visit(self.goal, Field("goal"));
    visit(self.has_arrived, Field("has_arrived"));
    visit(self.exits, Field("exits"));
    visit(self.is_handed_over, Field("is_handed_over"));
  }
};

/// The sparse columns. A plain swarm on the `flow` planner needs none of them.
struct BugPlans {
  std::vector<BugPath> moves;  ///< Given by the `search` planner, or by `set_bug_path`.
  std::vector<Tick> step;      ///< 0 stands for the setting.
  std::vector<Itinerary> itinerary;
  std::vector<Guide> guide;

  static void fields(auto& self, auto& visit) {
    visit(self.moves, inner("moves"));
    visit(self.step, inner("step").since(3).input());
    visit(self.itinerary, inner("itinerary").since(3));
    visit(self.guide, inner("guide").since(3));
  }
};

class Swarm {
 public:
  [[nodiscard]] const Bugs& bugs() const { return bugs_; }
  /// Unlike the number of rows, this is right between commands too.
  [[nodiscard]] std::size_t count() const { return bugs_.id.size() - edits_.removals().size(); }
  [[nodiscard]] BugState state(Row row) const;
  [[nodiscard]] Cell cell(Row row) const { return {bugs_.x[row], bugs_.y[row], bugs_.z[row]}; }
  [[nodiscard]] const Exits& exits() const { return exits_; }
  [[nodiscard]] const Itinerary& itinerary(Row row) const {
    static const Itinerary plain;
    return plans_.itinerary.empty() ? plain : plans_.itinerary[row];
  }
  [[nodiscard]] bool has_itineraries() const { return !plans_.itinerary.empty(); }
  /// Whether it has no goal left, and is to leave by one of its exits.
  [[nodiscard]] bool is_leaving(Row row) const {
    return plans_.itinerary.empty() ||
           (plans_.itinerary[row].goals.empty() && plans_.itinerary[row].exits != Itinerary::kNoExits);
  }
  [[nodiscard]] bool is_occupied(const Grid& grid, Cell cell) const;

  /// Brings the distances to the exits up to date. They are a cache, so this changes no result. The list must
  /// have an exit.
  [[nodiscard]] BugView refreshed_view(const Grid& grid, Exits::List list) {
    exits_.refresh(grid, occupancy_.lattice());
    return {occupancy_, exits_.field(list), exits_.cells(list)};
  }

  /// The commands. The world has already checked each field's range, and the limit on agents.
  [[nodiscard]] Outcome apply(const SpawnBug& command, const BugContext& context);
  [[nodiscard]] Outcome apply(const SetExits& command, const BugContext& context);
  [[nodiscard]] Outcome apply(const SetBugGoals& command, const BugContext& context);
  [[nodiscard]] Outcome apply(const SetBugPath& command, const BugContext& context);
  [[nodiscard]] Outcome apply(const StepBug& command, const BugContext& context);
  [[nodiscard]] Outcome remove(BugId id, const BugContext& context);
  /// Call it after the last command of a tick, to put the rows back in id order.
  void commit_commands();

  /// Call it after each change to a cell's character or door.
  void note_change(Cell cell);

  /// The bugs phase of a tick.
  void step(const BugContext& context);

  void drop_caches();
  /// Rebuilds the derived members after `fields` was filled from a snapshot. Returns false if the loaded state
  /// breaks an invariant.
  [[nodiscard]] bool restore(const BugContext& context);
  /// The first broken invariant, in words. Call it between ticks.
  [[nodiscard]] std::optional<std::string> validate(const Grid& grid) const;

  /// The whole state; every other member is derived from it and the grid.
  static void fields(auto& self, auto& visit) {
    visit(self.bugs_, Field("bugs"));
    Exits::fields(self.exits_, visit);
    visit(self.plans_, inner("plans"));
    visit(self.cooperation_, inner("cooperation").since(3));
  }

 private:
  [[nodiscard]] Cell next(Row row) const { return {bugs_.next_x[row], bugs_.next_y[row], bugs_.next_z[row]}; }
  [[nodiscard]] Site site(Row row) const { return occupancy_.lattice().site(cell(row)); }
  [[nodiscard]] bool has_path(Row row) const { return !plans_.moves.empty() && !plans_.moves[row].empty(); }
  [[nodiscard]] Tick step_of(Row row, const BugContext& context) const {
    return plans_.step.empty() || plans_.step[row] == 0 ? context.step_ticks : plans_.step[row];
  }
  [[nodiscard]] bool has_earned_step(Row row, const BugContext& context) const {
    return bugs_.earned[row] >= step_of(row, context);
  }
  /// Only the cooperative planner can take a bug to a goal, so it does that for `search` and `flow` too.
  [[nodiscard]] BugPlanner planner_of(Row row, const BugContext& context) const {
    const bool is_guided = has_itineraries() && (!is_leaving(row) || plans_.itinerary[row].is_handed_over);
    return is_guided && context.planner != BugPlanner::kNone ? BugPlanner::kCooperative : context.planner;
  }
  [[nodiscard]] Exits::List list_of(Row row) const {
    return plans_.itinerary.empty() ? Exits::kOfTheWorld : plans_.itinerary[row].exits;
  }
  /// For a bug that is leaving.
  [[nodiscard]] BugView view(Row row) const {
    return {occupancy_, exits_.field(list_of(row)), exits_.cells(list_of(row))};
  }
  /// The cell must be in the bugs' bounds.
  [[nodiscard]] bool leaves_at(Row row, Cell cell) const {
    return is_leaving(row) &&
           (list_of(row) == Exits::kOfTheWorld ? occupancy_.is_exit(occupancy_.lattice().site(cell))
                                               : Exits::contains(exits_.cells(list_of(row)), cell));
  }
  /// Whether the bug may step on a cell that is in the bugs' bounds, leaving other bugs aside.
  [[nodiscard]] bool is_open(Row row, const Grid& grid, Cell cell) const {
    return grid.contains(cell) ? !grid.is_solid(cell) : leaves_at(row, cell);
  }

  // Commands and snapshots: swarm.cpp.
  void lay_out(const Grid& grid);
  [[nodiscard]] Outcome choose_cells(const SpawnBug& command, const BugContext& context,
                                     std::vector<Cell>& cells);
  /// For bugs that have already left their cells.
  void erase(std::span<const Row> rows);

  // Goals and exits: itineraries.cpp.
  /// For a command that gives them to `count` new bugs, or to the bug in `row`.
  [[nodiscard]] Outcome check_goals(const SetBugGoals& given, std::size_t count, std::optional<Row> row,
                                    const Grid& grid) const;
  /// For checked goals, and rows that have no itinerary yet. If no exits are given, `otherwise` stands for
  /// them.
  void give_goals(const SetBugGoals& given, Row first, std::size_t count, const Grid& grid,
                  Exits::List otherwise = Itinerary::kNoExits);
  void drop_itinerary(Row row);
  /// For a bug that is about to go.
  void drop_plans(Row row);
  /// Reports the goals that the bug has reached, and moves on to the next.
  void note_arrivals(Row row, const BugContext& context);

  // Invariants: invariants.cpp. Each returns the first that is broken.
  /// Checks the saved state, and meanwhile marks its bugs, exits and goals on `occupancy`, which starts empty.
  [[nodiscard]] std::optional<std::string> check_state(const Grid& grid, OccupancyGrid& occupancy) const;
  [[nodiscard]] std::optional<std::string> check_bug(const Grid& grid, Row row) const;
  [[nodiscard]] std::optional<std::string> check_plans(const Grid& grid, Row row,
                                                       OccupancyGrid& occupancy) const;

  // The bugs phase: steps.cpp.
  void arrive_without_steps(const BugContext& context);
  void review_paths(const BugContext& context);
  [[nodiscard]] bool is_path_cut(Row row, const Grid& grid) const;
  void drop_path(Row row, const BugContext& context);
  void plan_by_search(const BugContext& context);
  void settle_steps(const BugContext& context);
  /// These four return whether the bug has left by an exit.
  [[nodiscard]] bool obey(Row row, Direction direction, const BugContext& context);
  [[nodiscard]] bool follow_plan(Row row, const BugContext& context);
  [[nodiscard]] bool advance(Row row, Move move, const BugContext& context);
  /// The second half of a step, after the bug has left its cell.
  [[nodiscard]] bool enter(Row row, Move move, const BugContext& context);
  [[nodiscard]] Outcome check_step(Row row, Cell to, const BugContext& context) const;
  /// Sets the bug's next cell, and returns whether it has one.
  bool aim(Row row, BugPlanner planner);
  void set_next(Row row, Cell to);
  void show_progress(const BugContext& context);
  [[nodiscard]] bool is_ready(Row row, const BugContext& context) const {
    return bugs_.earned[row] + 1 >= step_of(row, context);
  }

  // The part of that phase for the cooperative planner: guided_steps.cpp.
  [[nodiscard]] BugTarget target_of(Row row, const BugContext& context) const;
  void hand_over_blocked_bugs(const BugContext& context);
  [[nodiscard]] bool needs_cooperation(const BugContext& context) const;
  void take_guided_steps(const BugContext& context);

  Bugs bugs_;
  Exits exits_;
  BugPlans plans_;
  Cooperation cooperation_;

  RowEdits<BugId> edits_;
  OccupancyGrid occupancy_;
  std::multimap<BugId, Direction> orders_;  ///< The `step_bug` commands of this tick.
  /// Whether cells, exits, goals or bugs were added or changed since the last bugs phase.
  bool disturbed_ = false;
  Scratch<SearchPlanner> searcher_;
  Scratch<std::vector<Participant>> participants_;
  Scratch<SiteArray<Row>>
      waiting_;  ///< One more than the row of a bug that is held up there. Zero between ticks.
};

}  // namespace navsim
