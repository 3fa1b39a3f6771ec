#include <cmath>
#include <iterator>
#include <utility>

#include <fmt/format.h>

#include <navsim_toolkit/text.hpp>

#include "picture/canvas.hpp"

namespace navsim::toolkit {
namespace {

std::string filled(Paint paint) {
  return fmt::format(R"(fill="#{:06x}"{})", paint.rgb,
                     paint.opacity < 1 ? fmt::format(R"( opacity="{:.2f}")", paint.opacity) : "");
}

std::string stroked(Paint paint, double width) {
  return fmt::format(R"(fill="none" stroke-width="{:.1f}" stroke{})", width, filled(paint).substr(4));
}

std::string points_text(std::span<const Point> points) {
  std::string text;
  for (const Point point : points) {
    fmt::format_to(std::back_inserter(text), "{}{:.1f},{:.1f}", text.empty() ? "" : " ", point.x, point.y);
  }
  return text;
}

class SvgCanvas final : public Canvas {
 public:
  SvgCanvas(int width, int height) {
    add(fmt::format(R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}")"
                    R"( font-family="DejaVu Sans,Verdana,sans-serif" text-anchor="middle")"
                    R"( stroke-linecap="round" stroke-linejoin="round"><g>)",
                    width, height));
  }

  /// Consecutive tiles of one paint are merged into one SVG path, which keeps the file small.
  void tile(Box box, Paint paint) override {
    if (paint != tile_paint_) {
      end_tiles();
    }
    tile_paint_ = paint;
    fmt::format_to(std::back_inserter(tiles_), "M{0} {1}H{2}V{3}H{0}z", std::lround(box.left),
                   std::lround(box.top), std::lround(box.right), std::lround(box.bottom));
  }
  void rounded(Box box, double radius, Paint paint) override {
    add(fmt::format(R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" rx="{:.1f}" {}/>)", box.left,
                    box.top, box.right - box.left, box.bottom - box.top, radius, filled(paint)));
  }
  void ring(Point centre, double radius, double width, Paint paint) override {
    add(fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="{:.1f}" {}/>)", centre.x, centre.y, radius,
                    stroked(paint, width)));
  }
  void polygon(std::span<const Point> corners, Paint paint) override {
    add(fmt::format(R"(<polygon points="{}" {}/>)", points_text(corners), filled(paint)));
  }
  void line(std::span<const Point> points, double width, Paint paint) override {
    add(fmt::format(R"(<polyline points="{}" {}/>)", points_text(points), stroked(paint, width)));
  }
  void text(Point centre, std::string_view text, double size, Paint paint) override {
    add(fmt::format(R"(<text x="{:.1f}" y="{:.1f}" font-size="{:.1f}" {}>{}</text>)", centre.x,
                    centre.y + 0.35 * size, size, filled(paint), markup_text(text)));
  }
  void clip(Box box) override {
    add(fmt::format(
        R"svg(</g><clipPath id="c{0}"><path d="M{1:.0f} {2:.0f}H{3:.0f}V{4:.0f}H{1:.0f}z"/></clipPath>)svg"
        R"svg(<g clip-path="url(#c{0})">)svg",
        ++clips_, box.left, box.top, box.right, box.bottom));
  }
  std::string finish() override {
    add("</g></svg>");
    return std::move(svg_);
  }

 private:
  void add(std::string_view element) {
    end_tiles();
    svg_.append(element) += '\n';
  }
  void end_tiles() {
    if (!tiles_.empty()) {
      svg_ += fmt::format("<path shape-rendering=\"crispEdges\" d=\"{}\" {}/>\n", std::exchange(tiles_, {}),
                          filled(tile_paint_));
    }
  }

  std::string svg_;
  std::string tiles_;
  Paint tile_paint_;
  int clips_ = 0;
};

}  // namespace

std::unique_ptr<Canvas> svg_canvas(int width, int height) { return std::make_unique<SvgCanvas>(width, height); }

}  // namespace navsim::toolkit
