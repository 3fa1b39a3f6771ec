// Converts between the engine's records and the dataclasses of navsim.records.
#pragma once

#include <string_view>

#include <nanobind/nanobind.h>

#include "host/reflection.hpp"

namespace navsim::python {

namespace nb = nanobind;

/// Raises TypeError or ValueError, with the name of the member at fault.
void read_record(const host::Type& type, nb::handle from, void* to);
[[nodiscard]] nb::object new_object(const host::Type& type, const void* from);

/// Bytes that are not UTF-8, as in some file names, are replaced.
[[nodiscard]] nb::object new_text(std::string_view text);

template <class T>
[[nodiscard]] T from_python(nb::handle from) {
  T value{};
  read_record(host::type_of<T>(), from, &value);
  return value;
}

template <class T>
[[nodiscard]] nb::object to_python(const T& value) {
  return new_object(host::type_of<T>(), &value);
}

/// The attribute of a dataclass that holds this member.
[[nodiscard]] inline std::string_view attribute_of(const host::Member& member) {
  return member.field.name == "from" ? "from_" : member.field.name;
}

}  // namespace navsim::python
