// Who a query is for, as with Detour's dtQueryFilter.
#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <string_view>

#include <navsim/setup.hpp>

#include "grid/cost_overlay.hpp"
#include "grid/link.hpp"
#include "grid/movement_class.hpp"

namespace navsim {

/// Decides where a body may go and what that costs. It owns nothing: what it points to must outlive it.
struct QueryFilter {
  MovementClass movement{};
  std::string_view role{};               ///< A door or a link may admit only some roles.
  std::span<const std::string> keys{};   ///< For locked doors.
  const Area* stays_in = nullptr;        ///< A room whose outer doors the body will not take.
  const CostOverlay* overlay = nullptr;  ///< Extra costs for this query, if any.
  float speed = 1;                       ///< Cells a tick. It decides how long a walk a timed link is worth.

  [[nodiscard]] bool has_overlay() const { return overlay != nullptr && !overlay->entries.empty(); }

  [[nodiscard]] bool may_use(const Link& link) const {
    return !link.allow || std::ranges::count(*link.allow, role) > 0;
  }
  [[nodiscard]] bool may_use(const Door& door) const {
    if (const Area* room = stays_in;
        room != nullptr && room->contains(door.at) &&
        (door.at.x == room->x0 || door.at.x == room->x1 || door.at.y == room->y0 || door.at.y == room->y1)) {
      return false;
    }
    const bool allowed = door.allow.empty() || std::ranges::find(door.allow, role) != door.allow.end();
    return allowed && (door.state != DoorState::kLocked ||
                       (!door.key.empty() && std::ranges::find(keys, door.key) != keys.end()));
  }
};

/// The same filter, for a short flood that is to stay off timed links.
[[nodiscard]] inline QueryFilter on_foot(QueryFilter filter) {
  filter.speed = Link::kMaxLength;
  return filter;
}

}  // namespace navsim
