// Finds the rooms that a request may name, without reading the name of every room.
#pragma once

#include <cstddef>
#include <map>
#include <span>
#include <vector>

#include <navsim/rooms.hpp>

#include "rooms/words.hpp"

namespace navsim {

/// The names by which a request may refer to a room. A final "room" may be left out after "in", so "in the
/// reading" finds the reading room.
[[nodiscard]] std::vector<Words> names_of_room(const Room& room);

class RoomNames {
 public:
  explicit RoomNames(std::span<const Room> rooms);

  /// The places, in rising order, of the rooms with a name that is a run of these words.
  [[nodiscard]] std::vector<std::size_t> mentioned_in(const Words& words) const;

 private:
  std::map<Words, std::vector<std::size_t>> places_;
};

}  // namespace navsim
