#include <fmt/format.h>

#include <navsim_toolkit/json.hpp>

#include "cli/program.hpp"

namespace navsim::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

std::string stored_result(const std::string& date, double milliseconds, const std::string& host = "one",
                          const std::string& digest = "a") {
  return fmt::format(R"({{"context": {{"date": "{}", "host_name": "{}"}}, "benchmarks": [{{
      "name": "<b>&crowd/manual_time", "real_time": {}, "time_unit": "ms", "label": "{}"}}]}})",
                     date, host, milliseconds, digest);
}

/// Twelve runs, an hour apart. Their names and their local times both run backwards. Run 5 is the first slow
/// one and has a new digest, and run 9 is on a new machine.
void write_history(const Folder& folder) {
  for (int run = 0; run < 12; ++run) {
    const int zone = 11 - 2 * run;
    folder.write(fmt::format("h/{}<i>.json", 99 - run),
                 stored_result(fmt::format("2030-01-01T{:02}:00:00{:+03}:00", run + zone, zone),
                               run < 5 ? 10 : 12, run < 9 ? "one" : "<u>", run < 5 ? "a" : "<s>"));
  }
}

TEST_F(Program, TrendNamesTheFileOfAStepAndMarksWhatElseChanged) {
  write_history(folder);
  const toolkit::Json json = toolkit::parse_json(output_of("navsim trend h --json --out a.html"), "");
  ASSERT_EQ(json.at("changes").size(), 1);
  const toolkit::Json& change = json.at("changes").at(0);
  EXPECT_EQ(change.at("file"), "h/94<i>.json");
  EXPECT_EQ(change.at("previous_file"), "h/95<i>.json");
  EXPECT_EQ(change.at("benchmark"), "<b>&crowd");
  EXPECT_NEAR(change.at("change_percent").get<double>(), 20, 1e-9);
  EXPECT_EQ(change.at("digest_changed"), true);
  EXPECT_EQ(change.at("machine_changed"), false);
  EXPECT_EQ(json.at("series").at(0).at("machine_changes").dump(), R"(["h/90<i>.json"])");

  const std::string page = folder.read("a.html");
  EXPECT_THAT(page, AllOf(HasSubstr("<svg"), HasSubstr("digest changed at 94&#60;i&#62;.json"),
                          HasSubstr("machine changed at 90&#60;i&#62;.json")));
  for (const char* const markup : {"<b>&crowd", "<i>", "<u>", "<s>", "<script", "//"}) {
    EXPECT_THAT(page, Not(HasSubstr(markup)));
  }
  EXPECT_THAT(output_of("navsim trend h"), HasSubstr("\nh/94<i>.json (2030-01-01T06:00:00+01:00)\n"));
  EXPECT_THAT(output_of("navsim trend h --threshold 25"), HasSubstr("0 lasting steps"));
}

TEST_F(Program, TrendNamesEachDamagedFileAndStillReportsTheRest) {
  write_history(folder);
  const std::string good = stored_result("2030-01-01", 1);
  const std::vector<std::string> contents{good.substr(0, 90),
                                          stored_result("yesterday", 1),
                                          stored_result("2030-01-01", -1),
                                          replaced(good, "\"ms\"", "5"),
                                          replaced(good, "\"host_name\"", "\"caches\""),
                                          R"({"context": 1, "benchmarks": [1]})",
                                          R"({"benchmarks": []})",
                                          utf16(good, false),
                                          std::string(100'000, '[')};
  for (std::size_t i = 0; i < contents.size(); ++i) {
    folder.write(fmt::format("h/deep/bad{}.json", i), contents[i]);
  }
  const Printed printed = shell("navsim trend h --json --out a.html");
  EXPECT_EQ(printed.status, 2);
  EXPECT_THAT(printed.out, HasSubstr(R"("file":"h/94<i>.json","date")"));
  for (std::size_t i = 0; i < contents.size(); ++i) {
    for (const std::string& text : {printed.out, printed.err, folder.read("a.html")}) {
      EXPECT_THAT(text, HasSubstr(fmt::format("h/deep/bad{}.json", i)));
    }
  }
  EXPECT_THAT(refusal_of("navsim trend h/deep"), HasSubstr("h/deep: it has no results"));
  EXPECT_THAT(refusal_of("navsim trend scenarios"), HasSubstr("no .json file"));
  EXPECT_THAT(refusal_of("navsim trend absent"), HasSubstr("absent: cannot read it"));
}

TEST_F(Program, TrendSkipsItsOwnOutputAndReplacesNoOtherPage) {
  write_history(folder);
  output_of("mkfifo h/pipe.json; navsim trend h --json --out h/a.html > h/own.json");
  const Printed again = shell("navsim trend h --out h/a.html");
  EXPECT_EQ(again.status, 0);
  EXPECT_THAT(again.err, HasSubstr("skipped h/own.json"));
  EXPECT_THAT(refusal_of("navsim view scenarios/turning.yaml --out h/a.html"), HasSubstr("another file"));
  output_of("navsim view scenarios/turning.yaml --out view.html; ln -s 'h/99<i>.json' link.html");
  EXPECT_THAT(refusal_of("navsim trend h --out view.html"), HasSubstr("is not a trend page"));
  EXPECT_THAT(refusal_of("navsim trend h --out link.html"), HasSubstr("also uses"));
}

TEST_F(Program, HostNamesThatNeverRecurAreNoChangeOfMachine) {
  for (int run = 1; run <= 8; ++run) {
    folder.write(fmt::format("h/{}.json", run),
                 stored_result(fmt::format("2030-01-0{}", run), 1, fmt::format("job-{}", run)));
  }
  EXPECT_THAT(output_of("navsim trend h --json"), HasSubstr(R"("machine_changes":[])"));
}

}  // namespace
}  // namespace navsim::test
