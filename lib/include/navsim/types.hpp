// Coordinates, ids and time, and the field lists that describe the larger structs.
#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <string_view>

namespace navsim {

/// A length or coordinate in 1/65536 of a cell.
using Fixed = std::int32_t;
inline constexpr Fixed kCell = 1 << 16;

/// A count of ticks. Tick 0 is the world as built; the first step is tick 1.
using Tick = std::int64_t;

/// An angle in [0, 360000), counter-clockwise with y up: east is 0, north 90000.
using MilliDegrees = std::int32_t;

enum class NpcId : std::uint32_t {};
enum class BugId : std::uint32_t {};
/// Orders are numbered from 1, in the order in which a world accepts them.
enum class OrderId : std::uint64_t {};

inline constexpr std::int32_t kMaxMapSide = 16'384;
inline constexpr std::int64_t kMaxMapCells = std::int64_t{1} << 26;  ///< Over all levels.
inline constexpr std::int32_t kMaxAgents = 2'000'000;                ///< NPCs and bugs together.
inline constexpr std::int32_t kMaxLinks = 4096;
inline constexpr std::size_t kMaxBugGoals = 16'000'000;  ///< Of one bug, or of one group together.
inline constexpr std::uint32_t kMaxId = 0x7fff'ffff;
inline constexpr Tick kMaxTicks = Tick{1} << 40;

/// x grows east, y grows south, z is the level.
struct Cell {
  std::int32_t x = 0;
  std::int32_t y = 0;
  std::int32_t z = 0;

  friend constexpr bool operator==(const Cell&, const Cell&) = default;
};

/// A point on a level. Whole multiples of kCell are cell centres.
struct Position {
  Fixed x = 0;
  Fixed y = 0;
  std::int32_t z = 0;

  friend constexpr bool operator==(const Position&, const Position&) = default;
};

/// A rectangle of cells on one level, both corners included.
struct Area {
  std::int32_t x0 = 0;
  std::int32_t y0 = 0;
  std::int32_t x1 = 0;
  std::int32_t y1 = 0;
  std::int32_t z = 0;

  [[nodiscard]] constexpr bool contains(Cell cell) const {
    return cell.z == z && cell.x >= x0 && cell.x <= x1 && cell.y >= y0 && cell.y <= y1;
  }
  friend constexpr bool operator==(const Area&, const Area&) = default;
};

/// The nearest Fixed. Values that do not fit, and NaN, land far outside any map.
[[nodiscard]] Fixed to_fixed(double cells);
[[nodiscard]] double to_cells(Fixed length);
[[nodiscard]] Position position_at(double x, double y, std::int32_t level = 0);

[[nodiscard]] constexpr Position centre_of(Cell cell) { return {cell.x * kCell, cell.y * kCell, cell.z}; }
[[nodiscard]] constexpr std::int32_t cell_of(Fixed coordinate) {
  return static_cast<std::int32_t>((std::int64_t{coordinate} + kCell / 2) >> 16);
}
[[nodiscard]] constexpr Cell cell_of(Position point) { return {cell_of(point.x), cell_of(point.y), point.z}; }

/// A span of time, given in ticks or by the clock. Clock time rounds up to whole ticks.
struct Duration {
  std::int64_t count = 0;
  bool by_clock = false;  ///< `count` is microseconds, not ticks.

  [[nodiscard]] static constexpr Duration ticks(Tick ticks) { return {ticks, false}; }
  [[nodiscard]] static constexpr Duration time(std::chrono::microseconds time) { return {time.count(), true}; }

  [[nodiscard]] constexpr Tick to_ticks(std::int32_t tick_rate) const {
    constexpr std::int64_t kSecond = 1'000'000;
    return by_clock ? count / kSecond * tick_rate + (count % kSecond * tick_rate + kSecond - 1) / kSecond
                    : count;
  }
  friend constexpr bool operator==(const Duration&, const Duration&) = default;
};

/// Says which worlds hash a field. A field that is added after a release is hashed only in the worlds that use
/// its feature, or in none, so that the digests of all other worlds stay as they were.
enum class Feature : std::uint8_t {
  kAlways,  ///< Every world has this.
  kNever,   ///< No world has this.
  kRooms,
  kLinks,
};

/// One entry of a field list.
///
/// A struct lists its members once, in `static void fields(auto& self, auto& visit)`, by calling
/// `visit(self.member, Field(...))` for each. That list drives validation, files, the digest and the
/// reference pages. An enum lists its spellings, in order, in an overload of `names_of`.
struct Field {
  std::string_view name;
  std::string_view help;
  std::string_view unit;
  double min = -1e300;  ///< Bounds a number; for a Duration, its count.
  double max = 1e300;
  bool is_required = false;            ///< A file must give it.
  bool is_inner = false;               ///< Left out of the digest, views and traces.
  std::uint32_t first_version = 1;     ///< The first snapshot format that holds it.
  Feature feature = Feature::kAlways;  ///< The digest covers it only in a world that uses this.
  bool is_input = false;               ///< State that only the setup and commands change.

  constexpr explicit Field(std::string_view key, std::string_view text = {}) : name(key), help(text) {}

  [[nodiscard]] constexpr Field in(double low, double high, std::string_view measure = {}) const {
    Field field = *this;
    field.min = low;
    field.max = high;
    field.unit = measure;
    return field;
  }
  [[nodiscard]] constexpr Field required() const {
    Field field = *this;
    field.is_required = true;
    return field;
  }
  [[nodiscard]] constexpr Field inner() const {
    Field field = *this;
    field.is_inner = true;
    return field;
  }
  [[nodiscard]] constexpr Field input() const {
    Field field = *this;
    field.is_input = true;
    return field;
  }
  [[nodiscard]] constexpr Field since(std::uint32_t snapshot_version) const {
    Field field = *this;
    field.first_version = snapshot_version;
    return field;
  }
  [[nodiscard]] constexpr Field hashed_with(Feature needed) const {
    Field field = *this;
    field.feature = needed;
    return field;
  }
  /// For a field that is shown in views, logs and traces, but is never in the digest.
  [[nodiscard]] constexpr Field unhashed() const { return hashed_with(Feature::kNever); }
};

/// A visitor that does nothing; it only lets HasFields ask.
struct IgnoreFields {
  constexpr void operator()(const auto& /*member*/, const auto&... /*about*/) const {}
};

template <class T>
concept HasFields = requires(T& value, IgnoreFields& visit) { T::fields(value, visit); };

template <class... Names>
[[nodiscard]] constexpr std::array<std::string_view, sizeof...(Names)> spellings(Names... names) {
  return {names...};
}

/// How files spell an enum's value.
template <class Enum>
[[nodiscard]] constexpr std::string_view name_of(Enum value) {
  return names_of(value).at(static_cast<std::size_t>(value));
}

}  // namespace navsim
