// A distance field: the number of straight steps from each cell to the nearest goal, round walls and shut
// doors.
#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "grid/grid.hpp"
#include "grid/lattice.hpp"

namespace navsim {

class DistanceField {
 public:
  using Steps = std::uint32_t;
  static constexpr Steps kSolid = std::numeric_limits<Steps>::max();
  static constexpr Steps kNoRoute = kSolid - 1;

  /// The goals must be sorted. They may lie in the lattice's extra rows. A goal on a solid cell is ignored.
  DistanceField(const Grid& grid, const Lattice& lattice, std::vector<Site> goals);

  [[nodiscard]] Steps at(Site site) const { return steps_[site]; }
  [[nodiscard]] std::span<const Site> goals() const { return goals_; }

  /// Whether the field and the grid agree on whether this cell is solid.
  [[nodiscard]] bool agrees(const Grid& grid, Cell cell) const;
  /// Updates the field for the changed cells. It visits only the sites whose distance changes.
  void repair(const Grid& grid, std::span<const Cell> changed);

  [[nodiscard]] bool has_same_steps(const DistanceField& other) const { return steps_ == other.steps_; }

 private:
  [[nodiscard]] Steps least_beside(Site site) const;
  /// Clears the distance of each site all of whose shortest paths led through `fallen`, and adds it to `lost`.
  void invalidate(std::vector<Site> fallen, std::vector<Site>& lost);
  /// Lowers distances by a breadth-first search from the seeds.
  void spread(std::span<const Site> seeds);

  Lattice lattice_;
  std::vector<Site> goals_;
  std::vector<Steps> steps_;
};

}  // namespace navsim
