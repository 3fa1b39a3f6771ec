// navsim verify
#include <algorithm>
#include <map>
#include <mutex>

#include <fmt/format.h>

#include <navsim_toolkit/text.hpp>
#include <navsim_toolkit/viewer.hpp>

#include "console.hpp"
#include "file_guards.hpp"
#include "metric_reports.hpp"
#include "shard.hpp"
#include "suite.hpp"
#include "threads.hpp"

namespace navsim::cli {
namespace {

std::filesystem::path kept_file(const Arguments& arguments, const Case& one, std::string_view extension) {
  return arguments.has("--out") ? (arguments.text("--out") / one.name).concat(extension) : "";
}
std::filesystem::path kept_trace(const Arguments& arguments, const Case& one) {
  return kept_file(arguments, one, ".navtrace");
}
std::filesystem::path kept_page(const Arguments& arguments, const Case& one) {
  return kept_file(arguments, one, ".html");
}

/// The page is made from the kept trace, since a nondeterministic scenario would not run the same way again.
void write_failure_page(const Arguments& arguments, const Case& one, const Scenario& scenario) {
  toolkit::ReplaySource source(kept_trace(arguments, one));
  source.add_commands_of(scenario);
  toolkit::ReplayRequest request{.range = source.ticks(),
                                 .comparison = one.result.comparison,
                                 .failed = one.result.failed,
                                 .note = one.result.message};
  std::optional<toolkit::ReplaySource> golden;
  if (!one.result.golden_trace.empty()) {
    request.against = &golden.emplace(one.result.golden_trace);
    request.range.last = std::max(request.range.last, golden->ticks().last);
    const std::string rates = toolkit::tick_rate_note(source.tick_rate(), golden->tick_rate());
    request.note += rates.empty() || request.note.empty() ? rates : "; " + rates;
  }
  toolkit::write_replay_page(kept_page(arguments, one), source, request);
}

void check_case_outputs(const Case& one, const Arguments& arguments, const std::filesystem::path& goldens) {
  if (one.result.verdict == Verdict::kError) {
    return;
  }
  if (arguments.has("--update")) {
    check_output("--update", (goldens / one.name).concat(".golden"), Output::kGolden);
  }
  if (arguments.has("--out")) {
    check_output("--out", kept_trace(arguments, one), Output::kTrace);
    check_output("--out", kept_page(arguments, one), Output::kPage);
  }
}

std::optional<Duration> spacing_of(const Arguments& arguments) {
  if (!arguments.has("--every")) {
    return std::nullopt;
  }
  if (!arguments.has("--update")) {
    throw InputError("--every says how to record the goldens; give --update too");
  }
  const std::optional<Duration> every = parse_duration(arguments.text("--every"));
  if (!every || every->count < 1) {
    arguments.refuse("--every", "at least one tick: whole ticks (600) or a time (10s)");
  }
  return every;
}

void verify_case(Case& one, const Arguments& arguments, const std::filesystem::path& goldens, int threads) {
  VerifyOptions options{.update = arguments.has("--update"),
                        .host = {.executor = tick_executor(threads)},
                        .keep_trace = kept_trace(arguments, one),
                        .every = spacing_of(arguments)};
  if (arguments.has("--strict")) {
    options.variations = standard_variations();
    for (const int count : {2, std::max(7, core_count())}) {
      options.variations.push_back(
          {.name = fmt::format("{} threads", count), .options = {.executor = tick_executor(count)}});
    }
  }
  const Stopwatch clock;
  const Scenario scenario = load_scenario(one.file);
  one.result = verify_scenario(scenario, (goldens / one.name).concat(".golden"), options);
  one.seconds = clock.seconds();
  if (one.result.kept_trace) {
    write_failure_page(arguments, one, scenario);
  }
}

std::string_view verdict_word(const Verification& result) {
  return result.updated ? "updated" : name_of(result.verdict);
}

std::string case_text(const Case& one, const Arguments& arguments) {
  const Verification& result = one.result;
  const Colour good = result.updated ? Colour::kYellow : Colour::kGreen;
  std::string text = fmt::format("{} {}\n",
                                 painted(fmt::format("{:<7}", verdict_word(result)),
                                         result.verdict == Verdict::kPass ? good : Colour::kRed),
                                 one.name.generic_string());
  for (const std::string& line :
       result.verdict == Verdict::kError ? std::vector<std::string>{} : details_of(result)) {
    text += fmt::format("        {}\n", line);
  }
  if (result.kept_trace) {
    text += fmt::format("        its trace: {}\n        watch it:  {}\n", kept_trace(arguments, one).string(),
                        kept_page(arguments, one).string());
  }
  return text;
}

Json case_json(const Case& one, const Arguments& arguments) {
  const Verification& result = one.result;
  Json json{{"scenario", one.name.generic_string()},
            {"file", one.file.string()},
            {"verdict", name_of(result.verdict)}};
  add_comparison(json, result.comparison);
  if (result.diverged_from) {
    json["diverged_between"] = {*result.diverged_from, result.comparison->first.tick};
  }
  if (result.comparison && result.metrics != Metrics{}) {
    json["metrics"] = {{"expected", result.golden_metrics ? metrics_json(*result.golden_metrics) : Json()},
                       {"actual", metrics_json(result.metrics)}};
  }
  for (const auto& [at, expected, actual] : result.changed_cells) {
    json["changed_cells"].push_back({{"cell", {at.x, at.y, at.z}},
                                     {"expected", std::string(1, expected)},
                                     {"actual", std::string(1, actual)}});
  }
  if (!result.message.empty()) {
    json["message"] = result.message;
  }
  for (const ExpectationResult& failed : result.failed) {
    json["expectations"].push_back(json_of(failed));
  }
  if (result.updated) {
    json["updated"] = true;
  }
  if (result.kept_trace) {
    json["trace"] = kept_trace(arguments, one).string();
    json["page"] = kept_page(arguments, one).string();
  }
  return json;
}

std::string totals_text(const Suite& suite, double seconds) {
  std::string text;
  for (const std::string& orphan : suite.orphans) {
    text += fmt::format("{}  {} has no scenario here; if that is gone, delete it and its trace\n",
                        painted("orphan", Colour::kYellow), orphan);
  }
  std::map<std::string_view, int> counts;
  for (const Case& one : suite.cases) {
    ++counts[verdict_word(one.result)];
  }
  text += fmt::format("{} in {}", counted(std::ssize(suite.cases), "scenario"), time_text(seconds));
  std::string_view lead = ":";
  for (const auto& [word, count] : counts) {
    text += fmt::format("{} {} {}", std::exchange(lead, ","), count, word);
  }
  return text + '\n';
}

/// Reports the cases in order, each as soon as those before it are done.
void verify_cases(std::vector<Case>& cases, const Arguments& arguments, const std::filesystem::path& goldens) {
  const int threads = arguments.threads();
  Progress progress(std::ssize(cases), "scenario");
  std::mutex mutex;
  std::vector<bool> is_done(cases.size());
  std::size_t reported = 0;
  for_each_job(cases.size() == 1 ? 1 : threads, cases.size(), [&](std::size_t i) {
    if (cases[i].result.verdict != Verdict::kError) {
      verify_case(cases[i], arguments, goldens, cases.size() == 1 ? threads : 1);
    }
    const std::scoped_lock lock(mutex);
    progress.clear();
    for (is_done[i] = true; reported < cases.size() && is_done[reported]; ++reported) {
      tell_warnings(cases[reported].warnings);
      print(arguments.has("--json") ? "" : case_text(cases[reported], arguments));
      flush_output();
      if (cases[reported].result.verdict == Verdict::kError) {
        tell(cases[reported].result.message);
      }
    }
    progress.show(std::ranges::count(is_done, true));
  });
}

ExitStatus verify_suite(const Arguments& arguments) {
  const Stopwatch clock;
  check_output(arguments, "--junit", Output::kJunit);
  static_cast<void>(spacing_of(arguments));
  const Shard shard = Shard::from(arguments);
  const std::filesystem::path goldens = arguments.text("--golden", "golden");
  if (arguments.has("--out") &&
      identity_of(std::filesystem::path(arguments.text("--out")) / "x") == identity_of(goldens / "x")) {
    arguments.refuse("--out", "another folder than the goldens', whose traces it would replace");
  }
  const std::vector<std::string> paths =
      arguments.has("PATH") ? arguments.all("PATH") : std::vector<std::string>{"scenarios"};
  Suite suite = find_suite(paths, goldens, arguments.text("--root"), arguments.threads());
  Json json{{"scenarios", suite.cases.size()},
            {"results", Json::array()},
            {"orphans", suite.orphans},
            {"skipped", skipped_json(suite.skipped)}};
  std::vector<Case> mine;
  for (std::size_t i = 0; i < suite.cases.size(); ++i) {
    if (shard.holds(i)) {
      mine.push_back(suite.cases[i]);
    }
  }
  suite.cases = std::move(mine);

  for (const Case& one : suite.cases) {
    check_case_outputs(one, arguments, goldens);
  }
  tell_skipped(suite.skipped);
  verify_cases(suite.cases, arguments, goldens);
  for (const Case& one : suite.cases) {
    json["results"].push_back(case_json(one, arguments));
  }
  shard.stamp(json);
  print(arguments.has("--json") ? json_text(json) : totals_text(suite, clock.seconds()));
  if (arguments.has("--junit")) {
    write_file(arguments.text("--junit"), junit_xml(suite.cases));
  }
  return status_of(json);
}

}  // namespace

Subcommand verify_subcommand() {
  return {.name = "verify",
          .help = "Check that scenarios still play as their goldens say",
          .example = "scenarios --strict --junit report.xml --out failures",
          .options =
              {{"PATH", "FILE|DIR", "Scenario files and folders (default: scenarios)", Given::kAnyNumber},
               {"--golden", "DIR", "Where the goldens are (default: golden)"},
               {"--root", "DIR",
                "The folder whose subfolders the goldens mirror (default: scenarios, or the one beside them)"},
               {"--update", "", "Record the goldens, and say what changed"},
               {"--every", "DURATION",
                "With --update, keep a digest only this often (default: as each golden does)"},
               {"--strict", "", "Also compare thread counts, vector instructions, cold caches, save and load"},
               {"--junit", "FILE", "Write the results as JUnit XML"},
               {"--out", "DIR", "Keep each failure's trace here, and a page that replays it"},
               kShardOption,
               kThreadsOption,
               kJsonOption},
          .run = verify_suite};
}

}  // namespace navsim::cli
