// The last ticks of a running game, kept in bounded memory, for the day that two machines disagree.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include <navsim/session.hpp>
#include <navsim/world.hpp>

namespace navsim {

/// The first bytes of a flight recording.
inline constexpr std::string_view kFlightMagic = "NAVFLITE";
inline constexpr std::uint32_t kFlightVersion = 1;
/// The most ticks that a recorder can be asked to keep.
inline constexpr Tick kMaxFlightTicks = 1'000'000;

/// Watches one world, however the game drives it: alone, or inside a Session or a Recorder.
class FlightRecorder {
 public:
  /// Keeps at least the last `ticks` ticks. Throws std::invalid_argument unless that is 1 to kMaxFlightTicks.
  explicit FlightRecorder(Tick ticks);
  FlightRecorder(FlightRecorder&& other) noexcept;
  FlightRecorder& operator=(FlightRecorder&& other) noexcept;
  ~FlightRecorder();

  /// Call it just before each step() or advance(), once that tick's commands have been applied. After a
  /// rollback it forgets the ticks that were undone. Given a world with another past, it starts afresh.
  void record(const World& world);
  /// The content of a `.navflight` file that ends with the world as it is now. Recording can go on.
  [[nodiscard]] std::vector<std::byte> save(const World& world);

 private:
  class Window;
  std::unique_ptr<Window> window_;
};

/// What a `.navflight` file holds. Each list is in tick order.
struct FlightRecording {
  struct Snapshot {
    Tick tick = 0;
    std::vector<std::byte> bytes{};  ///< For World::load().

    static void fields(auto& self, auto& visit) {
      visit(self.tick, Field("tick"));
      visit(self.bytes, Field("bytes"));
    }
  };
  struct Digest {
    Tick tick = 0;
    std::uint64_t digest = 0;

    static void fields(auto& self, auto& visit) {
      visit(self.tick, Field("tick"));
      visit(self.digest, Field("digest"));
    }
  };

  std::uint32_t engine_revision = kEngineRevision;
  std::vector<Snapshot> snapshots{};  ///< Of the first tick, of the last, and of a few between.
  std::vector<Digest> digests{};      ///< Of every tick but those that ran in the middle of an advance().
  std::vector<TimedCommand> commands{};

  [[nodiscard]] Tick first_tick() const { return snapshots.front().tick; }
  [[nodiscard]] Tick last_tick() const { return snapshots.back().tick; }
  /// Null if there is none of that tick.
  [[nodiscard]] const Snapshot* snapshot_at(Tick tick) const;
  [[nodiscard]] const Digest* digest_at(Tick tick) const;

  [[nodiscard]] std::vector<std::byte> save() const;
  /// Throws SnapshotError.
  [[nodiscard]] static FlightRecording load(std::span<const std::byte> bytes);
};

}  // namespace navsim
