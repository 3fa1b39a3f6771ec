#include "viewer/live_encoder.hpp"

#include <chrono>

#include <fmt/format.h>

namespace navsim::toolkit {

void LiveEncoder::note_commands(const World& world) {
  for (const Command& command : world.queued_commands()) {
    commands_.add(world, command);
  }
}

std::optional<std::string> LiveEncoder::follow(const World& world, bool has_viewers) {
  const std::vector<GivenCommand> commands = commands_.take(world);
  outcomes_.note(world);
  std::optional<std::string> message = has_viewers ? encode(world, commands) : std::nullopt;
  if (!has_viewers || is_ending_) {
    writer_.reset();
    is_ending_ = false;
  }
  return message;
}

std::optional<std::string> LiveEncoder::encode(const World& world, std::span<const GivenCommand> commands) {
  // Encoding runs on the world's thread, between ticks, so these limits keep it to a fraction of each second.
  constexpr std::int64_t kAgentFramesPerSecond = 90'000;
  constexpr std::int64_t kEventBytesPerSecond = 500'000;
  constexpr std::int64_t kChunksPerSecond = 15;

  FrameView view = view_of(world);
  view.commands = commands;
  const Frame& frame = view.frame;
  const bool is_first = !writer_ || Sample::stride_for(frame) > agent_stride_;
  if (is_first) {
    agent_stride_ = Sample::stride_for(frame);
    writer_.emplace(Sample{.agent_stride = agent_stride_});
  }
  writer_->allow_events(kEventBytesPerSecond / world.tick_rate());
  writer_->note(view);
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
  const auto now = std::chrono::steady_clock::now().time_since_epoch() / std::chrono::milliseconds(1);
  return fmt::format(R"({{"sent":{},"outcomes":{},"chunk":"{}"}})", now, outcomes_.take(is_first),
                     writer_->take_chunk());
}

}  // namespace navsim::toolkit
