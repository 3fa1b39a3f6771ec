#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "picture/font.hpp"
#include "picture/layers.hpp"

namespace navsim::toolkit {
namespace {

/// With fewer pixels a cell than this, marks and labels are too small to read, and are left out.
constexpr double kDetailScale = 8;

/// Draws the cells of one kind of ground, each horizontal run as one tile. Returns whether there were any.
bool draw_runs(const Picture& picture, const Map& map, const Area& area, const Ground& ground) {
  const Projection& projection = picture.projection();
  const std::int32_t block = projection.block();
  const bool has_marks = projection.scale() >= kDetailScale && !ground.marks.parts.empty();
  bool is_seen = false;
  for (std::int32_t y = area.y0; y <= area.y1; y += block) {
    const std::string_view row = std::string_view(map.cells).substr(index_of(map, {0, y, area.z}), map.width);
    for (std::int32_t x = area.x0; x <= area.x1; x += block) {
      const std::int32_t start = x;
      while (x <= area.x1 && row[x] == ground.symbol) {
        x += block;
      }
      if (x > start) {
        is_seen = true;
        picture.canvas().tile(
            projection.box_of({start, y, std::min(x - 1, area.x1), std::min(y + block - 1, area.y1), area.z}),
            picture.paint(ground.fill));
      }
      for (std::int32_t marked = start; has_marks && marked < x; ++marked) {
        picture.draw_shape(ground.marks, projection.at(centre_of({marked, y, area.z})), projection.scale());
      }
    }
  }
  return is_seen;
}

void draw_floors(Picture& picture, const Frame& frame) {
  const Projection& projection = picture.projection();
  for (const Area& area : projection.areas()) {
    const Box box = projection.box_of(area);
    picture.canvas().tile(box, picture.paint(palette::kFloor));
    if (frame.map->levels > 1 && box.right - box.left > 60) {
      picture.add_label({fmt::format("level {}", area.z),
                         {{box.left + 20, box.top - 9}},
                         Label::Style::kBare,
                         palette::kFaint});
    }
  }
  std::vector<Area> indoor = frame.map->indoor;
  std::ranges::transform(frame.rooms, std::back_inserter(indoor), &Room::area);
  for (const Area& area : indoor) {
    if (projection.shows_level(area.z)) {
      picture.canvas().tile(projection.box_of(area), picture.paint(palette::kIndoor));
    }
  }
}

void draw_terrain(Picture& picture, const Map& map) {
  const std::vector<Ground> grounds = grounds_of(map);
  for (const Ground& ground : std::span(grounds).subspan(1)) {
    for (const Area& area : picture.projection().areas()) {
      if (draw_runs(picture, map, area, ground) && !ground.marks.parts.empty()) {
        picture.add_to_legend(ground.name, [&picture, ground](Point at) {
          picture.canvas().rounded(Box::around(at, ground.marks.legend_size / 2), 2,
                                   picture.paint(ground.fill));
          picture.draw_shape(ground.marks, at, ground.marks.legend_size);
        });
      }
    }
  }
}

/// The label goes on the prop, or beside a prop so small that the label would hide it.
Label prop_label(const std::string& name, Box box) {
  const Point middle = box.middle();
  if (text_width(name, kLabelSize) < box.right - box.left) {
    return {name, {middle}, Label::Style::kBare};
  }
  if (box.bottom - box.top > 36) {
    return {name, {middle}, Label::Style::kPropTag};
  }
  return {name, {{middle.x, box.bottom + 8}, {middle.x, box.top - 8}, middle}, Label::Style::kTag};
}

void draw_room(Picture& picture, const Room& room) {
  const Projection& projection = picture.projection();
  const double scale = projection.scale();
  if (const Box box = projection.box_of(room.area); box.right - box.left > 60) {
    const std::string title = fitted(display_name(room), kLabelSize, box.right - box.left - 12);
    picture.add_label(
        {title,
         {{box.left + 10 + text_width(title, kLabelSize) / 2, box.top + std::max(scale / 2, 8.0)}},
         Label::Style::kTag});
  }
  for (const Prop& prop : room.props) {
    const Box box = projection.box_of(footprint(room, prop));
    if (!box.meets(projection.bounds())) {
      continue;
    }
    if (prop.solid) {
      picture.canvas().tile(box, picture.paint(palette::kIndoor));
    }
    picture.canvas().rounded(box.grown(-kPropInset * scale), kPropCorner * scale,
                             picture.paint(palette::kProp, prop.solid ? 1 : kWalkablePropOpacity));
    if (scale >= 2 * kDetailScale) {
      picture.add_label(prop_label(display_name(prop.id), box));
    }
  }
}

void draw_link_line(Picture& picture, const NamedLink& link) {
  const Projection& projection = picture.projection();
  if (projection.shows_level(link.from.z) && projection.shows_level(link.to.z)) {
    const LinkLine& line = link.open ? kOpenLinkLine : kClosedLinkLine;
    picture.canvas().line(std::array{projection.at(centre_of(link.from)), projection.at(centre_of(link.to))},
                          line.width, picture.paint(line.colour, line.opacity));
  }
}

void draw_link_end(Picture& picture, std::string_view shape, Cell end, Cell other) {
  const Projection& projection = picture.projection();
  if (projection.shows(centre_of(end))) {
    const Point at = projection.at(centre_of(end));
    const Point to =
        projection.at(centre_of({other.x, other.y, projection.shows_level(other.z) ? other.z : end.z}));
    picture.draw_symbol(shape, at, projection.scale(), std::atan2(at.y - to.y, to.x - at.x));
  }
}

/// Entrances are drawn last, since one may share its cell with the far end of another link.
void draw_links(Picture& picture, std::span<const NamedLink> links) {
  for (const NamedLink& link : links) {
    draw_link_line(picture, link);
  }
  for (const NamedLink& link : links) {
    if (link.one_way) {
      draw_link_end(picture, "end of a one-way link", link.to, link.from);
    }
  }
  for (const NamedLink& link : links) {
    const std::string_view entrance = link.open ? "open link" : "closed link";
    draw_link_end(picture, entrance, link.from, link.to);
    if (!link.one_way) {
      draw_link_end(picture, entrance, link.to, link.from);
    }
  }
}

}  // namespace

void draw_ground(Picture& picture, const Frame& frame) {
  draw_floors(picture, frame);
  draw_terrain(picture, *frame.map);
}

void draw_fixtures(Picture& picture, const Frame& frame) {
  const Projection& projection = picture.projection();
  for (const Room& room : frame.rooms) {
    if (projection.shows_level(room.area.z) && projection.box_of(room.area).meets(projection.bounds())) {
      draw_room(picture, room);
    }
  }
  for (const Door& door : frame.doors) {
    if (projection.shows(centre_of(door.at))) {
      picture.draw_symbol(fmt::format("{} door", name_of(door.state)), projection.at(centre_of(door.at)),
                          projection.scale());
    }
  }
  for (const Cell exit : frame.exits) {
    if (projection.shows(centre_of(exit))) {
      picture.draw_symbol("exit", projection.at(centre_of(exit)), projection.scale());
    }
  }
  draw_links(picture, frame.links);
  picture.draw_labels();
}

}  // namespace navsim::toolkit
