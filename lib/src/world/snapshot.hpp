// The content of a snapshot, and the envelope that snapshots and flight recordings share.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "world/simulation.hpp"

namespace navsim {

using FullWriter = Writer<Scope::kEverything>;

/// Eight bytes of magic, a version (32 bits), the content, and an XXH3 of all that (64 bits).
struct Envelope {
  std::string_view magic;
  std::uint32_t version;
  std::string_view noun;

  /// A writer that is ready for the content.
  [[nodiscard]] FullWriter begin() const;
  [[nodiscard]] static std::vector<std::byte> seal(FullWriter& out);
  /// A reader of the content. Throws SnapshotError.
  [[nodiscard]] Reader open(std::span<const std::byte> bytes) const;
};

/// A snapshot as it was read. It may be of no valid world.
struct SavedWorld {
  Map map;
  Rules rules;
  std::vector<Door> doors;
  WorldState state;
};

[[nodiscard]] std::vector<std::byte> write_snapshot(const Map& map, const Rules& rules,
                                                    std::span<const Door> doors, const WorldState& state);
/// Throws SnapshotError.
[[nodiscard]] SavedWorld read_snapshot(std::span<const std::byte> snapshot);

}  // namespace navsim
