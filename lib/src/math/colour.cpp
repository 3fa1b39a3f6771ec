#include "math/colour.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <memory>
#include <utility>

namespace navsim {

std::optional<std::uint32_t> parse_rgb(std::string_view text) {
  static constexpr std::array<std::pair<std::string_view, std::uint32_t>, 20> kNamed{
      {{"black", 0x000000},   {"silver", 0xc0c0c0}, {"gray", 0x808080},  {"grey", 0x808080},
       {"white", 0xffffff},   {"maroon", 0x800000}, {"red", 0xff0000},   {"purple", 0x800080},
       {"magenta", 0xff00ff}, {"green", 0x008000},  {"lime", 0x00ff00},  {"olive", 0x808000},
       {"yellow", 0xffff00},  {"navy", 0x000080},   {"blue", 0x0000ff},  {"teal", 0x008080},
       {"cyan", 0x00ffff},    {"orange", 0xffa500}, {"brown", 0xa52a2a}, {"pink", 0xffc0cb}}};
  const auto is_alike = [](char given, char lower) { return given == lower || given == lower - 'a' + 'A'; };
  for (const auto& [name, rgb] : kNamed) {
    if (std::ranges::equal(text, name, is_alike)) {
      return rgb;
    }
  }
  text.remove_prefix(text.starts_with('#') ? 1 : 0);
  std::uint32_t rgb = 0;
  const char* const end = std::to_address(text.end());
  return text.size() == 6 && std::from_chars(std::to_address(text.begin()), end, rgb, 16).ptr == end
             ? std::optional(rgb)
             : std::nullopt;
}

std::string colour_text(std::uint32_t rgb) {
  std::array<char, 7> text{};  // A leading 1 keeps the zeros, and then gives its place to the `#`.
  std::to_chars(text.data(), std::to_address(text.end()), (rgb & 0xff'ffffU) | 0x100'0000U, 16);
  text.front() = '#';
  return {text.begin(), text.end()};
}

}  // namespace navsim
