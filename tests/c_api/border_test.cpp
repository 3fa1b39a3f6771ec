// What a C caller can get wrong, and the rules of the border. ci/bindings checks what the calls compute.
#include <algorithm>
#include <cstddef>
#include <cstring>
#include <string>
#include <thread>
#include <vector>

#include <gmock/gmock.h>

#include <navsim/navsim.h>

namespace navsim::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

constexpr std::string_view kYard = R"(
ticks: 60
grid: {size: [60, 60]}
npcs: [{id: 1, name: guard, at: [0, 0]}, {id: 2, count: 1500, radius: 0.3, order: {do: wander}}]
commands: [{tick: 5, do: say, npc: guard, text: five}]
)";

std::string taken(NavsimStatus (*save)(NavsimWorld, NavsimBytes*), NavsimWorld world) {
  NavsimBytes bytes;
  EXPECT_EQ(save(world, &bytes), NAVSIM_OK) << navsim_error_message();
  std::string content(bytes.data, bytes.size);
  navsim_bytes_free(&bytes);
  return content;
}

std::uint64_t digest_of(NavsimWorld world) {
  std::uint64_t digest = 0;
  EXPECT_EQ(navsim_world_digest(world, &digest), NAVSIM_OK);
  return digest;
}

class CApi : public testing::Test {
 protected:
  void SetUp() override {
    ASSERT_EQ(navsim_scenario_parse(kYard.data(), kYard.size(), nullptr, nullptr, &scenario), NAVSIM_OK);
    ASSERT_EQ(navsim_world_start(scenario, &world), NAVSIM_OK);
    ASSERT_EQ(navsim_world_copy(world, &twin), NAVSIM_OK);
    order.npc = &guard;
    order.npc_count = 1;
    order.to = {9, 9, 0};
  }
  void TearDown() override {
    navsim_world_destroy(world);
    navsim_world_destroy(twin);
    navsim_scenario_destroy(scenario);
  }

  [[nodiscard]] std::string refusal_of(const NavsimHead& command) const {
    EXPECT_EQ(navsim_world_apply(world, &command), NAVSIM_ERROR_ARGUMENT);
    return navsim_error_message();
  }

  NavsimScenario scenario{};
  NavsimWorld world{};
  NavsimWorld twin{};
  NavsimNpcRef guard{0, "guard"};
  NavsimGoTo order = navsim_default_go_to();
};

TEST_F(CApi, AHandleThatIsNullStaleOrOfAnotherTypeIsAnError) {
  ASSERT_EQ(navsim_world_destroy(twin), NAVSIM_OK);
  NavsimWorld later;
  ASSERT_EQ(navsim_world_copy(world, &later), NAVSIM_OK);
  for (const NavsimWorld bad : {NavsimWorld{}, twin, NavsimWorld{scenario.id}, NavsimWorld{~0ULL}}) {
    std::int64_t tick = 7;
    std::size_t count = 0;
    NavsimBytes bytes{"garbage", 7};
    const NavsimEvent* events = nullptr;
    EXPECT_THAT(
        (std::vector{navsim_world_step(bad, 1), navsim_world_tick(bad, &tick), navsim_world_save(bad, &bytes),
                     navsim_world_apply(bad, &order.head), navsim_world_events(bad, &events, &count),
                     navsim_world_npcs(bad, nullptr, 0, &count), navsim_world_copy_from(world, bad),
                     navsim_world_copy_from(bad, world), navsim_world_destroy(bad)}),
        testing::Each(NAVSIM_ERROR_HANDLE));
    EXPECT_EQ(tick, 0);
    EXPECT_EQ(bytes.data, nullptr);
  }
  EXPECT_EQ(navsim_world_destroy(later), NAVSIM_OK);
  EXPECT_EQ(navsim_world_start(NavsimScenario{world.id}, &later), NAVSIM_ERROR_HANDLE);
}

TEST_F(CApi, ANullPointerIsAnError) {
  NavsimWorld made;
  NavsimScenario loaded;
  std::size_t count = 0;
  const NavsimAgentsAnswer* answer = nullptr;
  const NavsimCircleQuery circle = navsim_default_circle_query();
  EXPECT_THAT(
      (std::vector{
          navsim_scenario_load(nullptr, nullptr, &loaded), navsim_scenario_name(scenario, nullptr),
          navsim_scenario_parse(nullptr, 3, nullptr, nullptr, &loaded), navsim_scenario_run(scenario, nullptr),
          navsim_world_create(nullptr, &made), navsim_world_start(scenario, nullptr),
          navsim_world_load(nullptr, 3, nullptr, &made), navsim_world_apply(world, nullptr),
          navsim_world_apply_text(world, nullptr), navsim_world_digest(world, nullptr),
          navsim_world_events(world, nullptr, &count), navsim_world_npcs(world, nullptr, 9999, &count),
          navsim_world_read(world, NAVSIM_NPCS, nullptr, nullptr, 0, &count), navsim_world_save(world, nullptr),
          navsim_world_in_circle(world, nullptr, &answer), navsim_world_in_circle(world, &circle, nullptr)}),
      testing::Each(NAVSIM_ERROR_ARGUMENT));
}

TEST_F(CApi, AMalformedStructIsRefusedByName) {
  EXPECT_THAT(refusal_of(NavsimGoTo{}.head), HasSubstr("navsim_default_"));
  EXPECT_THAT(refusal_of(navsim_default_raycast_query().head), HasSubstr("cannot be used here"));
  const auto changed = [&](const auto& change) {
    NavsimGoTo copy = order;
    change(copy);
    return refusal_of(copy.head);
  };
  EXPECT_THAT(changed([](NavsimGoTo& bad) { bad.within = 2; }), HasSubstr("`has_within` is false"));
  EXPECT_THAT(changed([](NavsimGoTo& bad) { bad.urgency = 99; }), StartsWith("`urgency` has no choice"));
  EXPECT_THAT(changed([](NavsimGoTo& bad) { bad.npc = nullptr; }), StartsWith("`npc` is null"));
  EXPECT_THAT(changed([](NavsimGoTo& bad) { ++bad.head.layout; }), HasSubstr("newer than this library"));
  EXPECT_EQ(taken(navsim_world_save, world), taken(navsim_world_save, twin));
}

TEST_F(CApi, AStructOfAnEarlierLayoutGetsDefaultsForWhatItLacks) {
  // Layout 2 ended before `queue`. What lies beyond it must not be read.
  NavsimGoTo earlier = order;
  earlier.head.layout = 2;
  constexpr std::size_t kSize = offsetof(NavsimGoTo, queue);
  std::memset(reinterpret_cast<char*>(&earlier) + kSize, 0xff, sizeof earlier - kSize);
  ASSERT_EQ(navsim_world_apply(world, &earlier.head), NAVSIM_OK) << navsim_error_message();
  ASSERT_EQ(navsim_world_apply(twin, &order.head), NAVSIM_OK);
  EXPECT_EQ(taken(navsim_world_save, world), taken(navsim_world_save, twin));
}

TEST_F(CApi, AShortBufferIsAnErrorAndAShortStructGetsWhatItKnows) {
  std::vector<NavsimNpc> npcs(1501);
  std::size_t count = 0;
  EXPECT_EQ(navsim_world_npcs(world, npcs.data(), 1500, &count), NAVSIM_ERROR_CAPACITY);
  EXPECT_EQ(count, 1501);
  std::vector<std::uint32_t> ids(count);
  ASSERT_EQ(navsim_world_npcs_of_size(world, 4, reinterpret_cast<NavsimNpc*>(ids.data()), count, &count),
            NAVSIM_OK);
  EXPECT_EQ(ids.back(), 1501);
}

TEST_F(CApi, ABadFileHasTheLoadersMessageInTheCallersThreadAlone) {
  NavsimScenario bad;
  EXPECT_EQ(navsim_scenario_parse("tocks: 1", 8, "mine.yaml", nullptr, &bad), NAVSIM_ERROR_INPUT);
  std::thread([] { EXPECT_EQ(navsim_world_step({}, 1), NAVSIM_ERROR_HANDLE); }).join();
  EXPECT_THAT(navsim_error_message(), StartsWith("mine.yaml:1:1"));
}

TEST_F(CApi, AWorldOutlivesItsScenarioAndARollbackGetsItsCommandsAgain) {
  ASSERT_EQ(navsim_scenario_destroy(scenario), NAVSIM_OK);
  for (int round = 0; round < 2; ++round) {
    ASSERT_EQ(navsim_world_step(world, 8), NAVSIM_OK);
    const NavsimEvent* events = nullptr;
    std::size_t count = 0;
    ASSERT_EQ(navsim_world_events(world, &events, &count), NAVSIM_OK);
    const NavsimEvent* const said =
        std::ranges::find(events, events + count, NAVSIM_KIND_SAID, &NavsimEvent::kind);
    ASSERT_NE(said, events + count);
    EXPECT_EQ(said->tick, 5);
    EXPECT_STREQ(said->said->text, "five");
    ASSERT_EQ(navsim_world_copy_from(world, twin), NAVSIM_OK);
  }
}

TEST_F(CApi, ARecordingDropsWhatARollbackUndid) {
  ASSERT_EQ(navsim_world_start_recording(world), NAVSIM_OK);
  ASSERT_EQ(navsim_world_apply_text(world, "{do: say, npc: guard, text: undone}"), NAVSIM_OK);
  ASSERT_EQ(navsim_world_step(world, 3), NAVSIM_OK);
  ASSERT_EQ(navsim_world_copy_from(world, twin), NAVSIM_OK);
  ASSERT_EQ(navsim_world_apply(world, &order.head), NAVSIM_OK);
  ASSERT_EQ(navsim_world_step(world, 6), NAVSIM_OK);

  const std::string recording = taken(navsim_world_save_recording, world);
  NavsimScenario replay;
  const NavsimReport* report = nullptr;
  ASSERT_EQ(navsim_scenario_parse(recording.data(), recording.size(), nullptr, nullptr, &replay), NAVSIM_OK);
  ASSERT_EQ(navsim_scenario_run(replay, &report), NAVSIM_OK);
  EXPECT_EQ(std::stoull(report->digest, nullptr, 16), digest_of(world));
  navsim_scenario_destroy(replay);

  ASSERT_EQ(navsim_world_step(twin, 2), NAVSIM_OK);
  EXPECT_EQ(navsim_world_copy_from(world, twin), NAVSIM_ERROR_STATE);
}

TEST_F(CApi, ARecordingRefusesARollbackToAPastThatItUndid) {
  ASSERT_EQ(navsim_world_start_recording(world), NAVSIM_OK);
  ASSERT_EQ(navsim_world_apply_text(world, "{do: set, npc: guard, speed: 9}"), NAVSIM_OK);
  ASSERT_EQ(navsim_world_step(world, 1), NAVSIM_OK);
  NavsimWorld undone;
  ASSERT_EQ(navsim_world_copy(world, &undone), NAVSIM_OK);
  ASSERT_EQ(navsim_world_copy_from(world, twin), NAVSIM_OK);
  ASSERT_EQ(navsim_world_step(world, 1), NAVSIM_OK);
  ASSERT_EQ(digest_of(world), digest_of(undone));  // The speed of an NPC that stands is not observable.
  EXPECT_EQ(navsim_world_copy_from(world, undone), NAVSIM_ERROR_STATE);
  navsim_world_destroy(undone);
}

TEST_F(CApi, AWorldWhoseTickFailedRefusesAllButARollback) {
  const auto failing = [](std::size_t, NavsimJob*, void*, void*) { throw std::bad_alloc(); };
  ASSERT_EQ(navsim_world_use_threads(world, failing, nullptr), NAVSIM_OK);
  ASSERT_EQ(navsim_world_step(world, 1), NAVSIM_ERROR_MEMORY);
  NavsimBytes bytes;
  EXPECT_THAT((std::vector{navsim_world_step(world, 1), navsim_world_save(world, &bytes),
                           navsim_world_copy_from(twin, world)}),
              testing::Each(NAVSIM_ERROR_STATE));
  ASSERT_EQ(navsim_world_copy_from(world, twin), NAVSIM_OK);
  ASSERT_EQ(navsim_world_use_threads(world, nullptr, nullptr), NAVSIM_OK);
  ASSERT_EQ(navsim_world_step(world, 9), NAVSIM_OK);
  ASSERT_EQ(navsim_world_step(twin, 9), NAVSIM_OK);
  EXPECT_EQ(taken(navsim_world_save, world), taken(navsim_world_save, twin));
}

TEST_F(CApi, DigitsAreAnIdUnlessSomeoneHasThemAsAName) {
  const auto text_queued_for = [&](const char* name) {
    guard.name = name;
    EXPECT_EQ(navsim_world_apply(world, &order.head), NAVSIM_OK);
    EXPECT_EQ(navsim_world_step(world, 1), NAVSIM_OK);
    const std::string recording = taken(navsim_world_save_recording, world);
    return recording.substr(recording.rfind("npc:"));
  };
  ASSERT_EQ(navsim_world_start_recording(world), NAVSIM_OK);
  EXPECT_THAT(text_queued_for("7"), StartsWith("npc: 7,"));
  ASSERT_EQ(navsim_world_apply_text(world, R"({do: spawn_npc, id: 9000, name: "7", at: [59, 59]})"), NAVSIM_OK);
  EXPECT_THAT(text_queued_for("7"), StartsWith(R"(npc: "7",)"));
}

TEST_F(CApi, ACommandsTextIsTheSameCommand) {
  order.to = {1.0 / 3, 1e-4, 0};
  order.label = "a: b\n";
  NavsimBytes text;
  ASSERT_EQ(navsim_command_text(&order.head, &text), NAVSIM_OK);
  ASSERT_EQ(navsim_world_apply_text(twin, text.data), NAVSIM_OK);
  navsim_bytes_free(&text);
  ASSERT_EQ(navsim_world_apply(world, &order.head), NAVSIM_OK);
  EXPECT_EQ(taken(navsim_world_save, world), taken(navsim_world_save, twin));
}

TEST_F(CApi, ASnapshotAndAFlightRecordingAreNotTakenForEachOther) {
  ASSERT_EQ(navsim_world_start_flight_recorder(world, 5), NAVSIM_OK);
  const std::string snapshot = taken(navsim_world_save, world);
  const std::string flight = taken(navsim_world_save_flight, world);
  NavsimScenario parsed;
  NavsimWorld loaded;
  EXPECT_EQ(navsim_scenario_parse(snapshot.data(), snapshot.size(), nullptr, nullptr, &parsed),
            NAVSIM_ERROR_INPUT);
  EXPECT_THAT(navsim_error_message(), HasSubstr("load it as a world"));
  EXPECT_EQ(navsim_world_load(flight.data(), flight.size(), nullptr, &loaded), NAVSIM_ERROR_INPUT);
  EXPECT_THAT(navsim_error_message(), HasSubstr("load it as a scenario"));
}

TEST_F(CApi, TheGamesThreadsChangeNoDigest) {
  std::size_t jobs = 0;
  const auto parallel_for = [](std::size_t count, NavsimJob* job, void* batch, void* context) {
    std::vector<std::jthread> threads;
    for (*static_cast<std::size_t*>(context) += count; count > 0; --count) {
      threads.emplace_back(job, count - 1, batch);
    }
  };
  ASSERT_EQ(navsim_world_use_threads(world, parallel_for, &jobs), NAVSIM_OK);
  ASSERT_EQ(navsim_world_step(world, 5), NAVSIM_OK);
  ASSERT_EQ(navsim_world_step(twin, 5), NAVSIM_OK);
  EXPECT_GT(jobs, 5);
  EXPECT_EQ(digest_of(world), digest_of(twin));
}

TEST_F(CApi, AWorldMayBeDestroyedWhileAnotherThreadStepsIt) {
  std::jthread stepper([&] {
    while (navsim_world_step(world, 1) == NAVSIM_OK) {
    }
    EXPECT_THAT(navsim_error_message(), HasSubstr("destroyed"));
  });
  EXPECT_EQ(navsim_world_step(twin, 2), NAVSIM_OK);
  EXPECT_EQ(navsim_world_destroy(world), NAVSIM_OK);
}

}  // namespace
}  // namespace navsim::test
