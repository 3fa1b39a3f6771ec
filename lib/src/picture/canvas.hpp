// A drawing surface that gives the bytes of a picture file. All measures are in pixels.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "display/style.hpp"

namespace navsim::toolkit {

struct Paint {
  std::uint32_t rgb = 0;
  double opacity = 1;

  friend bool operator==(const Paint&, const Paint&) = default;
};

struct Box {
  double left = 0;
  double top = 0;
  double right = 0;
  double bottom = 0;

  [[nodiscard]] static Box around(Point centre, double reach) {
    return Box{centre.x, centre.y, centre.x, centre.y}.grown(reach);
  }
  [[nodiscard]] Point middle() const { return {(left + right) / 2, (top + bottom) / 2}; }
  [[nodiscard]] Box grown(double by) const { return {left - by, top - by, right + by, bottom + by}; }
  [[nodiscard]] bool meets(const Box& other) const {
    return left < other.right && other.left < right && top < other.bottom && other.top < bottom;
  }
};

class Canvas {
 public:
  Canvas() = default;
  Canvas(const Canvas&) = delete;
  Canvas& operator=(const Canvas&) = delete;
  virtual ~Canvas() = default;

  /// A box whose edges are rounded to whole pixels, so that neighbouring tiles leave no seam.
  virtual void tile(Box box, Paint paint) = 0;
  virtual void rounded(Box box, double radius, Paint paint) = 0;
  virtual void ring(Point centre, double radius, double width, Paint paint) = 0;
  /// It must be convex, with its corners in clockwise order.
  virtual void polygon(std::span<const Point> corners, Paint paint) = 0;
  virtual void line(std::span<const Point> points, double width, Paint paint) = 0;
  /// One line, centred on the point.
  virtual void text(Point centre, std::string_view text, double size, Paint paint) = 0;
  /// What follows is drawn inside this box only.
  virtual void clip(Box box) = 0;
  [[nodiscard]] virtual std::string finish() = 0;

  void disc(Point centre, double radius, Paint paint) { rounded(Box::around(centre, radius), radius, paint); }
};

[[nodiscard]] std::unique_ptr<Canvas> svg_canvas(int width, int height);
[[nodiscard]] std::unique_ptr<Canvas> png_canvas(int width, int height);

}  // namespace navsim::toolkit
