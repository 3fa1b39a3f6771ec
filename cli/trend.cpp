// navsim trend
#include "bench/trend.hpp"

#include <fmt/format.h>

#include "bench/trend_page.hpp"
#include "console.hpp"
#include "file_guards.hpp"
#include "json.hpp"
#include "subcommand.hpp"

namespace navsim::cli {
namespace {

std::string trend_table(std::span<const bench::Trend> trends) {
  std::string text = fmt::format("{:<28}{:>8}{:>10}{:>10}{:>8}{:>10}\n", "benchmark", "results", "level",
                                 "latest", "noise", "overall");
  for (const bench::Trend& trend : trends) {
    text += fmt::format("{:<28}{:>8}{:>10}{:>10}{:>7.1f}%{:>+9.1f}%\n", *trend.name,
                        trend.series->readings.size(), time_text(trend.fit.levels.back().seconds),
                        time_text(trend.series->readings.back().seconds), 100 * trend.fit.noise,
                        trend.overall_percent());
  }
  return text;
}

std::string step_list(std::span<const bench::Change> changes) {
  std::string text;
  const bench::StoredRun* last = nullptr;
  for (const auto& [trend, step] : changes) {
    if (const bench::StoredRun& run = trend->run(step.at); std::exchange(last, &run) != &run) {
      text += fmt::format("\n{} ({})\n", run.file.string(), run.date);
    }
    text += fmt::format(
        "  {:<26}{:>10} ->{:>9}{}  {}\n", *trend->name, time_text(step.before), time_text(step.after),
        painted(fmt::format("{:>+8.1f}%", step.percent()), step.percent() > 0 ? Colour::kRed : Colour::kGreen),
        trend->circumstances(step));
  }
  return text;
}

ExitStatus show_trend(const Arguments& arguments) {
  const double threshold = arguments.number("--threshold", 0, 1e6).value_or(5);
  const std::string folder = arguments.text("folder");
  const std::vector<std::filesystem::path> files = bench::result_files(folder);
  if (arguments.has("--out")) {
    check_extension(arguments, "--out", arguments.text("--out"), spellings(".html", ".htm"));
    check_output(arguments, "--out", Output::kTrendPage, files);
  }
  const bench::History history = bench::read_history(folder, files);
  for (const auto& [file, reason] : history.skipped) {
    tell(fmt::format("skipped {} ({})", file.string(), reason));
  }
  for (const auto& [file, reason] : history.damaged) {
    tell(fmt::format("{}: {}", file.string(), reason));
  }
  if (history.runs.empty()) {
    throw InputError(folder + ": it has no results that can be read; write some with `navsim bench --out`");
  }
  const std::vector<bench::Trend> trends = bench::find_trends(history, threshold);
  if (arguments.has("--out")) {
    write_file(arguments.text("--out"), bench::trend_page(history, trends, threshold));
  }
  if (arguments.has("--json")) {
    print(json_text(bench::trend_json(history, trends)));
  } else {
    const std::vector<bench::Change> changes = bench::changes_of(trends);
    print(fmt::format(
        "{}{}\n{} of over {}% in {}{}\n", trend_table(trends), step_list(changes),
        counted(std::ssize(changes), "lasting step"), threshold, counted(std::ssize(history.runs), "run"),
        history.damaged.empty() ? "" : ", without " + counted(std::ssize(history.damaged), "damaged file")));
  }
  return history.damaged.empty() ? kSuccess : kBadInput;
}

}  // namespace

Subcommand trend_subcommand() {
  return {
      .name = "trend",
      .help = "Find where benchmarks became slower or faster, in a folder of results",
      .preparation = "  navsim bench --filter 'crowd/1000$' --out history/first.json\n",
      .example = "history --out trend.html",
      .options = {{"folder", "DIR", "The files that `bench --out` wrote, one for each commit", Given::kOnce},
                  {"--out", "FILE", "Write a page with a plot of each benchmark"},
                  {"--threshold", "PERCENT", "The least step that counts (default: 5)"},
                  kJsonOption},
      .run = show_trend};
}

}  // namespace navsim::cli
