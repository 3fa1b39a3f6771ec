// Lower bounds on the steps between two cells, from each cell's distances to a few landmarks: the ALT heuristic
// of Goldberg and Harrelson (2005). It takes 16 bytes a cell, however many goals there are.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <vector>

#include "grid/bit_string.hpp"
#include "grid/lattice.hpp"

namespace navsim {

/// The table is filled in by floods, a little in each tick. It is a pure function of the open cells and of the
/// work that has been done, so it can be dropped and made again.
class Landmarks {
 public:
  /// One flood numbers the regions, and each of the others starts from one landmark of each region.
  static constexpr std::size_t kFloods = 8;
  /// A cell's region, and then one more than each of its distances. All are zero for a cell that is not open.
  using Entry = std::array<std::uint16_t, kFloods>;

  Landmarks(const Lattice& lattice, BitString open);

  /// Floods until this many cells have been visited in all, or the table is complete.
  void advance_to(std::int64_t work);

  [[nodiscard]] bool has_regions() const { return floods_done_ > 0; }
  [[nodiscard]] bool is_complete() const { return floods_done_ == kFloods; }
  [[nodiscard]] const Entry& at(Site site) const { return entries_[site]; }

  /// False is certain. True is nearly so: the numbers of regions repeat on a map that has over 65,535.
  [[nodiscard]] bool may_connect(Site one, Site other) const {
    return entries_[one][0] != 0 && entries_[one][0] == entries_[other][0];
  }

  [[nodiscard]] std::int32_t least_steps(Site site, const Entry& goal) const {
    const Entry& entry = entries_[site];
    std::int32_t steps = 0;
    if (entry[0] == goal[0]) {
      for (std::size_t flood = 1; flood < floods_done_; ++flood) {
        steps = std::max(steps, std::abs(entry[flood] - goal[flood]));
      }
    }
    return steps;
  }

 private:
  /// Starts the present flood in the next region. Returns false if there is none.
  bool enter_region();
  void visit(Site site);

  Lattice lattice_;
  BitString open_;
  std::vector<Entry> entries_;
  std::int64_t work_ = 0;
  std::size_t floods_done_ = 0;

  /// Each region's next landmark: of the cells that this flood has visited, the furthest from all landmarks.
  std::vector<Site> landmarks_;
  std::size_t regions_entered_ = 0;
  std::uint16_t furthest_ = 0;
  Site scanned_ = 0;
  std::vector<Site> wave_;
  std::vector<Site> next_wave_;
};

}  // namespace navsim
