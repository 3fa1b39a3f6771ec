// Differences that are known without a trace.
#pragma once

#include <navsim/replay.hpp>

namespace navsim {

/// `part` is "digest" or "checksum".
[[nodiscard]] Difference hash_difference(std::string_view part, Tick tick, std::uint64_t expected,
                                         std::uint64_t actual);
/// Two runs that agree until one ends; the arguments are their last ticks.
[[nodiscard]] Difference length_difference(Tick expected, Tick actual);
[[nodiscard]] std::optional<NpcId> blamed_npc(const Difference& difference);
/// "NPC 17 (guard), pos.x: expected 12.25, got 12.31"
[[nodiscard]] std::string describe_field(const Difference& difference);
/// Cut to a length that suits a line of a report.
[[nodiscard]] std::string abridged(std::string_view text);

}  // namespace navsim
