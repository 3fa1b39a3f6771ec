// What the commands of one tick share about the rooms, so that none has to go through all visits or props.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>

#include "rooms/reservations.hpp"
#include "rooms/room_state.hpp"

namespace navsim {

class RoomContext : public RoomAccess {
 public:
  RoomContext(const StepContext& step, const RoomAccess& access)
      : RoomAccess(access), reservations(step), npcs_(step.npcs) {}

  Reservations reservations;

  /// The world's layout, for changing its props. The first call copies it, which moves its rooms.
  [[nodiscard]] Layout& edit_layout();
  /// Drops the topics of the NPCs that are no longer in the world.
  void drop_stale_topics();
  /// Call it after the last command.
  void commit();

 private:
  const Npcs& npcs_;
  std::shared_ptr<Layout> edited_;
  std::optional<std::size_t> removals_seen_;  ///< By drop_stale_topics(), if it has run.
};

}  // namespace navsim
