// Peels off every passage one cell wide that leads nowhere. What is left is the core; the peeled cells form
// trees that hang from it, in which a walk has no choices. A maze without loops is one such tree.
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

  /// The same for any order of edits, but for the lone site at which a tree without a core ends.
  [[nodiscard]] const BitString& core() const { return core_; }

  /// Zero in the core and in walls; else one more than the straight move toward the core.
  [[nodiscard]] unsigned way_out(Site site) const {
    return ways_[static_cast<unsigned>(site) / 2] >> (static_cast<unsigned>(site) % 2 * 4) & 15U;
  }

  /// After a change to one site of the clearance, and to `kept` within a step of it. Returns the sites that
  /// entered or left the core.
  std::vector<Site> update(const Clearance& clearance, const BitString& kept, Site site);

 private:
  void place(Site site, bool in_core, unsigned way);
  /// Peels for as long as a passage goes on.
  void peel(const Lattice& lattice, const BitString& kept, Site site);
  /// Puts the way from a site to the core back into it, and adds that way to `loose`.
  void restore(const Lattice& lattice, Site site, std::vector<Site>& loose);

  BitString core_;
  std::vector<std::uint8_t> ways_;  ///< Two sites a byte.
  bool recording_ = false;
  std::vector<Site> flips_;
};

}  // namespace navsim
