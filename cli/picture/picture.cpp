#include "picture/picture.hpp"

#include <algorithm>

#include <navsim/replay.hpp>

#include "picture/font.hpp"
#include "subcommand.hpp"

namespace navsim::cli {
namespace {

constexpr double kLabelSize = 11;

Box whole_of(const Projection& projection) {
  return {0, 0, 1.0 * projection.width(), 1.0 * projection.height()};
}

}  // namespace

Picture::Picture(std::filesystem::path file, Projection projection, Theme theme)
    : file_(std::move(file)),
      projection_(std::move(projection)),
      theme_(theme),
      canvas_((folded(file_.extension().string()) == ".svg" ? svg_canvas : png_canvas)(projection_.width(),
                                                                                       projection_.height())) {
  canvas_->tile(whole_of(projection_), paint(ink::kPage));
  canvas_->clip(projection_.bounds());
}

void Picture::draw_way(std::span<const Position> way, double width, Paint paint) const {
  for (auto next = way.begin(); next != way.end();) {
    const std::int32_t level = next->z;
    Stroke points;
    for (; next != way.end() && next->z == level; ++next) {
      points.push_back(projection_.at(*next));
    }
    if (points.size() > 1 && projection_.shows_level(level)) {
      canvas_->line(points, width, paint);
    }
  }
}

void Picture::add_label(std::string_view text, std::vector<Point> places, const Ink& ink, bool is_bubble) {
  constexpr std::size_t kMostLabels = 4000;
  constexpr double kWidest = 220;
  if (labels_.size() < kMostLabels) {
    labels_.push_back({fitted(text, kLabelSize, kWidest), std::move(places), ink, is_bubble});
  }
}

void Picture::add_to_legend(std::string_view name, Sample sample) {
  if (std::ranges::none_of(legend_, [&](const auto& entry) { return entry.first == name; })) {
    legend_.emplace_back(name, std::move(sample));
  }
}

void Picture::save(std::string_view title, std::string_view caption) {
  canvas_->clip(whole_of(projection_));
  draw_labels();
  const double end =
      write({Projection::kMargin, 26}, fitted(title, 18, projection_.width() / 3.0), 18, ink::kText);
  write({end + 14, 28}, fitted(caption, 13, projection_.width() - end - 14 - Projection::kMargin), 13,
        ink::kFaint);
  draw_legend();
  write_file(file_, canvas_->finish());
}

void Picture::draw_labels() {
  std::ranges::stable_partition(labels_, &Label::is_bubble);
  std::vector<Box> taken;
  for (const Label& label : labels_) {
    const double half = text_width(label.text, kLabelSize) / 2 + (label.is_bubble ? 6 : 2);
    for (const Point place : label.places) {
      const double x = std::clamp(place.x, half, projection_.width() - half);
      const Box box{x - half, place.y - 8, x + half, place.y + 8};
      if (std::ranges::none_of(taken, [&](const Box& other) { return other.meets(box); })) {
        taken.push_back(box);
        if (label.is_bubble) {
          canvas_->rounded(box.grown(1), 9, paint(ink::kLine));
        }
        canvas_->rounded(box, label.is_bubble ? 8 : 3, paint(ink::kPanel, label.is_bubble ? 1 : 0.72));
        canvas_->text(box.middle(), label.text, kLabelSize, paint(label.ink));
        break;
      }
    }
  }
}

/// From the top layer down, for as far as the width goes.
void Picture::draw_legend() {
  constexpr double kSize = 12;
  Point at{Projection::kMargin, projection_.height() - 22.0};
  for (auto entry = legend_.rbegin(); entry != legend_.rend(); ++entry) {
    if (at.x + 20 + text_width(entry->first, kSize) < projection_.width()) {
      entry->second({at.x + 7, at.y});
      at.x = write({at.x + 20, at.y}, entry->first, kSize, ink::kFaint) + 18;
    }
  }
}

double Picture::write(Point start, std::string_view text, double size, const Ink& ink) {
  const double width = text_width(text, size);
  canvas_->text({start.x + width / 2, start.y}, text, size, paint(ink));
  return start.x + width;
}

}  // namespace navsim::cli
