// DejaVu Sans, by way of stb_truetype. All throw InputError if the font is not installed.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "footage/look.hpp"

namespace navsim::cli {

[[nodiscard]] double text_width(std::string_view text, double size);
/// Cut to the width, with an ellipsis. The text is at most kMaxTextLength characters, whatever the width.
[[nodiscard]] std::string fitted(std::string_view text, double size, double width);
/// Calls `cover(x, y, share)` for each pixel under a line of text that is centred on the point.
void trace_text(Point centre, std::string_view text, double size,
                const std::function<void(int, int, double)>& cover);

}  // namespace navsim::cli
