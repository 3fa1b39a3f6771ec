// A running world as a reel, a few frames at a time.
#pragma once

#include <optional>
#include <string>

#include "viewer/reel.hpp"

namespace navsim::cli {

class LiveReel {
 public:
  /// Call it after every tick. Now and then it gives the next part.
  [[nodiscard]] std::optional<std::string> follow(const World& world);
  /// The reel ends with the next tick, and a new one opens, from which a new viewer can start.
  void restart() { is_ending_ = writer_.has_value(); }
  /// In place of follow(), while nobody watches.
  void rest() { *this = {}; }

 private:
  std::optional<ReelWriter> writer_;
  std::uint32_t share_ = 1;
  bool is_ending_ = false;
  Tick last_frame_ = 0;
  Tick last_part_ = 0;
};

}  // namespace navsim::cli
