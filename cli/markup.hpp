// Users' text, made to stay text in another language. Bytes that are not UTF-8 become U+FFFD.
#pragma once

#include <string>
#include <string_view>

namespace navsim::cli {

/// For an element or a quoted attribute of HTML or XML. Control characters become spaces.
[[nodiscard]] std::string markup_text(std::string_view text);
/// A JSON string, with its quotes, that is also safe inside an HTML `<script>`.
[[nodiscard]] std::string json_string(std::string_view text);

}  // namespace navsim::cli
