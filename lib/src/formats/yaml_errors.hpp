// From libyaml's errors to messages that name the cause.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string_view>

#include <yaml.h>

namespace navsim {

inline constexpr std::string_view kSecondDocument =
    "a second YAML document starts here (after `---`, or indented less than the first line); a file holds only "
    "one";

/// Throws InputError for the parser's error. `last_good_line`, from 0, is where its last event began.
[[noreturn]] void explain_yaml_error(const yaml_parser_t& parser, std::string_view text,
                                     const std::filesystem::path& file, std::size_t last_good_line);

}  // namespace navsim
