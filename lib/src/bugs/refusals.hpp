// The refusals that several commands for bugs share.
#pragma once

#include <cstdint>
#include <string>

#include "grid/grid.hpp"
#include "grid/placement.hpp"
#include "grid/refusal.hpp"

namespace navsim {

[[nodiscard]] inline std::uint32_t number_of(BugId id) { return static_cast<std::uint32_t>(id); }

[[nodiscard]] inline Refusal no_such_bug(BugId id) {
  return {Rejection::kNotFound, "bug", "there is no bug " + std::to_string(number_of(id))};
}

[[nodiscard]] inline Refusal off_the_map(const char* key, Cell cell) {
  return {Rejection::kOutsideMap, key, to_text(cell) + " is outside the map"};
}

}  // namespace navsim
