// Helpers for reading text files. None of them depends on the locale.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace navsim {

[[nodiscard]] std::string lower_case(std::string_view text);
[[nodiscard]] std::string_view trim(std::string_view text);
[[nodiscard]] std::string_view trim_end(std::string_view text);
[[nodiscard]] bool is_digits(std::string_view text);
/// Takes the next line, without its end, off the front of `text`.
[[nodiscard]] std::string_view take_line(std::string_view& text);
[[nodiscard]] std::vector<std::string_view> split_words(std::string_view text);
/// Whether a byte of UTF-8 is not the first of its character.
[[nodiscard]] constexpr bool is_continuation_byte(char byte) { return (byte & 0xC0) == 0x80; }
/// All the bytes of the first character of UTF-8 text.
[[nodiscard]] std::string_view first_character(std::string_view text);
[[nodiscard]] std::string_view without_bom(std::string_view text);
/// Converts a file's bytes to UTF-8 with no BOM. They are UTF-8, unless a BOM says UTF-16 or UTF-32. Each
/// sequence that is not valid becomes kBadByte.
[[nodiscard]] std::string as_utf8(std::string bytes);
inline constexpr std::string_view kBadByte = "\uFFFD";
[[nodiscard]] bool is_ascii(std::string_view text);
/// Unicode's normal form C. Text that is not UTF-8 is returned as it is.
[[nodiscard]] std::string composed(std::string_view text);

/// A whole number as YAML 1.2 writes it: `10`, `0xA` or `0o12`. `010` is ten too.
[[nodiscard]] std::optional<std::uint64_t> parse_unsigned(std::string_view text);
/// One of those, or any decimal number. May be NaN or infinite.
[[nodiscard]] std::optional<double> parse_number(std::string_view text);
/// parse_duration(), for one that may be negative or too long.
[[nodiscard]] std::optional<Duration> parse_any_duration(std::string_view text);
/// Takes a number off the front of `text`. If there is none, `text` is left as it is.
[[nodiscard]] std::optional<double> take_number(std::string_view& text);

/// Whether the text is like `1.000`, which means one in English and a thousand in German.
[[nodiscard]] bool may_be_thousands(std::string_view text);

/// The Damerau-Levenshtein distance: the fewest insertions, deletions, replacements and swaps of neighbours.
[[nodiscard]] std::size_t edit_distance(std::string_view a, std::string_view b);
/// The valid word that `word` may be a misspelling of, or empty if none is close.
[[nodiscard]] std::string_view nearest_word(std::string_view word, std::span<const std::string_view> valid);

inline constexpr std::size_t kLongestShown = 60;
/// Prepares a user's text for an error message: in backticks, cut short, and with control characters escaped.
[[nodiscard]] std::string shown(std::string_view text, std::size_t longest = kLongestShown);
/// Appends `text` as a JSON string, which YAML reads too.
void append_quoted(std::string& out, std::string_view text);

/// Throws InputError. Lines and columns count from 1.
[[noreturn]] void fail_at(const std::filesystem::path& file, std::size_t line, std::size_t column,
                          std::string_view message);
[[noreturn]] void fail_in(const std::filesystem::path& file, std::string_view message);
/// Throws InputError with the system's reason for the call that just failed.
[[noreturn]] void fail_to(std::string_view verb, const std::filesystem::path& file);

/// Advice for a file that is not found. Often only the letter case is wrong, since Windows ignores it.
[[nodiscard]] std::string file_hint(const std::filesystem::path& file, std::string_view written);
/// Throws InputError.
[[nodiscard]] std::string read_file(const std::filesystem::path& file, std::size_t max_bytes);

}  // namespace navsim
