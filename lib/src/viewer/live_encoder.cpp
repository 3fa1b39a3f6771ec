#include "viewer/live_encoder.hpp"

namespace navsim::toolkit {

std::optional<std::string> LiveEncoder::follow(const World& world) {
  // Encoding runs on the world's thread, between ticks, so these limits keep it to a fraction of each second.
  constexpr std::int64_t kAgentFramesPerSecond = 90'000;
  constexpr std::int64_t kEventBytesPerSecond = 500'000;
  constexpr std::int64_t kChunksPerSecond = 15;

  const FrameView view = view_of(world);
  const Frame& frame = view.frame;
  const bool is_first = !writer_ || Sample::stride_for(frame) > agent_stride_;
  if (is_first) {
    agent_stride_ = Sample::stride_for(frame);
    writer_.emplace(Sample{.agent_stride = agent_stride_});
  }
  writer_->allow_events(kEventBytesPerSecond / world.tick_rate());
  writer_->note(frame);
  const auto agents = static_cast<std::int64_t>((frame.npcs.rows + frame.bugs.rows) / agent_stride_);
  const bool may_wait = !is_first && !is_ending_;
  if (may_wait && (frame.tick - last_frame_) * kAgentFramesPerSecond < agents * world.tick_rate()) {
    return std::nullopt;
  }
  writer_->add_frame(view);
  last_frame_ = frame.tick;
  if (may_wait && (frame.tick - last_chunk_) * kChunksPerSecond < world.tick_rate()) {
    return std::nullopt;
  }
  last_chunk_ = frame.tick;
  std::string chunk = writer_->take_chunk();
  if (is_ending_) {
    reset();
  }
  return chunk;
}

}  // namespace navsim::toolkit
