// Dead-end pruning. Every corridor that is one cell wide and leads nowhere is peeled off the map, cell by cell
// from its tip. What is left is called the core. The peeled cells form trees that hang from the core, and a
// path through a tree has no choices to make, so it needs no search. A maze without loops is one such tree.
#pragma once

#include <cstdint>
#include <vector>

#include "grid/bit_string.hpp"
#include "grid/clearance.hpp"

namespace navsim {

class DeadEnds {
 public:
  /// The sites of `kept` stay in the core.
  DeadEnds(const Clearance& clearance, const BitString& kept);

  /// The core does not depend on the order of the edits, with one exception: a tree that hangs from nothing
  /// keeps one site as its root, and that may be any of its sites.
  [[nodiscard]] const BitString& core() const { return core_; }

  /// For a peeled site, one more than the straight move that leads toward the core. It is zero in the core and
  /// in walls.
  [[nodiscard]] unsigned way_out(Site site) const {
    return ways_[static_cast<unsigned>(site) / 2] >> (static_cast<unsigned>(site) % 2 * 4) & 15U;
  }

  /// Call it after one site of the clearance has changed, and `kept` within a step of that site. Returns the
  /// sites that entered or left the core.
  std::vector<Site> update(const Clearance& clearance, const BitString& kept, Site site);

 private:
  void place(Site site, bool in_core, unsigned way);
  /// Peels a site if it is the tip of a dead end, and goes on along the corridor for as long as that holds.
  void peel(const Lattice& lattice, const BitString& kept, Site site);
  /// Puts the sites from `site` up to the core back into the core, and adds them to `loose` to be peeled again.
  void restore(const Lattice& lattice, Site site, std::vector<Site>& loose);

  BitString core_;
  std::vector<std::uint8_t> ways_;  ///< way_out() of each site, in four bits.
  bool recording_ = false;
  std::vector<Site> flips_;
};

}  // namespace navsim
