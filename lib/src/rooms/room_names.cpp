#include "rooms/room_names.hpp"

#include <algorithm>
#include <utility>

namespace navsim {

std::vector<Words> names_of_room(const Room& room) {
  std::vector<Words> names{words_of(room.id), words_of(room.name)};
  names.push_back({joined(names[0])});
  for (std::size_t i = 0; i < 2; ++i) {
    if (names[i].size() > 1 && names[i].back() == "room") {
      for (Words lead : {Words{"in"}, Words{"in", "the"}}) {
        lead.insert(lead.end(), names[i].begin(), names[i].end() - 1);
        names.push_back(std::move(lead));
      }
    }
  }
  return names;
}

RoomNames::RoomNames(std::span<const Room> rooms) {
  for (std::size_t place = 0; place < rooms.size(); ++place) {
    for (Words& name : names_of_room(rooms[place])) {
      places_[std::move(name)].push_back(place);
    }
  }
}

std::vector<std::size_t> RoomNames::mentioned_in(const Words& words) const {
  std::vector<std::size_t> places;
  for (std::size_t first = 0; first < words.size(); ++first) {
    Words run;
    for (const std::string& word : std::span(words).subspan(first)) {
      run.push_back(word);
      const auto next = places_.lower_bound(run);
      if (next == places_.end() || std::ranges::mismatch(run, next->first).in1 != run.end()) {
        break;  // No name starts like this.
      }
      if (next->first == run) {
        places.insert(places.end(), next->second.begin(), next->second.end());
      }
    }
  }
  std::ranges::sort(places);
  places.erase(std::ranges::unique(places).begin(), places.end());
  return places;
}

}  // namespace navsim
