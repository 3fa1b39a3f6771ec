#include <set>

#include "rooms/office.hpp"

namespace navsim::test {
namespace {

TEST(Visits, AnNpcWalksUpFacesThePropStaysAndResumes) {
  Scenery setup = office();
  setup.npcs[0].order = GoTo{.to = position_at(12, 11)};
  Stage stage(setup);
  order(stage, send("server"));
  EXPECT_EQ(stage.npc().activity, Activity::kNavigatingToProp);
  ASSERT_TRUE(stage.run_until<BotNavigateArrived>(10 * kSecond));
  EXPECT_EQ(stage.all<BotNavigateArrived>()[0].interaction, Interaction::kInspect);
  stage.run(kSecond);
  EXPECT_LT(stage.distance_to(2, 10), 0.4);  // [3, 11] is as near the centre, but in a later row.
  EXPECT_NEAR(stage.npc().facing, 270'000, 20'000);
  Tick stayed = kSecond;
  for (; stage.npc().activity == Activity::kArrivedAtProp && stayed < 20 * kSecond; ++stayed) {
    stage.run(1);
  }
  EXPECT_THAT(stayed, testing::AllOf(testing::Ge(5 * kSecond), testing::Le(15 * kSecond)));
  EXPECT_EQ(stage.count<Arrived>(), 0U);
  EXPECT_TRUE(stage.run_until<Arrived>(10 * kSecond));
}

TEST(Visits, AnNpcLeavesItsRoomOnlyIfThereIsNoWayInside) {
  for (const std::int32_t shelf : {11, 12}) {
    Scenery setup = open_ground(12, 18);
    setup.rooms = {{.id = "store",
                    .area = {0, 0, 11, 13},
                    .walled = true,
                    .doors = {{3, 13}, {8, 13}},
                    .props = {{"shelf", {6, 13 - shelf}, {1, shelf}}, {"safe", {10, 12}}}}};
    setup.npcs = {idler(1, 3, 12)};
    Stage stage(setup);
    stage.world.apply(send("safe"));
    double furthest_south = 0;
    stage.run(12 * kSecond, [&] { furthest_south = std::max(furthest_south, stage.y()); });
    EXPECT_EQ(stage.count<BotNavigateArrived>(), 1U);
    EXPECT_EQ(furthest_south > 13, shelf == 12);
  }
}

TEST(Visits, MoreNpcsThanSidesEachGetACellOfTheirOwn) {
  Scenery setup = office();
  setup.npcs = {group(1, 6, {4, 5, 12, 11}, {})};
  setup.npcs[0].tags = {"all"};
  Stage stage(setup);
  order(stage, Navigate{{"all"}, "coffee machine"});
  std::set<std::pair<int, int>> cells;
  for (const BotNavigate& sent : stage.all<BotNavigate>()) {
    cells.emplace(sent.target_grid.x, sent.target_grid.z);
  }
  EXPECT_EQ(cells.size(), 6U);
  EXPECT_TRUE(stage.run_until<BotNavigateArrived>(20 * kSecond, 6));
}

TEST(Visits, AWideBodyStandsFurtherOff) {
  Scenery setup = office();
  setup.npcs[0].radius = 1.4;
  Stage stage(setup);
  order(stage, send("desk 2"));
  EXPECT_TRUE(stage.run_until<BotNavigateArrived>(10 * kSecond));
}

TEST(Visits, OneThatIsAlreadyThereOnlyTurns) {
  Scenery setup = office();
  setup.npcs[0].at = position_at(3, 11);
  Stage stage(setup);
  order(stage, send("server"), kSecond);
  EXPECT_TRUE(stage.all<BotNavigate>().at(0).already_there);
  EXPECT_EQ(stage.distance_to(3, 11), 0);
  EXPECT_EQ(stage.npc().facing, 180'000);
  EXPECT_EQ(stage.npc().activity, Activity::kIdle);
}

TEST(Visits, EachCancellationGivesItsReasonOnce) {
  const std::vector<std::pair<Command, CancelReason>> cases{
      {send("desk"), CancelReason::kNewNavigation},
      {GoTo{.npc = just(1), .to = position_at(9, 9), .options = {.priority = 100}},
       CancelReason::kNewNavigation},
      {StopNavigation{just(1)}, CancelReason::kUserCancel},
      {Stop{just(1)}, CancelReason::kUserCancel},
      {Set{.npc = just(1), .status = NpcStatus::kOffline}, CancelReason::kStatusChange},
      {RemoveProp{"lab", "server-rack"}, CancelReason::kPropRemoved}};
  for (const auto& [command, reason] : cases) {
    Stage stage(office());
    order(stage, send("server"), 20);
    order(stage, send("piano"));
    order(stage, command, 5 * kSecond);
    ASSERT_EQ(stage.count<BotNavigateCancel>(), 1U) << name_of(reason);
    EXPECT_EQ(stage.all<BotNavigateCancel>()[0].reason, reason);
    EXPECT_GT(stage.distance_to(2, 10), 1);
  }
}

TEST(Visits, TheRoomChangesOnEnteringAndALockedOneIsUnreachable) {
  Stage stage(office());
  order(stage, send("bookshelf in the reading room"));
  std::vector<std::string> rooms;
  stage.run(15 * kSecond, [&] { rooms.push_back(stage.world.locate(NpcId{1})->room); });
  rooms.erase(std::ranges::unique(rooms).begin(), rooms.end());
  EXPECT_THAT(rooms, testing::ElementsAre("lab", "", "reading-room"));
  EXPECT_EQ(stage.world.locate(NpcId{1})->sentence,
            "ada is in the east of Reading Room, nearest to the Bookshelf.");

  order(stage, send("server in the lab"), kSecond);
  order(stage, SetDoor{"lab-door-1", DoorState::kLocked});
  order(stage, SetDoor{"lab-door-2", DoorState::kLocked}, kSecond);
  order(stage, send("server in the lab"));
  ASSERT_EQ(stage.count<BotNavigateFailed>(), 2U);
  EXPECT_EQ(stage.all<BotNavigateFailed>()[0].error, NavigateError::kUnreachable);
  EXPECT_EQ(stage.all<BotNavigateFailed>()[1].error, NavigateError::kUnreachable);
}

TEST(Routines, EachStatusHasItsActivities) {
  using enum Activity;
  const auto activities_of = [](NpcStatus status) {
    Scenery setup = office();
    setup.npcs[0].status = status;
    Stage stage(setup);
    std::set<Activity> seen;
    stage.run(120 * kSecond, [&] {
      seen.insert(stage.npc().activity);
      EXPECT_LE(stage.speed(), 1.76);
      EXPECT_LT(stage.y(), 14);
    });
    return seen;
  };
  EXPECT_EQ(activities_of(NpcStatus::kIdle), std::set({kIdleWandering, kGettingCoffee}));
  EXPECT_EQ(activities_of(NpcStatus::kActive), std::set({kWalking, kWorking}));
  EXPECT_EQ(activities_of(NpcStatus::kSleeping), std::set({kSleepingWalking, kSleeping}));
  EXPECT_EQ(activities_of(NpcStatus::kOffline), std::set({kOffline}));
}

TEST(Routines, WorkersTakeAPointEachAndComeBackAfterAnOrder) {
  Scenery setup = office();
  setup.npcs = {idler(1, 5, 5), idler(2, 5, 7), idler(3, 5, 9)};
  std::ranges::for_each(setup.npcs, [](SpawnNpc& npc) { npc.status = NpcStatus::kActive; });
  Stage stage(setup);
  stage.run(10 * kSecond);
  EXPECT_LT(stage.distance_to(3, 6, 1), 0.4);
  EXPECT_LT(stage.distance_to(14, 7, 2), 0.4);
  EXPECT_EQ(stage.npc(3).activity, Activity::kIdle);

  order(stage, Remove{just(3)});
  order(stage, send("coffee"), kSecond);
  EXPECT_NEAR(stage.speed(), 0.7 * 3.5, 0.05);
  order(stage, StopNavigation{just(1)});
  order(stage, GoTo{just(1), position_at(12, 12)}, kSecond);
  EXPECT_NEAR(stage.speed(), 3.5, 0.05);
  stage.run(15 * kSecond);
  EXPECT_EQ(stage.npc().activity, Activity::kWorking);
}

TEST(Routines, ASleeperThatIsTurnedOutOfBedGoesBack) {
  Scenery setup = office();
  setup.rooms[0].sleep = {{1, 13}};
  setup.npcs[0].status = NpcStatus::kSleeping;
  setup.npcs.push_back(idler(2, 5, 12));
  Stage stage(setup);
  stage.run(10 * kSecond);
  order(stage, GoTo{just(2), position_at(1, 13)}, 5 * kSecond);
  EXPECT_GT(stage.count<PathFound>(), 2U);
  order(stage, GoTo{just(2), position_at(9, 9)}, 10 * kSecond);
  EXPECT_LT(stage.distance_to(1, 13), 0.9);
  EXPECT_EQ(stage.npc().activity, Activity::kSleeping);
}

}  // namespace
}  // namespace navsim::test
