// navsim render
#include <algorithm>

#include <fmt/format.h>

#include <navsim_toolkit/picture.hpp>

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

ExitStatus render_run(const Arguments& arguments) {
  toolkit::ReplaySource source = open_input(arguments);
  const std::filesystem::path out = output_of(source.file(), arguments, toolkit::kPictureExtensions);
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
  tell_departure(source.file(), source.departure());
  print(out.string() + '\n');
  return kSuccess;
}

}  // namespace

Subcommand render_subcommand() {
  return {.name = "render",
          .help = "Draw one tick, trails or congestion as PNG or SVG",
          .example = "scenarios/crossing.yaml --tick 10s --trails --out crossing.png",
          .options = {kInputOption,
                      {"--out", "FILE", "A .png or .svg (default: navsim-out/<file>.png)"},
                      {"--tick", "DURATION", "The tick to draw: 1200, or 20s (default: the last)"},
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
