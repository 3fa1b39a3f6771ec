// The JSON that each release wrote, which every later program must read. Never record it again.
#include "cli/program.hpp"

namespace navsim::test {
namespace {

// NOLINTNEXTLINE(misc-multiple-inheritance): that is how GoogleTest gives a fixture a parameter.
class StoredJson : public Program, public testing::WithParamInterface<const char*> {
 protected:
  StoredJson() { output_of(std::string("cp -r '" NAVSIM_FIXTURES "/") + GetParam() + "'/* ."); }
};

TEST_P(StoredJson, TheLogAgreesWithTheTrace) {
  // A log does not say which engine revision wrote it, so no note may name one.
  EXPECT_EQ(output_of("navsim diff ticks.jsonl keep.navtrace", 1),
            "tick 4, ticks: expected 3, got 600\ncause: unknown\n  The runs agree for as long as both last.\n");
}

TEST_P(StoredJson, ABenchmarkResultIsABaseline) {
  EXPECT_THAT(output_of("navsim bench --filter 'crowd/100$' --repetitions 1 --compare bench.json --gate work "
                        "--threshold 1000 --json"),
              testing::HasSubstr("crowd/100"));
  EXPECT_THAT(output_of("mkdir history && cp bench.json history && navsim trend history"),
              testing::ContainsRegex("crowd/100 +1 +1.0"));
}

TEST_P(StoredJson, ShardsMerge) {
  EXPECT_THAT(output_of("navsim merge sweep-1.json sweep-2.json"),
              testing::HasSubstr(R"("runs":4,"failures":[])"));
  EXPECT_THAT(output_of("navsim merge verify-1.json verify-2.json"), testing::HasSubstr(R"("verdict":"pass")"));
}

INSTANTIATE_TEST_SUITE_P(Release, StoredJson, testing::Values("1", "1.1"));

}  // namespace
}  // namespace navsim::test
