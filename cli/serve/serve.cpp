// navsim serve
#include <fmt/format.h>

#include "console.hpp"
#include "file_guards.hpp"
#include "serve/api.hpp"
#include "subcommand.hpp"
#include "threads.hpp"

namespace navsim::cli {
namespace {

constexpr int kUsualPort = 8420;

ExitStatus serve_scenario(const Arguments& arguments) {
  Scenario scenario = load_scenario(arguments.text("SCENARIO"));
  arguments.adjust(scenario.setup);
  protect_files(arguments, "--record", scenario.files, "the scenario's own");
  catch_interrupts();
  LiveServer server(std::move(scenario), {.executor = tick_executor(arguments.threads())},
                    {.host = arguments.text("--host", "127.0.0.1"),
                     .port = static_cast<int>(arguments.whole("--port", 0, 65'535).value_or(kUsualPort)),
                     .token = arguments.text("--token"),
                     .other_names = arguments.all("--allow-host")});
  if (arguments.has("--record")) {  // Only now, so that a port that is taken costs no earlier recording.
    server.live.record_to(arguments.text("--record"));
  }
  print(fmt::format("Serving {} at {}\n", server.live.name(), server.http.url()));
  flush_output();
  server.live.run(interrupted);
  return kSuccess;
}

}  // namespace

Subcommand serve_subcommand() {
  return {
      .name = "serve",
      .help = "Run a scenario in real time, and take requests over HTTP until Ctrl-C",
      .example = "scenarios/office.yaml --record live.yaml",
      .options = {{"SCENARIO", "FILE", "The scenario to start from", Given::kOnce},
                  {"--port", "N", "The port; 0 picks a free one (default: 8420)"},
                  {"--host", "ADDRESS", "Where to listen (default: 127.0.0.1); any but loopback needs --token"},
                  {"--token", "TEXT", "The bearer token that every request must carry"},
                  {"--allow-host", "NAME", "Another name that clients reach this server by", Given::kAnyNumber},
                  {"--record", "FILE", "Keep a scenario that replays the run"},
                  kSeedOption,
                  kSetOption,
                  kThreadsOption},
      .run = serve_scenario};
}

}  // namespace navsim::cli
