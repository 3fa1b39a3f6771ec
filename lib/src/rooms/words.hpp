// Text as a list of words, in a form where case, accents, punctuation and plurals make no difference.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "grid/refusal.hpp"

namespace navsim {

using Words = std::vector<std::string>;

/// Refuses text that is blank, too long or not UTF-8. `what` names it in the message.
[[nodiscard]] Outcome check_text(std::string_view text, const char* key, const std::string& what);

/// Letters and digits part into words of their own: "Desks2" is "desk" and "2".
[[nodiscard]] Words words_of(std::string_view text);

/// Whether the word is one of these, which are parted by spaces and spelt as usual.
[[nodiscard]] bool is_one_of(std::string_view word, std::string_view list);
/// A word of asking, walking or politeness, which names nothing.
[[nodiscard]] bool is_filler(const std::string& word);

[[nodiscard]] std::string joined(const Words& words);
/// Whether two names differ only in their spaces, as "white board" and "whiteboard" do.
[[nodiscard]] bool is_same_name(const Words& a, const Words& b);

}  // namespace navsim
