#include "formats/text.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <fstream>
#include <memory>
#include <numeric>
#include <system_error>

#include <fast_float/fast_float.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>
#include <utf8proc.h>

#include <navsim/scenario.hpp>

#include "formats/mistakes.hpp"

namespace navsim {
namespace {

constexpr bool is_blank(char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; }

/// The bytes of the character at the start of `text`, or a negative number if it is not valid UTF-8.
std::ptrdiff_t valid_length(std::string_view text) {
  utf8proc_int32_t code = 0;
  return utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &code);
}

std::string repaired_utf8(std::string_view bytes) {
  std::string text;
  text.reserve(bytes.size());
  while (!bytes.empty()) {
    std::ptrdiff_t size =
        std::ranges::find_if(bytes, [](unsigned char c) { return c >= 0x80; }) - bytes.begin();
    size = size > 0 ? size : valid_length(bytes);
    text += size > 0 ? bytes.substr(0, size) : kBadByte;
    if (size < 0) {
      // A character that is cut short counts as one mistake, as Unicode recommends (section 3.9).
      size = 1;
      while (size < std::ssize(bytes) &&
             valid_length(std::string(bytes.substr(0, size + 1)) + "\x80\x80") > 0) {
        ++size;
      }
    }
    bytes.remove_prefix(size);
  }
  return text;
}

/// Decodes UTF-16 or UTF-32, whose code units are `width` bytes.
std::string from_code_units(std::string_view bytes, std::size_t width, bool is_big_endian) {
  const auto unit_at = [&](std::size_t at) {
    std::uint32_t unit = 0;
    for (std::size_t i = 0; i < width && at + width <= bytes.size(); ++i) {
      unit = unit << 8U | static_cast<unsigned char>(bytes[at + (is_big_endian ? i : width - 1 - i)]);
    }
    return at + width <= bytes.size() ? unit : 0xFFFD;
  };
  std::string text;
  for (std::size_t at = 0; at < bytes.size(); at += width) {
    std::uint32_t code = unit_at(at);
    if (width == 2 && code - 0xD800 < 0x400 && unit_at(at + 2) - 0xDC00 < 0x400) {  // A surrogate pair.
      at += 2;
      code = 0x10000 + ((code - 0xD800) << 10U) + (unit_at(at) - 0xDC00);
    }
    const auto point = static_cast<utf8proc_int32_t>(code);
    std::array<utf8proc_uint8_t, 4> encoded{};
    const auto size = utf8proc_encode_char(utf8proc_codepoint_valid(point) ? point : 0xFFFD, encoded.data());
    text.append(encoded.begin(), encoded.begin() + size);
  }
  return text;
}

}  // namespace

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
  }
  return lower;
}

std::string_view trim_end(std::string_view text) {
  while (!text.empty() && is_blank(text.back())) {
    text.remove_suffix(1);
  }
  return text;
}

std::string_view trim(std::string_view text) {
  return trim_end({std::ranges::find_if_not(text, is_blank), text.end()});
}

bool is_digits(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

std::string_view take_line(std::string_view& text) {
  const std::string_view line(text.begin(),
                              std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; }));
  text.remove_prefix(line.size());
  text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, text.size()));
  return line;
}

std::vector<std::string_view> split_words(std::string_view text) {
  std::vector<std::string_view> words;
  for (text = trim(text); !text.empty(); text = trim(text.substr(words.back().size()))) {
    words.emplace_back(text.begin(), std::ranges::find_if(text, is_blank));
  }
  return words;
}

std::string_view first_character(std::string_view text) {
  return text.empty() ? text
                      : std::string_view(text.begin(),
                                         std::find_if_not(text.begin() + 1, text.end(), is_continuation_byte));
}

std::string_view without_bom(std::string_view text) {
  return text.substr(text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
}

std::string as_utf8(std::string bytes) {
  using namespace std::string_view_literals;
  for (const std::string_view bom : {"\xFF\xFE\0\0"sv, "\0\0\xFE\xFF"sv, "\xFF\xFE"sv, "\xFE\xFF"sv}) {
    if (bytes.starts_with(bom)) {
      return from_code_units(bytes.erase(0, bom.size()), bom.size(), bom.ends_with('\xFF'));
    }
  }
  return repaired_utf8(without_bom(bytes));
}

bool is_ascii(std::string_view text) {
  return std::ranges::all_of(text, [](unsigned char c) { return c < 0x80; });
}

std::string composed(std::string_view text) {
  if (is_ascii(text)) {
    return std::string(text);
  }
  utf8proc_uint8_t* bytes = nullptr;
  const utf8proc_ssize_t size =
      utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &bytes,
                   static_cast<utf8proc_option_t>(UTF8PROC_STABLE | UTF8PROC_COMPOSE));
  const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> owner(bytes, &std::free);
  return size < 0 ? std::string(text) : std::string(bytes, bytes + size);
}

bool may_be_thousands(std::string_view text) {
  text = trim(text);
  return text.ends_with(".000") && text.size() <= 7 && !text.starts_with('0');
}

std::optional<double> take_number(std::string_view& text) {
  // libc++ 19 has no std::from_chars for double, and strtod follows the locale.
  double number = 0;
  const auto [end, error] = fast_float::from_chars(text.data(), text.data() + text.size(), number);
  const std::string_view written = text.substr(0, static_cast<std::size_t>(end - text.data()));
  // Older versions of fast_float round `1e999` to infinity and `1e-999` to zero, and report no error.
  const bool is_out_of_range =
      (number == 0 || std::isinf(number)) && written.find_first_of("123456789") < written.find_first_of("eE");
  if (error != std::errc{} || is_out_of_range) {
    return std::nullopt;
  }
  text.remove_prefix(written.size());
  return number;
}

std::optional<std::uint64_t> parse_unsigned(std::string_view text) {
  const std::string prefix = lower_case(text.substr(0, 2));
  int base = prefix == "0x" ? 16 : 10;
  base = prefix == "0o" ? 8 : base;
  text.remove_prefix(base == 10 ? 0 : prefix.size());
  std::uint64_t number = 0;
  const char* const end = std::to_address(text.end());
  const auto [stop, error] = std::from_chars(std::to_address(text.begin()), end, number, base);
  return error == std::errc{} && stop == end ? std::optional(number) : std::nullopt;
}

std::optional<double> parse_number(std::string_view text) {
  text = trim(text);
  text.remove_prefix(text.starts_with('+') && !text.starts_with("+-") ? 1 : 0);
  std::string_view rest = text;
  if (const std::optional<double> number = take_number(rest); rest.empty()) {
    return number;
  }
  const bool is_negative = text.starts_with('-');
  const std::optional<std::uint64_t> whole = parse_unsigned(text.substr(is_negative ? 1 : 0));
  return whole ? std::optional(static_cast<double>(*whole) * (is_negative ? -1 : 1)) : std::nullopt;
}

std::optional<Duration> parse_any_duration(std::string_view text) {
  const std::string lower = lower_case(trim(text));
  const std::size_t split = parse_number(lower) ? lower.size() : lower.find_last_of("0123456789.") + 1;
  const std::optional<double> amount = parse_number(std::string_view(lower).substr(0, split));
  const std::string_view unit = trim(std::string_view(lower).substr(split));
  if (!amount || !std::isfinite(*amount)) {
    return std::nullopt;
  }
  // A count between 0 and -1 must stay negative, as a mistake.
  const auto count_of = [](double count) {
    return std::llround(std::clamp(count < 0 ? std::floor(count) : count, -0x1p62, 0x1p62));
  };
  if (unit.empty()) {
    const bool is_whole = *amount == std::floor(*amount) && !may_be_thousands(lower);
    return is_whole ? std::optional(Duration::ticks(count_of(*amount))) : std::nullopt;
  }
  using Unit = std::pair<std::string_view, double>;
  for (const auto& [name, microseconds] : {Unit{"ms", 1e3}, Unit{"s", 1e6}, Unit{"min", 60e6}}) {
    if (unit == name) {
      return Duration::time(std::chrono::microseconds(count_of(*amount * microseconds)));
    }
  }
  return std::nullopt;
}

std::optional<Duration> parse_duration(std::string_view text) {
  const std::optional<Duration> duration = parse_any_duration(text);
  return duration && duration->count >= 0 && duration->count <= kMaxTicks ? duration : std::nullopt;
}

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> older(b.size() + 1);
  std::vector<std::size_t> old(b.size() + 1);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    older.swap(old);
    old.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({old[j] + 1, row[j - 1] + 1, old[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], older[j - 2] + 1);
      }
    }
  }
  return row.back();
}

std::string_view nearest_word(std::string_view word, std::span<const std::string_view> valid) {
  const std::string lower = lower_case(word.substr(0, kLongestShown));
  std::string_view nearest;
  std::size_t least = std::min(lower.size() / 3 + 2, lower.size());
  for (const std::string_view candidate : valid) {
    const std::size_t distance = edit_distance(lower, lower_case(candidate.substr(0, kLongestShown)));
    if (distance < least) {
      least = distance;
      nearest = candidate;
    }
  }
  return nearest;
}

std::string suggest(std::string_view word, std::span<const std::string_view> valid) {
  constexpr std::size_t kMaxListed = 30;
  if (const std::string_view nearest = nearest_word(word, valid); !nearest.empty()) {
    return fmt::format("did you mean {}?", shown(nearest));
  }
  std::vector<std::string> listed;
  std::ranges::transform(valid.first(std::min(valid.size(), kMaxListed)), std::back_inserter(listed),
                         [](std::string_view one) { return shown(one); });
  return valid.empty() ? "there are none"
                       : fmt::format("use one of {}{}", fmt::join(listed, ", "),
                                     valid.size() > kMaxListed ? " and others" : "");
}

std::string shown(std::string_view text, std::size_t longest) {
  std::string quoted;
  append_quoted(quoted, text.substr(0, longest));
  return fmt::format("`{}{}`", quoted.substr(1, quoted.size() - 2), text.size() > longest ? "..." : "");
}

void append_quoted(std::string& out, std::string_view text) {
  if (std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; })) {
    out.append(1, '"').append(text) += '"';  // A fast path, since logs are full of plain words.
  } else {
    out += nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
  }
}

void fail_at(const std::filesystem::path& file, std::size_t line, std::size_t column,
             std::string_view message) {
  throw LocatedError({.file = file, .line = line, .column = column, .message = std::string(message)});
}

void fail_in(const std::filesystem::path& file, std::string_view message) { fail_at(file, 0, 0, message); }

void fail_to(std::string_view verb, const std::filesystem::path& file) {
  const std::string reason = std::generic_category().message(errno);
  fail_in(file, fmt::format("cannot {}: {}", verb, reason));
}

std::string file_hint(const std::filesystem::path& file, std::string_view written) {
  constexpr std::size_t kMaxCompared = 1000;
  if (std::ranges::any_of(written, [](unsigned char c) { return c < ' '; })) {
    return "between double quotes `\\` starts an escape, so write `/`";
  }
  std::vector<std::string> names;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(std::filesystem::path(".") / file.parent_path(), error), end;
       entry != end && names.size() < kMaxCompared; entry.increment(error)) {
    if (entry->is_regular_file(error)) {
      names.push_back(entry->path().filename().string());
    }
  }
  std::ranges::sort(names);
  const std::vector<std::string_view> valid(names.begin(), names.end());
  const std::string_view nearest = nearest_word(file.filename().string(), valid);
  return nearest.empty() ? "a name is relative to the file that gives it"
                         : "did you mean " + shown(nearest) + "?";
}

std::string read_file(const std::filesystem::path& file, std::size_t max_bytes) {
  std::ifstream in(file, std::ios::binary);
  std::string text;
  std::array<char, std::size_t{1} << 16U> chunk{};
  while (in) {
    in.read(chunk.data(), chunk.size());
    if (text.size() + in.gcount() > max_bytes) {
      fail_at(file, 1, 1, fmt::format("the file is over the limit of {} MiB", max_bytes >> 20U));
    }
    text.append(chunk.data(), in.gcount());
  }
  if (!in.eof()) {
    fail_to("read it", file);
  }
  return text;
}

}  // namespace navsim
