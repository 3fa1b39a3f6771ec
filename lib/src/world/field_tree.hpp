// Values as trees of named fields, and the fields in which two snapshots differ. Code that compares or prints
// them needs no knowledge of the state's types.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include <navsim/commands.hpp>

namespace navsim {

struct FieldTree {
  struct Struct {};
  struct List {};
  /// A fixed-point number, in the unit that logs show it in.
  struct Scaled {
    double value = 0;
  };
  using Value = std::variant<std::monostate, Struct, List, bool, std::int64_t, std::uint64_t, float, double,
                             Scaled, std::string, Cell, Position, Area, Duration>;

  std::string_view name{};                   ///< Empty for an item of a list.
  Value value{};                             ///< std::monostate if it is absent.
  std::optional<std::size_t> alternative{};  ///< Which one, if it is a variant.
  std::vector<FieldTree> children{};         ///< A command's or an order's first is `do`.
};

[[nodiscard]] FieldTree tree_of(const Command& command);

/// A field of the state that has other values in two worlds.
struct ChangedField {
  std::string_view part{};  ///< "setting", "map", "cell", "door", "npc", "bug" or "world".
  FieldTree id{};           ///< The first cell or the door, or the agent in which it differs most.
  std::string path{};
  FieldTree expected{};
  FieldTree actual{};
  std::int64_t count = 1;  ///< In how many cells or agents it differs.
  bool is_input = false;   ///< The setup and commands set it, and the engine does not: it is no mere effect.
};

/// Every field in which two snapshots differ, queued commands aside. Likely causes come first: inputs, then
/// what can be observed, then the rest. The worlds need not be valid. Throws SnapshotError.
[[nodiscard]] std::vector<ChangedField> changed_fields(std::span<const std::byte> expected,
                                                       std::span<const std::byte> actual);

}  // namespace navsim
