// A run as a series of frames, whatever it is read or played from.
#pragma once

#include <optional>

#include <navsim/replay.hpp>

namespace navsim {

class FrameSource {
 public:
  FrameSource() = default;
  FrameSource(const FrameSource&) = delete;
  FrameSource& operator=(const FrameSource&) = delete;
  virtual ~FrameSource() = default;

  /// The tick must be one of the run, and no earlier than that of the last call.
  [[nodiscard]] virtual const Frame& frame_at(Tick tick) = 0;
  /// In the last frame.
  [[nodiscard]] virtual std::string name_of(NpcId id) const = 0;
  /// False if the last frame, of this tick, came from a snapshot, which holds no events.
  [[nodiscard]] virtual bool has_events_of(Tick /*tick*/) const { return true; }
};

class TraceFrames : public FrameSource {
 public:
  explicit TraceFrames(TraceReader& reader) : reader_(&reader) {}

  [[nodiscard]] const Frame& frame_at(Tick tick) override {
    reader_->seek(tick);
    return reader_->frame();
  }
  [[nodiscard]] std::string name_of(NpcId id) const override { return reader_->label(id).name; }

 private:
  TraceReader* reader_;
};

/// Compares two runs from tick `start`, which both must have, each to its last tick. Nothing if they are equal.
[[nodiscard]] std::optional<Comparison> compare_frames(FrameSource& expected, FrameSource& actual, Tick start,
                                                       Tick expected_last, Tick actual_last);

}  // namespace navsim
