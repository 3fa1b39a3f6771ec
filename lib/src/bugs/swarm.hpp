// All the bugs of a world, their exits, and the rules of their steps.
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

#include "bugs/occupancy_grid.hpp"
#include "bugs/search_planner.hpp"
#include "grid/grid.hpp"
#include "grid/refusal.hpp"
#include "math/columns.hpp"
#include "math/row_edits.hpp"
#include "search/copy_on_write.hpp"
#include "search/distance_field.hpp"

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
  }
};

/// The bugs' paths. They are kept apart from Bugs because a swarm on the `flow` planner needs none: the array
/// is empty until some bug gets a path, and from then on has one row for each bug.
struct BugPaths {
  std::vector<BugPath> moves;

  static void fields(auto& self, auto& visit) { visit(self.moves, inner("moves")); }
};

/// What the swarm needs of the world around it.
struct BugContext {
  const Grid& grid;
  std::uint64_t seed;
  Tick tick;  ///< The tick that is running, or 0 while the world is being built.
  BugPlanner planner;
  Tick step_ticks;
  std::vector<Event>& events;
  WorkCounts& work;
};

class Swarm {
 public:
  [[nodiscard]] const Bugs& bugs() const { return bugs_; }
  /// Unlike the number of rows, this is right between commands too.
  [[nodiscard]] std::size_t count() const { return bugs_.id.size() - edits_.removals().size(); }
  [[nodiscard]] BugState state(Row row) const;
  [[nodiscard]] std::span<const Cell> exits() const { return exits_; }
  [[nodiscard]] bool is_occupied(const Grid& grid, Cell cell) const;

  /// Brings the distances to the exits up to date. They are a cache, so this changes no result. There must be
  /// an exit.
  [[nodiscard]] BugView refreshed_view(const Grid& grid) {
    refresh_field(grid);
    return view();
  }

  /// The commands. The world has already checked each field's range, and the limit on agents.
  [[nodiscard]] Outcome apply(const SpawnBug& command, const BugContext& context);
  [[nodiscard]] Outcome apply(const SetExits& command, const BugContext& context);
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
  [[nodiscard]] bool restore(const Grid& grid);
  /// The first broken invariant, in words. Call it between ticks.
  [[nodiscard]] std::optional<std::string> validate(const Grid& grid) const;

  /// The whole state; every other member is derived from it and the grid.
  static void fields(auto& self, auto& visit) {
    visit(self.bugs_, Field("bugs"));
    visit(self.exits_, Field("exits").input());
    visit(self.paths_, inner("paths"));
  }

 private:
  [[nodiscard]] Cell cell(Row row) const { return {bugs_.x[row], bugs_.y[row], bugs_.z[row]}; }
  [[nodiscard]] Cell next(Row row) const { return {bugs_.next_x[row], bugs_.next_y[row], bugs_.next_z[row]}; }
  [[nodiscard]] Site site(Row row) const { return occupancy_.lattice().site(cell(row)); }
  [[nodiscard]] bool has_path(Row row) const { return !paths_.moves.empty() && !paths_.moves[row].empty(); }
  [[nodiscard]] BugView view() const { return {occupancy_, *field_, exits_}; }

  // Commands and snapshots: swarm.cpp.
  void lay_out(const Grid& grid);
  [[nodiscard]] Outcome choose_cells(const SpawnBug& command, const BugContext& context,
                                     std::vector<Cell>& cells);
  void erase(std::span<const Row> rows);

  // Invariants: invariants.cpp. Each returns the first that is broken.
  /// Checks the saved state, and meanwhile marks its bugs and exits on `occupancy`, which starts empty.
  [[nodiscard]] std::optional<std::string> check_state(const Grid& grid, OccupancyGrid& occupancy) const;
  [[nodiscard]] std::optional<std::string> check_bug(const Grid& grid, Row row) const;
  [[nodiscard]] std::optional<std::string> check_field(const Grid& grid) const;

  // The bugs phase: steps.cpp.
  void leave_from_exits(const BugContext& context);
  [[nodiscard]] std::vector<Site> exit_sites() const;
  void refresh_field(const Grid& grid);
  void review_paths(const BugContext& context);
  void drop_path(Row row, const BugContext& context);
  void plan_by_search(const BugContext& context);
  void settle_steps(const BugContext& context);
  /// These three return whether the bug has left by an exit.
  [[nodiscard]] bool obey(Row row, Direction direction, const BugContext& context);
  [[nodiscard]] bool follow_plan(Row row, const BugContext& context);
  [[nodiscard]] bool advance(Row row, Move move, const BugContext& context);
  [[nodiscard]] Outcome check_step(Row row, Cell to, const BugContext& context) const;
  /// Sets the bug's next cell, and returns whether it has one.
  bool aim(Row row, BugPlanner planner);
  void set_next(Row row, Cell to);
  void show_progress(Tick step_ticks);

  Bugs bugs_;
  std::vector<Cell> exits_;  ///< In the order of their sites.
  BugPaths paths_;

  RowEdits<BugId> edits_;
  OccupancyGrid occupancy_;
  CopyOnWrite<DistanceField> field_;
  std::vector<Cell> changes_;               ///< Edited cells for which the field has not been repaired yet.
  std::multimap<BugId, Direction> orders_;  ///< The `step_bug` commands of this tick.
  bool disturbed_ = false;  ///< Whether cells, exits or bugs were added or changed since the last bugs phase.
  Scratch<SearchPlanner> searcher_;
};

}  // namespace navsim
