// All the bugs of a world, their exits, and the rules of their steps.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <navsim/commands.hpp>
#include <navsim/events.hpp>
#include <navsim/views.hpp>

#include "grid/grid.hpp"
#include "grid/refusal.hpp"
#include "math/columns.hpp"

namespace navsim {

/// The bugs' arrays; see math/columns.hpp.
struct Bugs {
  std::vector<BugId> id;
  std::vector<std::int32_t> x, y, z;
  std::vector<std::int32_t> next_x, next_y, next_z;
  std::vector<Fixed> progress;

  static void fields(auto& self, auto& visit) {
    visit(self.id, observable("id"));
    visit(self.x, observable("cell.x"));
    visit(self.y, observable("cell.y"));
    visit(self.z, observable("cell.z"));
    visit(self.next_x, observable("next.x"));
    visit(self.next_y, observable("next.y"));
    visit(self.next_z, observable("next.z"));
    visit(self.progress, observable("progress", kFixedUnit));
  }
};

/// What the swarm needs of the world around it.
struct BugContext {
  const Grid& grid;
  std::uint64_t seed;
  Tick tick;  ///< The one that is running; 0 while the world is built.
  BugPlanner planner;
  Tick step_ticks;
  std::vector<Event>& events;
  WorkCounts& work;
};

class Swarm {
 public:
  [[nodiscard]] const Bugs& bugs() const { return bugs_; }
  [[nodiscard]] BugState state(Row row) const;
  [[nodiscard]] std::span<const Cell> exits() const { return exits_; }
  [[nodiscard]] bool is_occupied(const Grid& grid, Cell cell) const;

  /// The world has checked each field against its range, and the limit on agents.
  [[nodiscard]] Outcome apply(const SpawnBug& command, const BugContext& context);
  [[nodiscard]] Outcome apply(const SetExits& command, const BugContext& context);
  [[nodiscard]] Outcome apply(const SetBugPath& command, const BugContext& context);
  [[nodiscard]] Outcome apply(const StepBug& command, const BugContext& context);
  [[nodiscard]] Outcome remove(BugId id, const BugContext& context);

  /// To be called after each change to a cell's character or door.
  void note_change(Cell cell);

  /// The bugs phase of a tick.
  void step(const BugContext& context);

  void drop_caches();
  /// After `fields` was filled from a snapshot: rebuilds the rest. False if the state cannot be.
  [[nodiscard]] bool restore(const Grid& grid);

  /// The whole state; every other member is derived from it and the grid.
  static void fields(auto& self, auto& visit) {
    visit(self.bugs_, Field("bugs"));
    visit(self.exits_, Field("exits"));
  }

 private:
  Bugs bugs_;
  std::vector<Cell> exits_;
};

}  // namespace navsim
