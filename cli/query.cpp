// navsim query
#include <iostream>

#include <navsim_toolkit/query_lines.hpp>
#include <navsim_toolkit/replay_source.hpp>

#include "console.hpp"
#include "scenario_files.hpp"
#include "subcommand.hpp"

namespace navsim::cli {
namespace {

ExitStatus answer_queries(const Arguments& arguments) {
  Scenario scenario = toolkit::load_scenario_or_map(arguments.text("SCENARIO"));
  tell_warnings(scenario.warnings);
  arguments.adjust(scenario.setup);
  const Tick tick = arguments.tick("--tick", scenario.setup.tick_rate).value_or(0);
  Names names;
  names.unify(scenario);
  Playback playback(scenario);
  while (playback.world().tick() < tick) {
    playback.step();
  }
  toolkit::answer_query_lines(std::cin, playback.world(), names, [](std::string_view line) {
    print(line);
    flush_output();
  });
  return kSuccess;
}

}  // namespace

Subcommand query_subcommand() {
  return {.name = "query",
          .help = "Answer JSON queries from standard input, a line for each",
          .example = R"(scenarios/crossing.yaml <<< '{"ask": "raycast", "from": [1, 1], "to": [33, 10]}')",
          .options = {{"SCENARIO", "FILE", "A scenario, or a Moving AI .map", Given::kOnce},
                      {"--tick", "DURATION", "Play up to this tick first: 1200, or 20s (default: 0)"},
                      kSeedOption,
                      kSetOption},
          .run = answer_queries};
}

}  // namespace navsim::cli
