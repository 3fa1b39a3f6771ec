#include "picture/picture.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <utility>

#include <navsim/replay.hpp>
#include <navsim_toolkit/text.hpp>

#include "picture/font.hpp"

namespace navsim::toolkit {
namespace {

Box whole_of(const Projection& projection) {
  return {0, 0, 1.0 * projection.width(), 1.0 * projection.height()};
}

}  // namespace

Picture::Picture(std::filesystem::path file, Projection projection, Theme theme)
    : file_(std::move(file)),
      projection_(std::move(projection)),
      theme_(theme),
      canvas_((to_lower(file_.extension().string()) == ".svg" ? svg_canvas : png_canvas)(
          projection_.width(), projection_.height())) {
  canvas_->tile(whole_of(projection_), paint(palette::kPage));
  canvas_->clip(projection_.bounds());
}

void Picture::draw_shape(const Shape& shape, Point centre, double size, double radians,
                         std::optional<std::uint32_t> rgb) const {
  for (const ShapePart& part : shape.parts) {
    if (size < part.min_size) {
      continue;
    }
    Polyline points = part.points;
    for (Point& point : points) {
      point = {centre.x + size * (point.x * std::cos(radians) + point.y * std::sin(radians)),
               centre.y + size * (point.y * std::cos(radians) - point.x * std::sin(radians))};
    }
    const Point at = points.front();
    const double radius = part.radius.at(size);
    const double width = part.width.at(size);
    const Paint fill = rgb ? Paint{*rgb, part.opacity} : paint(part.colour, part.opacity);
    // clang-format off
    switch (part.primitive) {
      case Primitive::kDisc:    canvas_->disc(at, radius, fill); break;
      case Primitive::kRing:    canvas_->ring(at, radius, width, fill); break;
      case Primitive::kSquare:  canvas_->rounded(Box::around(at, radius), width, fill); break;
      case Primitive::kPolygon: canvas_->polygon(points, fill); break;
      case Primitive::kLine:    canvas_->line(points, width, fill); break;
    }
    // clang-format on
  }
}

void Picture::draw_symbol(std::string_view name, Point centre, double size, double radians,
                          std::optional<std::uint32_t> rgb) {
  const Shape& shape = shapes().at(name);
  draw_shape(shape, centre, size, radians, rgb);
  add_to_legend(name, [this, &shape](Point at) { draw_shape(shape, at, shape.legend_size); });
}

void Picture::draw_polyline(std::span<const Position> positions, double width, Paint paint) const {
  for (auto next = positions.begin(); next != positions.end();) {
    const std::int32_t level = next->z;
    Polyline points;
    for (; next != positions.end() && next->z == level; ++next) {
      points.push_back(projection_.at(*next));
    }
    if (points.size() > 1 && projection_.shows_level(level)) {
      canvas_->line(points, width, paint);
    }
  }
}

void Picture::add_label(Label label) {
  constexpr std::size_t kMostLabels = 4000;
  constexpr double kWidest = 220;
  if (labels_.size() < kMostLabels) {
    label.text = fitted(label.text, kLabelSize, kWidest);
    labels_.push_back(std::move(label));
  }
}

void Picture::add_to_legend(std::string_view name, Sample sample) {
  if (std::ranges::none_of(legend_, [&](const auto& entry) { return entry.first == name; })) {
    legend_.emplace_back(name, std::move(sample));
  }
}

void Picture::save(std::string_view title, std::string_view caption) {
  draw_labels();
  canvas_->clip(whole_of(projection_));
  const double end =
      write({Projection::kMargin, 26}, fitted(title, 18, projection_.width() / 3.0), 18, palette::kText);
  write({end + 14, 28}, fitted(caption, 13, projection_.width() - end - 14 - Projection::kMargin), 13,
        palette::kFaint);
  draw_legend();
  write_file(file_, canvas_->finish());
}

void Picture::draw_labels() {
  canvas_->clip(whole_of(projection_));
  // Bare labels go first, since they lie on what they name and have no other place.
  std::ranges::stable_partition(labels_, [](const Label& label) { return label.style == Label::Style::kBare; });
  std::vector<Box> taken;
  const auto meets_any = [](const std::vector<Box>& others, const Box& box) {
    return std::ranges::any_of(others, [&](const Box& other) { return other.meets(box); });
  };
  for (const Label& label : std::exchange(labels_, {})) {
    const double half = text_width(label.text, kLabelSize) / 2 + (label.style == Label::Style::kBubble ? 6 : 3);
    std::vector<Box> boxes;
    boxes.reserve(label.places.size());
    for (const Point place : label.places) {
      boxes.push_back({place.x - half, place.y - 8, place.x + half, place.y + 8});
    }
    std::erase_if(boxes, [&](const Box& box) {
      return !box.meets(projection_.bounds().grown(12)) || meets_any(taken, box);
    });
    const auto clear = std::ranges::find_if(boxes, [&](const Box& box) { return !meets_any(bodies_, box); });
    if (clear != boxes.end() || (label.may_hide_bodies && !boxes.empty())) {
      draw_label(label, taken.emplace_back(clear != boxes.end() ? *clear : boxes.front()));
    }
  }
  canvas_->clip(projection_.bounds());
}

void Picture::draw_label(const Label& label, Box box) const {
  const bool is_bubble = label.style == Label::Style::kBubble;
  if (is_bubble) {
    canvas_->rounded(box.grown(1), 9, paint(palette::kLine));
    canvas_->rounded(box, 8, paint(palette::kPanel));
  } else if (label.style != Label::Style::kBare) {
    canvas_->rounded(box, 3, paint(label.style == Label::Style::kTag ? palette::kIndoor : palette::kProp));
  }
  canvas_->text(box.middle(), label.text, kLabelSize, paint(label.colour, is_bubble ? 1 : 0.8));
}

/// Entries go from the top layer to the bottom one. Those that do not fit the width are left out.
void Picture::draw_legend() {
  constexpr double kSize = 12;
  Point at{Projection::kMargin, projection_.height() - 22.0};
  for (const auto& [name, sample] : legend_ | std::views::reverse) {
    if (at.x + 20 + text_width(name, kSize) < projection_.width()) {
      sample({at.x + 7, at.y});
      at.x = write({at.x + 20, at.y}, name, kSize, palette::kFaint) + 14;
    }
  }
}

double Picture::write(Point start, std::string_view text, double size, const Colour& colour) {
  const double width = text_width(text, size);
  canvas_->text({start.x + width / 2, start.y}, text, size, paint(colour));
  return start.x + width;
}

}  // namespace navsim::toolkit
