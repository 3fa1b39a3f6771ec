// Turns a YAML syntax error into a message that names its likely cause.
#pragma once

#include <cstddef>
#include <filesystem>
#include <stdexcept>
#include <string_view>

namespace navsim {

inline constexpr std::string_view kSecondDocument =
    "a second YAML document starts here (after `---`, or indented less than the first line)";
inline constexpr std::string_view kOneDocumentAdvice = "a file holds only one";
inline constexpr std::string_view kLayoutAdvice =
    "check the brackets, the commas and the indentation, and quote map rows that are list items";
inline constexpr std::string_view kColonAdvice =
    "write `key: value` with a space after the colon, line the keys up, and quote text that has a colon";
inline constexpr std::string_view kEscapeAdvice =
    "between double quotes `\\` starts an escape, so write `/` in a file's name";

/// A place in UTF-8 text. Lines and columns count from 1, and columns count characters.
struct TextPosition {
  std::size_t offset = 0;
  std::size_t line = 1;
  std::size_t column = 1;

  /// Moves forward to the byte at `target`. It never moves back, so one pass over a file takes linear time.
  TextPosition advance_to(std::string_view text, std::size_t target);
};

struct SyntaxError : std::runtime_error {
  SyntaxError(std::size_t at, std::string_view problem, std::string_view advice, std::size_t noticed = 0);

  std::size_t offset;      ///< Of the caret.
  std::size_t noticed_at;  ///< How far the reader had come, which may be past the caret.
};

/// Throws InputError. `last_good_line` is where the last node that was read begins.
[[noreturn]] void diagnose(const SyntaxError& error, std::string_view text, const std::filesystem::path& file,
                           std::size_t last_good_line);

}  // namespace navsim
