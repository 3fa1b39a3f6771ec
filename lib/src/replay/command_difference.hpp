// How the commands of two runs differ in one tick.
#pragma once

#include <optional>
#include <span>
#include <string>

#include <navsim/replay.hpp>

namespace navsim {

struct CommandDifference {
  Difference difference;
  std::string note;  ///< A sentence with the whole commands.
};

/// A command that is mistimed, changed, missing, extra or out of order; nothing if both have the same ones.
[[nodiscard]] std::optional<CommandDifference> command_difference(const Scenario& expected,
                                                                  const Scenario& actual, Tick tick);

}  // namespace navsim
