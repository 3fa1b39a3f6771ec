// Puts the layers of a picture together.
#include <algorithm>

#include <fmt/format.h>

#include <navsim_toolkit/picture.hpp>
#include <navsim_toolkit/text.hpp>

#include "picture/heat.hpp"
#include "picture/layers.hpp"
#include "picture/trails.hpp"

namespace navsim::toolkit {
namespace {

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

/// The area around a path on a large map, where a short path would otherwise be too small to see.
std::optional<Area> surroundings(const Map& map, const PathQuery& query, std::vector<Cell> cells) {
  constexpr std::int32_t kLargestWhole = 256;
  cells.insert(cells.end(), {query.from, query.to});
  const auto [west, east] = std::ranges::minmax(cells, {}, &Cell::x);
  const auto [north, south] = std::ranges::minmax(cells, {}, &Cell::y);
  const auto [lowest, highest] = std::ranges::minmax(cells, {}, &Cell::z);
  if (std::max(map.width, map.height) <= kLargestWhole || lowest.z != highest.z) {
    return std::nullopt;
  }
  const std::int32_t margin = 16 + std::max(east.x - west.x, south.y - north.y) / 8;
  return Area{std::max(west.x - margin, 0), std::max(north.y - margin, 0),
              std::min(east.x + margin, map.width - 1), std::min(south.y + margin, map.height - 1), lowest.z};
}

}  // namespace

void write_run_picture(const std::filesystem::path& file, ReplaySource& source, const RenderOptions& options) {
  Picture picture(file, Projection(source.map(), options.area, options.scale), options.theme);
  auto heat = options.heat ? std::optional(Heat(picture.projection(), source.tick_rate())) : std::nullopt;
  auto trails = options.trails ? std::optional(Trails(picture.projection())) : std::nullopt;
  source.play(options.range, [&](const FrameView& view) {
    if (heat) {
      heat->add(view.frame);
    }
    if (trails) {
      trails->add(view.frame);
    }
    if (view.frame.tick != options.range.last) {
      return;
    }
    draw_ground(picture, view.frame);
    if (heat) {
      heat->draw(picture);
    }
    draw_fixtures(picture, view.frame);
    if (trails) {
      trails->draw(picture);
    }
    if (!heat) {
      draw_agents(picture, view, !trails);
    }
    picture.save(source.name(), caption_of(view.frame, options.range, source.tick_rate(), options.heat));
  });
}

void write_path_picture(const std::filesystem::path& file, const World& world, const PathQuery& query,
                        const Path& path, std::string_view title, std::string_view caption) {
  Picture picture(file, Projection(world.map(), surroundings(world.map(), query, path.waypoints), {}),
                  Theme::kLight);
  const Frame frame = frame_of(world);
  draw_ground(picture, frame);
  draw_fixtures(picture, frame);
  draw_path(picture, query, path);
  picture.save(title, caption);
}

}  // namespace navsim::toolkit
