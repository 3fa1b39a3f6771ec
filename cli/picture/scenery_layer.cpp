#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "picture/font.hpp"
#include "picture/layers.hpp"

namespace navsim::cli {
namespace {

/// Pixels a cell, below which marks and labels would be noise.
constexpr double kDetailScale = 8;

Box square(Point centre, double side) { return Box{centre.x, centre.y, centre.x, centre.y}.grown(side / 2); }

void draw_marks(const Picture& picture, const std::vector<Stroke>& marks, Point centre, double scale,
                Paint paint) {
  for (Stroke mark : marks) {
    for (Point& point : mark) {
      point = {centre.x + point.x * scale, centre.y + point.y * scale};
    }
    picture.canvas().line(mark, std::max(1.0, scale / 16), paint);
  }
}

/// The runs of one kind of ground. Returns whether there were any.
bool draw_runs(const Picture& picture, const Map& map, const Area& area, const Ground& ground) {
  const Projection& projection = picture.projection();
  const std::int32_t block = projection.block();
  const bool has_marks = projection.scale() >= kDetailScale && !ground.marks.empty();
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
        draw_marks(picture, ground.marks, projection.at(centre_of({marked, y, area.z})), projection.scale(),
                   picture.paint(ink::kMark));
      }
    }
  }
  return is_seen;
}

void draw_floors(Picture& picture, const Frame& frame) {
  const Projection& projection = picture.projection();
  for (const Area& area : projection.areas()) {
    const Box box = projection.box_of(area);
    picture.canvas().tile(box, picture.paint(ink::kFloor));
    if (frame.map->levels > 1 && box.right - box.left > 60) {
      picture.add_label(
          {fmt::format("level {}", area.z), {{box.left + 20, box.top - 9}}, Label::Style::kBare, ink::kFaint});
    }
  }
  std::vector<Area> indoor = frame.map->indoor;
  std::ranges::transform(frame.rooms, std::back_inserter(indoor), &Room::area);
  for (const Area& area : indoor) {
    if (projection.shows_level(area.z)) {
      picture.canvas().tile(projection.box_of(area), picture.paint(ink::kIndoor));
    }
  }
}

void draw_terrain(Picture& picture, const Map& map) {
  const std::vector<Ground> grounds = grounds_of(map);
  for (const Ground& ground : std::span(grounds).subspan(1)) {
    for (const Area& area : picture.projection().areas()) {
      if (draw_runs(picture, map, area, ground) && !ground.marks.empty()) {
        picture.add_to_legend(ground.name, [&picture, ground](Point at) {
          picture.canvas().rounded(square(at, 16), 2, picture.paint(ground.fill));
          draw_marks(picture, ground.marks, at, 16, picture.paint(ink::kMark));
        });
      }
    }
  }
}

/// On the prop, unless it would hide it.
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
      picture.canvas().tile(box, picture.paint(ink::kIndoor));
    }
    picture.canvas().rounded(box.grown(-0.06 * scale), 0.16 * scale,
                             picture.paint(ink::kProp, prop.solid ? 1 : 0.45));
    if (scale >= 2 * kDetailScale) {
      picture.add_label(prop_label(display_name(prop.id), box));
    }
  }
}

void draw_door(const Picture& picture, Point centre, double side, DoorState state) {
  Canvas& canvas = picture.canvas();
  canvas.rounded(square(centre, 0.9 * side), 0.12 * side, picture.paint(ink::kDoor));
  if (state == DoorState::kOpen) {
    canvas.rounded(square(centre, 0.76 * side), 0.07 * side, picture.paint(ink::kFloor));
  } else if (state == DoorState::kLocked) {
    canvas.disc({centre.x, centre.y - 0.1 * side}, 0.14 * side, picture.paint(ink::kFloor));
    canvas.line(std::array{centre, Point{centre.x, centre.y + 0.22 * side}}, 0.12 * side,
                picture.paint(ink::kFloor));
  }
}

void draw_exit(const Picture& picture, Point centre, double side) {
  picture.canvas().rounded(square(centre, 0.9 * side), 0.12 * side, picture.paint(ink::kBug, 0.25));
  draw_marks(picture, {{{-0.22, -0.22}, {0, 0}, {0.22, -0.22}}, {{-0.22, 0.02}, {0, 0.24}, {0.22, 0.02}}},
             centre, side, picture.paint(ink::kBug));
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
      draw_door(picture, projection.at(centre_of(door.at)), projection.scale(), door.state);
      picture.add_to_legend(fmt::format("{} door", name_of(door.state)),
                            [&picture, state = door.state](Point at) { draw_door(picture, at, 16, state); });
    }
  }
  for (const Cell exit : frame.exits) {
    if (projection.shows(centre_of(exit))) {
      draw_exit(picture, projection.at(centre_of(exit)), projection.scale());
      picture.add_to_legend("exit", [&picture](Point at) { draw_exit(picture, at, 16); });
    }
  }
  picture.draw_labels();
}

}  // namespace navsim::cli
