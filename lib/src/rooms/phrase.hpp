// Parses a request into the room, the thing that it names, and which one of several is meant.
#pragma once

#include <optional>
#include <span>

#include "rooms/layout.hpp"
#include "rooms/words.hpp"

namespace navsim {

enum class Pick : std::uint8_t { kUnsaid, kNearest, kFarthest, kOther, kLast };

/// A noun phrase, such as "the second desk on the left".
struct Phrase {
  Words nouns;                         ///< The words that are not filler, directions or numbers.
  Words whole_name;                    ///< The first complete prop name in the phrase.
  std::optional<std::int32_t> column;  ///< In the 3 x 3 grid of zones; 0 is west.
  std::optional<std::int32_t> row;     ///< 0 is north.
  bool says_corner = false;
  bool says_wall = false;
  bool says_center = false;
  bool says_one = false;  ///< As in "the other one".
  Pick pick = Pick::kUnsaid;
  std::optional<std::size_t> index;  ///< 2 for "the second desk".

  [[nodiscard]] bool names_place() const { return column || row || says_corner || says_center || says_wall; }
  [[nodiscard]] bool allows(Zone zone) const;
};

/// In "the plant by the door", the subject is the plant and the landmark is the door.
struct Clause {
  Phrase subject;
  std::optional<Phrase> landmark;
};

/// Returns the room that the words name, or null, and removes its name from them. Words that name a prop of
/// `here` are not taken for a room. `here` may be null.
[[nodiscard]] const Room* take_room(Words& words, const Layout& layout, const Room* here);

/// Splits a request such as "go to the desk and start working" into clauses. A word that is part of one of the
/// prop `names` is always a noun, even if it could also be a direction or filler.
[[nodiscard]] std::vector<Clause> clauses_of(const Words& words, std::span<const Words> names);

}  // namespace navsim
