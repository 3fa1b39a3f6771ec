// The innermost field in which two field trees differ.
#pragma once

#include <string>

#include <navsim/desync.hpp>

#include "world/field_tree.hpp"

namespace navsim {

/// Sets only `field`, which starts with `path`, and the two values.
[[nodiscard]] Difference tree_difference(std::string path, const FieldTree& expected, const FieldTree& actual);

/// The differences of two snapshots of one tick, likely causes first. Throws SnapshotError.
[[nodiscard]] std::optional<Cause> state_cause(Tick tick, std::span<const std::byte> expected,
                                               std::span<const std::byte> actual);

}  // namespace navsim
