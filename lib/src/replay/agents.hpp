// Finding agents in tables and events.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <ranges>
#include <string_view>

#include <navsim/world.hpp>

#include "formats/kinds.hpp"

namespace navsim {

[[nodiscard]] inline const Column* find_column(const Table& table, std::string_view name) {
  const auto found = std::ranges::find(table.columns, name, &Column::name);
  return found == table.columns.end() ? nullptr : &*found;
}

[[nodiscard]] inline std::int32_t id_at(const Table& table, std::size_t row) {
  return table.columns.front().at(row);
}

/// The first row whose id is `id` or higher.
[[nodiscard]] inline std::size_t first_row_from(const Table& table, std::int64_t id) {
  const auto rows = std::views::iota(std::uint32_t{0}, static_cast<std::uint32_t>(table.rows));
  return std::ranges::partition_point(rows, [&](std::size_t row) { return id_at(table, row) < id; }) -
         rows.begin();
}

/// The agent that an event is about, which is its first field of type `Id`.
template <IsId Id>
[[nodiscard]] std::optional<Id> subject_of(const Event& event) {
  std::optional<Id> subject;
  const auto look = [&]<class Part>(const Part& part, const Field& /*field*/) {
    if constexpr (std::is_same_v<Part, Id> || std::is_same_v<Part, std::optional<Id>>) {
      subject = subject ? subject : part;
    }
  };
  std::visit([&](const auto& chosen) { for_fields(chosen, look); }, event);
  return subject;
}

}  // namespace navsim
