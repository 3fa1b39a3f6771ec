#include "rooms/phrase.hpp"

#include <algorithm>
#include <array>
#include <charconv>

namespace navsim {
namespace {

constexpr std::string_view kNearWords = "near nearest nearer nearby close closest closer";

/// Marks the words that form one of the names. A name that is also a filler word, such as "stand", counts only
/// after an article or as the last word.
std::vector<bool> mark_names(const Words& words, std::span<const Words> names) {
  std::vector<bool> marks(words.size());
  for (const Words& name : names) {
    for (auto found = std::ranges::search(words, name); !found.empty();
         found = std::ranges::search(std::ranges::subrange(found.end(), words.end()), name)) {
      const bool is_noun = name.size() > 1 || !is_filler(name[0]) || found.end() == words.end() ||
                           (found.begin() != words.begin() && is_one_of(found.begin()[-1], "the a that"));
      if (is_noun) {
        std::fill_n(marks.begin() + (found.begin() - words.begin()), name.size(), true);
      }
    }
  }
  return marks;
}

std::optional<std::size_t> number_in(const std::string& word) {
  constexpr std::array kNumbers{"first",     "second two",    "third three",  "fourth four", "fifth five",
                                "sixth six", "seventh seven", "eighth eight", "ninth nine",  "tenth ten"};
  const auto found = std::ranges::find_if(kNumbers, [&](const char* list) { return is_one_of(word, list); });
  if (found != kNumbers.end()) {
    return found - kNumbers.begin() + 1;
  }
  std::size_t number = 0;
  return std::from_chars(word.data(), word.data() + word.size(), number).ec == std::errc()
             ? std::optional(number)
             : std::nullopt;
}

bool read_direction(Phrase& phrase, const std::string& word) {
  constexpr std::array kColumns{
      "west western left leftmost westernmost northwest southwest northwestern southwestern nw sw", "",
      "east eastern right rightmost easternmost northeast southeast northeastern southeastern ne se"};
  constexpr std::array kRows{
      "north northern top upper northernmost northwest northeast northwestern northeastern nw ne", "",
      "south southern bottom lower southernmost southwest southeast southwestern southeastern sw se"};
  bool is_direction = false;
  for (const std::int32_t third : {0, 2}) {
    if (is_one_of(word, kColumns.at(third))) {
      phrase.column = third;
      is_direction = true;
    }
    if (is_one_of(word, kRows.at(third))) {
      phrase.row = third;
      is_direction = true;
    }
  }
  return is_direction;
}

bool read_pick(Phrase& phrase, const std::string& word) {
  constexpr std::array kPicks{
      std::pair{Pick::kNearest, kNearWords},
      std::pair{Pick::kFarthest, std::string_view("far farthest furthest farther further distant opposite")},
      std::pair{Pick::kOther, std::string_view("other another different")},
      std::pair{Pick::kLast, std::string_view("last")}};
  const auto found =
      std::ranges::find_if(kPicks, [&](const auto& pick) { return is_one_of(word, pick.second); });
  if (found != kPicks.end()) {
    phrase.pick = found->first;
  }
  return found != kPicks.end();
}

/// Whether the word only looks as if it describes the target, like "right" in "right now" or "first" in "first
/// go to".
bool is_aside(const Phrase& phrase, const std::string& word, const std::string& before,
              const std::string& after) {
  if (word == "right") {
    return before != "the" && is_one_of(after, "now away to over next by up there in at beside");
  }
  if (word == "first") {
    return before != "the" && (!phrase.nouns.empty() || is_filler(after));
  }
  return is_one_of(word, "second minute moment bit while hand");
}

void read_word(Phrase& phrase, const std::string& word, const std::string& before, const std::string& after) {
  const bool is_second = word == "second" && before != "a";
  if ((!is_second && is_aside(phrase, word, before, after)) || read_direction(phrase, word) ||
      read_pick(phrase, word)) {
    return;
  }
  if (const std::optional<std::size_t> number = number_in(word)) {
    phrase.index = number;
  } else if (word == "one") {
    phrase.says_one = true;
    if (!phrase.nouns.empty() && (before == phrase.nouns.back() || before == "number")) {
      phrase.index = 1;
    }
  } else if (word == "corner") {
    phrase.says_corner = true;
  } else if (is_one_of(word, "wall edge")) {
    phrase.says_wall = true;
  } else if (is_one_of(word, "center centre central middle")) {
    phrase.says_center = true;
  } else if (!is_filler(word)) {
    phrase.nouns.push_back(word);
  }
}

/// Merges a landmark that names no object into the subject. In "the desk by the east wall" it is really a
/// direction, and in "the desk that is nearest" it picks by distance.
void fold_landmark(Clause& clause, bool said_near) {
  if (!clause.landmark || !clause.landmark->nouns.empty()) {
    return;
  }
  const Phrase& place = *clause.landmark;
  Phrase& subject = clause.subject;
  if (place.column || place.row || place.says_corner) {
    subject.column = place.column ? place.column : subject.column;
    subject.row = place.row ? place.row : subject.row;
    subject.says_corner = place.says_corner;
  } else if (place.says_center) {
    return;
  } else if (said_near && subject.pick == Pick::kUnsaid) {
    subject.pick = Pick::kNearest;
  }
  clause.landmark.reset();
}

}  // namespace

bool Phrase::allows(Zone zone) const {
  const auto x = static_cast<std::int32_t>(zone) % 3;
  const auto y = static_cast<std::int32_t>(zone) / 3;
  const std::int32_t unsaid_x = says_center ? 1 : x;
  const std::int32_t unsaid_y = says_center ? 1 : y;
  return x == column.value_or(unsaid_x) && y == row.value_or(unsaid_y) && (!says_corner || (x != 1 && y != 1));
}

const Room* take_room(Words& words, const Layout& layout, const Room* here) {
  std::vector<Words> props;
  if (here != nullptr) {
    std::ranges::transform(here->props, std::back_inserter(props),
                           [](const Prop& prop) { return words_of(prop.id); });
  }
  const std::vector<bool> is_prop = mark_names(words, props);
  const Room* named = nullptr;
  std::ranges::subrange<Words::iterator> longest;
  for (const std::size_t place : layout.names->mentioned_in(words)) {
    const Room& room = layout.rooms[place];
    for (const Words& name : names_of_room(room)) {
      const auto found = std::ranges::find_end(words, name);
      const auto marks = is_prop.begin() + (found.begin() - words.begin());
      if (found.size() > longest.size() && !std::all_of(marks, marks + std::ssize(found), std::identity()) &&
          !std::ranges::all_of(found, is_filler)) {
        named = &room;
        longest = found;
      }
    }
  }
  if (named != nullptr) {
    words.erase(longest.begin(), longest.end());
  }
  return named;
}

std::vector<Clause> clauses_of(const Words& words, std::span<const Words> names) {
  const std::vector<bool> is_name = mark_names(words, names);
  const std::string nothing;
  std::vector<Clause> clauses(1);
  bool said_near = false;
  bool is_negated = false;  // From a "not" to the end of its clause.
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string& word = words[i];
    Clause& clause = clauses.back();
    Phrase& phrase = clause.landmark ? *clause.landmark : clause.subject;
    const bool has_subject = !clause.subject.nouns.empty() || clause.subject.says_one;
    const std::string& after = i + 1 < words.size() ? words[i + 1] : nothing;
    const std::string& before = i > 0 ? words[i - 1] : nothing;
    const bool starts_purpose =
        word == "to" && !clause.landmark && !phrase.nouns.empty() && !is_one_of(after, "the my your");
    const bool ends_clause =
        !is_name[i] && (is_one_of(word, "and then so because for while but") || starts_purpose);
    is_negated =
        !ends_clause &&
        (is_negated || (!is_name[i] && before != "why" && is_one_of(word, "not don dont never except")));
    if (is_negated) {
      continue;
    }
    if (is_name[i]) {
      if (phrase.whole_name.empty() || (i > 0 && is_name[i - 1])) {
        phrase.whole_name.push_back(word);
      }
      phrase.nouns.push_back(word);
    } else if (ends_clause) {
      fold_landmark(clause, std::exchange(said_near, false));
      clauses.emplace_back();
    } else if (has_subject && !clause.landmark &&
               (is_one_of(word, kNearWords) ||
                is_one_of(word, "by beside next behind from front between opposite facing under above"))) {
      said_near = is_one_of(word, kNearWords);
      clause.landmark.emplace();
    } else {
      read_word(phrase, word, before, after);
    }
  }
  fold_landmark(clauses.back(), said_near);
  return clauses;
}

}  // namespace navsim
