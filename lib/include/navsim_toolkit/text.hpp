// Text helpers that the toolkit's libraries and the program share.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace navsim::toolkit {

/// Only ASCII letters change.
[[nodiscard]] std::string to_lower(std::string text);
/// "1,200".
[[nodiscard]] std::string grouped(std::int64_t number);
/// "1 NPC", "1,200 NPCs".
[[nodiscard]] std::string counted(std::int64_t number, std::string_view noun);
/// Three significant digits and a unit, such as "1.25 ms".
[[nodiscard]] std::string time_text(double seconds);
/// What to tell the user of two runs that are compared. Empty if their tick rates are the same.
[[nodiscard]] std::string tick_rate_note(std::int32_t first, std::int32_t second);

/// Escapes text for an element or a quoted attribute of HTML or XML. Control characters become spaces, and
/// bytes that are not UTF-8 become U+FFFD.
[[nodiscard]] std::string markup_text(std::string_view text);
/// A JSON string, with its quotes, that is also safe inside an HTML `<script>`.
[[nodiscard]] std::string json_string(std::string_view text);

}  // namespace navsim::toolkit
