// Who takes which slot. A least sum of squared distances keeps everyone's place within the group, however far
// it is going, and bodies that walk straight to such slots in step do not meet (Turpin, Michael and Kumar,
// CAPT, 2014). That needs only that no two would gain by swapping, which is far cheaper than the true least
// sum.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "math/geometry.hpp"

namespace navsim {

/// For each body, the index of its slot. There are as many of both. Swaps are tried among a few hundred
/// neighbours at a time, so that the work grows as n log n.
[[nodiscard]] std::vector<std::uint32_t> assign_slots(std::span<const Vec2> bodies,
                                                      std::span<const Vec2> slots);

/// Improves an assignment, by the swaps that lower the sum by more than `least_gain`.
void swap_slots(std::span<const Vec2> bodies, std::span<const Vec2> slots, std::span<std::uint32_t> assigned,
                float least_gain);

}  // namespace navsim
