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

}  // namespace navsim
