// The clusters of a whole map, for one movement class and one set of moves. A cluster is built when a search
// first needs it, from its own part of the map alone. An edit drops the clusters around it, so a repaired
// hierarchy cannot differ from a new one.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "search/cluster.hpp"

namespace navsim {

using ClusterId = std::int32_t;

/// Copies share each cluster, built or not, until one of them drops it. Any number of threads may read it.
class Hierarchy {
 public:
  explicit Hierarchy(const Grid& grid);

  [[nodiscard]] ClusterId size() const { return static_cast<ClusterId>(slots_.size()); }
  [[nodiscard]] Area area(ClusterId id) const;

  /// Calls `visit(id)` for each cluster that has a cell within `margin` cells of an area.
  void for_each_near(const Area& area, std::int32_t margin, const auto& visit) const {
    const std::int32_t first_column = std::max(area.x0 - margin - 1, 0) / kClusterPitch;
    const std::int32_t last_column = std::min((area.x1 + margin) / kClusterPitch, columns_ - 1);
    const std::int32_t last_row = std::min((area.y1 + margin) / kClusterPitch, rows_ - 1);
    for (std::int32_t row = std::max(area.y0 - margin - 1, 0) / kClusterPitch; row <= last_row; ++row) {
      for (std::int32_t column = first_column; column <= last_column; ++column) {
        visit((area.z * rows_ + row) * columns_ + column);
      }
    }
  }
  /// A cell is in one cluster, in two if it is on a border, and in four at a corner.
  void for_each_at(Cell cell, const auto& visit) const { for_each_near(area_of(cell), 0, visit); }

  /// Builds the cluster if that has not been done. Of the map, only the grid and the clearance count.
  [[nodiscard]] const Cluster& cluster(ClusterId id, const FilteredGrid& map, const StepCosts& costs) const {
    const Cluster* built = slots_[id]->built.load(std::memory_order_acquire);
    return built != nullptr ? *built : build(id, map, costs);
  }
  void build_all(const FilteredGrid& map, const StepCosts& costs) const {
    for (ClusterId id = 0; id < size(); ++id) {
      static_cast<void>(cluster(id, map, costs));
    }
  }

  /// Whether a cell has the character that it had when the clusters around it were last dropped.
  [[nodiscard]] bool has_same_ground(const Grid& grid, Cell cell) const {
    return ground_[grid.index(cell)] == grid.at(cell);
  }
  /// Drops the clusters that depend on a cell, whose character or clearance may have changed.
  void update(const Grid& grid, Cell cell);

 private:
  struct Slot {
    std::atomic<const Cluster*> built = nullptr;
    std::mutex building;
    std::unique_ptr<Cluster> cluster;
  };

  [[nodiscard]] const Cluster& build(ClusterId id, const FilteredGrid& map, const StepCosts& costs) const;

  std::string ground_;
  Cell last_;  ///< The map's south-east corner.
  std::int32_t columns_;
  std::int32_t rows_;
  std::vector<std::shared_ptr<Slot>> slots_;
};

}  // namespace navsim
