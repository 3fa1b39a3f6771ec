// These conversions are not inline, so that the game's floating-point flags cannot change their results.
#include <cmath>

#include <navsim/types.hpp>

namespace navsim {

Fixed to_fixed(double cells) {
  constexpr double kFarOutside = 24'000;
  if (!(std::abs(cells) < kFarOutside)) {  // This also catches NaN.
    cells = cells < 0 ? -kFarOutside : kFarOutside;
  }
  return static_cast<Fixed>(cells * kCell + (cells < 0 ? -0.5 : 0.5));
}

double to_cells(Fixed length) { return static_cast<double>(length) / kCell; }

Position position_at(double x, double y, std::int32_t level) { return {to_fixed(x), to_fixed(y), level}; }

}  // namespace navsim
