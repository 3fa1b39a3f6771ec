// Seeded draws: each is a pure function of (seed, agent, tick, purpose).
#pragma once

#include <cstdint>

#include <navsim/types.hpp>

namespace navsim {

/// The numbers are part of every digest: add at the end only.
enum class Purpose : std::uint8_t { kPlaceNpc, kPlaceBug, kWander, kNudge, kOffsetGoal, kDwell, kRoutine };

/// The SplitMix64 finaliser: every input bit reaches every output bit.
[[nodiscard]] constexpr std::uint64_t scramble(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30U)) * 0xbf58'476d'1ce4'e5b9U;
  bits = (bits ^ (bits >> 27U)) * 0x94d0'49bb'1331'11ebU;
  return bits ^ (bits >> 31U);
}

/// The draws of one agent, in one tick, for one purpose.
class Random {
 public:
  constexpr Random(std::uint64_t seed, std::uint32_t agent, Tick tick, Purpose purpose)
      : state_(scramble(scramble(scramble(seed + kStride) + agent) + static_cast<std::uint64_t>(tick)) +
               (static_cast<std::uint64_t>(purpose) << 56U)) {}

  constexpr std::uint64_t next() { return scramble(state_ += kStride); }

  /// In [0, bound).
  constexpr std::uint32_t below(std::uint32_t bound) {
    return static_cast<std::uint32_t>(((next() >> 32U) * bound) >> 32U);
  }

  /// In [low, high].
  constexpr std::int32_t between(std::int32_t low, std::int32_t high) {
    return low + static_cast<std::int32_t>(below(static_cast<std::uint32_t>(high - low) + 1));
  }

 private:
  static constexpr std::uint64_t kStride = 0x9e37'79b9'7f4a'7c15U;
  std::uint64_t state_;
};

}  // namespace navsim
