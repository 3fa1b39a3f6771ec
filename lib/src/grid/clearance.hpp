// Where a body of one movement class can stand, as a few bits for each site. The planner treats the body as a
// square. A site where that square covers a door is called a gate: whether the body may stand there depends on
// the query.
#pragma once

#include <cstdint>

#include "grid/bit_string.hpp"
#include "grid/grid.hpp"
#include "grid/lattice.hpp"
#include "math/geometry.hpp"

namespace navsim {

/// The cells of the map on which a body of this width would cover `cell`.
[[nodiscard]] Area places_over(const Grid& grid, Cell cell, std::int32_t width);

/// What a body finds at one site. The state of a door is not part of it, so opening or locking a door changes
/// no table.
struct SiteFlags {
  bool plain = false;     ///< The body fits, and covers no door.
  bool gate = false;      ///< The body fits, if it may use the doors that it covers.
  bool link_end = false;  ///< The body fits, and a link may begin or end here.

  friend bool operator==(const SiteFlags&, const SiteFlags&) = default;
};

/// Works out one site's flags from the grid.
[[nodiscard]] SiteFlags site_flags(const Grid& grid, Cell cell, const MovementClass& movement);

/// A bit for each cell that the terrain lets one stand on, whatever door is there.
[[nodiscard]] BitString passable_sites(const Grid& grid, const Lattice& lattice, const TerrainTable& terrain);

class Clearance {
 public:
  Clearance(const Grid& grid, const MovementClass& movement);

  [[nodiscard]] const Lattice& lattice() const { return lattice_; }
  [[nodiscard]] std::int32_t width() const { return width_; }
  [[nodiscard]] const BitString& plain() const { return plain_; }
  [[nodiscard]] const BitString& gates() const { return gates_; }
  [[nodiscard]] const BitString& link_ends() const { return link_ends_; }

  [[nodiscard]] bool fits(Site site) const { return plain_.test(site) || gates_.test(site); }
  [[nodiscard]] SiteFlags at(Site site) const {
    return {plain_.test(site), gates_.test(site), link_ends_.test(site)};
  }
  void set(Site site, SiteFlags flags);

 private:
  /// Clears each plain site that has a wall within `cells` in one direction.
  void shrink_floor(Move toward, std::int32_t cells);

  Lattice lattice_;
  std::int32_t width_;
  BitString plain_;
  BitString gates_;
  BitString link_ends_;
};

}  // namespace navsim
