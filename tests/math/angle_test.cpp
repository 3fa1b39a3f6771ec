#include "math/angle.hpp"

#include <cmath>
#include <numbers>

#include <gtest/gtest.h>

#include "math/random.hpp"

namespace navsim {
namespace {

TEST(Angles, TheCompassPointsAreExact) {
  EXPECT_EQ(facing_of(5, 0), 0);
  EXPECT_EQ(facing_of(7, -7), 45'000);
  EXPECT_EQ(facing_of(0, -1), 90'000);
  EXPECT_EQ(facing_of(-9, 0), 180'000);
  EXPECT_EQ(facing_of(0, INT32_MAX), 270'000);
}

TEST(Angles, AgreeWithAtan2ToAMilliDegree) {
  Random random(1, 0, 0, Purpose::kWander);
  for (int i = 0; i < 20'000; ++i) {
    const std::int32_t size = 1 << random.between(1, 29);
    const std::int32_t east = random.between(-size, size);
    const std::int32_t south = random.between(-size, size);
    const auto exact =
        static_cast<MilliDegrees>(std::lround(std::atan2(-south, east) * 180'000 / std::numbers::pi));
    const MilliDegrees facing = facing_of(east, south);
    ASSERT_TRUE(facing >= 0 && facing < kFullTurn);
    ASSERT_LE(std::abs(turn_between(facing, exact)), 1) << east << ", " << south;
  }
}

TEST(Angles, TheShorterTurnIsCounterClockwiseWhenOpposite) {
  EXPECT_EQ(turn_between(358'000, 2000), 4000);
  EXPECT_EQ(turn_between(2000, 358'000), -4000);
  EXPECT_EQ(turn_between(0, 180'000), 180'000);
  EXPECT_EQ(turn_between(270'000, 90'000), 180'000);
}

}  // namespace
}  // namespace navsim
