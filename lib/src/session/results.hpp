// Works out from a tick's events what became of each of its commands.
#pragma once

#include <span>
#include <vector>

#include <navsim/session.hpp>

namespace navsim {

/// `commands` are all that were queued in the world before its last step() or advance().
[[nodiscard]] std::vector<CommandResult> results_of_commands(const World& world,
                                                             std::span<const TimedCommand> commands);

}  // namespace navsim
