// How a world looks, for the viewer and the pictures alike: colours, ground, and where each level lies.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include <navsim/setup.hpp>

namespace navsim::cli {

enum class Theme : std::uint8_t { kLight, kDark };
constexpr auto names_of(Theme /*tag*/) { return spellings("light", "dark"); }

struct Ink {
  std::string_view name;
  std::uint32_t light;  ///< 0xRRGGBB.
  std::uint32_t dark;

  [[nodiscard]] constexpr std::uint32_t in(Theme theme) const { return theme == Theme::kDark ? dark : light; }
};

namespace ink {
inline constexpr Ink kPage{"page", 0xeef0f4, 0x0e1117};
inline constexpr Ink kPanel{"panel", 0xffffff, 0x171b24};
inline constexpr Ink kLine{"line", 0xd5dae2, 0x2c3341};
inline constexpr Ink kText{"text", 0x1b2230, 0xe6eaf2};
inline constexpr Ink kFaint{"faint", 0x5b6577, 0x97a1b4};

inline constexpr Ink kFloor{"floor", 0xfdfdfc, 0x1b202b};
inline constexpr Ink kIndoor{"indoor", 0xf6f1e7, 0x262733};
inline constexpr Ink kWall{"wall", 0x465064, 0x636e85};
inline constexpr Ink kRough{"rough", 0xe9ead3, 0x2c3327};
inline constexpr Ink kSlope{"slope", 0xe4e9f1, 0x273041};
inline constexpr Ink kSnag{"snag", 0xf4e3da, 0x3a2c2b};
inline constexpr Ink kSlow{"slow", 0xd5e9f5, 0x1c3547};
inline constexpr Ink kFast{"fast", 0xfaf3cf, 0x3a3722};
inline constexpr Ink kMark{"mark", 0x8d95a5, 0x737d91};
inline constexpr Ink kProp{"prop", 0xe2d2b3, 0x584a35};
inline constexpr Ink kDoor{"door", 0x96692a, 0xc9a165};

// After the colour-blind safe set of Okabe and Ito. Each of these also has a shape of its own.
inline constexpr Ink kNpc{"npc", 0x0072b2, 0x56b4e9};
inline constexpr Ink kSprint{"sprint", 0xe6b000, 0xf0e442};
inline constexpr Ink kStuck{"stuck", 0xc9460a, 0xf2703a};
inline constexpr Ink kBug{"bug", 0x009e73, 0x1fbf92};
inline constexpr Ink kGhost{"ghost", 0x7d1a5e, 0xffd3ee};

inline constexpr std::array kAll{kPage, kPanel, kLine,  kText,   kFaint, kFloor, kIndoor,
                                 kWall, kRough, kSlope, kSnag,   kSlow,  kFast,  kMark,
                                 kProp, kDoor,  kNpc,   kSprint, kStuck, kBug,   kGhost};
}  // namespace ink

/// In cells or in pixels; y grows downward.
struct Point {
  double x = 0;
  double y = 0;
};
using Stroke = std::vector<Point>;

struct Ground {
  char symbol;
  std::string_view name;  ///< In a legend.
  Ink fill;
  std::vector<Stroke> marks{};  ///< In cells, around the cell's centre.
};

/// The built-in kinds, floor first, and then the map's own.
[[nodiscard]] std::vector<Ground> grounds_of(const Map& map);

[[nodiscard]] std::size_t index_of(const Map& map, Cell cell);

/// Levels lie side by side, in rows of `across`, with `gap` cells between.
struct LevelLayout {
  explicit LevelLayout(std::int32_t width, std::int32_t height, std::int32_t levels);

  std::int32_t gap;
  std::int32_t across;
};

}  // namespace navsim::cli
