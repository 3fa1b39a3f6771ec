// A scenario as the other languages hold it: loaded once, never changed, and shared by the worlds that play it.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>

#include "host/records.hpp"

namespace navsim::host {

/// Called between the ticks of a long call. It may throw, to stop there.
using BetweenTicks = std::function<void()>;

struct Script {
  Scenario scenario;
  Names names;  ///< For the commands that come as text.
};
using SharedScript = std::shared_ptr<const Script>;

// These take a scenario or a flight recording. All throw InputError.
[[nodiscard]] SharedScript load_script(const std::filesystem::path& file, const Overrides& overrides);
[[nodiscard]] SharedScript parse_script(std::string content, const std::filesystem::path& file,
                                        const Overrides& overrides);
/// A scenario with no commands.
[[nodiscard]] SharedScript script_of(WorldSetup setup);

/// Plays it to its end, as `navsim run` does.
[[nodiscard]] Report run_script(const Script& script, const BetweenTicks& between = {});

}  // namespace navsim::host
