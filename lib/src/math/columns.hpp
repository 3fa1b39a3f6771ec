// Agents are stored as a structure of arrays. A component keeps each field in a dense array (a column) with
// one row for each agent, in id order. Its field list names every column once, as
// `visit(self.column, observable(...))` or `visit(self.column, inner(...))`. That list drives the digest, the
// views, the snapshot and the row operations here. A column that few worlds need may be sparse: it is empty
// until some agent needs it, and has a row for each agent from then on.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

#include <navsim/types.hpp>

namespace navsim {

/// An agent's place in its component's arrays. It shifts when agents come and go.
using Row = std::uint32_t;

/// Units that tell a view how to read an observable array. An enum needs none.
inline constexpr std::string_view kFixedUnit = "fixed";
inline constexpr std::string_view kFixedPerTickUnit = "fixed a tick";
inline constexpr std::string_view kFlagUnit = "flag";
inline constexpr std::string_view kColourUnit = "colour";
inline constexpr std::string_view kRoomUnit = "room";

/// An observable array holds 32-bit or 8-bit integers or enums.
[[nodiscard]] constexpr Field observable(std::string_view name, std::string_view unit = {}) {
  Field field(name);
  field.unit = unit;
  return field;
}

[[nodiscard]] constexpr Field inner(std::string_view name) { return Field(name).inner(); }

/// A yes or no in a column. A column of `char`s would make the compiler assume that writing one may change
/// anything, and `std::vector<bool>` cannot be written by two threads.
enum class Toggle : std::uint8_t { kOff, kOn };
constexpr auto names_of(Toggle /*tag*/) { return spellings("off", "on"); }
[[nodiscard]] constexpr Toggle toggle(bool is_on) { return is_on ? Toggle::kOn : Toggle::kOff; }

/// For combining tests without branches, where a crowd would have those mispredicted.
[[nodiscard]] constexpr unsigned bit(bool value) { return value ? 1 : 0; }

/// Selects the rows of a one-byte column in which the bits of `mask` equal `value`, or else those in which they
/// do not.
struct RowFilter {
  std::span<const std::byte> column;
  std::byte mask{};
  std::byte value{};
  bool wants_equal = true;

  [[nodiscard]] bool matches(Row row) const { return ((column[row] & mask) == value) == wants_equal; }

  /// Tests the eight rows from `first` on at once. The top bit of each byte of the result tells if its row
  /// matches.
  [[nodiscard]] std::uint64_t matches_of_eight(Row first) const {
    constexpr std::uint64_t kEachByte = 0x0101'0101'0101'0101U;
    constexpr std::uint64_t kLowBits = 0x7F * kEachByte;
    std::uint64_t word = 0;
    std::memcpy(&word, &column[first], sizeof word);
    word = (word & std::to_integer<std::uint64_t>(mask) * kEachByte) ^
           std::to_integer<std::uint64_t>(value) * kEachByte;
    const std::uint64_t differs = ((word & kLowBits) + kLowBits) | word;
    return (wants_equal ? ~differs : differs) & ~kLowBits;
  }

  [[nodiscard]] RowFilter negated() const { return {column, mask, value, !wants_equal}; }
};

template <class State>
  requires(sizeof(State) == 1)
[[nodiscard]] RowFilter rows_in(const std::vector<State>& column, State state) {
  return {std::as_bytes(std::span(column)), ~std::byte{}, static_cast<std::byte>(state)};
}

/// The rows that have any of the bits.
template <class Bits>
  requires(sizeof(Bits) == 1)
[[nodiscard]] RowFilter rows_with(const std::vector<Bits>& column, Bits bits) {
  return {std::as_bytes(std::span(column)), static_cast<std::byte>(bits), std::byte{}, false};
}

/// Calls `visit(row)`, in id order, for each row that matches any of the filters. A phase finds its agents this
/// way, so a feature that no agent uses costs one test for every eight agents.
template <std::size_t Count, class Visit>
void for_each_match(const std::array<RowFilter, Count>& filters, const Visit& visit) {
  const auto any = [&](const auto& test) {
    return std::apply([&](const auto&... filter) { return (std::uint64_t{test(filter)} | ...); }, filters);
  };
  const auto rows = static_cast<Row>(filters.front().column.size());
  Row row = 0;
  while (row + 8 <= rows) {
    // A visit may change later rows, so the test starts afresh after each.
    if (const std::uint64_t found =
            any([&](const RowFilter& filter) { return filter.matches_of_eight(row); })) {
      row += static_cast<Row>(std::countr_zero(found)) / 8;
      visit(row++);
    } else {
      row += 8;
    }
  }
  for (; row < rows; ++row) {
    if (any([&](const RowFilter& filter) { return filter.matches(row); }) != 0) {
      visit(row);
    }
  }
}

template <class Visit>
void for_each_match(const RowFilter& filter, const Visit& visit) {
  for_each_match(std::array{filter}, visit);
}

/// The ids must be in order, which they are in every phase but that of the commands: see RowEdits.
template <class Id>
[[nodiscard]] std::optional<Row> row_of(const std::vector<Id>& ids, Id id) {
  const auto found = std::ranges::lower_bound(ids, id);
  if (found == ids.end() || *found != id) {
    return std::nullopt;
  }
  return static_cast<Row>(found - ids.begin());
}

/// Adds `count` value-initialised rows at the end. See RowEdits, which puts them in order.
template <class Component>
void append_rows(Component& component, std::size_t count) {
  auto grow = [&](auto& array, const Field& /*field*/) { array.resize(array.size() + count); };
  Component::fields(component, grow);
}

/// The same for a component of sparse columns.
template <class Component>
void append_sparse_rows(Component& component, std::size_t count) {
  auto grow = [&](auto& array, const Field& /*field*/) {
    array.resize(array.empty() ? 0 : array.size() + count);
  };
  Component::fields(component, grow);
}

/// Drops the given rows of one column. They are in ascending order.
template <class T>
void erase_from(std::vector<T>& array, std::span<const Row> rows) {
  if (rows.empty() || array.empty()) {
    return;
  }
  auto kept = array.begin() + rows.front();
  for (std::size_t i = 0; i < rows.size(); ++i) {
    kept = std::move(array.begin() + rows[i] + 1,
                     i + 1 < rows.size() ? array.begin() + rows[i + 1] : array.end(), kept);
  }
  array.erase(kept, array.end());
}

/// Drops the given rows, which are in ascending order.
template <class Component>
void erase_rows(Component& component, std::span<const Row> rows) {
  auto close = [&](auto& array, const Field& /*field*/) { erase_from(array, rows); };
  Component::fields(component, close);
}

/// Whether every array has `rows` entries, which a loaded snapshot has yet to prove.
template <class Component>
[[nodiscard]] bool has_rows(const Component& component, std::size_t rows) {
  bool all = true;
  auto check = [&](const auto& array, const Field& /*field*/) { all = all && array.size() == rows; };
  Component::fields(component, check);
  return all;
}

/// Fetches a later row into the processor's cache, during a pass over a column of wide rows. In a crowd that
/// outgrows the cache, the processor's own prefetcher falls behind at every page.
[[gnu::always_inline]] inline void prefetch_ahead(const auto& column, std::size_t row) {
  constexpr std::size_t kRowsAhead = 96;
  __builtin_prefetch(&column[std::min(row + kRowsAhead, column.size() - 1)]);
}

}  // namespace navsim
