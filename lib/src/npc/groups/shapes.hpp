// The slots of each formation, on open ground.
#pragma once

#include <cstddef>
#include <vector>

#include <navsim/settings.hpp>

#include "math/geometry.hpp"

namespace navsim {

/// The slots are one apart, and their mean is the origin. The formation looks along `heading`, of length 1.
[[nodiscard]] std::vector<Vec2> slots_of(Formation formation, std::size_t count, Vec2 heading);

}  // namespace navsim
