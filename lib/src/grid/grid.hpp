// The cells and doors of a world, and what each means to a planner and to a body.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <navsim/settings.hpp>
#include <navsim/setup.hpp>
#include <navsim/views.hpp>

namespace navsim {

inline constexpr char kFloor = '.';
inline constexpr char kWall = '#';
inline constexpr char kStairs = 'H';

/// What a body must do to get over a cell, in rising order.
enum class Snag : std::uint8_t { kNone, kVault, kJump, kImpassable };
constexpr auto names_of(Snag /*tag*/) { return spellings("none", "vault", "jump", "impassable"); }

/// What decides the doors that someone may use.
struct Credentials {
  std::string_view role;
  std::span<const std::string> keys;
  const Area* stays_in = nullptr;  ///< A room whose outer doors it will not take.
};

[[nodiscard]] bool may_use(const Door& door, const Credentials& credentials);

class Grid {
 public:
  Grid() = default;
  /// The map is valid, and the doors lie on distinct open cells of it.
  Grid(Map map, const SpeedSettings& speeds, std::span<const Door> doors = {});

  [[nodiscard]] const Map& map() const { return map_; }
  [[nodiscard]] std::int32_t width() const { return map_.width; }
  [[nodiscard]] std::int32_t height() const { return map_.height; }
  [[nodiscard]] std::int32_t levels() const { return map_.levels; }

  [[nodiscard]] bool contains(Cell cell) const {
    return cell.x >= 0 && cell.x < width() && cell.y >= 0 && cell.y < height() && cell.z >= 0 &&
           cell.z < levels();
  }
  [[nodiscard]] bool contains(const Area& area) const {
    return area.x0 <= area.x1 && area.y0 <= area.y1 && contains(Cell{area.x0, area.y0, area.z}) &&
           contains(Cell{area.x1, area.y1, area.z});
  }
  /// Row after row, level after level. The cell is on the map.
  [[nodiscard]] std::uint32_t index(Cell cell) const {
    return static_cast<std::uint32_t>((cell.z * height() + cell.y) * width() + cell.x);
  }
  [[nodiscard]] Cell cell_at(std::uint32_t index) const {
    const auto i = static_cast<std::int32_t>(index);
    return {i % width(), i / width() % height(), i / width() / height()};
  }

  /// Outside the map is wall.
  [[nodiscard]] char at(Cell cell) const { return contains(cell) ? map_.cells[index(cell)] : kWall; }
  [[nodiscard]] bool is_wall(Cell cell) const { return at(cell) == kWall; }
  /// A wall or a shut door.
  [[nodiscard]] bool is_solid(Cell cell) const;
  [[nodiscard]] Snag snag(Cell cell) const;
  [[nodiscard]] bool is_indoor(Cell cell) const;
  [[nodiscard]] bool knows(char symbol) const { return factors_[slot(symbol)] > 0; }
  /// How many cells hold this character.
  [[nodiscard]] std::int64_t count_of(char symbol) const { return counts_[slot(symbol)]; }

  /// Speed on this kind of ground, for a heading of length 1. Walls count as floor.
  [[nodiscard]] float speed_factor(char symbol, float east, float south) const;
  [[nodiscard]] float stairs_factor(bool up) const { return up ? uphill_ : downhill_; }
  /// Whether speed_factor() is 1 on every cell.
  [[nodiscard]] bool is_even() const { return uneven_cells_ == 0; }

  /// Whether a rectangle lies on the map and holds no wall, snag or door.
  [[nodiscard]] bool is_plain(const Area& area) const;
  [[nodiscard]] bool is_plain(Cell cell) const { return contains(cell) && !is_marked(cell); }

  /// A quick test for the common case: true only if all is plain within kOpenReach of a point on the map.
  [[nodiscard]] bool is_open_ground(Position point) const {
    return marks_near_[block_index(cell_of(point.x), cell_of(point.y), point.z)] == 0;
  }
  static constexpr Fixed kOpenReach = 2 * kCell;

  /// In the order of their ids.
  [[nodiscard]] std::span<const Door> doors() const { return doors_; }
  [[nodiscard]] const Door* door_at(Cell cell) const;
  [[nodiscard]] const Door* door_named(std::string_view id) const;

  void set_cell(Cell cell, char symbol);
  void add_door(const Door& door) { add_doors({&door, 1}); }
  void add_doors(std::span<const Door> doors);
  void set_door(Cell at, DoorState state);
  void remove_door(Cell at);

  /// Of the cells, kept up edit by edit. It depends on what they are, not on how they came to be.
  [[nodiscard]] std::uint64_t hash() const { return hash_; }

 private:
  [[nodiscard]] static std::size_t slot(char symbol) { return static_cast<unsigned char>(symbol); }
  [[nodiscard]] std::size_t word_index(std::int32_t x, std::int32_t y, std::int32_t z) const {
    return static_cast<std::size_t>(z * height() + y) * words_per_row_ + static_cast<std::size_t>(x / 64);
  }
  [[nodiscard]] bool is_marked(Cell cell) const {
    return ((marks_[word_index(cell.x, cell.y, cell.z)] >> static_cast<unsigned>(cell.x % 64)) & 1U) != 0;
  }
  [[nodiscard]] std::size_t block_index(std::int32_t x, std::int32_t y, std::int32_t z) const {
    return static_cast<std::uint32_t>((z * blocks_down_ + (y >> 2)) * blocks_across_ + (x >> 2));
  }
  void mark(Cell cell, bool marked);
  void mark_the_edges();
  void tally(std::uint32_t index, char symbol, std::int64_t change);
  void index_doors();

  Map map_;
  std::vector<Door> doors_;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> doors_by_cell_;  ///< Cell index and door, sorted.
  std::vector<std::uint64_t> marks_;                                    ///< A bit for each wall, snag and door.
  std::size_t words_per_row_ = 0;
  std::vector<std::uint8_t> marks_near_;  ///< For each block of 4 x 4 cells: the marks within two cells of it.
  std::int32_t blocks_across_ = 0;
  std::int32_t blocks_down_ = 0;
  std::array<float, 256> factors_{};
  std::array<std::int64_t, 256> counts_{};
  std::int64_t uneven_cells_ = 0;
  float uphill_ = 1;
  float downhill_ = 1;
  std::uint64_t hash_ = 0;
};

inline bool Grid::is_plain(const Area& area) const {
  if (!contains(area)) {
    return false;
  }
  std::uint64_t found = 0;
  for (std::int32_t x = area.x0; x <= area.x1; x = (x | 63) + 1) {
    const auto last = static_cast<unsigned>(std::min(area.x1, x | 63) % 64);
    const std::uint64_t mask =
        (~std::uint64_t{0} << static_cast<unsigned>(x % 64)) & (~std::uint64_t{0} >> (63 - last));
    std::size_t word = word_index(x, area.y0, area.z);
    for (std::int32_t y = area.y0; y <= area.y1; ++y, word += words_per_row_) {
      found |= marks_[word] & mask;
    }
  }
  return found == 0;
}

}  // namespace navsim
