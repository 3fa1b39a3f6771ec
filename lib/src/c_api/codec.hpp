// Converts records between their C++ structs and the structs of navsim.h.
#pragma once

#include <memory_resource>

#include <navsim/navsim.h>

#include "c_api/layout.hpp"

namespace navsim::c_api {

/// Holds the C form of results, until it is released.
using Arena = std::pmr::monotonic_buffer_resource;

/// `type` is that of a record or of a variant, and `value` has its defaults. Throws std::invalid_argument.
void decode(const host::Type& type, const void* record, void* value);
[[nodiscard]] const NavsimHead* encode(const host::Type& type, const void* value, LayoutVersion version,
                                       Arena& arena);

template <class T>
[[nodiscard]] T decoded(const void* record) {
  T value{};
  decode(host::type_of<T>(), record, &value);
  return value;
}

template <class T>
[[nodiscard]] const NavsimHead* encoded(const T& value, LayoutVersion version, Arena& arena) {
  return encode(host::type_of<T>(), &value, version, arena);
}

[[nodiscard]] inline NavsimCell to_c(Cell cell) { return {cell.x, cell.y, cell.z}; }
[[nodiscard]] inline NavsimPoint to_c(Position point) {
  return {static_cast<double>(point.x) / kCell, static_cast<double>(point.y) / kCell, point.z};
}

}  // namespace navsim::c_api
