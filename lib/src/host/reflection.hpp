// The field lists as data. With it, one plain function converts every record to or from another language, where
// templates would be compiled again for each.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <typeinfo>
#include <vector>

#include "host/records.hpp"

namespace navsim::host {

/// Tells the records apart, in every language. It never changes once it is released.
using Kind = std::uint16_t;

enum class Shape : std::uint8_t {
  kBool,
  kChar,
  kInt32,
  kInt64,
  kUint64,
  kId,
  kDouble,
  kChoice,  ///< An enum of one byte.
  kText,
  kCell,
  kPoint,
  kArea,
  kDuration,
  kNpcRef,
  kOptional,
  kList,
  kArray,
  kRecord,
  kVariant,  ///< Of records.
};
constexpr auto names_of(Shape /*tag*/) {
  return spellings("bool", "char", "int32", "int64", "uint64", "id", "double", "choice", "text", "cell",
                   "point", "area", "duration", "npc_ref", "optional", "list", "array", "record", "variant");
}

struct Type;

struct Member {
  Field field;
  const Type* type;
  std::size_t offset;  ///< In the C++ struct.

  [[nodiscard]] void* in(void* record) const { return static_cast<std::byte*>(record) + offset; }
  [[nodiscard]] const void* in(const void* record) const {
    return static_cast<const std::byte*>(record) + offset;
  }
};

struct Type {
  Shape shape{};
  const std::type_info* identity = nullptr;
  std::span<const std::string_view> choices{};

  // Of a record.
  Kind kind = 0;
  std::string_view name{};  ///< Its `kName`, if it has one.
  std::string_view help{};
  std::vector<Member> members{};

  // Of an optional, a list or an array. A variant counts by the index of its alternative, and has one item.
  std::vector<const Type*> inner{};  ///< The type of the items, or of each alternative.
  std::size_t length = 0;            ///< Of an array.
  std::size_t (*count)(const void* value) = nullptr;
  void (*set_count)(void* value, std::size_t count) = nullptr;
  void* (*item_at)(void* value, std::size_t index) = nullptr;

  [[nodiscard]] const Type& item_type() const { return *inner.front(); }
  [[nodiscard]] const void* item(const void* value, std::size_t index = 0) const {
    return item_at(const_cast<void*>(value), index);
  }
  /// Of a variant: the type that it holds.
  [[nodiscard]] const Type& held_type(const void* value) const { return *inner[count(value)]; }
  /// Of a variant: makes it a fresh record of that kind. Null if it has no such alternative.
  const Type* choose(void* value, Kind chosen) const;
};

/// For Command, Event, AnyQuery, AnyAnswer, OtherRecord, WorldSetup, Overrides and Report.
template <class T>
[[nodiscard]] const Type& type_of();

/// Every kind of record.
[[nodiscard]] std::span<const Type* const> record_types();

}  // namespace navsim::host
