// One scene that keeps every part of the engine busy.
#pragma once

#include <cstdint>

#include <navsim/world.hpp>

namespace navsim::test {

/// `crowd` wanderers, and a few of everything else, with searches throttled so that some are queued.
Setup town(std::uint64_t seed, int crowd);

/// Applies the town's script for the coming tick, and steps.
void step_town(World& world);

}  // namespace navsim::test
