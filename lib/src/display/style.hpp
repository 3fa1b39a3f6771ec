// The colours and the layout of levels, which pictures and the viewer share.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include <navsim/setup.hpp>
#include <navsim_toolkit/theme.hpp>

namespace navsim::toolkit {

struct Colour {
  std::string_view name;
  std::uint32_t light;  ///< 0xRRGGBB.
  std::uint32_t dark;

  [[nodiscard]] constexpr std::uint32_t in(Theme theme) const { return theme == Theme::kDark ? dark : light; }
};

namespace palette {
inline constexpr Colour kPage{"page", 0xeef0f4, 0x0e1117};
inline constexpr Colour kPanel{"panel", 0xffffff, 0x171b24};
inline constexpr Colour kLine{"line", 0xd5dae2, 0x2c3341};
inline constexpr Colour kText{"text", 0x1b2230, 0xe6eaf2};
inline constexpr Colour kFaint{"faint", 0x5b6577, 0x97a1b4};

inline constexpr Colour kFloor{"floor", 0xfdfdfc, 0x1b202b};
inline constexpr Colour kIndoor{"indoor", 0xf6f1e7, 0x262733};
inline constexpr Colour kWall{"wall", 0x465064, 0x636e85};
inline constexpr Colour kRough{"rough", 0xe9ead3, 0x2c3327};
inline constexpr Colour kSlope{"slope", 0xe4e9f1, 0x273041};
inline constexpr Colour kSnag{"snag", 0xf4e3da, 0x3a2c2b};
inline constexpr Colour kSlow{"slow", 0xd5e9f5, 0x1c3547};
inline constexpr Colour kWater{"water", 0xa3cbec, 0x14406b};
inline constexpr Colour kFast{"fast", 0xfaf3cf, 0x3a3722};
inline constexpr Colour kMark{"mark", 0x8d95a5, 0x737d91};
inline constexpr Colour kProp{"prop", 0xe2d2b3, 0x584a35};
inline constexpr Colour kDoor{"door", 0x96692a, 0xc9a165};

// From Okabe and Ito's palette for colour-blind readers. Each of these states also has its own shape.
inline constexpr Colour kNpc{"npc", 0x0072b2, 0x56b4e9};
inline constexpr Colour kSprint{"sprint", 0xe6b000, 0xf0e442};
inline constexpr Colour kStuck{"stuck", 0xc9460a, 0xf2703a};
inline constexpr Colour kBug{"bug", 0x009e73, 0x1fbf92};
inline constexpr Colour kLink{"link", 0xb5588d, 0xcc79a7};
inline constexpr Colour kGhost{"ghost", 0x7d1a5e, 0xffd3ee};

inline constexpr std::array kAll{kPage,  kPanel,  kLine,  kText, kFaint, kFloor, kIndoor, kWall,
                                 kRough, kSlope,  kSnag,  kSlow, kFast,  kMark,  kProp,   kDoor,
                                 kNpc,   kSprint, kStuck, kBug,  kGhost, kWater, kLink};
}  // namespace palette

/// In cells or in pixels; y grows downward.
struct Point {
  double x = 0;
  double y = 0;
};
using Polyline = std::vector<Point>;

/// A cell's index in Map::cells.
[[nodiscard]] std::size_t index_of(const Map& map, Cell cell);

/// Levels lie side by side, in rows of `across`, with `gap` cells between.
struct LevelLayout {
  explicit LevelLayout(std::int32_t width, std::int32_t height, std::int32_t levels);

  std::int32_t gap;
  std::int32_t across;
};

}  // namespace navsim::toolkit
