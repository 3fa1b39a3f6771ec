// A picture that is being drawn: a heading, the map with whatever is put on it, labels and a legend.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "picture/canvas.hpp"
#include "picture/projection.hpp"

namespace navsim::cli {

inline constexpr auto kPictureExtensions = spellings(".png", ".svg");

inline constexpr double kLabelSize = 11;

struct Label {
  enum class Style : std::uint8_t { kBare, kTag, kPropTag, kBubble };

  std::string text;
  std::vector<Point> places;
  Style style;
  Ink ink = ink::kText;
  bool may_hide_bodies = true;
};

class Picture {
 public:
  /// Draws a legend's sample, some 14 pixels wide, around the point.
  using Sample = std::function<void(Point)>;

  /// The file's extension decides the format.
  Picture(std::filesystem::path file, Projection projection, Theme theme);

  [[nodiscard]] Canvas& canvas() const { return *canvas_; }
  [[nodiscard]] const Projection& projection() const { return projection_; }
  [[nodiscard]] Theme theme() const { return theme_; }
  [[nodiscard]] Paint paint(const Ink& ink, double opacity = 1) const { return {ink.in(theme_), opacity}; }

  /// A line through the positions, broken where it changes level.
  void draw_way(std::span<const Position> way, double width, Paint paint) const;
  void add_label(Label label);
  /// Labels keep clear of it if they can.
  void add_body(Box box) { bodies_.push_back(box); }
  /// Those added since the last call, each at the first of its places where it covers no other.
  void draw_labels();
  /// Only the first sample of a name is kept.
  void add_to_legend(std::string_view name, Sample sample);
  void save(std::string_view title, std::string_view caption);

 private:
  void draw_label(const Label& label, Box box) const;
  void draw_legend();
  /// Returns where the text ends.
  double write(Point start, std::string_view text, double size, const Ink& ink);

  std::filesystem::path file_;
  Projection projection_;
  Theme theme_;
  std::unique_ptr<Canvas> canvas_;
  std::vector<Label> labels_;
  std::vector<Box> bodies_;
  std::vector<std::pair<std::string, Sample>> legend_;
};

}  // namespace navsim::cli
