#include "rooms/words.hpp"

#include <algorithm>
#include <array>
#include <span>

#include <utf8proc.h>

#include <navsim/rooms.hpp>

namespace navsim {
namespace {

constexpr std::string_view kFiller =
    "a an the that this those these there here it its my your our their his her some any of to too toward "
    "towards "
    "into onto in inside on at by up down over across along around back from with for and then so also just "
    "now "
    "away again first please pls plz kindly thanks thank hey hi hello ok okay yo well oh um quick quickly "
    "slowly asap "
    "can could would will shall should must might do don t s d ll m re ve let lets i me we us you u yourself "
    "be is are am want wanna need like mind have got gonna try why not how about what which where way "
    "go going goto walk walking head heading move moving run running come coming get getting navigate proceed "
    "travel step stroll wander hurry rush dash pop swing make take bring return approach visit find reach meet "
    "check checking look looking see inspect examine use stand sit wait stay grab fetch out "
    "side end part area zone section room one thing number nr no st nd rd th next beside behind front located";

/// Gives a word and its plural the same stem, which need not be a real word: "coffee" becomes "coffe".
std::string stem(std::string word) {
  const auto drop_s = [&] {
    if (word.size() > 2 && word.ends_with('s') && !word.ends_with("ss")) {
      word.pop_back();
    }
  };
  drop_s();
  if (word.size() > 3 && word.ends_with('e')) {
    word.pop_back();
    drop_s();
  }
  if (word.ends_with("lv") || (word.size() > 2 && word.ends_with('i'))) {
    word.back() = word.back() == 'v' ? 'f' : 'y';
  }
  return word;
}

/// Empty if the text is not UTF-8.
std::vector<utf8proc_int32_t> code_points(std::string_view text, int options) {
  const auto decompose = [&](std::vector<utf8proc_int32_t>& into) {
    return utf8proc_decompose(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text),
                              into.data(), std::ssize(into), static_cast<utf8proc_option_t>(options));
  };
  std::vector<utf8proc_int32_t> points;
  points.resize(std::max<utf8proc_ssize_t>(decompose(points), 0));
  decompose(points);
  return points;
}

/// Whether `word` is the concatenation of `parts`, allowing for the endings that stem() removed from them.
bool runs_together(std::string_view word, std::span<const std::string> parts) {
  if (parts.empty() || !word.starts_with(parts.front())) {
    return parts.empty() && word.empty();
  }
  word.remove_prefix(parts.front().size());
  return runs_together(word, parts.subspan(1)) ||
         (parts.size() > 1 && (word.starts_with('e') || word.starts_with('s')) && !word.starts_with(parts[1]) &&
          runs_together(word.substr(1), parts.subspan(1)));
}

enum class Glyph : std::uint8_t { kGap, kLetter, kDigit };

Glyph glyph_of(utf8proc_int32_t point) {
  const utf8proc_category_t category = utf8proc_category(point);
  if (category == UTF8PROC_CATEGORY_ND) {
    return Glyph::kDigit;
  }
  return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_NO ? Glyph::kLetter : Glyph::kGap;
}

void append_point(std::string& text, utf8proc_int32_t point) {
  std::array<utf8proc_uint8_t, 4> bytes{};
  text.append(bytes.begin(), bytes.begin() + utf8proc_encode_char(point, bytes.data()));
}

}  // namespace

Outcome check_text(std::string_view text, const char* key, const std::string& what) {
  if (text.find_first_not_of(" \t\r\n") == std::string_view::npos) {
    return Refusal{Rejection::kBadValue, key, what + " is empty"};
  }
  const std::size_t length = text.size() > 4 * kMaxTextLength ? text.size() : code_points(text, 0).size();
  if (length == 0) {
    return Refusal{Rejection::kBadValue, key, what + " is not valid UTF-8"};
  }
  if (length > kMaxTextLength) {
    return Refusal{Rejection::kBadValue, key,
                   what + " is over the limit of " + std::to_string(kMaxTextLength) + " characters"};
  }
  return std::nullopt;
}

Words words_of(std::string_view text) {
  constexpr int kFolding =
      UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_STRIPMARK | UTF8PROC_IGNORE;
  Words words;
  Glyph last = Glyph::kGap;
  for (const utf8proc_int32_t point : code_points(text, kFolding)) {
    const Glyph glyph = glyph_of(point);
    if (glyph != Glyph::kGap) {
      append_point(glyph == last ? words.back() : words.emplace_back(), point);
    }
    last = glyph;
  }
  std::ranges::transform(words, words.begin(), stem);
  return words;
}

bool is_one_of(std::string_view word, std::string_view list) {
  while (!list.empty()) {
    const std::string_view entry = list.substr(0, list.find(' '));
    if (word.starts_with(entry.front()) && stem(std::string(entry)) == word) {
      return true;
    }
    list.remove_prefix(std::min(entry.size() + 1, list.size()));
  }
  return false;
}

bool is_filler(const std::string& word) { return is_one_of(word, kFiller); }

std::string joined(const Words& words) {
  std::string text;
  std::ranges::for_each(words, [&](const std::string& word) { text += word; });
  return text;
}

bool is_same_name(const Words& a, const Words& b) {
  return runs_together(joined(a), b) || runs_together(joined(b), a);
}

std::string display_name(std::string_view id) {
  std::string name;
  for (const utf8proc_int32_t point : code_points(id, 0)) {
    const bool starts_word = name.empty() || name.back() == ' ';
    const utf8proc_int32_t shown = point == '-' || point == '_' ? ' ' : point;
    append_point(name, starts_word ? utf8proc_totitle(shown) : shown);
  }
  return name;
}

}  // namespace navsim
