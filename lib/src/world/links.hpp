// The links that a setup or a command has named, and the grid's links that follow from them.
#pragma once

#include <string>
#include <vector>

#include "grid/refusal.hpp"
#include "world/simulation.hpp"

namespace navsim {

[[nodiscard]] Outcome add_link(Simulation& simulation, const AddLink& link);
[[nodiscard]] Outcome set_link(Simulation& simulation, const SetLink& command);

/// Gives the grid the links of a state that was loaded. False if no world could have them.
[[nodiscard]] bool restore_links(Simulation& simulation);

}  // namespace navsim
