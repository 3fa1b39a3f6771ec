// A component keeps each field in a dense array of its own, one row an agent, in id order. Its field
// list names every array once, as `visit(self.array, observable(...))` or `visit(self.array, inner(...))`,
// and so drives the digest, the views, the snapshot and the row operations here.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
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
inline constexpr std::string_view kRoomUnit = "room";

/// An observable array holds 32-bit or 8-bit integers or enums.
[[nodiscard]] constexpr Field observable(std::string_view name, std::string_view unit = {}) {
  Field field(name);
  field.unit = unit;
  return field;
}

[[nodiscard]] constexpr Field inner(std::string_view name) { return Field(name).inner(); }

template <class Id>
[[nodiscard]] std::optional<Row> row_of(const std::vector<Id>& ids, Id id) {
  const auto found = std::ranges::lower_bound(ids, id);
  if (found == ids.end() || *found != id) {
    return std::nullopt;
  }
  return static_cast<Row>(found - ids.begin());
}

/// Opens `count` value-initialised rows before row `at`.
template <class Component>
void insert_rows(Component& component, Row at, std::size_t count) {
  auto open = [&]<class T>(std::vector<T>& array, const Field& /*field*/) {
    array.insert(array.begin() + at, count, T{});
  };
  Component::fields(component, open);
}

/// Drops the given rows, which are in ascending order.
template <class Component>
void erase_rows(Component& component, std::span<const Row> rows) {
  if (rows.empty()) {
    return;
  }
  auto close = [&](auto& array, const Field& /*field*/) {
    auto kept = array.begin() + rows.front();
    for (std::size_t i = 0; i < rows.size(); ++i) {
      kept = std::move(array.begin() + rows[i] + 1,
                       i + 1 < rows.size() ? array.begin() + rows[i + 1] : array.end(), kept);
    }
    array.erase(kept, array.end());
  };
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

}  // namespace navsim
