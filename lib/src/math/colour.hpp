// Colours, as people write them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace navsim {

inline constexpr std::string_view kColourForms =
    "six hex digits in quotes, such as \"#3050ff\", or a basic name such as red";

/// 0xRRGGBB, from six hex digits with or without a `#`, or from one of the basic colour names of CSS.
[[nodiscard]] std::optional<std::uint32_t> parse_rgb(std::string_view text);
/// "#rrggbb", from the low 24 bits.
[[nodiscard]] std::string colour_text(std::uint32_t rgb);

}  // namespace navsim
