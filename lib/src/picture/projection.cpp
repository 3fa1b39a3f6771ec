#include "picture/projection.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include <navsim/scenario.hpp>

namespace navsim::toolkit {

Projection::Projection(const Map& map, std::optional<Area> area, std::optional<double> scale) {
  constexpr Point kScreen{1200, 760};
  constexpr double kLargestCell = 56;
  constexpr double kNarrowest = 640;
  constexpr double kHeader = 58;
  constexpr double kFooter = 44;

  for (std::int32_t z = 0; z < (area ? 1 : map.levels); ++z) {
    areas_.push_back(area.value_or(Area{0, 0, map.width - 1, map.height - 1, z}));
  }
  const Area& first = areas_.front();
  const auto levels = static_cast<std::int32_t>(areas_.size());
  const LevelLayout layout(first.x1 - first.x0 + 1, first.y1 - first.y0 + 1, levels);
  across_ = layout.across;
  pitch_ = {first.x1 - first.x0 + 1.0 + layout.gap, first.y1 - first.y0 + 1.0 + layout.gap};
  const std::int32_t down = (levels + across_ - 1) / across_;
  const int exit_row = first.y1 + 1 == map.height ? 1 : 0;
  const Point cells{across_ * pitch_.x - layout.gap, down * pitch_.y - layout.gap + exit_row};

  const double fit = std::min({kScreen.x / cells.x, kScreen.y / cells.y, kLargestCell});
  scale_ = scale.value_or(fit < 2 ? fit : std::floor(fit));
  const Point size{std::ceil(cells.x * scale_), std::ceil(cells.y * scale_)};
  const Point whole{std::max(size.x + 2 * kMargin, kNarrowest), size.y + kHeader + kFooter};
  if (std::max(whole.x, whole.y) > kMaxPictureSide) {
    throw InputError(
        fmt::format("the picture would be {:.0f} x {:.0f} pixels, and the limit is {} a side; "
                    "give a smaller --scale or --area",
                    whole.x, whole.y, kMaxPictureSide));
  }
  width_ = static_cast<int>(whole.x);
  height_ = static_cast<int>(whole.y);
  const double left = std::floor((whole.x - size.x) / 2);
  bounds_ = {left, kHeader, left + size.x, kHeader + size.y};
}

std::int32_t Projection::block() const { return static_cast<std::int32_t>(std::ceil(1 / scale_)); }

Point Projection::at(double x, double y, std::int32_t z) const {
  const Area& first = areas_.front();
  const auto [row, column] = std::div(z - first.z, across_);
  return {bounds_.left + (x - first.x0 + 0.5 + column * pitch_.x) * scale_,
          bounds_.top + (y - first.y0 + 0.5 + row * pitch_.y) * scale_};
}

Point Projection::at(Position position) const {
  return at(to_cells(position.x), to_cells(position.y), position.z);
}

Box Projection::box_of(const Area& area) const {
  const Point from = at(area.x0 - 0.5, area.y0 - 0.5, area.z);
  const Point to = at(area.x1 + 0.5, area.y1 + 0.5, area.z);
  return {from.x, from.y, to.x, to.y};
}

bool Projection::shows(Position position, double reach) const {
  const Point point = at(position);
  return shows_level(position.z) && bounds_.meets(Box::around(point, reach * scale_));
}

}  // namespace navsim::toolkit
