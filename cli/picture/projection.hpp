// Where on a picture each cell lies.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "picture/canvas.hpp"

namespace navsim::cli {

inline constexpr int kMaxPictureSide = 8192;

class Projection {
 public:
  static constexpr double kMargin = 24;

  /// Of one area, or of every level. With no scale it fits a screen. Throws InputError if it is too large.
  Projection(const Map& map, std::optional<Area> area, std::optional<double> scale);

  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] int height() const { return height_; }
  /// Pixels a cell.
  [[nodiscard]] double scale() const { return scale_; }
  /// Where cells are smaller than pixels, squares of so many cells a side are drawn as one.
  [[nodiscard]] std::int32_t block() const;
  /// What is shown, a level each.
  [[nodiscard]] const std::vector<Area>& areas() const { return areas_; }
  /// Of all the areas, and of the row where bugs leave.
  [[nodiscard]] Box bounds() const { return bounds_; }

  [[nodiscard]] bool shows_level(std::int32_t z) const { return z >= areas_.front().z && z <= areas_.back().z; }
  [[nodiscard]] Point at(Position position) const;
  [[nodiscard]] Box box_of(const Area& area) const;
  [[nodiscard]] Box box_of(Cell cell) const { return box_of({cell.x, cell.y, cell.x, cell.y, cell.z}); }
  /// Whether something that reaches so many cells from there may be seen.
  [[nodiscard]] bool shows(Position position, double reach = 1) const;

 private:
  [[nodiscard]] Point at(double x, double y, std::int32_t z) const;

  std::vector<Area> areas_;
  std::int32_t across_ = 1;
  Point pitch_;  ///< From level to level, in cells.
  double scale_ = 1;
  Box bounds_;
  int width_ = 0;
  int height_ = 0;
};

}  // namespace navsim::cli
