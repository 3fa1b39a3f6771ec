#include "npc/state/locomotion.hpp"

#include <utility>

namespace navsim {

void Locomotion::follow(Row row, Position at, NpcPath path, Fixed within) {
  cursor_[row].goal = path.corners.back().at;
  cursor_[row].within = within;
  has_doors_[row] = toggle(!path.doors.empty());
  set_waiting_for_door(row, waits_for_door(row) && !path.doors.empty());
  unsmoothed_length_[row] = unsmoothed_length(path);
  path_[row] = std::make_shared<const NpcPath>(std::move(path));
  take_corner(row, at, 1);
}

void Locomotion::take_corner(Row row, Position at, std::uint32_t index) {
  const std::vector<Corner>& corners = path_[row]->corners;
  NAVSIM_ASSERT(index > 0 && index < corners.size());
  const Corner& corner = corners[index];
  const bool is_on_stairs = at.z != corner.at.z;
  const bool is_before_link = index + 1 < corners.size() && path_[row]->crosses_link(corner.at, index + 1);
  PathCursor& cursor = cursor_[row];
  cursor.index = index;
  cursor.corner_x = corner.at.x;
  cursor.corner_y = corner.at.y;
  cursor.along = unit(between(corners[index - 1].at, corner.at));
  cursor.run_out = is_on_stairs || is_before_link ? 0 : corner.rest;
  const bool is_at_entrance = is_before_link && path_[row]->is_timed(index + 1);
  const LocomotionState on_level = is_at_entrance ? LocomotionState::kToLink : LocomotionState::kWalking;
  state_[row] = is_on_stairs ? LocomotionState::kOnStairs : on_level;
  signals.raise(row, Signal::kTurning);
}

void Locomotion::stop(Row row) {
  state_[row] = LocomotionState::kStanding;
  path_[row] = nullptr;
  has_doors_[row] = waits_for_door_[row] = Toggle::kOff;
  set_pace(row, Pace::kFull);
  signals.clear(row, Signal::kReached);
}

bool Locomotion::is_sound(Row row) const {
  if (!has_path(row)) {
    return path_[row] == nullptr && has_doors_[row] == Toggle::kOff && !waits_for_door(row);
  }
  const auto is_landing = [&](std::uint32_t corner) {
    return corner > 1 && corner < path_[row]->corners.size();
  };
  return path_[row] != nullptr && std::ranges::all_of(path_[row]->landings, is_landing) &&
         cursor_[row].index > 0 && cursor_[row].index + bit(heads_for_link(row)) < path_[row]->corners.size();
}

}  // namespace navsim
