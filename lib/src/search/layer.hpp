// The tables for bodies of one width, built when first needed and repaired edit by edit.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "grid/clearance.hpp"
#include "grid/connectivity.hpp"
#include "search/copy_on_write.hpp"
#include "search/jump_table.hpp"

namespace navsim {

class Layer {
 public:
  void note_change(Cell cell);

  /// Brings the tables up to date with the grid.
  void refresh(const Grid& grid, std::int32_t width) {
    if (!clearance_ || !changes_.empty()) {
      catch_up(grid, width);
    }
  }

  /// After refresh().
  void add_jump_table() {
    if (!jump_table_) {
      jump_table_.emplace(*clearance_);
    }
  }

  [[nodiscard]] const JumpTable& jump_table() const { return *jump_table_; }
  [[nodiscard]] const Clearance& clearance() const { return *clearance_; }
  [[nodiscard]] const Connectivity& connectivity() const { return *connectivity_; }

 private:
  void catch_up(const Grid& grid, std::int32_t width);
  /// False if the site was as it should be.
  bool repair(Site site, Footing footing);

  CopyOnWrite<Clearance> clearance_;
  CopyOnWrite<Connectivity> connectivity_;
  CopyOnWrite<JumpTable> jump_table_;
  std::vector<Cell> changes_;
};

}  // namespace navsim
