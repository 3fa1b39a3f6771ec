// Where a square body of one width can stand.
#pragma once

#include <cstdint>

#include "grid/bit_string.hpp"
#include "grid/grid.hpp"
#include "grid/lattice.hpp"
#include "math/geometry.hpp"

namespace navsim {

/// The cells of the map at which a body covers `cell`.
[[nodiscard]] Area places_over(const Grid& grid, Cell cell, std::int32_t width);

/// What a body finds at one place. It says nothing of a door's state, which so can change at no cost.
struct Footing {
  bool plain = false;   ///< It fits, clear of all doors.
  bool gate = false;    ///< It fits, if it may use the doors that it covers.
  bool stairs = false;  ///< It fits, on stairs.

  friend bool operator==(const Footing&, const Footing&) = default;
};

[[nodiscard]] Footing footing_on(const Grid& grid, Cell cell, std::int32_t width);

class Clearance {
 public:
  Clearance(const Grid& grid, std::int32_t width);

  [[nodiscard]] const Lattice& lattice() const { return lattice_; }
  [[nodiscard]] std::int32_t width() const { return width_; }
  [[nodiscard]] const BitString& plain() const { return plain_; }
  [[nodiscard]] const BitString& gates() const { return gates_; }
  [[nodiscard]] const BitString& stairs() const { return stairs_; }

  [[nodiscard]] bool fits(Site site) const { return plain_.test(site) || gates_.test(site); }
  [[nodiscard]] Footing at(Site site) const {
    return {plain_.test(site), gates_.test(site), stairs_.test(site)};
  }
  void set(Site site, Footing footing);

 private:
  void mark_floor(const Grid& grid);
  void shrink_floor(Move toward, std::int32_t cells);

  Lattice lattice_;
  std::int32_t width_;
  BitString plain_;
  BitString gates_;
  BitString stairs_;
};

}  // namespace navsim
