// Encodes a running world as a stream of chunks, for live viewers.
#pragma once

#include <optional>
#include <string>

#include "viewer/chunk_writer.hpp"
#include "viewer/order_outcomes.hpp"

namespace navsim::toolkit {

class LiveEncoder {
 public:
  /// Call it before every tick that has viewers, when the tick's commands are queued.
  void note_commands(const World& world);
  /// Call it after every tick. While there are viewers, it returns a message about 15 times a second: a JSON
  /// object with a chunk, the time, and the orders that have ended.
  [[nodiscard]] std::optional<std::string> follow(const World& world, bool has_viewers);
  /// Ends the stream with the next tick and starts a new one, whose first chunk has the map for a new viewer.
  void restart() { is_ending_ = writer_.has_value(); }

 private:
  [[nodiscard]] std::optional<std::string> encode(const World& world, std::span<const GivenCommand> commands);

  CommandReader commands_;
  OrderOutcomes outcomes_;
  std::optional<ChunkWriter> writer_;
  std::uint32_t agent_stride_ = 1;
  bool is_ending_ = false;
  Tick last_frame_ = 0;
  Tick last_chunk_ = 0;
};

}  // namespace navsim::toolkit
