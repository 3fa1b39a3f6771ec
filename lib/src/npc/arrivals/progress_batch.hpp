// Kernels::measure_progress compares the move that each walker made with the one that it wanted.
#pragma once

#include <navsim/types.hpp>

#include "math/kernels.hpp"

namespace navsim {

struct ProgressBatch {
  std::size_t count = 0;
  Lanes<Fixed> vx{}, vy{};
  Lanes<float> preferred_x{}, preferred_y{}, preferred_speed{};
  Lanes<float> gained{};  ///< Out: the cells that it moved in the direction that it wanted.
  Lanes<Fixed> share{};   ///< Out: the same as a share of its preferred speed, from -2 to 2.
};

}  // namespace navsim
