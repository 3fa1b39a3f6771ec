// Stops an output option from overwriting a file that must be kept.
#pragma once

#include <filesystem>
#include <span>
#include <string_view>

#include "subcommand.hpp"

namespace navsim::cli {

/// A canonical path, which is the same however the file is named. The file need not exist. Empty on an error.
[[nodiscard]] std::filesystem::path identity_of(const std::filesystem::path& file);

/// Throws InputError if the option names one of the files, which the message calls `what`.
void protect_files(const Arguments& arguments, std::string_view option,
                   std::span<const std::filesystem::path> files, std::string_view what);

/// Throws InputError if the option names an existing scenario, map, query list or golden.
void protect_sources(const Arguments& arguments, std::string_view option);

}  // namespace navsim::cli
