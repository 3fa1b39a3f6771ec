// Parses the command line, runs a subcommand, and turns its errors into an exit status.
#include <algorithm>
#include <csignal>
#include <new>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <fmt/format.h>

#include <navsim/flight_recorder.hpp>
#include <navsim/replay.hpp>

#include "console.hpp"
#include "subcommand.hpp"

namespace navsim::cli {
namespace {

std::string version_text() {
  return fmt::format(
      "navsim {}\nengine revision {}\nformats: scenario {}, golden {}, trace {}, snapshot {} (world {}), "
      "flight {}\n"
      "vector instructions: {}",
      NAVSIM_VERSION, kEngineRevision, kScenarioVersion, kGoldenVersion, kTraceVersion, kRunSnapshotVersion,
      kWorldSnapshotVersion, kFlightVersion, vector_targets().front());
}

/// Values stay text, as CLI11 would read `010` as eight.
void declare(CLI::App& app, const Subcommand& subcommand) {
  CLI::App& parser = *app.add_subcommand(std::string(subcommand.name), std::string(subcommand.help));
  parser.footer(
      fmt::format("Example:\n{}  navsim {} {}", subcommand.preparation, subcommand.name, subcommand.example));
  for (const auto& [name, value, help, given] : subcommand.options) {
    if (value.empty()) {
      parser.add_flag(std::string(name))->description(std::string(help))->disable_flag_override();
      continue;
    }
    CLI::Option& option = *parser.add_option(std::string(name));
    option.description(std::string(help))->type_name(std::string(value));
    option.required(given == Given::kOnce || given == Given::kAtLeastOnce);
    if (given == Given::kAnyNumber || given == Given::kAtLeastOnce) {
      name.starts_with('-') ? option.take_all() : option.expected(1, -1)->allow_extra_args();
    }
  }
}

[[noreturn]] void refuse_unknown(std::string_view noun, std::string_view word,
                                 std::span<const std::string_view> valid) {
  throw InputError(fmt::format("unknown {} `{}`; {}", noun, word, suggest(word, valid)));
}

void refuse_extras(const CLI::App& parser, std::string_view noun, std::span<const std::string_view> valid) {
  for (const std::string& extra : parser.remaining()) {
    if (extra != "--") {
      refuse_unknown(noun, extra, valid);
    }
  }
}

Arguments arguments_of(const CLI::App& parser, const Subcommand& subcommand) {
  Arguments arguments;
  std::vector<std::string_view> names;
  for (const Option& option : subcommand.options) {
    if (const std::vector<std::string>& values = parser.get_option(std::string(option.name))->results();
        !values.empty()) {
      if (std::ranges::count(values, "") != 0) {
        throw InputError(fmt::format("{} is empty", option.name));
      }
      arguments.add(option.name, values);
    }
    if (option.name.starts_with('-')) {
      names.push_back(option.name);
    }
  }
  refuse_extras(parser, "argument", names);
  return arguments;
}

ExitStatus dispatch(int argc, const char* const* argv) {
  const std::vector<Subcommand> subcommands{
      init_subcommand(),   check_subcommand(),  schema_subcommand(), bundle_subcommand(),
      run_subcommand(),    verify_subcommand(), diff_subcommand(),   sweep_subcommand(),
      merge_subcommand(),  path_subcommand(),   query_subcommand(),  view_subcommand(),
      render_subcommand(), bench_subcommand(),  trend_subcommand(),  serve_subcommand()};
  CLI::App app("A deterministic navigation engine: run scenarios, and prove that they replay.", "navsim");
  app.allow_extras()->require_subcommand(0, 1)->set_version_flag("--version", version_text);
  app.footer(
      "Example:\n  navsim init\n  navsim run scenario.yaml --watch\n\n`navsim SUBCOMMAND --help` tells more.");
  app.get_formatter()->column_width(28);
  std::vector<std::string_view> names;
  for (const Subcommand& subcommand : subcommands) {
    declare(app, subcommand);
    names.push_back(subcommand.name);
  }
  if (argc > 1 && std::string_view(argv[1]) == "help") {
    if (argc > 2 && std::ranges::count(names, argv[2]) == 0) {
      refuse_unknown("command", argv[2], names);
    }
    print(argc > 2 ? app.get_subcommand(argv[2])->help(app.get_name()) : app.help());
    return kSuccess;
  }
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    if (error.get_exit_code() != 0) {
      refuse_extras(app, "command", names);  // In `navsim do run`, report `do` and not a missing file.
    }
    return app.exit(error) == 0 ? kSuccess : kBadInput;
  }
  refuse_extras(app, "command", names);
  for (const Subcommand& subcommand : subcommands) {
    if (const CLI::App& parser = *app.get_subcommand(std::string(subcommand.name)); parser.parsed()) {
      return subcommand.run(arguments_of(parser, subcommand));
    }
  }
  tell(app.help());
  return kBadInput;
}

}  // namespace
}  // namespace navsim::cli

int main(int argc, char** argv) {
  namespace cli = navsim::cli;
  // A closed pipe or a file size limit then fails the write and does not kill the program, so that temporary
  // files are removed.
  static_cast<void>(std::signal(SIGPIPE, SIG_IGN));
  static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
  try {
    const cli::ExitStatus status = cli::dispatch(argc, argv);
    cli::flush_output();
    return status == cli::kInterrupted ? status + cli::interrupting_signal() : status;
  } catch (const cli::PipeClosed&) {
    return cli::kPipeClosed;
  } catch (const std::bad_alloc&) {
    cli::tell("navsim: out of memory");
  } catch (const std::exception& error) {
    cli::tell(error.what());
  }
  return cli::kBadInput;
}
