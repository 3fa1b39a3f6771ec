// Keeps an option that names a file to write from naming one that must stay.
#pragma once

#include <filesystem>
#include <span>
#include <string_view>

#include "subcommand.hpp"

namespace navsim::cli {

/// The same for all names of one file, which need not exist. Empty if the system cannot tell.
[[nodiscard]] std::filesystem::path identity_of(const std::filesystem::path& file);

/// Throws InputError if the option names one of the files, which the message calls `what`.
void protect_files(const Arguments& arguments, std::string_view option,
                   std::span<const std::filesystem::path> files, std::string_view what);

/// Throws InputError if the option names a file that a person wrote or recorded.
void protect_sources(const Arguments& arguments, std::string_view option);

}  // namespace navsim::cli
