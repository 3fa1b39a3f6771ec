// Walking field lists, and the variants whose alternatives have a `kName`.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <string_view>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

#include <navsim/setup.hpp>

#include "formats/text.hpp"
#include "world/features.hpp"
#include "world/shapes.hpp"

namespace navsim {

/// Calls `visit(member, field)` for each entry of the value's field list.
template <class T, class Visit>
void for_fields(T& value, Visit visit) {
  std::remove_const_t<T>::fields(value, visit);
}

/// What an entry that is listed under its name has until the file says otherwise.
[[nodiscard]] inline Terrain starting_point(const Terrain& terrain) { return {.symbol = terrain.symbol}; }
[[nodiscard]] inline Role starting_point(const Role& role) {
  const Role plain{.name = lower_case(role.name)};
  const std::vector<Role> built_in = built_in_roles();
  const auto found = std::ranges::find(built_in, plain.name, &Role::name);
  return found == built_in.end() ? plain : *found;
}

/// The `kName` of each alternative of a variant.
template <class Variant>
inline constexpr std::array<std::string_view, 0> kKindNames{};
template <class... Kinds>
inline constexpr std::array<std::string_view, sizeof...(Kinds)> kKindNames<std::variant<Kinds...>>{
    Kinds::kName...};

template <class Variant>
[[nodiscard]] std::string_view kind_name(const Variant& value) {
  return kKindNames<Variant>.at(value.index());
}

}  // namespace navsim
