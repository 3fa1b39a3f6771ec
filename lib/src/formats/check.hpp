// Finds all of a file's mistakes, where loading it stops at the first.
#pragma once

#include <filesystem>
#include <string>

#include <navsim/scenario.hpp>

namespace navsim {

/// check_file(), for a file with this content.
[[nodiscard]] Findings check_content(std::string text, const std::filesystem::path& file);

}  // namespace navsim
