// Group moves: formations, a shared pace, queued orders and posts.
#include <cmath>
#include <numeric>
#include <set>

#include <gmock/gmock.h>

#include "math/angle.hpp"
#include "math/random.hpp"
#include "npc/groups/assignment.hpp"
#include "npc/groups/shapes.hpp"
#include "support/stage.hpp"

namespace navsim::test {
namespace {

constexpr Tick kRtsSecond = 20;

Scenery battlefield(int width, int height, int soldiers, Area camp) {
  Scenery setup = open_ground(width, height, Preset::kRts);
  setup.tick_rate = kRtsSecond;
  setup.npcs = {group(1, soldiers, camp, {})};
  setup.npcs[0].tags = {"army"};
  return setup;
}

/// A wall from north to south, but for the rows from `first_open` to `last_open`.
void add_rampart(Scenery& setup, int x, int first_open, int last_open) {
  for (int y = 0; y < setup.map.height; ++y) {
    setup.map.cells[y * setup.map.width + x] = y >= first_open && y <= last_open ? '.' : '#';
  }
}

GoTo march(double x, double y, std::optional<Formation> formation = {}) {
  return {.npc = {"army"}, .to = position_at(x, y), .formation = formation};
}

std::vector<Position> places_of(const Stage& stage) {
  std::vector<Position> places;
  std::ranges::transform(stage.world.npcs(), std::back_inserter(places), &NpcState::pos);
  return places;
}

float furthest_from(const Stage& stage, const std::vector<Position>& places) {
  float furthest = 0;
  for (std::size_t i = 0; i < places.size(); ++i) {
    furthest = std::max(furthest, distance(places[i], stage.world.npcs()[i].pos));
  }
  return furthest;
}

TEST(Formations, HeadingsMatchTheLibrarysSinesAndCosines) {
  for (MilliDegrees angle = -360'000; angle < 720'000; angle += 7'501) {
    const double radians = angle * std::numbers::pi / 180'000;
    EXPECT_NEAR(heading_at(angle).x, std::cos(radians), 1e-6);
    EXPECT_NEAR(heading_at(angle).y, -std::sin(radians), 1e-6);
  }
}

TEST(Formations, EveryShapeIsCentredAndItsSlotsAreOneApart) {
  for (const Formation shape :
       {Formation::kCluster, Formation::kBox, Formation::kLine, Formation::kColumn, Formation::kWedge}) {
    for (const std::size_t count : {1, 2, 7, 50}) {
      const std::vector<Vec2> slots = slots_of(shape, count, heading_at(30'000));
      ASSERT_EQ(slots.size(), count);
      EXPECT_LT(length(mean_of(slots)), 1e-4);
      for (std::size_t a = 1; a < count; ++a) {
        EXPECT_GT(length(std::ranges::min(std::span(slots).first(a), {},
                                          [&](Vec2 b) { return length(b - slots[a]); }) -
                         slots[a]),
                  0.999);
      }
    }
  }
}

TEST(Formations, NoTwoWouldGainBySwappingTheirSlots) {
  Random random(5, 0, 0, Purpose::kWander);
  for (const std::size_t count : {3, 40, 150}) {
    std::vector<Vec2> bodies(count);
    std::ranges::generate(bodies, [&] { return Vec2{random.below(300), random.below(200)} * 0.1F; });
    const std::vector<Vec2> slots = slots_of(Formation::kWedge, count, {0, 1});
    const std::vector<std::uint32_t> assigned = assign_slots(bodies, slots);
    std::vector<std::uint32_t> all(count);
    std::iota(all.begin(), all.end(), 0);
    ASSERT_TRUE(std::ranges::is_permutation(assigned, all));
    for (std::size_t a = 0; a < count; ++a) {
      for (std::size_t b = 0; b < a; ++b) {
        ASSERT_GE(dot(bodies[a] - bodies[b], slots[assigned[a]] - slots[assigned[b]]), -0.001);
      }
    }
  }
}

TEST(Formations, ABoxFormsAgainPastAGapAndFacesAsItWasTold) {
  Scenery setup = battlefield(40, 21, 16, {0, 5, 8, 15});
  add_rampart(setup, 15, 10, 11);
  Stage stage(setup);
  GoTo order = march(30, 10, Formation::kBox);
  order.spacing = 2;
  order.facing = 90;
  stage.world.apply(order);
  ASSERT_TRUE(stage.run_until<Arrived>(20 * kRtsSecond, 16));
  stage.run(3 * kRtsSecond);
  std::set<std::pair<int, int>> filled;
  for (const NpcState& npc : stage.world.npcs()) {
    const Cell slot = cell_of(npc.pos);
    EXPECT_LT(distance(npc.pos, centre_of(slot)), 0.15);
    EXPECT_TRUE(slot.x % 2 == 1 && slot.y % 2 == 1 && (Area{27, 7, 33, 13}.contains(slot)));
    EXPECT_EQ(npc.facing, 90'000);
    filled.emplace(slot.x, slot.y);
  }
  EXPECT_EQ(filled.size(), 16);
}

TEST(Formations, SlotsBendRoundAWallAndStayOnTheNearSide) {
  Scenery setup = battlefield(30, 30, 25, {0, 0, 7, 12});
  add_rampart(setup, 16, 29, 29);
  Stage stage(setup);
  stage.world.apply(march(15, 6, Formation::kBox));
  ASSERT_TRUE(stage.run_until<Arrived>(10 * kRtsSecond, 25));
  for (const NpcState& npc : stage.world.npcs()) {
    EXPECT_LT(npc.pos.x, 16 * kCell);
    EXPECT_LT(distance(npc.pos, position_at(15, 6)), 7);
  }
}

TEST(Formations, MixedSpeedsArriveTogetherOnlyIfTheyAreToldTo) {
  for (const bool together : {false, true}) {
    Scenery setup = battlefield(60, 12, 4, {0, 0, 4, 11});
    setup.npcs.push_back(setup.npcs[0]);
    setup.npcs[1].id = NpcId{5};
    setup.npcs[1].speed = 7;
    Stage stage(setup);
    GoTo order = march(52, 6, Formation::kLine);
    order.together = together;
    stage.world.apply(order);
    ASSERT_TRUE(stage.run_until<Arrived>(17 * kRtsSecond, 8));
    const auto arrivals = stage.all<Arrived>();
    EXPECT_EQ(arrivals.back().tick - arrivals.front().tick < kRtsSecond, together);
  }
}

TEST(Formations, TheSameClickOrOneBesideItMovesNobody) {
  for (const Formation shape : {Formation::kCluster, Formation::kWedge}) {
    Stage stage(battlefield(30, 20, 15, {0, 0, 8, 8}));
    stage.world.apply(march(20, 10, shape));
    stage.run(12 * kRtsSecond);
    const std::vector<Position> before = places_of(stage);
    stage.world.apply(march(shape == Formation::kCluster ? 20.3 : 20, 10, shape));
    stage.run(2 * kRtsSecond);
    EXPECT_EQ(furthest_from(stage, before), 0);
    EXPECT_EQ(stage.count<Arrived>(), 30);
  }
}

TEST(Formations, AClickBeyondAWallGoesNearAndThenThroughABreach) {
  for (const bool is_breached : {false, true}) {
    Scenery setup = battlefield(40, 12, 6, {0, 0, 4, 11});
    add_rampart(setup, 20, -1, -1);
    Stage stage(setup);
    stage.world.apply(march(33, 6));
    stage.run(kRtsSecond);
    stage.world.apply(SetCell{.area = Area{20, 0, 20, 1}, .cell = is_breached ? '.' : '#'});
    ASSERT_TRUE(stage.run_until<Arrived>(15 * kRtsSecond, 6));
    EXPECT_EQ(stage.count<FellShort>(), is_breached ? 0 : 6);
    for (std::uint32_t id = 1; id <= 6; ++id) {
      EXPECT_LT(stage.distance_to(is_breached ? 33 : 19, 6, id), 3);
    }
  }
}

TEST(Formations, NobodyLeavesByAnExitThatCannotBeReached) {
  Scenery setup = battlefield(20, 6, 3, {0, 0, 4, 5});
  add_rampart(setup, 10, -1, -1);
  Stage stage(setup);
  stage.world.apply(GoTo{.npc = {"army"}, .to = position_at(18, 3), .then = Then::kLeave});
  stage.run(1);
  EXPECT_EQ(stage.count<GaveUp>(), 3);
}

TEST(Formations, AShorterWayThatOpensIsTakenUnderRtsAlone) {
  for (const Preset preset : {Preset::kRealistic, Preset::kRts}) {
    Scenery setup = open_ground(12, 40, preset);
    add_rampart(setup, 6, 39, 39);
    setup.npcs = {walker(1, 0, 0, 11, 0)};
    Stage stage(setup);
    stage.run(10);
    stage.world.apply(SetCell{.at = Cell{6, 1}, .cell = '.'});
    EXPECT_EQ(stage.run_until<Arrived>(6 * kSecond), preset == Preset::kRts);
  }
}

TEST(Formations, TheDeadAreSkippedUnlessAllAre) {
  Stage stage(battlefield(10, 10, 2, {0, 0, 3, 3}));
  stage.world.apply(Remove{.npc = just(2)});
  stage.world.apply(GoTo{.npc = {NpcId{1}, NpcId{2}}, .to = position_at(8, 8)});
  stage.world.apply(GoTo{.npc = just(2), .to = position_at(8, 8)});
  EXPECT_TRUE(stage.run_until<Arrived>(5 * kRtsSecond));
  EXPECT_EQ(stage.count<CommandRejected>(), 1);
}

TEST(OrderQueue, RunsInTurnAndAnOrderThatIsNotQueuedReplacesAll) {
  Scenery setup = open_ground(10, 10);
  setup.npcs = {idler(1, 0, 0)};
  Stage stage(setup);
  const auto give = [&](const char* label, double x, bool queue) {
    stage.world.apply(
        GoTo{.npc = just(1), .to = position_at(x, 3), .options = {.label = label, .queue = queue}});
  };
  give("lost", 9, true);
  give("lost too", 8, true);
  give("first", 2, false);
  give("second", 5, true);
  give("third", 1, true);
  stage.run(1);
  EXPECT_EQ(stage.world.ended_orders().size(), 2);
  stage.run(6 * kSecond);
  std::vector<std::string> labels;
  std::ranges::transform(stage.all<Arrived>(), std::back_inserter(labels), &Arrived::label);
  EXPECT_THAT(labels, testing::ElementsAre("first", "second", "third"));
}

TEST(OrderQueue, HasALimit) {
  Stage stage(battlefield(10, 10, 1, {0, 0, 3, 3}));
  for (int i = 0; i < 1001; ++i) {
    stage.world.apply(Hold{.npc = just(1), .options = {.queue = true}});
  }
  stage.run(1);
  ASSERT_EQ(stage.count<CommandRejected>(), 1);
  EXPECT_EQ(stage.all<CommandRejected>()[0].reason, Rejection::kNoRoom);
}

TEST(Posts, ThoseWhoMadeWayGoBackWithoutAnEvent) {
  Scenery setup = battlefield(24, 9, 30, {9, 1, 14, 7});
  setup.npcs.push_back(walker(99, 1, 4, 22, 4));
  Stage stage(setup);
  std::vector<Position> posts = places_of(stage);
  posts.pop_back();
  float furthest = 0;
  stage.run(14 * kRtsSecond, [&] { furthest = std::max(furthest, furthest_from(stage, posts)); });
  EXPECT_GT(furthest, 0.5);
  EXPECT_LT(furthest_from(stage, posts), 0.15);
  EXPECT_EQ(stage.count<Arrived>(), 1);
}

TEST(Posts, OneThatWasDrivenRoundACornerWalksBack) {
  Scenery setup = drawn("......./######./......./......./.......", Preset::kRts);
  setup.npcs = {walker(1, 0, 0, 1, 3), idler(2, 3, 0)};
  Stage stage(setup);
  double lowest = 0;
  stage.run(10 * kSecond, [&] { lowest = std::max(lowest, stage.y(2)); });
  EXPECT_GT(lowest, 1.5);
  EXPECT_LT(stage.distance_to(3, 0, 2), 0.15);
  EXPECT_EQ(stage.npc(2).activity, Activity::kIdle);
}

TEST(Posts, OneThatReturnsDoesNotDriveOffAnotherThatWasSentThere) {
  Scenery setup = drawn("......./######./######./######./######./######.", Preset::kRts);
  setup.npcs = {walker(1, 0, 0, 6, 2), idler(2, 3, 0)};
  Stage stage(setup);
  ASSERT_TRUE(stage.run_until<Arrived>(6 * kSecond));
  stage.run(15 * kSecond, [&] { ASSERT_LT(stage.distance_to(6, 2), 2); });
  EXPECT_LT(stage.distance_to(6, 2), 0.5);
  EXPECT_EQ(stage.speed(1) + stage.speed(2), 0);
}

TEST(Posts, TwoWhoComeBackIntoACorridorInTheWrongOrderComeToRest) {
  Scenery setup = battlefield(50, 9, 1, {2, 4, 2, 4});
  for (int x = 10; x < 40; ++x) {
    add_rampart(setup, x, 4, 4);
  }
  setup.npcs.push_back(idler(2, 20, 4));
  setup.npcs.push_back(idler(3, 25, 4));
  Stage stage(setup);
  stage.world.apply(march(46, 4));
  stage.run(40 * kRtsSecond);
  const std::vector<Position> before = places_of(stage);
  stage.run(10 * kRtsSecond, [&] { ASSERT_EQ(furthest_from(stage, before), 0); });
  EXPECT_NEAR(std::min(stage.x(2), stage.x(3)), 20, 0.15);
  EXPECT_NEAR(std::max(stage.x(2), stage.x(3)), 25, 0.15);
}

}  // namespace
}  // namespace navsim::test
