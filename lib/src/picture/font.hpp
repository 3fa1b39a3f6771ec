// DejaVu Sans, rendered by stb_truetype. Each function throws InputError if the font is not installed.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "display/style.hpp"

namespace navsim::toolkit {

[[nodiscard]] double text_width(std::string_view text, double size);
/// Cuts text to the width and to kMaxTextLength characters, and marks a cut with an ellipsis.
[[nodiscard]] std::string fitted(std::string_view text, double size, double width);
/// Calls `cover(x, y, coverage)` for each pixel under a line of text that is centred on the point.
void rasterise_text(Point centre, std::string_view text, double size,
                    const std::function<void(int, int, double)>& cover);

}  // namespace navsim::toolkit
