// The number of straight steps from every cell to the nearest goal. Walls and shut doors are in the way.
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

  /// The goals are sorted. They may lie in the lattice's extra rows; one on a solid cell does not count.
  DistanceField(const Grid& grid, const Lattice& lattice, std::vector<Site> goals);

  [[nodiscard]] Steps at(Site site) const { return steps_[site]; }
  [[nodiscard]] std::span<const Site> goals() const { return goals_; }

  /// Whether the field already has this cell as solid, or as open, as the grid does.
  [[nodiscard]] bool agrees(const Grid& grid, Cell cell) const;
  /// Takes in the changed cells, and works only where distances change.
  void repair(const Grid& grid, std::span<const Cell> changed);

  [[nodiscard]] bool has_same_steps(const DistanceField& other) const { return steps_ == other.steps_; }

 private:
  [[nodiscard]] Steps least_beside(Site site) const;
  /// Forgets the distance of each site whose every shortest way led through these, and adds it to `lost`.
  void undermine(std::vector<Site> fallen, std::vector<Site>& lost);
  /// Lowers distances outward from the seeds.
  void spread(std::span<const Site> seeds);

  Lattice lattice_;
  std::vector<Site> goals_;
  std::vector<Steps> steps_;
};

}  // namespace navsim
