#include <gmock/gmock.h>

#include "replay/golden.hpp"
#include "support/folder.hpp"
#include "support/scenarios.hpp"

namespace navsim::test {
namespace {

class Verify : public testing::Test {
 protected:
  [[nodiscard]] Verification check(const std::string& text, const VerifyOptions& options = {}) const {
    return verify_scenario(parsed(text), folder / "a.golden", options);
  }
  void record(const std::string& text) const { ASSERT_TRUE(check(text, {.update = true}).updated); }

  Folder folder;
  std::string turned = replaced(kTurning, "[10, 18]", "[10, 12]");
};

TEST_F(Verify, AGoldenIsWrittenOnlyOnRequestAndOnlyWhenItChanges) {
  EXPECT_EQ(check(kTurning).verdict, Verdict::kMissing);
  EXPECT_FALSE(folder.has("a.golden"));
  record(kTurning);
  EXPECT_EQ(check(kTurning).verdict, Verdict::kPass);
  EXPECT_FALSE(check(kTurning, {.update = true}).updated);
  EXPECT_THAT(folder.read("a.golden"), testing::HasSubstr("\ncount arrived 2\n"));
}

TEST_F(Verify, EqualDigestsPassWhateverTheFingerprintAndTheLineEnds) {
  record(kTurning);
  folder.write("a.golden", replaced(folder.read("a.golden"), "\n", "\r\n"));
  EXPECT_EQ(check(kTurning + std::string("settings: {doors: {reach: 4}}")).verdict, Verdict::kPass);
}

TEST_F(Verify, AChangedScenarioIsToldFromAChangedEngine) {
  record(kTurning);
  const Verification changed = check(turned);
  EXPECT_EQ(changed.verdict, Verdict::kScenarioChanged);
  EXPECT_THAT(describe(changed.comparison.value()), testing::StartsWith("tick 100, NPC 2 (guard), "));

  // The golden that another engine would have recorded of the turned scenario.
  std::istringstream old(folder.read("a.golden"));
  GoldenReader reader(old, "a.golden");
  GoldenWriter writer;
  GoldenHead head = reader.head();
  head.fingerprint = fingerprint(parsed(turned));
  for (Tick tick = 0; tick <= head.ticks; ++tick) {
    writer.add(reader.next_digest());
  }
  std::ostringstream forged;
  writer.write(forged, head);
  folder.write("a.golden", forged.str());
  EXPECT_EQ(check(turned).verdict, Verdict::kEngineChanged);
}

TEST_F(Verify, WithoutATraceTheTickIsStillExact) {
  const std::string no_trace = "golden: {trace: false}";
  record(kTurning);
  record(kTurning + no_trace);
  EXPECT_FALSE(folder.has("a.navtrace"));
  EXPECT_EQ(check(turned + no_trace).comparison.value().first.tick, 100);
  for (const char* const ticks : {"599", "601"}) {
    EXPECT_EQ(check(replaced(kTurning, "600", ticks) + no_trace).comparison.value().first.field, "ticks");
  }
}

TEST_F(Verify, AFailedExpectationFailsAndIsNeverRecorded) {
  record(kTurning);
  const std::string golden = folder.read("a.golden");
  const std::string expect = "expect: [{event: arrived, by: 5}]";
  EXPECT_EQ(check(kTurning + expect).verdict, Verdict::kExpectationFailed);
  EXPECT_EQ(check(turned + expect, {.update = true}).verdict, Verdict::kExpectationFailed);
  EXPECT_EQ(folder.read("a.golden"), golden);
}

TEST_F(Verify, ADamagedFileIsAnErrorThatAnUpdateMends) {
  record(kTurning);
  const std::string golden = folder.read("a.golden");
  for (const auto& [name, content] : std::vector<std::pair<std::string, std::string>>{
           {"a.golden", golden.substr(0, golden.size() / 2)},
           {"a.golden", replaced(golden, "arrived 2", "arrived 3")},
           {"a.golden", replaced(golden, "navsim-golden 2", "navsim-golden 3")},
           {"a.golden", golden + "more\n"},
           {"a.navtrace", "NAVTRACE"}}) {
    folder.write(name, content);
    const Verification result = check(kTurning);
    EXPECT_EQ(result.verdict, Verdict::kError);
    EXPECT_THAT(result.message, testing::HasSubstr(name + ":"));
    record(kTurning);
  }
}

TEST_F(Verify, AChangedGoldenComesWithTheMetricsOfBothRuns) {
  record(kTurning);
  const Verification same = check(kTurning);
  const Verification changed = check(replaced(kTurning, "tick: 100", "tick: 590"));
  EXPECT_TRUE(same.metrics.throughput.has_value());
  EXPECT_EQ(changed.golden_metrics, same.metrics);
  EXPECT_EQ(same.metrics.orders_open, 0);
  EXPECT_EQ(changed.metrics.orders_open, 1);
}

TEST_F(Verify, ASparseGoldenBracketsTheFirstDifference) {
  for (const Tick every : {2, 7, 99, 100, 599, 600, 5000}) {
    SCOPED_TRACE(every);
    const std::string sparse = "golden: {every: " + std::to_string(every) + "}";
    record(kTurning + sparse);
    EXPECT_FALSE(folder.has("a.navtrace"));
    EXPECT_LT(folder.read("a.golden").size(), 500 + 20 * 600 / every);
    EXPECT_EQ(check(kTurning + sparse).verdict, Verdict::kPass);
    const Verification changed = check(turned + sparse);
    EXPECT_EQ(changed.verdict, Verdict::kScenarioChanged);
    const Tick from = changed.diverged_from.value();
    const Tick to = changed.comparison.value().first.tick;
    EXPECT_TRUE(from <= 100 && 100 <= to && to - from < every) << from << ' ' << to;
    for (const char* const ticks : {"599", "601"}) {
      EXPECT_EQ(check(replaced(kTurning, "600", ticks) + sparse).comparison.value().first.field, "ticks");
    }
  }
}

TEST_F(Verify, AnUpdateKeepsAGoldensSpacingUntilItIsGivenAnother) {
  record(kTurning);
  EXPECT_TRUE(check(kTurning, {.update = true, .every = parse_duration("1s")}).updated);
  EXPECT_FALSE(folder.has("a.navtrace"));
  EXPECT_FALSE(check(kTurning, {.update = true}).updated);
  record(turned);
  EXPECT_THAT(folder.read("a.golden"), testing::HasSubstr("\nevery 60\n"));
  EXPECT_TRUE(check(turned, {.update = true, .every = parse_duration("1")}).updated);
  EXPECT_TRUE(folder.has("a.navtrace"));
}

/// Enough NPCs for a tick to be split into jobs.
constexpr const char* kThrong =
    "ticks: 4\ngrid: {size: [200, 200]}\nnpcs: [{id: 1, count: 5000, order: {do: wander}}]";

/// A thread pool with a fault: after `sound_calls`, it loses a job each time.
Executor lossy_executor(int sound_calls) {
  return [calls = std::make_shared<int>(0), sound_calls](std::size_t count, const auto& job) {
    for (std::size_t i = (*calls)++ < sound_calls ? 0 : 1; i < count; ++i) {
      job(i);
    }
  };
}

TEST_F(Verify, TwoRunsThatDifferAreNondeterministic) {
  int calls = 0;
  const Executor counting = [&](std::size_t count, const auto& job) {
    ++calls;
    lossy_executor(1)(count, job);
  };
  ASSERT_TRUE(check(kThrong, {.update = true, .host = {.executor = counting}}).updated);
  const std::string other_seed = kThrong + std::string("\nseed: 1");
  EXPECT_EQ(check(other_seed, {.host = {.executor = lossy_executor(calls * 3 / 2)}}).verdict,
            Verdict::kNondeterministic);
}

TEST_F(Verify, StrictPassesASoundRun) {
  record(kBusy);
  const Verification result = check(kBusy, {.variations = standard_variations()});
  EXPECT_EQ(result.verdict, Verdict::kPass) << result.message;
}

TEST_F(Verify, StrictCatchesAPlantedFaultInTheThreads) {
  record(kThrong);
  const Verification result =
      check(kThrong, {.variations = {{.name = "a lossy pool", .options = {.executor = lossy_executor(20)}}}});
  EXPECT_EQ(result.verdict, Verdict::kNondeterministic);
  EXPECT_EQ(result.message, "the run changes with a lossy pool");
}

TEST_F(Verify, StrictCatchesAPlantedFaultThatNoDigestShows) {
  const auto slip_a_key = [](World& world) {
    if (world.tick() == 2) {
      world.apply(Set{.npc = {NpcId{1}}, .keys = {{"brass"}}});
    }
  };
  record(kTurning);
  const Verification result =
      check(kTurning, {.variations = {{.name = "a bad restore", .at_samples = slip_a_key}}});
  EXPECT_EQ(result.verdict, Verdict::kNondeterministic);
  EXPECT_THAT(describe(result.comparison.value()), testing::StartsWith("tick 3, checksum: "));
}

}  // namespace
}  // namespace navsim::test
