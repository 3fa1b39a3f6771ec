// Encodes a running world as a stream of chunks, for live viewers.
#pragma once

#include <optional>
#include <string>

#include "viewer/chunk_writer.hpp"

namespace navsim::toolkit {

class LiveEncoder {
 public:
  /// Call it after every tick. It returns a chunk about 15 times a second.
  [[nodiscard]] std::optional<std::string> follow(const World& world);
  /// Ends the stream with the next tick and starts a new one, whose first chunk has the map for a new viewer.
  void restart() { is_ending_ = writer_.has_value(); }
  /// Call it in place of follow() while there is no viewer.
  void reset() { *this = {}; }

 private:
  std::optional<ChunkWriter> writer_;
  std::uint32_t agent_stride_ = 1;
  bool is_ending_ = false;
  Tick last_frame_ = 0;
  Tick last_chunk_ = 0;
};

}  // namespace navsim::toolkit
