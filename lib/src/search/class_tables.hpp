// The planner's tables for one class of movement. They are built when they are first needed, and after that
// are repaired edit by edit. Copies share each table until one of them has to change it.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "grid/clearance.hpp"
#include "grid/connectivity.hpp"
#include "search/copy_on_write.hpp"
#include "search/hierarchy.hpp"
#include "search/jump_table.hpp"

namespace navsim {

class ClassTables {
 public:
  explicit ClassTables(const MovementClass& movement) : movement_(movement) {}

  [[nodiscard]] const MovementClass& movement() const { return movement_; }

  /// Remembers an edited cell for the next refresh().
  void note_change(Cell cell);

  /// Brings the tables up to date with the grid. The functions below need that.
  void refresh(const Grid& grid) {
    if (!clearance_ || !changes_.empty()) {
      catch_up(grid);
    }
  }

  /// Builds the jump table, which only jump point search needs, if there is none yet.
  void add_jump_table() {
    if (!jump_table_) {
      jump_table_.emplace(*clearance_);
    }
  }

  /// The same for hierarchical search. Its clusters are built later, as searches come to them.
  void add_hierarchy(const Grid& grid, Moves moves) {
    if (CopyOnWrite<Hierarchy>& own = hierarchies_[slot_of(moves)]; !own) {
      own.emplace(grid);
    }
  }

  [[nodiscard]] const Hierarchy& hierarchy(Moves moves) const { return *hierarchies_[slot_of(moves)]; }
  [[nodiscard]] const JumpTable& jump_table() const { return *jump_table_; }
  [[nodiscard]] const Clearance& clearance() const {
    NAVSIM_ASSERT(changes_.empty());
    return *clearance_;
  }
  [[nodiscard]] const Connectivity& connectivity() const { return *connectivity_; }

 private:
  [[nodiscard]] static std::size_t slot_of(Moves moves) { return moves == Moves::kEight ? 0 : 1; }
  [[nodiscard]] bool has_too_many_changes() const;
  void catch_up(const Grid& grid);
  /// Builds the clearance and the connectivity anew. A hierarchy is still only repaired.
  void rebuild(const Grid& grid);
  void update_hierarchies(const Grid& grid, Cell cell, bool has_new_flags);
  /// Gives a site these flags in every table. Returns false if it had them already.
  bool repair(Site site, SiteFlags flags);

  MovementClass movement_;
  CopyOnWrite<Clearance> clearance_;
  CopyOnWrite<Connectivity> connectivity_;
  CopyOnWrite<JumpTable> jump_table_;
  std::array<CopyOnWrite<Hierarchy>, 2> hierarchies_;
  std::vector<Cell> changes_;
};

}  // namespace navsim
