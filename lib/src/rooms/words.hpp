// Splits text into normalised words, so that case, accents, punctuation and plurals do not affect matching.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "grid/refusal.hpp"

namespace navsim {

using Words = std::vector<std::string>;

/// Refuses text that is blank, too long or not UTF-8. `what` names it in the message.
[[nodiscard]] Outcome check_text(std::string_view text, const char* key, const std::string& what);

/// A change between letters and digits also starts a new word: "Desks2" gives "desk" and "2".
[[nodiscard]] Words words_of(std::string_view text);

/// Whether a stemmed word is in `list`, which holds ordinary, unstemmed words separated by spaces.
[[nodiscard]] bool is_one_of(std::string_view word, std::string_view list);
/// Whether this is a stop word such as "please", "go" or "the", which says nothing about the target.
[[nodiscard]] bool is_filler(const std::string& word);

[[nodiscard]] std::string joined(const Words& words);
/// Whether two names differ only in their spaces, as "white board" and "whiteboard" do.
[[nodiscard]] bool is_same_name(const Words& a, const Words& b);

}  // namespace navsim
