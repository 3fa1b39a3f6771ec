#include "picture/heat.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>

namespace navsim::toolkit {
namespace {

/// Each colour differs more in lightness from the floor's, so the order is clear with any colour vision.
constexpr std::array kHeatColours{Colour{"", 0xfdf0bf, 0x2a2450}, Colour{"", 0xfdd98a, 0x4d2a73},
                                  Colour{"", 0xfbb35f, 0x7b2f7d}, Colour{"", 0xf2844b, 0xad3a70},
                                  Colour{"", 0xd9534f, 0xdb5557}, Colour{"", 0xa82c62, 0xf58642},
                                  Colour{"", 0x6d1a6b, 0xfbbd4a}, Colour{"", 0x2f1050, 0xfcf3a6}};

}  // namespace

Heat::Heat(const Projection& projection, std::int32_t tick_rate)
    : projection_(&projection),
      tick_rate_(tick_rate),
      columns_((projection.areas().front().x1 - projection.areas().front().x0) / projection.block() + 1),
      rows_((projection.areas().front().y1 - projection.areas().front().y0) / projection.block() + 1),
      ticks_(projection.areas().size() * columns_ * rows_) {}

void Heat::add(const Frame& frame) {
  for (const NpcState& npc : npcs_in(frame)) {
    if (is_under_way(npc)) {
      count(cell_of(npc.pos));
    }
  }
  for (const BugState& bug : bugs_in(frame)) {
    count(bug.cell);
  }
}

void Heat::count(Cell cell) {
  const Area& first = projection_->areas().front();
  if (projection_->shows_level(cell.z) && first.contains({cell.x, cell.y, first.z})) {
    const std::int32_t block = projection_->block();
    const std::size_t level = cell.z - first.z;
    ++ticks_[(level * rows_ + (cell.y - first.y0) / block) * columns_ + (cell.x - first.x0) / block];
  }
}

/// The colour follows the square root of the time. On a linear scale, one jam would leave the rest blank.
void Heat::draw(Picture& picture) const {
  const auto most = static_cast<double>(std::ranges::max(ticks_));
  const std::int32_t block = projection_->block();
  const double steps = kHeatColours.size();
  auto ticks = ticks_.begin();
  for (const Area& area : projection_->areas()) {
    for (std::int32_t i = 0; i < rows_ * columns_; ++i, ++ticks) {
      if (*ticks > 0) {
        const double step = std::ceil(std::sqrt(static_cast<double>(*ticks) / most) * steps) - 1;
        const Cell corner{area.x0 + i % columns_ * block, area.y0 + i / columns_ * block, area.z};
        picture.canvas().tile(
            projection_->box_of({corner.x, corner.y, corner.x + block - 1, corner.y + block - 1, corner.z}),
            picture.paint(kHeatColours.at(static_cast<std::size_t>(step))));
      }
    }
  }
  for (std::size_t step = kHeatColours.size(); step > 0 && most > 0; --step) {
    const double seconds = std::pow(static_cast<double>(step) / steps, 2) * most / tick_rate_;
    picture.add_to_legend(
        fmt::format("{:.{}f}{}", seconds, std::max(0, 1 - static_cast<int>(std::floor(std::log10(seconds)))),
                    step == kHeatColours.size() ? " s" : ""),
        [&picture, paint = picture.paint(kHeatColours.at(step - 1))](Point at) {
          picture.canvas().rounded({at.x - 7, at.y - 7, at.x + 7, at.y + 7}, 2, paint);
        });
  }
}

}  // namespace navsim::toolkit
