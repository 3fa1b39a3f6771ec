// Seeded random numbers. Each sequence is a pure function of the seed, the agent, the tick and the purpose, so
// there is no generator state to save, and the order in which agents are updated does not matter.
#pragma once

#include <cstdint>

#include <navsim/types.hpp>

namespace navsim {

/// What a random number is for. The values decide every digest, so add new ones only at the end.
enum class Purpose : std::uint8_t {
  kPlaceNpc,
  kPlaceBug,
  kWander,
  kNudge,
  kOffsetGoal,
  kDwell,
  kRoutine,
  kBugStep
};

/// SplitMix64's mixing function, in which every input bit affects every output bit.
[[nodiscard]] constexpr std::uint64_t scramble(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30U)) * 0xbf58'476d'1ce4'e5b9U;
  bits = (bits ^ (bits >> 27U)) * 0x94d0'49bb'1331'11ebU;
  return bits ^ (bits >> 31U);
}

/// The random numbers of one agent, in one tick, for one purpose.
class Random {
 public:
  constexpr Random(std::uint64_t seed, std::uint32_t agent, Tick tick, Purpose purpose)
      : state_(scramble(scramble(scramble(seed + kStride) + agent) + static_cast<std::uint64_t>(tick)) +
               (static_cast<std::uint64_t>(purpose) << 56U)) {}

  constexpr std::uint64_t next() { return scramble(state_ += kStride); }

  /// A number in [0, bound).
  constexpr std::uint32_t below(std::uint32_t bound) {
    return static_cast<std::uint32_t>(((next() >> 32U) * bound) >> 32U);
  }

  /// A number in [low, high].
  constexpr std::int32_t between(std::int32_t low, std::int32_t high) {
    return low + static_cast<std::int32_t>(below(static_cast<std::uint32_t>(high - low) + 1));
  }

 private:
  static constexpr std::uint64_t kStride = 0x9e37'79b9'7f4a'7c15U;
  std::uint64_t state_;
};

}  // namespace navsim
