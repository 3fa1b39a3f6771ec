#include "formats/yaml_input.hpp"

#include <algorithm>
#include <charconv>

#include <fmt/format.h>

#include "formats/text.hpp"

namespace navsim {
namespace {

constexpr std::size_t kEscapeSize = 6;

/// The ten bits of a `\uXXXX` at the start of `text`, if it is a surrogate of the range that begins at `first`.
std::optional<unsigned> surrogate_bits(std::string_view text, unsigned first) {
  unsigned unit = 0;
  if (text.size() >= kEscapeSize && text.starts_with("\\u")) {
    std::from_chars(text.data() + 2, text.data() + kEscapeSize, unit, 16);
  }
  return unit - first < 0x400 ? std::optional(unit - first) : std::nullopt;
}

/// A character that JSON may hold as it is, but YAML only as an escape.
struct Unprintable {
  unsigned code = 0;
  std::size_t size = 0;  ///< Bytes of JSON; 0 if there is none.
};

Unprintable unprintable_start(std::string_view text) {
  const auto byte = [&](std::size_t at) {
    return at < text.size() ? static_cast<unsigned char>(text[at]) : 0U;
  };
  if (byte(0) == 0x7F) {
    return {.code = 0x7F, .size = 1};
  }
  if (byte(0) == 0xC2 && byte(1) >= 0x80 && byte(1) < 0xA0) {
    return {.code = byte(1), .size = 2};
  }
  for (const auto& [spelling, code] :
       {std::pair{"\u2028", 0x2028U}, {"\u2029", 0x2029U}, {"\uFFFE", 0xFFFEU}, {"\uFFFF", 0xFFFFU}}) {
    if (text.starts_with(spelling)) {
      return {.code = code, .size = 3};
    }
  }
  const std::optional<unsigned> high = surrogate_bits(text, 0xD800);
  const std::optional<unsigned> low = high ? surrogate_bits(text.substr(kEscapeSize), 0xDC00) : std::nullopt;
  return low ? Unprintable{.code = 0x10000 + (*high << 10U) + *low, .size = 2 * kEscapeSize} : Unprintable{};
}

/// yaml-cpp does not check for control characters, and takes some of them for the end of the file.
void check_printable(std::string_view text, const std::filesystem::path& file) {
  for (std::size_t at = 0; at < text.size(); ++at) {
    const auto byte = static_cast<unsigned char>(text[at]);
    const unsigned code = byte < 0x7F ? 0 : unprintable_start(text.substr(at)).code;
    if ((byte < ' ' && byte != '\n' && byte != '\t') || (code != 0 && code != 0x2028 && code != 0x2029)) {
      const std::string_view before = text.substr(0, at);
      fail_at(file, std::ranges::count(before, '\n') + 1, at - before.rfind('\n'),
              "there is a control character here; remove it, and save the file as plain text in UTF-8");
    }
  }
}

/// Also drops the line and paragraph separators that word processors leave at the end of a line.
std::string_view trim_line_end(std::string_view line) {
  line = trim_end(line);
  while (line.ends_with("\u2028") || line.ends_with("\u2029")) {
    line = trim_end(line.substr(0, line.size() - 3));
  }
  return line;
}

}  // namespace

std::string json_as_yaml(std::string_view json) {
  std::string yaml;
  yaml.reserve(json.size());
  while (!json.empty()) {
    const std::size_t plain =
        std::ranges::find_if(json, [](unsigned char c) { return c == '\\' || c >= 0x7F; }) - json.begin();
    yaml += json.substr(0, plain);
    json.remove_prefix(plain);
    const Unprintable unprintable = unprintable_start(json);
    const std::string_view taken =
        json.substr(0, std::max<std::size_t>(unprintable.size, json.starts_with("\\\\") ? 2 : 1));
    if (unprintable.size == 0) {
      yaml += taken;
    } else {
      yaml += fmt::format("\\U{:08X}", unprintable.code);
    }
    json.remove_prefix(taken.size());
  }
  return yaml;
}

std::string normalise_yaml(std::string bytes, const std::filesystem::path& file) {
  bytes = as_utf8(std::move(bytes));
  if (trim(bytes).starts_with('{')) {
    bytes = json_as_yaml(bytes);
    std::replace(bytes.begin(), std::ranges::find(bytes, '{'), '\t', ' ');
  }
  for (std::size_t at = 0; (at = bytes.find("\xC2\x85", at)) != std::string::npos;) {
    bytes.replace(at, 2, "\r\n");  // U+0085, "next line", is a line end in YAML 1.1.
  }
  std::string text;
  text.reserve(bytes.size() + 1);
  for (std::string_view rest = without_bom(bytes); !rest.empty();) {
    const std::string_view line = trim_line_end(take_line(rest));
    // A tab is refused as indentation, but is harmless before a comment. Map rows have no spaces, so a line
    // that starts with "# " is not one.
    const std::size_t indent = trim(line).starts_with("# ") ? line.find('#') : 0;
    text.append(indent, ' ').append(line.substr(indent)) += '\n';
  }
  check_printable(text, file);
  return text;
}

}  // namespace navsim
