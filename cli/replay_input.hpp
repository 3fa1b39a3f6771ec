// The arguments that `view`, `render` and `path` share: the run to show, its ticks, and the file to write.
#pragma once

#include <filesystem>
#include <span>
#include <string_view>

#include <navsim_toolkit/replay_source.hpp>

#include "subcommand.hpp"

namespace navsim::cli {

inline constexpr Option kInputOption{
    "INPUT", "FILE", "A scenario, a trace, a flight recording or a Moving AI .map", Given::kOnce};

/// Opens the file that the option names, with a progress bar for whenever it is played.
[[nodiscard]] toolkit::ReplaySource open_source(const Arguments& arguments, std::string_view option);
/// Opens `INPUT`, and applies `--seed` and `--set` to it.
[[nodiscard]] toolkit::ReplaySource open_input(const Arguments& arguments);
/// `--out`, which must end in one of the extensions and pass check_output(). The default is the name of the
/// first input with the first of them.
[[nodiscard]] std::filesystem::path output_of(std::span<const std::filesystem::path> inputs,
                                              const Arguments& arguments,
                                              std::span<const std::string_view> extensions);
/// From `--from` to the option `last`; by default the whole run. A scenario is lengthened to reach both.
[[nodiscard]] toolkit::TickRange range_of(toolkit::ReplaySource& source, const Arguments& arguments,
                                          std::string_view last);

}  // namespace navsim::cli
