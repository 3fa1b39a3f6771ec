// What the cells of a map mean to one class of movement: which are passable, how fast each is, and where a
// body need not look for obstacles at all. The Grid keeps it up to date.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <vector>

#include <navsim/settings.hpp>
#include <navsim/setup.hpp>

#include "math/assert.hpp"
#include "math/geometry.hpp"

namespace navsim {

inline constexpr char kFloor = '.';
inline constexpr char kWall = '#';
inline constexpr char kStairs = 'H';

/// What it takes to get over a snag, lowest first. A snag is an obstacle that stops a body but that the
/// planner does not know of, so that stuck recovery has to deal with it.
enum class ObstacleHeight : std::uint8_t { kNone, kVault, kJump, kImpassable };
constexpr auto names_of(ObstacleHeight /*tag*/) { return spellings("none", "vault", "jump", "impassable"); }

[[nodiscard]] constexpr ObstacleHeight obstacle_height_of(char symbol) {
  switch (symbol) {
    case '_':
      return ObstacleHeight::kVault;
    case '=':
      return ObstacleHeight::kJump;
    case '!':
      return ObstacleHeight::kImpassable;
    default:
      return ObstacleHeight::kNone;
  }
}

/// How a role departs from the map's own ground.
struct TerrainRules {
  bool flies = false;
  std::vector<TerrainFactor> factors{};  ///< Sorted by symbol.

  [[nodiscard]] static TerrainRules of(const Role& role);
  friend bool operator==(const TerrainRules&, const TerrainRules&) = default;
};

/// A cell is *plain* if it is passable, and holds no snag or door that concerns the class.
class TerrainTable {
 public:
  /// How far from a point is_open_ground() vouches for the cells.
  static constexpr Fixed kOpenReach = 2 * kCell;

  TerrainTable() = default;
  /// It has no doors yet.
  TerrainTable(const Map& map, const SpeedSettings& speeds, TerrainRules rules);

  [[nodiscard]] const TerrainRules& rules() const { return rules_; }
  /// What its searches minimise. A class with speeds of its own always plans by time.
  [[nodiscard]] PathCost path_cost(PathCost setting) const {
    return rules_.factors.empty() ? setting : PathCost::kTime;
  }
  /// A class that passes walls passes doors too, and never opens one.
  [[nodiscard]] bool heeds_doors() const { return !is_passable(kWall); }
  [[nodiscard]] ObstacleHeight obstacle_height(char symbol) const {
    return is_overridden_[slot(symbol)] ? ObstacleHeight::kNone : obstacle_height_of(symbol);
  }

  /// Whether paths may lead over cells with this character.
  [[nodiscard]] bool is_passable(char symbol) const { return passable_[slot(symbol)]; }
  /// The speed on such cells, for a heading of length 1. What is impassable counts as floor.
  [[nodiscard]] float speed_factor(char symbol, float east, float south) const;
  [[nodiscard]] float slope_factor(bool up) const { return up ? uphill_ : downhill_; }
  /// Whether is_passable() holds for every cell of the map.
  [[nodiscard]] bool is_all_passable() const { return impassable_cells_ == 0; }
  /// Whether speed_factor() is 1 on every cell of the map.
  [[nodiscard]] bool is_even() const { return uneven_cells_ == 0; }

  /// Both are false for what is not wholly on the map.
  [[nodiscard]] bool is_plain(const Area& area) const;
  [[nodiscard]] bool is_plain(Cell cell) const { return contains(cell) && !is_marked(cell); }
  /// Which of the 3 x 3 cells around `centre` are not plain, as bits in row order.
  [[nodiscard]] unsigned marks_of_nine(Cell centre) const;
  /// Whether `test` holds for any cell of the area that is not plain. They are tried in row order.
  template <class Test>
  bool any_mark(const Area& area, const Test& test) const;
  /// Whether each cell of the area is either plain or impassable: there is no door or snag in it.
  [[nodiscard]] bool has_only_walls(const Area& area) const;
  /// A test of one byte for the common case. If it is true, every cell within kOpenReach of the point is
  /// plain; if it is false, they still may be. The point is on the map.
  [[nodiscard]] bool is_open_ground(Position point) const {
    NAVSIM_ASSERT(contains(cell_of(point)));
    return marks_near_[block_index(cell_of(point.x), cell_of(point.y), point.z)] == 0;
  }

  /// Takes in that a cell has changed from `before` to `symbol`, or that a door has come or gone.
  void update(Cell cell, char before, char symbol, bool has_door);

  friend bool operator==(const TerrainTable&, const TerrainTable&) = default;

 private:
  [[nodiscard]] static std::size_t slot(char symbol) { return static_cast<unsigned char>(symbol); }
  [[nodiscard]] bool contains(Cell cell) const {
    return cell.x >= 0 && cell.x < size_.x && cell.y >= 0 && cell.y < size_.y && cell.z >= 0 &&
           cell.z < size_.z;
  }
  [[nodiscard]] std::size_t word_index(std::int32_t x, std::int32_t y, std::int32_t z) const {
    return static_cast<std::size_t>(z * size_.y + y) * words_per_row_ + static_cast<std::size_t>(x / 64);
  }
  [[nodiscard]] bool is_marked(Cell cell) const {
    return ((marks_[word_index(cell.x, cell.y, cell.z)] >> static_cast<unsigned>(cell.x % 64)) & 1U) != 0;
  }
  [[nodiscard]] std::size_t block_index(std::int32_t x, std::int32_t y, std::int32_t z) const {
    return static_cast<std::uint32_t>((z * blocks_down_ + (y >> 2)) * blocks_across_ + (x >> 2));
  }
  [[nodiscard]] bool contains(const Area& area) const {
    return area.x0 >= 0 && area.y0 >= 0 && area.x1 < size_.x && area.y1 < size_.y && area.z >= 0 &&
           area.z < size_.z;
  }
  /// The marks of a cell and of the next 56 or more to its east, as bits.
  [[nodiscard]] std::uint64_t marks_from(Cell first) const {
    std::uint64_t marks = 0;
    const auto* row = reinterpret_cast<const std::byte*>(&marks_[word_index(0, first.y, first.z)]);
    std::memcpy(&marks, row + (first.x >> 3), sizeof marks);
    return marks >> static_cast<unsigned>(first.x & 7);
  }
  /// Whether any bit of an area on the map is set.
  [[nodiscard]] bool any_in(const std::vector<std::uint64_t>& bits, const Area& area) const;
  [[nodiscard]] bool is_slope(char symbol) const;
  [[nodiscard]] bool is_uneven(char symbol) const;
  void set_factor(char symbol, double factor);
  void mark_cells(const Map& map);

  TerrainRules rules_;
  Cell size_{};                            ///< The map's width, height and levels.
  std::vector<std::uint64_t> marks_;       ///< A bit for each cell, set if it is not plain; then a spare word.
  std::vector<std::uint64_t> soft_marks_;  ///< The same, for doors and snags alone.
  std::int64_t soft_cells_ = 0;
  std::size_t words_per_row_ = 0;
  std::vector<std::uint8_t> marks_near_;  ///< For each block of 4 x 4 cells, the marks within two cells of it.
  std::int32_t blocks_across_ = 0;
  std::int32_t blocks_down_ = 0;
  std::array<float, 256> factors_{};
  std::array<bool, 256> passable_{};
  std::array<bool, 256> is_overridden_{};  ///< Such a character is no slope and no snag.
  std::int64_t uneven_cells_ = 0;
  std::int64_t impassable_cells_ = 0;
  float uphill_ = 1;
  float downhill_ = 1;
};

inline bool TerrainTable::is_plain(const Area& area) const {
  return area.x0 <= area.x1 && area.y0 <= area.y1 && contains(area) && !any_in(marks_, area);
}

inline bool TerrainTable::has_only_walls(const Area& area) const {
  return soft_cells_ == 0 ||
         !any_in(soft_marks_, {std::max(area.x0, 0), std::max(area.y0, 0), std::min(area.x1, size_.x - 1),
                               std::min(area.y1, size_.y - 1), area.z});
}

[[gnu::always_inline]] inline unsigned TerrainTable::marks_of_nine(Cell centre) const {
  const auto [x, y, z] = centre;
  const Area around{x - 1, y - 1, x + 1, y + 1, z};
  std::uint64_t marks = 0;
  if (contains(around)) [[likely]] {
    marks = (marks_from({x - 1, y - 1, z}) & 7U) | (marks_from({x - 1, y, z}) & 7U) << 3U |
            (marks_from({x - 1, y + 1, z}) & 7U) << 6U;
  } else {
    unsigned place = 0;
    for_each_cell(around, [&](Cell cell) { marks |= (is_plain(cell) ? 0U : 1U) << place++; });
  }
  return static_cast<unsigned>(marks);
}

template <class Test>
bool TerrainTable::any_mark(const Area& area, const Test& test) const {
  const auto width = static_cast<unsigned>(area.x1 - area.x0 + 1);
  if (!contains(area) || width > 56) {
    return any_cell(area, [&](Cell cell) { return !is_plain(cell) && test(cell); });
  }
  for (std::int32_t y = area.y0; y <= area.y1; ++y) {
    std::uint64_t marks = marks_from({area.x0, y, area.z}) & ((std::uint64_t{1} << width) - 1);
    for (; marks != 0; marks &= marks - 1) {
      if (test(Cell{area.x0 + std::countr_zero(marks), y, area.z})) {
        return true;
      }
    }
  }
  return false;
}

inline bool TerrainTable::any_in(const std::vector<std::uint64_t>& bits, const Area& area) const {
  std::uint64_t found = 0;
  for (std::int32_t x = area.x0; x <= area.x1; x = (x | 63) + 1) {
    const auto last = static_cast<unsigned>(std::min(area.x1, x | 63) % 64);
    const std::uint64_t mask =
        (~std::uint64_t{0} << static_cast<unsigned>(x % 64)) & (~std::uint64_t{0} >> (63 - last));
    std::size_t word = word_index(x, area.y0, area.z);
    for (std::int32_t y = area.y0; y <= area.y1; ++y, word += words_per_row_) {
      found |= bits[word] & mask;
    }
  }
  return found != 0;
}

}  // namespace navsim
