// navsim view
#include <algorithm>

#include <fmt/format.h>

#include <navsim_toolkit/text.hpp>
#include <navsim_toolkit/viewer.hpp>

#include "console.hpp"
#include "replay_input.hpp"
#include "scenario_files.hpp"

namespace navsim::cli {
namespace {

ExitStatus view_run(const Arguments& arguments) {
  toolkit::ReplaySource source = open_input(arguments);
  const std::filesystem::path out = output_of({&source.file(), 1}, arguments, spellings(".html", ".htm"));
  toolkit::ReplayRequest request{.range = range_of(source, arguments, kTicksOption.name)};
  std::optional<toolkit::ReplaySource> against;
  if (arguments.has("--against")) {
    request.against = &against.emplace(open_source(arguments, "--against"));
    if (arguments.has(kTicksOption.name)) {
      against->lengthen(request.range.last);
    } else {
      request.range.last = std::max(request.range.last, against->ticks().last);
    }
    if (against->ticks().last < request.range.first || against->ticks().first > request.range.last) {
      arguments.refuse("--against", fmt::format("a run with some of ticks {} to {}", request.range.first,
                                                request.range.last));
    }
    request.note = toolkit::tick_rate_note(source.tick_rate(), against->tick_rate());
    if (!request.note.empty()) {
      tell(request.note);
    }
    request.compares = true;
  }
  const toolkit::WrittenPage page = toolkit::write_replay_page(out, source, request);
  tell_departure(source.file(), source.departure());
  if (against) {
    tell_departure(against->file(), against->departure());
    const std::string noun = source.departure() || against->departure() ? "replays" : "runs";
    tell(page.comparison ? describe(*page.comparison) : "the " + noun + " are the same");
  }
  if (page.stride > 1) {
    tell(fmt::format("the page keeps one tick in {}; --from and --ticks show a stretch in full", page.stride));
  }
  if (page.agent_stride > 1) {
    tell(fmt::format("the page keeps one agent in {}", page.agent_stride));
  }
  print(out.string() + '\n');
  return kSuccess;
}

}  // namespace

Subcommand view_subcommand() {
  return {.name = "view",
          .help = "Write a run as one HTML file that replays it in a browser",
          .example = "scenarios/crossing.yaml --set avoidance=none --against scenarios/crossing.yaml",
          .options = {kInputOption,
                      {"--out", "FILE", "The page (default: navsim-out/<file>.html)"},
                      {"--against", "FILE", "Overlay this trace or scenario, and open where the two part"},
                      {"--from", "DURATION", "The first tick: 1200, or 20s"},
                      kTicksOption,
                      kSeedOption,
                      kSetOption},
          .run = view_run};
}

}  // namespace navsim::cli
