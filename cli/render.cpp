// navsim render
#include <algorithm>

#include <fmt/format.h>

#include <navsim_toolkit/picture.hpp>
#include <navsim_toolkit/text.hpp>

#include "console.hpp"
#include "replay_input.hpp"
#include "scenario_files.hpp"

namespace navsim::cli {
namespace {

std::optional<Area> area_argument(const Arguments& arguments, const Map& map) {
  if (!arguments.has("--area")) {
    return std::nullopt;
  }
  std::vector<std::uint64_t> at = arguments.wholes("--area", ",");
  if (at.size() == 4) {
    at.push_back(0);
  }
  if (at.size() != 5 || at[0] > at[2] || at[1] > at[3] || std::cmp_greater_equal(at[2], map.width) ||
      std::cmp_greater_equal(at[3], map.height) || std::cmp_greater_equal(at[4], map.levels)) {
    arguments.refuse("--area", fmt::format("x0,y0,x1,y1[,z] within 0,0,{},{},{}", map.width - 1, map.height - 1,
                                           map.levels - 1));
  }
  const auto part = [&](std::size_t i) { return static_cast<std::int32_t>(at[i]); };
  return Area{part(0), part(1), part(2), part(3), part(4)};
}

/// With a blank line between levels.
std::string rows_text(const Map& map, std::optional<Area> only) {
  const Area area = only.value_or(Area{0, 0, map.width - 1, map.height - 1, 0});
  std::string text;
  for (std::int32_t z = area.z; z <= (only ? area.z : map.levels - 1); ++z) {
    text += text.empty() ? "" : "\n";
    for (std::int32_t y = area.y0; y <= area.y1; ++y) {
      text.append(map.cells, (z * map.height + y) * map.width + area.x0, area.x1 - area.x0 + 1) += '\n';
    }
  }
  return text;
}

/// Without --tick no world is built, so the rows can be seen even when an NPC starts inside a wall.
void write_rows(const std::filesystem::path& out, toolkit::ReplaySource& source, const Arguments& arguments) {
  for (const std::string_view option : {"--trails", "--heat", "--from", "--scale", "--theme"}) {
    if (arguments.has(option)) {
      throw InputError(fmt::format("{} is for a picture, and {} gets the map's rows", option, out.string()));
    }
  }
  const std::optional<Area> area = area_argument(arguments, source.map());
  if (!arguments.has("--tick")) {
    write_file(out, rows_text(source.map(), area));
    return;
  }
  const Tick tick = range_of(source, arguments, "--tick").last;
  TraceReader& trace = source.trace();
  trace.seek(tick);
  write_file(out, rows_text(*trace.frame().map, area));
}

void write_picture(const std::filesystem::path& out, toolkit::ReplaySource& source,
                   const Arguments& arguments) {
  toolkit::RenderOptions options{.range = range_of(source, arguments, "--tick"),
                                 .trails = arguments.has("--trails"),
                                 .heat = arguments.has("--heat"),
                                 .area = area_argument(arguments, source.map()),
                                 .scale = arguments.number("--scale", 0.01, 512),
                                 .theme = static_cast<toolkit::Theme>(
                                     arguments.choice("--theme", names_of(toolkit::Theme{})).value_or(0))};
  if (!options.heat && !options.trails) {
    if (arguments.has("--from")) {
      throw InputError("--from needs --trails or --heat; for one tick, give --tick");
    }
    options.range.first = options.range.last;
  }
  toolkit::write_run_picture(out, source, options);
}

ExitStatus render_run(const Arguments& arguments) {
  toolkit::ReplaySource source = open_input(arguments);
  // A level may be a picture, which must not be drawn over.
  std::vector<std::filesystem::path> inputs{source.file()};
  if (const Scenario* const scenario = source.scenario()) {
    inputs.insert(inputs.end(), scenario->files.begin(), scenario->files.end());
  }
  const std::filesystem::path out = output_of(inputs, arguments, spellings(".png", ".svg", ".txt"));
  (toolkit::to_lower(out.extension().string()) == ".txt" ? write_rows : write_picture)(out, source, arguments);
  tell_departure(source.file(), source.departure());
  print(out.string() + '\n');
  return kSuccess;
}

}  // namespace

Subcommand render_subcommand() {
  return {
      .name = "render",
      .help = "Draw one tick, trails or congestion as PNG or SVG, or write the map as rows",
      .example = "scenarios/crossing.yaml --tick 10s --trails --out crossing.png",
      .options = {kInputOption,
                  {"--out", "FILE", "A .png, a .svg, or a .txt for the rows (default: navsim-out/<file>.png)"},
                  {"--tick", "DURATION",
                   "The tick to draw: 1200, or 20s (default: the last; for rows, the map as it was read)"},
                  {"--trails", "", "Draw where agents went, up to that tick"},
                  {"--heat", "", "Draw how long agents under way spent in each cell"},
                  {"--from", "DURATION", "The first tick of the trails or the heat"},
                  {"--area", "X0,Y0,X1,Y1[,Z]", "Draw only these cells"},
                  {"--scale", "PIXELS", "The size of a cell (default: to fit a screen)"},
                  {"--theme", "light|dark", "The colours (default: light)"},
                  kSeedOption,
                  kSetOption},
      .run = render_run};
}

}  // namespace navsim::cli
