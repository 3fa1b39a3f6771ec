// A software rasteriser. It anti-aliases by signed distance: a pixel's coverage comes from how far its centre
// is from the shape's edge.
#include <algorithm>
#include <cmath>
#include <new>
#include <utility>
#include <vector>

#include <stb_image_write.h>

#include "picture/canvas.hpp"
#include "picture/font.hpp"

namespace navsim::toolkit {
namespace {

constexpr int kChannels = 3;

double length_of(double x, double y) { return std::sqrt(x * x + y * y); }

Box bounds_of(std::span<const Point> points) {
  const auto [left, right] = std::ranges::minmax(points, {}, &Point::x);
  const auto [top, bottom] = std::ranges::minmax(points, {}, &Point::y);
  return {left.x, top.y, right.x, bottom.y};
}

class PngCanvas final : public Canvas {
 public:
  PngCanvas(int width, int height)
      : width_(width),
        height_(height),
        clip_{0, 0, static_cast<double>(width), static_cast<double>(height)},
        coverage_(static_cast<std::size_t>(width) * height),
        pixels_(coverage_.size() * kChannels) {}

  void tile(Box box, Paint paint) override {
    each_pixel(box, [&](std::size_t pixel, Point /*centre*/) { blend(pixel, paint, 1); });
  }
  void rounded(Box box, double radius, Paint paint) override {
    const Box core = box.grown(-radius);
    cover(box, [&](Point p) {
      return length_of(std::max({core.left - p.x, p.x - core.right, 0.0}),
                       std::max({core.top - p.y, p.y - core.bottom, 0.0})) -
             radius;
    });
    fill(paint);
  }
  void ring(Point centre, double radius, double width, Paint paint) override {
    cover(Box::around(centre, radius + width),
          [&](Point p) { return std::abs(length_of(p.x - centre.x, p.y - centre.y) - radius) - width / 2; });
    fill(paint);
  }
  void polygon(std::span<const Point> corners, Paint paint) override {
    cover(bounds_of(corners), [&](Point p) {
      double outside = -1;
      for (Point a = corners.back(); const Point b : corners) {
        outside = std::max(
            outside, ((p.x - a.x) * (b.y - a.y) - (p.y - a.y) * (b.x - a.x)) / length_of(b.x - a.x, b.y - a.y));
        a = b;
      }
      return outside;
    });
    fill(paint);
  }
  void line(std::span<const Point> points, double width, Paint paint) override {
    for (std::size_t i = 1; i < points.size(); ++i) {
      cover_segment(points[i - 1], points[i], width);
    }
    fill(paint);
  }
  void text(Point centre, std::string_view text, double size, Paint paint) override {
    rasterise_text(centre, text, size, [&](int x, int y, double coverage) {
      each_pixel({1.0 * x, 1.0 * y, x + 1.0, y + 1.0},
                 [&](std::size_t pixel, Point /*centre*/) { blend(pixel, paint, coverage); });
    });
  }
  void clip(Box box) override { clip_ = box; }

  std::string finish() override {
    std::string png;
    const auto append = [](void* out, void* data, int size) {
      static_cast<std::string*>(out)->append(static_cast<const char*>(data), size);
    };
    if (stbi_write_png_to_func(append, &png, width_, height_, kChannels, pixels_.data(), 0) == 0) {
      throw std::bad_alloc();
    }
    return png;
  }

 private:
  void each_pixel(Box box, const auto& visit) const {
    const auto across = [&](double x) {
      return static_cast<int>(std::lround(std::clamp(x, clip_.left, clip_.right)));
    };
    const auto down = [&](double y) {
      return static_cast<int>(std::lround(std::clamp(y, clip_.top, clip_.bottom)));
    };
    for (int y = down(box.top), bottom = down(box.bottom); y < bottom; ++y) {
      for (int x = across(box.left), right = across(box.right); x < right; ++x) {
        visit(static_cast<std::size_t>(y) * width_ + x, Point{x + 0.5, y + 0.5});
      }
    }
  }

  /// Adds a piece to the shape that fill() will paint. A pixel keeps its highest coverage, so that the joints
  /// of a translucent line are no darker than the rest.
  void cover(Box bounds, const auto& distance_outside) {
    each_pixel(bounds.grown(1), [&](std::size_t pixel, Point centre) {
      const auto coverage =
          static_cast<std::uint8_t>(255 * std::clamp(0.5 - distance_outside(centre), 0.0, 1.0));
      if (coverage > coverage_[pixel] && std::exchange(coverage_[pixel], coverage) == 0) {
        covered_.push_back(pixel);
      }
    });
  }

  /// A long segment is split in halves, since the bounding box of a long diagonal is mostly empty.
  void cover_segment(Point a, Point b, double width) {
    constexpr double kLongest = 12;
    const Box bounds = bounds_of(std::array{a, b}).grown(width / 2);
    const Point along{b.x - a.x, b.y - a.y};
    const double squared = along.x * along.x + along.y * along.y + 1e-9;
    if (squared <= kLongest * kLongest) {
      cover(bounds, [&](Point p) {
        const double t = std::clamp(((p.x - a.x) * along.x + (p.y - a.y) * along.y) / squared, 0.0, 1.0);
        return length_of(p.x - a.x - t * along.x, p.y - a.y - t * along.y) - width / 2;
      });
    } else if (bounds.meets(clip_)) {
      cover_segment(a, bounds.middle(), width);
      cover_segment(bounds.middle(), b, width);
    }
  }

  void fill(Paint paint) {
    for (const std::size_t pixel : covered_) {
      blend(pixel, paint, std::exchange(coverage_[pixel], 0) / 255.0);
    }
    covered_.clear();
  }

  void blend(std::size_t pixel, Paint paint, double coverage) {
    for (int channel = 0; channel < kChannels; ++channel) {
      std::uint8_t& value = pixels_[pixel * kChannels + channel];
      const double wanted = paint.rgb >> (16 - 8 * channel) & 0xffU;
      value = static_cast<std::uint8_t>(std::lround(value + (wanted - value) * coverage * paint.opacity));
    }
  }

  int width_;
  int height_;
  Box clip_;
  std::vector<std::uint8_t> coverage_;
  std::vector<std::size_t> covered_;
  std::vector<std::uint8_t> pixels_;
};

}  // namespace

std::unique_ptr<Canvas> png_canvas(int width, int height) { return std::make_unique<PngCanvas>(width, height); }

}  // namespace navsim::toolkit
