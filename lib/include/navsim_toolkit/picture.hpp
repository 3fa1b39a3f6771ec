// Draws a run or a path as a PNG or SVG file. The file's extension decides which.
#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

#include <navsim_toolkit/replay_source.hpp>
#include <navsim_toolkit/theme.hpp>

namespace navsim::toolkit {

inline constexpr auto kPictureExtensions = spellings(".png", ".svg");

struct RenderOptions {
  TickRange range{};  ///< The last tick is drawn. Trails and heat cover them all.
  bool trails = false;
  bool heat = false;
  std::optional<Area> area{};     ///< By default, every level of the map.
  std::optional<double> scale{};  ///< Pixels a cell. By default, the picture fits a screen.
  Theme theme = Theme::kLight;
};

/// Both throw InputError if the picture is too large or cannot be written.
void write_run_picture(const std::filesystem::path& file, ReplaySource& source, const RenderOptions& options);
void write_path_picture(const std::filesystem::path& file, const World& world, const PathQuery& query,
                        const Path& path, std::string_view title, std::string_view caption);

}  // namespace navsim::toolkit
