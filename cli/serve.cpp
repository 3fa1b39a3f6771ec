// navsim serve
#include <fmt/format.h>

#include <navsim_toolkit/server.hpp>

#include "console.hpp"
#include "file_guards.hpp"
#include "scenario_files.hpp"
#include "subcommand.hpp"
#include "threads.hpp"

namespace navsim::cli {
namespace {

constexpr int kUsualPort = 8420;

ExitStatus serve_scenario(const Arguments& arguments) {
  Scenario scenario = open_scenario(arguments.text("SCENARIO"));
  arguments.adjust(scenario.setup);
  check_output(arguments, "--record", Output::kRecording, scenario.files);
  catch_interrupts();
  toolkit::Server server(std::move(scenario), {.executor = tick_executor(arguments.threads())},
                         {.host = arguments.text("--host", "127.0.0.1"),
                          .port = static_cast<int>(arguments.whole("--port", 0, 65'535).value_or(kUsualPort)),
                          .token = arguments.text("--token"),
                          .other_names = arguments.all("--allow-host"),
                          .origins = arguments.all("--allow-origin")});
  // This comes after the port is bound, so that a failed start leaves an earlier recording alone.
  if (arguments.has("--record")) {
    if (const std::filesystem::path backup = back_up(arguments.text("--record")); !backup.empty()) {
      tell(fmt::format("the earlier recording is kept as {}", backup.string()));
    }
    server.record_to(arguments.text("--record"),
                     [](std::string_view warning) { tell(fmt::format("warning: {}", warning)); });
  }
  print(fmt::format("Serving {} at {}\n", server.name(), server.url()));
  flush_output();
  server.run(interrupted);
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
                  {"--allow-origin", "URL", "A web site whose pages may call this server", Given::kAnyNumber},
                  {"--record", "FILE", "Keep a scenario that replays the run"},
                  kSeedOption,
                  kSetOption,
                  kThreadsOption},
      .run = serve_scenario};
}

}  // namespace navsim::cli
