#include "replay_input.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "console.hpp"
#include "file_guards.hpp"
#include "scenario_files.hpp"

namespace navsim::cli {
namespace {

std::optional<Tick> tick_in(toolkit::ReplaySource& source, const Arguments& arguments,
                            std::string_view option) {
  const std::optional<Tick> tick = arguments.tick(option, source.tick_rate());
  source.lengthen(tick.value_or(0));
  if (const auto [first, last] = source.ticks(); tick && (*tick < first || *tick > last)) {
    arguments.refuse(option, fmt::format("a tick of the run, from {} to {}", first, last));
  }
  return tick;
}

}  // namespace

toolkit::ReplaySource open_source(const Arguments& arguments, std::string_view option) {
  toolkit::ReplaySource source(arguments.text(option));
  if (const Scenario* const scenario = source.scenario()) {
    tell_warnings(scenario->warnings);
  }
  source.on_progress([bar = std::shared_ptr<Progress>()](Tick tick, Tick last) mutable {
    bar = bar ? bar : std::make_shared<Progress>(last, "tick");
    tick < last ? bar->show(tick) : bar.reset();
  });
  return source;
}

toolkit::ReplaySource open_input(const Arguments& arguments) {
  toolkit::ReplaySource source = open_source(arguments, kInputOption.name);
  if (Scenario* const scenario = source.scenario()) {
    adjust_scenario(*scenario, arguments);
  } else if (arguments.has(kSeedOption.name) || arguments.has(kSetOption.name)) {
    throw InputError(source.file().string() + ": this is a trace, and --seed and --set need a scenario");
  }
  return source;
}

std::filesystem::path output_of(std::span<const std::filesystem::path> inputs, const Arguments& arguments,
                                std::span<const std::string_view> extensions) {
  std::filesystem::path out =
      arguments.text("--out", ("navsim-out" / inputs.front().stem().concat(extensions.front())).string());
  check_extension(arguments, "--out", out, extensions);
  const std::string extension = toolkit::to_lower(out.extension().string());
  Output kind = Output::kPage;
  for (const auto& [ending, other] :
       {std::pair{".png", Output::kPng}, std::pair{".svg", Output::kSvg}, std::pair{".txt", Output::kRows}}) {
    kind = extension == ending ? other : kind;
  }
  check_output("--out", out, kind, inputs);
  return out;
}

toolkit::TickRange range_of(toolkit::ReplaySource& source, const Arguments& arguments, std::string_view last) {
  const Tick end = tick_in(source, arguments, last).value_or(source.ticks().last);
  const Tick start = tick_in(source, arguments, "--from").value_or(source.ticks().first);
  if (start > end) {
    arguments.refuse("--from", fmt::format("no later than the last tick, {}", end));
  }
  return {start, end};
}

}  // namespace navsim::cli
