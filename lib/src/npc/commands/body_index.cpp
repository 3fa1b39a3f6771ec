#include "npc/commands/body_index.hpp"

#include <algorithm>

#include "grid/obstacles.hpp"

namespace navsim {
namespace {

constexpr std::int32_t kBodyTileSide = 8;
constexpr std::uint32_t kEndOfTile = UINT32_MAX;
/// About as many scans as building the index costs.
constexpr std::int32_t kScansBeforeIndex = 12;

std::int32_t body_tiles_along(std::int32_t cells) { return (cells + kBodyTileSide - 1) / kBodyTileSide; }

}  // namespace

Area BodyIndex::box_of(Row row) const {
  return cells_under(npcs_.position(row), npcs_.position(row), npcs_.radius[row]);
}

Area BodyIndex::tiles_under(const Area& area) const {
  const auto tile = [](std::int32_t at, std::int32_t size) {
    return std::clamp(at, 0, size - 1) / kBodyTileSide;
  };
  return {tile(area.x0, grid_.width()), tile(area.y0, grid_.height()), tile(area.x1, grid_.width()),
          tile(area.y1, grid_.height()), area.z};
}

std::uint32_t& BodyIndex::head_of(Cell tile) {
  return heads_[(tile.z * body_tiles_along(grid_.height()) + tile.y) * body_tiles_along(grid_.width()) +
                tile.x];
}

void BodyIndex::build() {
  const std::int32_t tiles =
      body_tiles_along(grid_.width()) * body_tiles_along(grid_.height()) * grid_.levels();
  heads_.assign(static_cast<std::size_t>(tiles), kEndOfTile);
  for (Row row = 0; row < npcs_.size(); ++row) {
    note_placed(row);
  }
}

void BodyIndex::note_placed(Row row) {
  if (!heads_.empty()) {
    for_each_cell(tiles_under(box_of(row)), [&](Cell tile) {
      entries_.push_back({row, std::exchange(head_of(tile), static_cast<std::uint32_t>(entries_.size()))});
    });
  }
}

bool BodyIndex::any_over(const Area& area, const std::function<bool(Row)>& test) {
  const auto is_hit = [&](Row row) {
    ++tested_;
    const Fixed reach = npcs_.radius[row] + kCell;
    const bool is_in_line =  // One comparison, which rules out most bodies.
        static_cast<std::uint32_t>(npcs_.x[row] - area.x0 * kCell + reach) <=
        static_cast<std::uint32_t>((area.x1 - area.x0) * kCell + 2 * reach);
    return is_in_line && overlap(box_of(row), area) && !npcs_.edits.is_removed(row) && test(row);
  };
  if (npcs_.size() == 0) {
    return false;
  }
  if (heads_.empty() && ++scans_ <= kScansBeforeIndex) {
    Row row = 0;
    while (row < npcs_.size() && !is_hit(row)) {
      ++row;
    }
    return row < npcs_.size();
  }
  if (heads_.empty()) {
    build();
  }
  return any_cell(tiles_under(area), [&](Cell tile) {
    std::uint32_t entry = head_of(tile);
    while (entry != kEndOfTile && !is_hit(entries_[entry].row)) {
      entry = entries_[entry].next;
    }
    return entry != kEndOfTile;
  });
}

bool BodyIndex::is_buried(Row row, const Area& area, char symbol) const {
  return reaches_into(npcs_.position(row), npcs_.radius[row], area) &&
         !grid_.terrain_for(npcs_.movement(row)).is_passable(symbol);
}

std::vector<Row> BodyIndex::buried_by(const Area& area, char symbol) {
  std::vector<Row> rows;
  static_cast<void>(any_over(area, [&](Row row) {
    if (is_buried(row, area, symbol)) {
      rows.push_back(row);
    }
    return false;
  }));
  std::ranges::sort(rows, {}, [&](Row row) { return npcs_.id[row]; });
  rows.erase(std::ranges::unique(rows).begin(), rows.end());
  return rows;
}

bool BodyIndex::any_reaches_into(const Area& area) {
  return any_over(area, [&](Row row) { return is_buried(row, area, kWall); });
}

bool BodyIndex::any_covers(const Area& area) {
  return any_over(area, [](Row /*row*/) { return true; });
}

}  // namespace navsim
