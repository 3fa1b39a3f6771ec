// Taking a request apart: which room, what thing, and which of several.
#pragma once

#include <optional>
#include <span>

#include "rooms/layout.hpp"
#include "rooms/words.hpp"

namespace navsim {

enum class Pick : std::uint8_t { kUnsaid, kNearest, kFarthest, kOther, kLast };

/// One thing that a request speaks of.
struct Phrase {
  Words nouns;                         ///< What is left when all else is understood.
  Words whole_name;                    ///< The first prop's name that it spells out in full.
  std::optional<std::int32_t> column;  ///< Of zones: 0 is west.
  std::optional<std::int32_t> row;     ///< 0 is north.
  bool says_corner = false;
  bool says_wall = false;
  bool says_center = false;
  bool says_one = false;  ///< As in "the other one".
  Pick pick = Pick::kUnsaid;
  std::optional<std::size_t> index;  ///< From 1.

  [[nodiscard]] bool names_place() const { return column || row || says_corner || says_center || says_wall; }
  [[nodiscard]] bool allows(Zone zone) const;
};

/// "The plant by the door" has a landmark.
struct Clause {
  Phrase subject;
  std::optional<Phrase> landmark;
};

/// The room that the words name, if any. Its name is taken out of them. `here` may be null.
[[nodiscard]] const Room* take_room(Words& words, const Layout& layout, const Room* here);

/// The parts of "go to the desk and start working". Words within one of `names` keep no other meaning.
[[nodiscard]] std::vector<Clause> clauses_of(const Words& words, std::span<const Words> names);

}  // namespace navsim
