#include "viewer/live_reel.hpp"

namespace navsim::cli {

std::optional<std::string> LiveReel::follow(const World& world) {
  // This work is done between ticks, so it is kept to a small share of each second.
  constexpr std::int64_t kAgentFramesPerSecond = 90'000;
  constexpr std::int64_t kEventBytesPerSecond = 500'000;
  constexpr std::int64_t kPartsPerSecond = 15;

  const Shot shot = shot_of(world);
  const Frame& frame = shot.frame;
  const bool opens = !writer_ || Sample::share_for(frame) > share_;
  if (opens) {
    share_ = Sample::share_for(frame);
    writer_.emplace(Sample{.share = share_});
  }
  writer_->allow_events(kEventBytesPerSecond / world.tick_rate());
  writer_->note(frame);
  const auto agents = static_cast<std::int64_t>((frame.npcs.rows + frame.bugs.rows) / share_);
  const bool may_wait = !opens && !is_ending_;
  if (may_wait && (frame.tick - last_frame_) * kAgentFramesPerSecond < agents * world.tick_rate()) {
    return std::nullopt;
  }
  writer_->add_frame(shot);
  last_frame_ = frame.tick;
  if (may_wait && (frame.tick - last_part_) * kPartsPerSecond < world.tick_rate()) {
    return std::nullopt;
  }
  last_part_ = frame.tick;
  std::string part = writer_->take_part();
  if (is_ending_) {
    rest();
  }
  return part;
}

}  // namespace navsim::cli
