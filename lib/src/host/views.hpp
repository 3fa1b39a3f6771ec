// Reading a world for another language: its queries, and one field of all its agents.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "host/records.hpp"

namespace navsim::host {

/// Turns a name of digits into that id, unless an NPC has it as a name or a tag, or is about to be spawned with
/// it.
void read_digits(const World& world, NpcRef& npc);

/// Throws std::invalid_argument.
[[nodiscard]] AnyAnswer answer(const World& world, const AnyQuery& query);

[[nodiscard]] inline double degrees_of(MilliDegrees angle) { return angle / 1000.0; }

enum class Agents : std::uint8_t { kNpcs, kBugs };

/// One field of the state, such as `pos`, with all its parts. It is valid until the world next changes.
class AgentField {
 public:
  /// Throws std::invalid_argument for an unknown name.
  AgentField(const World& world, Agents agents, std::string_view name);

  [[nodiscard]] std::size_t rows() const { return rows_; }
  /// The numbers that one agent has: 3 for `pos`.
  [[nodiscard]] std::size_t parts() const { return columns_.size(); }
  /// Writes rows() x parts() numbers, agent after agent. Lengths are in cells, and angles in degrees.
  void read(double* out) const;

 private:
  std::size_t rows_;
  std::vector<Column> columns_;
};

}  // namespace navsim::host
