// navsim diff
#include <algorithm>

#include <fmt/format.h>

#include <navsim_toolkit/text.hpp>

#include "console.hpp"
#include "json.hpp"
#include "subcommand.hpp"

namespace navsim::cli {
namespace {

ExitStatus diff_traces(const Arguments& arguments) {
  TraceReader expected(arguments.text("A"));
  TraceReader actual(arguments.text("B"));
  const std::optional<Comparison> comparison = compare_traces(expected, actual);
  if (const std::string note = toolkit::tick_rate_note(expected.info().tick_rate, actual.info().tick_rate);
      !note.empty()) {
    tell(note);
  }
  if (arguments.has("--json")) {
    Json json;
    add_comparison(json, comparison);
    print(json_text(json));
  } else if (comparison) {
    print(describe(*comparison) + '\n');
  } else {
    print(fmt::format("the runs are the same, from tick {} to tick {}\n",
                      std::max(expected.info().first_tick, actual.info().first_tick), actual.info().last_tick));
  }
  return comparison ? kCheckFailed : kSuccess;
}

}  // namespace

Subcommand diff_subcommand() {
  return {.name = "diff",
          .help = "Name the first difference between two traces, and what it came to",
          .preparation = "  navsim run scenarios/hello.yaml --trace mine.navtrace\n",
          .example = "golden/hello.navtrace mine.navtrace",
          .options = {{"A", "FILE", "The trace that is expected", Given::kOnce},
                      {"B", "FILE", "The trace to compare with it", Given::kOnce},
                      kJsonOption},
          .run = diff_traces};
}

}  // namespace navsim::cli
