#include "display/shapes.hpp"

#include "display/frame_view.hpp"

namespace navsim::toolkit {
namespace {

using enum Primitive;

constexpr double kLegendCell = 16;

/// Thin lines on a cell, over the parts that are given.
Shape marks(std::initializer_list<Polyline> lines, Colour colour = palette::kMark,
            std::vector<ShapePart> parts = {}) {
  for (const Polyline& line : lines) {
    parts.push_back(
        {.primitive = kLine, .colour = colour, .points = line, .width = {.relative = 1.0 / 16, .least = 1}});
  }
  return {kLegendCell, std::move(parts)};
}

ShapePart rounded_square(Colour colour, double opacity, double side, double corner) {
  return {.primitive = kSquare, .colour = colour, .opacity = opacity, .radius = {side / 2}, .width = {corner}};
}

/// A disc with a dart that shows its facing, over the parts that are given.
Shape npc_shape(Colour colour, double opacity, std::vector<ShapePart> parts = {}) {
  parts.push_back({.primitive = kDisc, .colour = colour, .opacity = opacity, .radius = {0.94}});
  parts.push_back({.primitive = kPolygon,
                   .colour = palette::kFloor,
                   .points = {{0.84, 0}, {-0.2, 0.34}, {-0.2, -0.34}},
                   .min_size = 3});
  return {6, std::move(parts)};
}

ShapePart speed_line(double y) {
  return {.primitive = kLine,
          .colour = palette::kSprint,
          .points = {{-1.15, y}, {-1.9, y}},
          .width = {.relative = 0.2, .least = 1}};
}

/// `side` is 1 for the right wing, and -1 for the left.
ShapePart wing(double side) {
  Polyline corners{{0.7, 0.5 * side}, {-0.75, 1.75 * side}, {-0.55, 0.5 * side}};
  if (side < 0) {
    std::ranges::reverse(corners);
  }
  return {.primitive = kPolygon, .colour = palette::kText, .opacity = 0.75, .points = corners};
}

/// A ring, with the parts that are given inside it.
Shape link_end(Colour colour, std::vector<ShapePart> parts = {}) {
  parts.insert(parts.begin(),
               {{.primitive = kDisc, .colour = palette::kFloor, .radius = {0.4, 0, 3}},
                {.primitive = kRing, .colour = colour, .radius = {0.4, 0, 3}, .width = {0.08, 0, 1.5}}});
  return {kLegendCell, std::move(parts)};
}

std::map<std::string_view, Shape> make_shapes() {
  using namespace palette;
  constexpr Length kTwoPixels{.pixels = 2};
  const ShapePart alarm{.primitive = kRing, .colour = kStuck, .radius = {1.25, 2}, .width = kTwoPixels};
  const ShapePart outline{.primitive = kRing, .colour = kText, .radius = {1}, .width = kTwoPixels};
  const ShapePart diamond{.primitive = kPolygon, .colour = kBug, .points = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}}};
  const ShapePart target{
      .primitive = kRing, .colour = kNpc, .opacity = 0.8, .radius = {0.28, 0, 3, 9}, .width = {.pixels = 1.5}};
  const ShapePart dot{.primitive = kDisc, .colour = kNpc, .opacity = 0.8, .radius = {0.28 / 3, 0, 1, 3}};
  const ShapePart door = rounded_square(kDoor, 1, 0.9, 0.12);
  const ShapePart keyhole{.primitive = kDisc, .colour = kFloor, .points = {{0, -0.1}}, .radius = {0.14}};
  const ShapePart slot{.primitive = kLine, .colour = kFloor, .points = {{0, 0}, {0, 0.22}}, .width = {0.12}};
  const ShapePart onward{
      .primitive = kPolygon, .colour = kLink, .points = {{0.32, 0}, {-0.24, 0.15}, {-0.24, -0.15}}};
  const ShapePart barrier{
      .primitive = kLine, .colour = kMark, .points = {{0, -0.25}, {0, 0.25}}, .width = {0.14, 0, 1}};
  const ShapePart rim{.primitive = kDisc, .colour = kFloor, .radius = {1.05}};
  const ShapePart body{.primitive = kDisc, .colour = kMark, .opacity = 0.35, .radius = {0.94}};
  const ShapePart base{.primitive = kSquare, .colour = kNpc, .opacity = 0.4, .radius = {1.05}, .width = {0.15}};
  return {{name_of(Mood::kUnderWay), npc_shape(kNpc, 1)},
          {name_of(Mood::kAtRest), npc_shape(kNpc, 0.55)},
          {name_of(Mood::kSprinting), npc_shape(kSprint, 1, {speed_line(-0.45), speed_line(0.45)})},
          {name_of(Mood::kStuck), npc_shape(kStuck, 1, {alarm})},
          {name_of(Mood::kInactive), npc_shape(kMark, 0.5)},
          {name_of(Mood::kHolding), npc_shape(kNpc, 1, {base})},
          {"flier", {4.5, {wing(1), wing(-1), rim, body}}},
          {"open link", link_end(kLink, {onward})},
          {"closed link", link_end(kMark, {barrier})},
          {"end of a one-way link", link_end(kLink)},
          {"player", {6, {outline}}},
          {"bug", {7, {diamond}}},
          {"destination", {6 / 0.28, {target, dot}}},
          {"open door", {kLegendCell, {door, rounded_square(kFloor, 1, 0.76, 0.07)}}},
          {"closed door", {kLegendCell, {door}}},
          {"locked door", {kLegendCell, {door, keyhole, slot}}},
          {"exit", marks({{{-0.22, -0.22}, {0, 0}, {0.22, -0.22}}, {{-0.22, 0.02}, {0, 0.24}, {0.22, 0.02}}},
                         kBug, {rounded_square(kBug, 0.25, 0.9, 0.12)})}};
}

Ground slope(char symbol, double east, double south) {
  const auto at = [&](double ahead, double aside) {
    return Point{ahead * east - aside * south, ahead * south + aside * east};
  };
  return {symbol, "slope", palette::kSlope, marks({{at(-0.1, -0.2), at(0.12, 0), at(-0.1, 0.2)}})};
}

Polyline bar(double y, double half_width) { return {{-half_width, y}, {half_width, y}}; }
Polyline ripple(double y) { return {{-0.3, y + 0.06}, {-0.1, y - 0.06}, {0.1, y + 0.06}, {0.3, y - 0.06}}; }

}  // namespace

const std::map<std::string_view, Shape>& shapes() {
  static const std::map<std::string_view, Shape> all = make_shapes();
  return all;
}

Mood mood_of(const NpcState& npc) {
  if (npc.activity == Activity::kInactive || npc.activity == Activity::kOffline) {
    return Mood::kInactive;
  }
  if (npc.stuck || npc.sprinting) {
    return npc.stuck ? Mood::kStuck : Mood::kSprinting;
  }
  if (npc.activity == Activity::kHolding) {
    return Mood::kHolding;
  }
  const bool is_moved = npc.activity == Activity::kDriving || npc.activity == Activity::kPushed;
  return is_under_way(npc) || is_moved ? Mood::kUnderWay : Mood::kAtRest;
}

std::string activity_caption(Activity activity, bool has_name) {
  const bool is_ordinary = activity == Activity::kIdle || activity == Activity::kWalking ||
                           (!has_name && activity == Activity::kWandering);
  std::string caption(is_ordinary ? "" : name_of(activity));
  std::ranges::replace(caption, '_', ' ');
  return caption;
}

std::vector<Ground> grounds_of(const Map& map) {
  const Polyline steps{{-0.3, 0.3}, {-0.3, 0.1}, {-0.1, 0.1}, {-0.1, -0.1},
                       {0.1, -0.1}, {0.1, -0.3}, {0.3, -0.3}};
  std::vector<Ground> grounds{
      {'.', "floor", palette::kFloor},
      {'#', "wall", palette::kWall},
      {',', "rough", palette::kRough, marks({{{-0.24, -0.08}, {-0.18, -0.24}}, {{0.16, 0.26}, {0.22, 0.1}}})},
      slope('^', 0, -1),
      slope('v', 0, 1),
      slope('<', -1, 0),
      slope('>', 1, 0),
      {'H', "stairs", palette::kSlope, marks({steps})},
      {'_', "snag", palette::kSnag, marks({bar(0.15, 0.28)})},
      {'=', "snag", palette::kSnag, marks({bar(-0.1, 0.28), bar(0.1, 0.28)})},
      {'!', "snag", palette::kSnag, marks({{{-0.2, -0.2}, {0.2, 0.2}}, {{0.2, -0.2}, {-0.2, 0.2}}})}};
  for (const Terrain& own : map.legend) {
    if (own.speed_factor == 0) {
      grounds.push_back(
          {own.symbol, "water", palette::kWater, marks({ripple(-0.16), ripple(0.16)}, palette::kFloor)});
    } else if (own.speed_factor < 1) {
      grounds.push_back({own.symbol, "slow ground", palette::kSlow, marks({ripple(0)})});
    } else {
      grounds.push_back({own.symbol, "fast ground", palette::kFast, marks({bar(0, 0.12)})});
    }
  }
  return grounds;
}

}  // namespace navsim::toolkit
