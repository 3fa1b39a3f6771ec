// A run as the viewer reads it: a row of parts, each a few frames long. web/part.js unpacks them.
//
// A part is base64 of zlib of five sections, each after its length in four bytes: JSON notes, the map's cells
// (in a reel's first part), notable events and the other events (a line each: tick, space, JSON), and the
// numbers: the corners of paths, the sheet of NPCs and the sheet of bugs.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "footage/shot.hpp"
#include "viewer/scenery.hpp"
#include "viewer/sheet.hpp"

namespace navsim::cli {

/// More than a browser draws smoothly.
inline constexpr std::size_t kMostAgentsShown = 20'000;

/// Which agents a reel keeps.
struct Sample {
  std::uint32_t share = 1;  ///< One in so many, by a hash of the id.
  std::uint32_t npc = 0;    ///< These two are kept in any case.
  std::uint32_t bug = 0;

  /// The share that leaves about kMostAgentsShown.
  [[nodiscard]] static std::uint32_t share_for(const Frame& frame);
  [[nodiscard]] bool keeps(NpcId id) const { return keeps(static_cast<std::uint32_t>(id), npc); }
  [[nodiscard]] bool keeps(BugId id) const { return keeps(static_cast<std::uint32_t>(id), bug); }

 private:
  [[nodiscard]] bool keeps(std::uint32_t id, std::uint32_t chosen) const;
};

class ReelWriter {
 public:
  explicit ReelWriter(Sample sample) : sample_(sample) {}

  /// Call it for every tick, so that no event or change of scenery is missed.
  void note(const Frame& frame);
  /// Keeps the agents of the tick that was last noted.
  void add_frame(const Shot& shot);
  /// Lets the events take this many bytes more. Those that do not fit are counted, and left out.
  void allow_events(std::int64_t bytes) { event_allowance_ += bytes; }

  [[nodiscard]] std::size_t frames() const { return ticks_.size(); }
  /// Whether the part is as large as a browser unpacks between two pictures.
  [[nodiscard]] bool is_full() const;
  /// It must have a frame.
  [[nodiscard]] std::string take_part();

 private:
  template <class Kind>
  void note_event(Tick tick, Kind event);
  void add_npcs(const Shot& shot);
  /// Returns where in `corners_` they start.
  [[nodiscard]] std::size_t store(NpcId id, const std::vector<Position>& corners);

  Sample sample_;
  SceneryNotes scenery_;
  bool has_begun_ = false;
  std::int64_t event_allowance_ = std::int64_t{4} << 20U;
  std::vector<NpcId> labelled_;

  // The part that is being made.
  std::string opening_;
  std::string cells_;
  std::string notable_;
  std::string routine_;
  std::int64_t events_left_out_ = 0;
  std::vector<Tick> ticks_;
  std::vector<std::int64_t> moving_;
  Sheet npcs_;
  Sheet bugs_;
  std::vector<Position> corners_;
  std::map<NpcId, std::size_t> course_ends_;
};

}  // namespace navsim::cli
