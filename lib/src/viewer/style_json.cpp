#include "viewer/style_json.hpp"

#include <fmt/ranges.h>

#include <navsim_toolkit/text.hpp>

#include "display/shapes.hpp"

namespace navsim::toolkit {
namespace {

std::string shape_json(const Shape& shape) {
  const auto point_json = [](Point point) { return fmt::format("[{},{}]", point.x, point.y); };
  const auto length_json = [](Length of) {
    return fmt::format("[{},{},{},{}]", of.relative, of.pixels, of.least, of.most);
  };
  const auto part_json = [&](const ShapePart& part) {
    return fmt::format(
        R"({{"primitive":"{}","paint":["{}",{}],"points":{},"radius":{},"width":{},"minSize":{}}})",
        name_of(part.primitive), part.colour.name, part.opacity, list_json(part.points, point_json),
        length_json(part.radius), length_json(part.width), part.min_size);
  };
  return fmt::format(R"({{"legendSize":{},"parts":{}}})", shape.legend_size, list_json(shape.parts, part_json));
}

std::string ground_json(const Ground& ground) {
  return fmt::format(R"({{"symbol":{},"name":"{}","colour":"{}","marks":{}}})", static_cast<int>(ground.symbol),
                     ground.name, ground.fill.name, shape_json(ground.marks));
}

std::string link_line_json(const LinkLine& line) {
  return fmt::format(R"({{"paint":["{}",{}],"width":{}}})", line.colour.name, line.opacity, line.width);
}

}  // namespace

std::string cell_json(Cell cell) { return fmt::format("[{},{},{}]", cell.x, cell.y, cell.z); }

std::string area_json(const Area& area) {
  return fmt::format("[{},{},{},{},{}]", area.x0, area.y0, area.x1, area.y1, area.z);
}

std::string map_json(const Map& map) {
  const LevelLayout layout(map.width, map.height, map.levels);
  return fmt::format(R"({{"width":{},"height":{},"levels":{},"across":{},"gap":{},"indoor":{},"grounds":{}}})",
                     map.width, map.height, map.levels, layout.across, layout.gap,
                     list_json(map.indoor, area_json), list_json(grounds_of(map), ground_json));
}

std::string shapes_json() {
  std::vector<std::string> named;
  for (const auto& [name, shape] : shapes()) {
    named.push_back(fmt::format(R"("{}":{})", name, shape_json(shape)));
  }
  std::vector<std::string> captions;
  for (std::size_t i = 0; i < names_of(Activity{}).size(); ++i) {
    const auto activity = static_cast<Activity>(i);
    captions.push_back(
        fmt::format(R"(["{}","{}"])", activity_caption(activity, false), activity_caption(activity, true)));
  }
  return fmt::format(R"({{"shapes":{{{}}},"moods":{},"captions":[{}],"bugRadius":{},)"
                     R"("linkLines":{{"open":{},"closed":{}}},)"
                     R"("prop":{{"inset":{},"corner":{},"walkableOpacity":{}}}}})",
                     fmt::join(named, ","), list_json(names_of(Mood{}), json_string), fmt::join(captions, ","),
                     kBugRadius, link_line_json(kOpenLinkLine), link_line_json(kClosedLinkLine), kPropInset,
                     kPropCorner, kWalkablePropOpacity);
}

}  // namespace navsim::toolkit
