// A picture that is being drawn: a heading, the map with whatever is put on it, labels and a legend.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "display/shapes.hpp"
#include "picture/canvas.hpp"
#include "picture/projection.hpp"

namespace navsim::toolkit {

inline constexpr double kLabelSize = 11;

struct Label {
  enum class Style : std::uint8_t { kBare, kTag, kPropTag, kBubble };

  std::string text;
  std::vector<Point> places;  ///< Where its centre may go, best first.
  Style style;
  Colour colour = palette::kText;
  bool may_hide_bodies = true;  ///< If false, it is dropped rather than drawn over an agent.
};

class Picture {
 public:
  /// Draws a legend's sample, some 14 pixels wide, around the point.
  using Sample = std::function<void(Point)>;

  /// The file's extension decides the format.
  Picture(std::filesystem::path file, Projection projection, Theme theme);

  [[nodiscard]] Canvas& canvas() const { return *canvas_; }
  [[nodiscard]] const Projection& projection() const { return projection_; }
  [[nodiscard]] Paint paint(const Colour& colour, double opacity = 1) const {
    return {colour.in(theme_), opacity};
  }

  /// `radians` turns it counter-clockwise. `rgb` replaces its colours.
  void draw_shape(const Shape& shape, Point centre, double size, double radians = 0,
                  std::optional<std::uint32_t> rgb = {}) const;
  /// Draws the one of shapes() that has this name, and lists it in the legend.
  void draw_symbol(std::string_view name, Point centre, double size, double radians = 0,
                   std::optional<std::uint32_t> rgb = {});
  /// A line through the positions, broken where it changes level.
  void draw_polyline(std::span<const Position> positions, double width, Paint paint) const;
  void add_label(Label label);
  /// Marks an agent's box, which labels avoid if they can.
  void add_body(Box box) { bodies_.push_back(box); }
  /// Draws the labels that were added since the last call, each at its first place that covers no other label.
  void draw_labels();
  /// Only the first sample of a name is kept.
  void add_to_legend(std::string_view name, Sample sample);
  void save(std::string_view title, std::string_view caption);

 private:
  void draw_label(const Label& label, Box box) const;
  void draw_legend();
  /// Writes left-aligned text, and returns the x at which it ends.
  double write(Point start, std::string_view text, double size, const Colour& colour);

  std::filesystem::path file_;
  Projection projection_;
  Theme theme_;
  std::unique_ptr<Canvas> canvas_;
  std::vector<Label> labels_;
  std::vector<Box> bodies_;
  std::vector<std::pair<std::string, Sample>> legend_;
};

}  // namespace navsim::toolkit
