// Maps cells to the pixels of a picture.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "picture/canvas.hpp"

namespace navsim::toolkit {

inline constexpr int kMaxPictureSide = 8192;

class Projection {
 public:
  static constexpr double kMargin = 24;

  /// Shows one area, or else every level. With no scale it fits a screen. Throws InputError if it is too large.
  Projection(const Map& map, std::optional<Area> area, std::optional<double> scale);

  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] int height() const { return height_; }
  /// Pixels a cell.
  [[nodiscard]] double scale() const { return scale_; }
  /// The side of the square of cells that is drawn as one tile. It is 1 unless cells are smaller than pixels.
  [[nodiscard]] std::int32_t block() const;
  /// The cells that are shown, as one area for each level.
  [[nodiscard]] const std::vector<Area>& areas() const { return areas_; }
  /// The box around all the areas, and the row south of the map where exits may be.
  [[nodiscard]] Box bounds() const { return bounds_; }

  [[nodiscard]] bool shows_level(std::int32_t z) const { return z >= areas_.front().z && z <= areas_.back().z; }
  [[nodiscard]] Point at(Position position) const;
  [[nodiscard]] Box box_of(const Area& area) const;
  [[nodiscard]] Box box_of(Cell cell) const { return box_of({cell.x, cell.y, cell.x, cell.y, cell.z}); }
  /// Whether anything within `reach` cells of the position is in the picture.
  [[nodiscard]] bool shows(Position position, double reach = 1) const;

 private:
  [[nodiscard]] Point at(double x, double y, std::int32_t z) const;

  std::vector<Area> areas_;
  std::int32_t across_ = 1;
  Point pitch_;  ///< The offset from one level to the next, in cells.
  double scale_ = 1;
  Box bounds_;
  int width_ = 0;
  int height_ = 0;
};

}  // namespace navsim::toolkit
