// How agents, doors, links, exits and terrain look, as data. Pictures draw these shapes, and the viewer's page
// gets them as JSON, so each is defined here alone.
#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include <navsim/views.hpp>

#include "display/style.hpp"

namespace navsim::toolkit {

/// A length in pixels, which depends on the size that a shape is drawn at.
struct Length {
  double relative = 0;  ///< Times the size.
  double pixels = 0;    ///< Added to that.
  double least = 0;
  double most = 1e9;

  [[nodiscard]] double at(double size) const { return std::clamp(relative * size + pixels, least, most); }
};

enum class Primitive : std::uint8_t { kDisc, kRing, kSquare, kPolygon, kLine };
constexpr auto names_of(Primitive /*tag*/) { return spellings("disc", "ring", "square", "polygon", "line"); }

struct ShapePart {
  Primitive primitive;
  Colour colour;
  double opacity = 1;
  Polyline points{Point{}};  ///< Its centre or its corners, in units of the size. The shape faces +x.
  Length radius{};           ///< For a square, half its side.
  Length width{};            ///< Of a ring or a line. For a square, the radius of its corners.
  double min_size = 0;       ///< At smaller sizes, the part is left out.
};

/// An agent's shape is drawn at the size of its radius, and any other at the size of a cell.
struct Shape {
  double legend_size = 0;
  std::vector<ShapePart> parts{};  ///< From the bottom up.
};

/// By their names in a legend: each mood, "player", "flier", "bug", "destination", "exit", and such as "open
/// door". The end of a link faces its other end.
[[nodiscard]] const std::map<std::string_view, Shape>& shapes();

inline constexpr double kBugRadius = 0.4;    ///< Cells.
inline constexpr double kPropInset = 0.06;   ///< Cells between a prop's box and its footprint's edge.
inline constexpr double kPropCorner = 0.16;  ///< The radius of the box's corners, in cells.
inline constexpr double kWalkablePropOpacity = 0.45;

/// The line between the ends of a link.
struct LinkLine {
  Colour colour;
  double opacity = 0.55;
  double width = 2;  ///< Pixels.
};
inline constexpr LinkLine kOpenLinkLine{palette::kLink};
inline constexpr LinkLine kClosedLinkLine{.colour = palette::kMark, .width = 1};

/// The visual state of an NPC, which picks its shape.
enum class Mood : std::uint8_t { kUnderWay, kAtRest, kSprinting, kStuck, kInactive, kHolding };
constexpr auto names_of(Mood /*tag*/) {
  return spellings("under way", "at rest", "sprinting", "stuck", "inactive", "holding");
}

[[nodiscard]] Mood mood_of(const NpcState& npc);
/// What an NPC's bubble says of its activity. Empty for the ordinary ones, which its shape shows well enough.
[[nodiscard]] std::string activity_caption(Activity activity, bool has_name);

/// How one kind of cell is drawn.
struct Ground {
  char symbol;
  std::string_view name;  ///< In a legend.
  Colour fill;
  Shape marks{};
};

/// The built-in kinds of cell, floor first, and then the map's own.
[[nodiscard]] std::vector<Ground> grounds_of(const Map& map);

}  // namespace navsim::toolkit
