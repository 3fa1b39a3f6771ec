#include "npc/movers/sprint.hpp"

#include <cmath>
#include <numbers>

#include <gmock/gmock.h>

#include "support/stage.hpp"

namespace navsim::test {
namespace {

MilliDegrees turn_sum_of(const std::vector<double>& turns, double leg) {
  std::vector<Position> points{position_at(20, 20), position_at(20 + leg, 20)};
  double heading = 0;
  for (const double turn : turns) {
    heading += turn * std::numbers::pi / 180;
    points.push_back(position_at(to_cells(points.back().x) + leg * std::cos(heading),
                                 to_cells(points.back().y) + leg * std::sin(heading)));
  }
  const Grid grid(open_map(64, 64), {});
  return turn_sum(path_through({grid, kCell / 2}, points), 1, points[0], 10);
}

std::vector<Urgency> urgencies_that_sprint(MilliDegrees turns) {
  std::vector<Urgency> allowed{Urgency::kNone, Urgency::kLow, Urgency::kMedium, Urgency::kHigh};
  std::erase_if(allowed,
                [&](Urgency urgency) { return !may_sprint({.urgency = urgency, .turns_ahead = turns}, {}); });
  return allowed;
}

TEST(Sprint, TheTurnsAheadDecideWhichUrgenciesMay) {
  EXPECT_EQ(turn_sum_of({0, 0}, 3), 0);
  EXPECT_THAT(urgencies_that_sprint(0), testing::ElementsAre(Urgency::kLow, Urgency::kMedium, Urgency::kHigh));
  EXPECT_THAT(urgencies_that_sprint(turn_sum_of({90}, 3)), testing::IsEmpty());
  EXPECT_THAT(urgencies_that_sprint(turn_sum_of({12, -12, 12}, 3)), testing::ElementsAre(Urgency::kHigh));
  EXPECT_EQ(turn_sum_of({90}, 10.5), 0);
}

Scenery runway(Urgency urgency) {
  Scenery setup = open_ground(400, 1);
  setup.npcs = {idler(1, 0, 0)};
  setup.npcs[0].order = GoTo{.to = position_at(399, 0), .options = {.urgency = urgency}};
  return setup;
}

TEST(Sprint, LastsNineSecondsAndStartsAgainAtTheUrgencysStamina) {
  for (const auto& [urgency, rest] :
       {std::pair{Urgency::kHigh, 6}, {Urgency::kMedium, 11}, {Urgency::kLow, 16}}) {
    Stage stage(runway(urgency));
    stage.run(9 * kSecond - 2);
    EXPECT_NEAR(stage.speed(), 5.6, 0.01);
    EXPECT_EQ(stage.world.count_npcs().sprinting, 1);
    stage.run(4);
    stage.run(rest * kSecond - 4, [&] { ASSERT_FALSE(stage.npc().sprinting); });
    EXPECT_NEAR(stage.speed(), 3.5, 0.01);
    stage.run(10);
    EXPECT_TRUE(stage.npc().sprinting);
  }
}

TEST(Sprint, DoesNotCarryItPastTheGoal) {
  Stage stage(runway(Urgency::kHigh));
  stage.world.apply(GoTo{.npc = just(1), .to = position_at(20, 0), .options = {.urgency = Urgency::kHigh}});
  stage.run(6 * kSecond, [&] { ASSERT_LE(stage.x(), 20.001); });
  EXPECT_EQ(stage.count<Arrived>(), 1);
}

TEST(Sprint, NeedsOutdoorGroundAndStaminaComesBackAtRest) {
  Scenery setup = runway(Urgency::kHigh);
  setup.map.indoor = {{10, 0, 399, 0}};
  Stage stage(setup);
  stage.run(3 * kSecond, [&] { ASSERT_TRUE(!stage.npc().sprinting || stage.x() < 9.7); });
  EXPECT_LT(stage.npc().stamina, kCell);
  stage.world.apply(Stop{.npc = just(1)});
  stage.run(4 * kSecond);
  EXPECT_EQ(stage.npc().stamina, kCell);
}

}  // namespace
}  // namespace navsim::test
