// Kernels::turn gives what turned() and facing_of() give, for walkers that look at a point of their path.
#pragma once

#include <cstdint>

#include "math/angle.hpp"
#include "math/kernels.hpp"

namespace navsim {

struct TurnBatch {
  /// A walker does not turn toward a point that is this near.
  static constexpr Fixed kUnderfoot = kCell / 8;

  TurnLimits limits;
  std::size_t count = 0;
  Lanes<Fixed> east{}, south{};  ///< From the walker to the point.
  Lanes<MilliDegrees> offset{};  ///< Under a full turn, like `angle`.
  Lanes<MilliDegrees> angle{};   ///< In and out.
};

}  // namespace navsim
