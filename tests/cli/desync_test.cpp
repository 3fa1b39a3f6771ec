// The way from the lockstep example's alarm to its cause, as docs/desyncs.md shows it.
#include <navsim_toolkit/json.hpp>

#include "cli/program.hpp"

namespace navsim::test {
namespace {

class Desync : public Program {
 protected:
  std::string alarm = output_of("'" NAVSIM_LOCKSTEP_EXAMPLE "'");
};

TEST_F(Desync, TheManualShowsWhatTheExampleAndDiffPrint) {
  const std::string manual = content_of(NAVSIM_DOCS "/desyncs.md");
  EXPECT_THAT(manual, testing::HasSubstr("```text\n" + alarm + "```"));
  EXPECT_THAT(manual, testing::HasSubstr("```text\n" +
                                         output_of("navsim diff host.navflight guest.navflight", 1) + "```"));
}

TEST_F(Desync, TheJsonHasTheFirstDifferenceAndItsCause) {
  auto json = toolkit::Json::parse(output_of("navsim diff host.navflight guest.navflight --json", 1));
  EXPECT_EQ(
      json["cause"].dump(),
      R"({"tick":1000,"part":"command","id":0,"field":"set.speed","expected":3.5,"actual":3.75,"certain":true})");
  EXPECT_EQ(json["first_difference"]["tick"], 1300);
  json = toolkit::Json::parse(output_of("navsim diff host.navflight host.navflight --json"));
  EXPECT_TRUE(json.at("first_difference").is_null() && json.at("cause").is_null());
}

TEST_F(Desync, RunViewAndRenderOpenAFlightRecording) {
  output_of("navsim run guest.navflight --trace guest.navtrace && navsim diff guest.navflight guest.navtrace");
  EXPECT_THAT(output_of("navsim view guest.navflight --against host.navflight 2>&1"),
              testing::StartsWith("tick 1300, NPC 1 (guard)"));
  EXPECT_EQ(output_of("navsim render guest.navflight --trails"), "navsim-out/guest.png\n");
  EXPECT_THAT(refusal_of("navsim run guest.navflight --seed 2"), testing::HasSubstr("need a scenario"));
  EXPECT_THAT(refusal_of("navsim render guest.navflight --tick 5"), testing::HasSubstr("from 600 to"));
  EXPECT_THAT(refusal_of("navsim sweep guest.navflight --seeds 1..2"),
              testing::HasSubstr("this is a flight recording"));
}

}  // namespace
}  // namespace navsim::test
