#include "math/random.hpp"

#include <array>
#include <set>

#include <gtest/gtest.h>

namespace navsim {
namespace {

TEST(Draws, EachOfSeedAgentTickAndPurposeChangesTheDraw) {
  const std::set<std::uint64_t> draws{
      Draws(1, 2, 3, Purpose::kWander).next(), Draws(2, 2, 3, Purpose::kWander).next(),
      Draws(1, 3, 3, Purpose::kWander).next(), Draws(1, 2, 4, Purpose::kWander).next(),
      Draws(1, 2, 3, Purpose::kNudge).next(),  Draws(2, 1, 3, Purpose::kWander).next()};
  EXPECT_EQ(draws.size(), 6);
}

TEST(Draws, CoverTheirRangeEvenly) {
  std::array<int, 7> counts{};
  for (std::uint32_t agent = 0; agent < 70'000; ++agent) {
    ++counts.at(Draws(0, agent, 0, Purpose::kWander).between(-3, 3) + 3);
  }
  for (const int count : counts) {
    EXPECT_NEAR(count, 10'000, 400);
  }
}

}  // namespace
}  // namespace navsim
