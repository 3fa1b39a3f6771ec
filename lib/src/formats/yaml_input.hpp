// Evens out the ways in which editors and JSON writers save a file, before it is read as YAML.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace navsim {

/// Converts a file's bytes to UTF-8 in which every line ends with a line feed and has no trailing blanks. Line
/// numbers do not change. Throws InputError for a control character.
[[nodiscard]] std::string normalise_yaml(std::string bytes, const std::filesystem::path& file);

/// Rewrites what JSON allows and YAML does not as YAML escapes: surrogate pairs, Unicode's own line ends, and
/// the control characters past ASCII's.
[[nodiscard]] std::string json_as_yaml(std::string_view json);

}  // namespace navsim
