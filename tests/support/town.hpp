// One scene that keeps every part of the engine busy.
#pragma once

#include <cstdint>

#include <navsim/world.hpp>

namespace navsim::test {

/// A town with `crowd` wandering NPCs, and a few agents for each of the other features. Path searches are
/// rate-limited, so that some are queued.
Setup town(std::uint64_t seed, int crowd);

/// Applies the town's script for the coming tick, and steps.
void step_town(World& world);

}  // namespace navsim::test
