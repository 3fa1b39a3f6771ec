// navsim diff
#include <algorithm>

#include <navsim/desync.hpp>
#include <navsim_toolkit/text.hpp>

#include "console.hpp"
#include "json.hpp"
#include "subcommand.hpp"
#include "threads.hpp"

namespace navsim::cli {
namespace {

Json cause_json(const Cause& cause) {
  Json json = json_of(cause.difference);
  json["certain"] = cause.is_certain;
  for (const auto& [first, count] : cause.fields) {
    json["fields"].emplace_back(json_of(first))["count"] = count;
  }
  return json;
}

ExitStatus diff_runs(const Arguments& arguments) {
  const Diagnosis diagnosis = diagnose(
      arguments.text("A"), arguments.text("B"),
      {.salvage = arguments.has("--salvage"), .host = {.executor = tick_executor(arguments.threads())}});
  if (const auto [least, most] = std::minmax(diagnosis.expected_tick_rate, diagnosis.actual_tick_rate);
      least > 0 && least != most) {
    tell(toolkit::tick_rate_note(diagnosis.expected_tick_rate, diagnosis.actual_tick_rate));
  }
  if (arguments.has("--json")) {
    Json json;
    add_comparison(json, diagnosis.comparison);
    json["cause"] = diagnosis.cause ? cause_json(*diagnosis.cause) : Json();
    json["notes"] = diagnosis.notes;
    json["compared"] = {{"first_tick", diagnosis.first_tick}, {"last_tick", diagnosis.last_tick}};
    print(json_text(json));
  } else {
    print(describe(diagnosis));
  }
  return diagnosis.comparison ? kCheckFailed : kSuccess;
}

}  // namespace

Subcommand diff_subcommand() {
  return {.name = "diff",
          .help = "Name the first difference between two runs, its cause, and what it came to",
          .preparation = "  navsim run scenarios/hello.yaml --trace mine.navtrace\n",
          .example = "golden/hello.navtrace mine.navtrace",
          .options = {{"A", "FILE",
                       "The expected run: a scenario, flight recording, snapshot, trace or ticks.jsonl",
                       Given::kOnce},
                      {"B", "FILE", "The run to compare with it, in any of those forms", Given::kOnce},
                      {"--salvage", "", "Compare what is whole of a trace or a log that was cut short"},
                      kThreadsOption,
                      kJsonOption},
          .run = diff_runs};
}

}  // namespace navsim::cli
