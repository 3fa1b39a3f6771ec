// Reading the state of a version 1 snapshot, which held an NPC's state as a word of flags.
#pragma once

#include "world/simulation.hpp"

namespace navsim {

/// Reads what `in.read(state)` reads from a later version. Returns false if no world could have held it.
[[nodiscard]] bool read_version_1(Reader& in, WorldState& state);

}  // namespace navsim
