// The distinct names of a world's props, so that a search of all rooms reads each name once.
#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <vector>

#include "rooms/words.hpp"

namespace navsim {

class PropNames {
 public:
  void add(const std::string& id) {
    if (const auto place = std::ranges::lower_bound(ids_, id); place == ids_.end() || *place != id) {
      words_.insert(words_.begin() + (place - ids_.begin()), words_of(id));
      ids_.insert(place, id);
    }
  }

  /// In rising order.
  [[nodiscard]] std::span<const std::string> ids() const { return ids_; }
  /// Those of each of ids().
  [[nodiscard]] std::span<const Words> words() const { return words_; }

 private:
  std::vector<std::string> ids_;
  std::vector<Words> words_;
};

}  // namespace navsim
