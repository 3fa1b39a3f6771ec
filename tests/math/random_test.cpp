#include "math/random.hpp"

#include <array>
#include <set>

#include <gtest/gtest.h>

namespace navsim {
namespace {

TEST(Random, EachOfSeedAgentTickAndPurposeChangesTheDraw) {
  const std::set<std::uint64_t> random{
      Random(1, 2, 3, Purpose::kWander).next(), Random(2, 2, 3, Purpose::kWander).next(),
      Random(1, 3, 3, Purpose::kWander).next(), Random(1, 2, 4, Purpose::kWander).next(),
      Random(1, 2, 3, Purpose::kNudge).next(),  Random(2, 1, 3, Purpose::kWander).next()};
  EXPECT_EQ(random.size(), 6);
}

TEST(Random, CoverTheirRangeEvenly) {
  std::array<int, 7> counts{};
  for (std::uint32_t agent = 0; agent < 70'000; ++agent) {
    ++counts.at(Random(0, agent, 0, Purpose::kWander).between(-3, 3) + 3);
  }
  for (const int count : counts) {
    EXPECT_NEAR(count, 10'000, 400);
  }
}

}  // namespace
}  // namespace navsim
