// Encodes a run for the viewer, as a sequence of chunks of a few frames each. web/chunk.js decodes them.
//
// A chunk is five sections, each after its length in four bytes, compressed with zlib and then put in base64:
//  1. a JSON header;
//  2. the map's cells, in the first chunk only;
//  3. the notable events, one a line: the tick, a space, and the event's JSON. A command is written as an event
//  of the type `command`, once for each agent;
//  4. the other events, in the same form;
//  5. packed numbers: the corners of paths, the agent table of NPCs, and that of bugs.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "display/frame_view.hpp"
#include "viewer/agent_table.hpp"
#include "viewer/scenery.hpp"

namespace navsim::toolkit {

/// A browser cannot draw more agents than this smoothly.
inline constexpr std::size_t kMostAgentsShown = 20'000;

/// The agents that are kept when there are too many to show.
struct Sample {
  std::uint32_t agent_stride = 1;  ///< One agent in this many is kept, chosen by a hash of its id.
  std::set<NpcId> npcs{};          ///< These are always kept.
  std::set<BugId> bugs{};

  /// The stride that leaves about kMostAgentsShown.
  [[nodiscard]] static std::uint32_t stride_for(const Frame& frame);
  [[nodiscard]] bool keeps(NpcId id) const {
    return is_drawn(static_cast<std::uint32_t>(id)) || npcs.contains(id);
  }
  [[nodiscard]] bool keeps(BugId id) const {
    return is_drawn(static_cast<std::uint32_t>(id)) || bugs.contains(id);
  }

 private:
  [[nodiscard]] bool is_drawn(std::uint32_t id) const;
};

class ChunkWriter {
 public:
  explicit ChunkWriter(Sample sample) : sample_(std::move(sample)) {}

  /// Call it for every tick, so that no event or change of scenery is missed.
  void note(const FrameView& view);
  /// Adds a frame with the agents of the tick that was last passed to note().
  void add_frame(const FrameView& view);
  /// Adds bytes to the budget for events. Events over the budget are counted, and left out.
  void allow_events(std::int64_t bytes) { event_budget_ += bytes; }

  [[nodiscard]] std::size_t frames() const { return ticks_.size(); }
  /// Whether the chunk has as much as a browser can decode within one animation frame.
  [[nodiscard]] bool is_full() const;
  /// Ends the chunk, which must have a frame, and returns it.
  [[nodiscard]] std::string take_chunk();

 private:
  template <class Kind>
  void note_event(Tick tick, Kind event);
  void note_command(Tick tick, const GivenCommand& command);
  /// Counts an event as left out if there is no room for it.
  [[nodiscard]] bool has_room_for_event(bool is_frequent);
  void add_event(Tick tick, std::string_view json, bool is_notable);
  void add_npcs(const FrameView& view);
  /// Stores an NPC's path in `corners_`, and returns the index of its first corner.
  [[nodiscard]] std::size_t store(NpcId id, const std::vector<Position>& corners);

  Sample sample_;
  SceneryLog scenery_;
  bool has_begun_ = false;
  std::int64_t event_budget_ = std::int64_t{4} << 20U;
  std::vector<NpcId> labelled_;
  std::vector<std::int32_t> last_bugs_;

  // The chunk that is being made.
  std::string start_;
  std::string cells_;
  std::string notable_;
  std::string routine_;
  std::int64_t events_left_out_ = 0;
  std::vector<Tick> ticks_;
  std::vector<std::int64_t> moving_;
  std::vector<std::int32_t> new_bugs_;
  AgentTable npcs_;
  AgentTable bugs_;
  std::vector<Position> corners_;
  std::map<NpcId, std::size_t> path_ends_;
};

}  // namespace navsim::toolkit
