#include "bench/trend_page.hpp"

#include <fmt/format.h>

#include <navsim_toolkit/text.hpp>

#include "bench/baseline.hpp"
#include "bench/trend_plot.hpp"

namespace navsim::bench {
namespace {

using toolkit::counted;
using toolkit::markup_text;
using toolkit::time_text;

constexpr std::string_view kPageHead = R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
)";

constexpr std::string_view kPageStyle = R"(
:root { color-scheme: light dark; --page: #f5f6f8; --panel: #fff; --text: #1c2128; --faint: #5c6672;
  --line: #dde1e6; --dot: #0072b2; --slower: #c43e00; --faster: #00795a; --digest: #9a4fb5; --machine: #a87400 }
@media (prefers-color-scheme: dark) {
  :root { --page: #14171b; --panel: #1d2127; --text: #e4e8ed; --faint: #98a2ae; --line: #333a43;
    --dot: #56b4e9; --slower: #ff8a57; --faster: #3fcf9f; --digest: #d39bea; --machine: #e6b84a }
}
body { max-width: 1240px; margin: auto; padding: 20px; background: var(--page); color: var(--text);
  font: 14px/1.45 system-ui, sans-serif; overflow-wrap: anywhere }
h1 { margin: 0; font-size: 22px }
h2 { margin: 24px 0 8px; font-size: 16px }
h3 { margin: 0; font-size: 14px }
p { margin: 2px 0; color: var(--faint) }
a { color: inherit }
.panel { padding: 10px 14px; border: 1px solid var(--line); border-radius: 8px; background: var(--panel) }
.panel:target { outline: 2px solid var(--dot) }
.list { overflow-x: auto }
.damaged { border-color: var(--slower) }
table { width: 100%; min-width: 720px; border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: 4px 16px 4px 0; text-align: left; vertical-align: top; overflow-wrap: break-word }
th { color: var(--faint); font-weight: 500 }
tbody + tbody, thead + tbody { border-top: 1px solid var(--line) }
.number { text-align: right; white-space: nowrap }
.slower { color: var(--slower); font-weight: 600 }
.faster { color: var(--faster); font-weight: 600 }
.key { display: flex; flex-wrap: wrap; gap: 2px 18px; margin-bottom: 10px }
.plots { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(100%, 460px), 1fr)); gap: 12px }
.plots .panel { max-width: 860px; content-visibility: auto; contain-intrinsic-height: auto 270px }
svg { display: block; width: 100%; fill: none }
svg text { fill: var(--faint); font-size: 11px }
circle { fill: var(--dot); fill-opacity: 0.75; stroke: transparent; stroke-width: 6 }
circle:hover { stroke: var(--dot) }
.dense { stroke: var(--dot); stroke-opacity: 0.55; stroke-width: 2; stroke-linecap: round }
.beyond { color: var(--dot); fill: currentColor }
.grid { stroke: var(--line) }
.axis { stroke: var(--faint) }
.level { color: var(--text); stroke: currentColor; stroke-width: 1.4; pointer-events: none }
.digest { color: var(--digest); fill: currentColor }
.machine { color: var(--machine); fill: currentColor; stroke: currentColor; stroke-dasharray: 4 3 }
.step path { stroke: currentColor; stroke-width: 3 }
.step .leader { stroke-width: 1; stroke-opacity: 0.4 }
.step text { fill: currentColor; font-size: 12px }
)";

constexpr std::string_view kPlotKey = R"(<p class="key">
<span><span class="beyond">●</span> a result's median</span>
<span><span class="beyond">▲</span> off the scale</span>
<span><span class="level">━</span> level</span>
<span><span class="slower">┃</span> slower</span>
<span><span class="faster">┃</span> faster</span>
<span><span class="digest">◆</span> new digest</span>
<span><span class="machine">■</span> new machine</span></p>
)";

std::string left_out_section(std::string_view heading, std::string_view style, std::span<const LeftOut> files) {
  std::string items;
  for (const auto& [file, reason] : files) {
    items += fmt::format("<div><b>{}</b>: {}</div>\n", markup_text(file.string()), markup_text(reason));
  }
  return files.empty() ? "" : fmt::format("<h2>{}</h2>\n<div class=\"{}\">{}</div>\n", heading, style, items);
}

/// The newest come first, and the steps at one file are grouped.
std::string steps_section(const History& history, std::span<const Trend> trends, double threshold) {
  const std::vector<Change> changes = changes_of(trends);
  if (changes.empty()) {
    return fmt::format("<h2>Steps</h2>\n<div class=\"panel\">No lasting step of over {}% was found.</div>\n",
                       threshold);
  }
  std::map<const StoredRun*, std::string, std::greater<>> groups;
  for (const auto& [trend, step] : changes) {
    const StoredRun& run = trend->run(step.at);
    std::string& rows = groups[&run];
    rows += rows.empty()
                ? fmt::format("<tr><td><b>{}</b><td>{}", file_markup(history, run), markup_text(run.date))
                : "<tr><td><td>";
    rows += fmt::format(R"(<td><a href="#plot-{}">{}</a><td class="number {}">{:+.1f}%)"
                        R"(<td class="number">{} → {}<td>{})"
                        "\n",
                        trend - trends.data(), markup_text(*trend->name),
                        name_of(verdict_of(step.percent(), 0)), step.percent(), time_text(step.before),
                        time_text(step.after), markup_text(trend->circumstances(step)));
  }
  std::string html = R"(<h2>Steps</h2>
<div class="panel list"><table>
<thead><tr><th>First seen in<th>Date<th>Benchmark<th class="number">Change<th class="number">Level<th>With it
)";
  for (const auto& [run, rows] : groups) {
    html += "<tbody>" + rows;
  }
  return html + "</table></div>\n";
}

std::string plots_section(std::span<const Trend> trends) {
  std::string html = fmt::format("<h2>Benchmarks</h2>\n{}<div class=\"plots\">\n", kPlotKey);
  for (std::size_t i = 0; i < trends.size(); ++i) {
    const Trend& trend = trends[i];
    html += fmt::format(
        "<section class=\"panel\" id=\"plot-{}\"><h3>{}</h3>\n<p>{} now · {:+.1f}% overall · "
        "noise {:.1f}% · {}</p>\n{}</section>\n",
        i, markup_text(*trend.name), time_text(trend.fit.levels.back().seconds), trend.overall_percent(),
        100 * trend.fit.noise, counted(std::ssize(trend.series->readings), "result"), trend_plot(trend));
  }
  return html + "</div>\n";
}

}  // namespace

std::string trend_page(const History& history, std::span<const Trend> trends, double threshold) {
  const std::string folder = markup_text(history.folder.string());
  return fmt::format(
      "{0}<title>{1} · navsim trend</title>\n<style>{2}</style>\n<h1>Benchmark history of {1}</h1>\n"
      "<p>{3} of {4}, from {5} to {6}</p>\n{7}{8}{9}{10}</html>\n",
      kPageHead, folder, kPageStyle, counted(std::ssize(history.runs), "run"),
      counted(std::ssize(trends), "benchmark"), markup_text(history.runs.front().date),
      markup_text(history.runs.back().date),
      left_out_section("Damaged files, left out", "panel damaged", history.damaged),
      steps_section(history, trends, threshold), plots_section(trends),
      left_out_section("Skipped files", "panel", history.skipped));
}

}  // namespace navsim::bench
