// Telling apart the kinds of member that a field list may hold.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <type_traits>
#include <variant>
#include <vector>

#include <navsim/types.hpp>

namespace navsim {

template <class T, template <class...> class Template>
inline constexpr bool kIsA = false;
template <template <class...> class Template, class... Arguments>
inline constexpr bool kIsA<Template<Arguments...>, Template> = true;

template <class T>
inline constexpr bool kIsArray = false;
template <class T, std::size_t Size>
inline constexpr bool kIsArray<std::array<T, Size>> = true;

template <class T>
concept Number = std::is_arithmetic_v<T> || std::is_enum_v<T>;
template <class T>
concept IsId = std::is_same_v<T, NpcId> || std::is_same_v<T, BugId>;
template <class T>
concept Choice = std::is_enum_v<T> && requires(T value) { names_of(value); };
/// Holds a value or none.
template <class T>
concept Maybe = kIsA<T, std::optional> || kIsA<T, std::shared_ptr>;
/// A few 32-bit integers, and no padding.
template <class T>
concept Place = std::is_same_v<T, Cell> || std::is_same_v<T, Position> || std::is_same_v<T, Area>;

/// Makes `value` a fresh alternative number `index`.
template <class... Kinds>
void emplace_kind(std::variant<Kinds...>& value, std::size_t index) {
  std::size_t at = 0;
  ((at++ == index ? static_cast<void>(value.template emplace<Kinds>()) : void()), ...);
}

}  // namespace navsim
