// Kernels::push_out_of_walls does what Obstacles::slide() does after each step, for bodies that are no wider
// than a cell and have only walls around them.
#pragma once

#include <cstdint>

#include <navsim/types.hpp>

#include "math/kernels.hpp"

namespace navsim {

struct WallBatch {
  enum Outcome : std::int32_t {  // NOLINT(performance-enum-size): it fills a lane.
    kClear,
    kWedged,   ///< No pushes get it out, so it cannot take the step.
    kStrayed,  ///< It was pushed to where the nine cells do not tell what it touches.
  };

  std::size_t count = 0;
  Lanes<std::int32_t> walls{};  ///< TerrainTable::marks_of_nine() of the cell that the body is in.
  Lanes<Fixed> radius{};
  Lanes<Fixed> x{}, y{};  ///< In and out: the body's offset from the centre of that cell.
  Lanes<std::int32_t> outcome{};
};

}  // namespace navsim
