// navsim render
#include <algorithm>

#include <fmt/format.h>

#include "console.hpp"
#include "footage/footage.hpp"
#include "picture/heat.hpp"
#include "picture/layers.hpp"
#include "picture/trails.hpp"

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

std::string caption_of(const Frame& frame, TickRange range, std::int32_t tick_rate, bool is_heat) {
  std::string caption =
      range.first == range.last
          ? fmt::format("tick {} · {:.1f} s", grouped(frame.tick), static_cast<double>(frame.tick) / tick_rate)
          : fmt::format("ticks {} to {}", grouped(range.first), grouped(range.last));
  if (is_heat) {
    return caption + " · time that agents under way spent in each place";
  }
  for (const auto& [count, noun] : {std::pair(frame.npcs.rows, "NPC"), std::pair(frame.bugs.rows, "bug")}) {
    caption += count > 0 ? " · " + counted(static_cast<std::int64_t>(count), noun) : "";
  }
  return caption;
}

/// What is gathered over the ticks, and drawn at the last.
struct Exposure {
  Exposure(const std::filesystem::path& file, const Arguments& arguments, const Map& map,
           std::int32_t tick_rate)
      : picture(file, Projection(map, area_argument(arguments, map), arguments.number("--scale", 0.01, 512)),
                static_cast<Theme>(arguments.choice("--theme", names_of(Theme{})).value_or(0))) {
    if (arguments.has("--heat")) {
      heat.emplace(picture.projection(), tick_rate);
    }
    if (arguments.has("--trails")) {
      trails.emplace(picture.projection());
    }
  }

  void add(const Frame& frame) {
    if (heat) {
      heat->add(frame);
    }
    if (trails) {
      trails->add(frame);
    }
  }

  void draw(const Shot& shot) {
    draw_ground(picture, shot.frame);
    if (heat) {
      heat->draw(picture);
    }
    draw_fixtures(picture, shot.frame);
    if (trails) {
      trails->draw(picture);
    }
    if (!heat) {
      draw_agents(picture, shot, !trails);
    }
  }

  Picture picture;
  std::optional<Heat> heat;
  std::optional<Trails> trails;
};

ExitStatus render_run(const Arguments& arguments) {
  Footage footage(arguments);
  const std::filesystem::path out = output_of(footage.file(), arguments, kPictureExtensions);
  TickRange range = range_of(footage, arguments, "--tick");
  if (!arguments.has("--heat") && !arguments.has("--trails")) {
    if (arguments.has("--from")) {
      throw InputError("--from needs --trails or --heat; for one tick, give --tick");
    }
    range.first = range.last;
  }
  std::optional<Exposure> exposure;
  footage.play(range, [&](const Shot& shot) {
    if (!exposure) {
      exposure.emplace(out, arguments, *shot.frame.map, footage.tick_rate());
    }
    exposure->add(shot.frame);
    if (shot.frame.tick == range.last) {
      exposure->draw(shot);
      exposure->picture.save(footage.name(),
                             caption_of(shot.frame, range, footage.tick_rate(), arguments.has("--heat")));
    }
  });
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
