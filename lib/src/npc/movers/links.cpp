#include "npc/movers/links.hpp"

#include <algorithm>
#include <map>

namespace navsim {
namespace {

/// Finds where those whose time is up can land. Nobody is moved until all have their places.
class Lander {
 public:
  explicit Lander(const StepContext& step) : step_(step), npcs_(step.npcs) {
    for (const Crossing& crossing : npcs_.controls.crossings()) {
      if (crossing.due <= step.tick) {
        due_.emplace(*npcs_.find(crossing.npc), crossing);
      }
    }
  }

  void run(Transitions& transitions, std::vector<StepAside>& asked) {
    std::vector<Row> stranded;
    std::vector<Row> turned_back;
    for (const auto& [row, crossing] : due_) {
      if (!landings_.contains(row) && is_walled_in(row, crossing.to)) {
        turned_back.push_back(row);
        continue;
      }
      if (landings_.contains(row) || find_landing(row, crossing)) {
        continue;
      }
      clear_landing(step_, row, standing_on(crossing.to, npcs_.radius[row]), asked);
      if (step_.tick - crossing.due >= step_.rules.ticks(step_.settings.stuck.give_up_after)) {
        stranded.push_back(row);
      }
    }
    for (const auto& [row, landing] : landings_) {
      transitions.leave_link(row, landing);
    }
    for (const Row row : turned_back) {
      transitions.leave_link(row, npcs_.position(row));
    }
    for (const Row row : stranded) {
      transitions.leave_link(row, npcs_.position(row));
      if (npcs_.moves.has_request(row)) {
        transitions.give_up(row, GiveUpReason::kStuck);
      }
    }
  }

 private:
  /// Whether the NPC fits there, once `leaver` and those who have their landings have gone.
  [[nodiscard]] bool is_free(Row row, Position spot, std::optional<Row> leaver = {}) const {
    const auto overlaps = [&](Row other, Position at) {
      const Fixed radii = npcs_.radius[row] + npcs_.radius[other];
      return npcs_.can_collide(row, other) && is_within(spot, at, radii - radii / 20);
    };
    const auto stays_there = [&](Row other) {
      return other != leaver && !landings_.contains(other) && overlaps(other, npcs_.position(other));
    };
    const auto lands_there = [&](const auto& landing) { return overlaps(landing.first, landing.second); };
    return step_.obstacles(row).fits(spot) &&
           (step_.settings.avoidance == Avoidance::kNone ||
            (std::ranges::none_of(step_.solid_near(row, spot, npcs_.radius[row] + to_fixed(kMaxRadius)),
                                  stays_there) &&
             std::ranges::none_of(landings_, lands_there)));
  }

  [[nodiscard]] bool is_walled_in(Row row, Cell end) const {
    const Obstacles obstacles = step_.obstacles(row);
    return any_cell(footprint(end, obstacles.filter.movement.width),
                    [&](Cell cell) { return obstacles.blocks_path(cell); });
  }

  /// Two who cross one link in opposite directions each stand on the other's landing.
  [[nodiscard]] bool swap_ends(Row row, const Crossing& crossing) {
    for (const auto& [other, opposite] : due_) {
      if (opposite.from == crossing.to && opposite.to == crossing.from && !landings_.contains(other) &&
          is_free(row, npcs_.position(other), other) && is_free(other, npcs_.position(row), row)) {
        landings_.emplace(row, npcs_.position(other));
        landings_.emplace(other, npcs_.position(row));
        return true;
      }
    }
    return false;
  }

  [[nodiscard]] bool land(Row row, Cell cell) {
    const Position spot = standing_on(cell, npcs_.radius[row]);
    return is_free(row, spot) && landings_.emplace(row, spot).second;
  }

  /// The far end, or else the nearest free cell beside it.
  [[nodiscard]] bool find_landing(Row row, const Crossing& crossing) {
    if (land(row, crossing.to) || swap_ends(row, crossing)) {
      return true;
    }
    const float reach = 1 + 2 * in_cells(npcs_.radius[row]);
    return std::ranges::any_of(
        step_.planner.flood(step_.grid, crossing.to, on_foot(step_.filter(row)), reach),
        [&](const Reached& near) { return near.cell.z == crossing.to.z && land(row, near.cell); });
  }

  const StepContext& step_;
  const Npcs& npcs_;
  std::map<Row, Crossing> due_;
  std::map<Row, Position> landings_;
};

/// In a crowd, two may press toward the entrance so that neither gets right onto it.
bool is_at_entrance(const StepContext& step, Row row) {
  constexpr Fixed kAlone = kCell * 35 / 100;
  const Npcs& npcs = step.npcs;
  const Position entrance = npcs.locomotion.next_corner(row).at;
  const Fixed reach = npcs.traffic.is_free(row) ? kAlone : kAlone + npcs.radius[row];
  return is_within(npcs.position(row), entrance, reach) && step.can_see(row, entrance);
}

void try_entering(const StepContext& step, std::span<const NamedLink> links, Transitions& transitions,
                  Row row) {
  const Npcs& npcs = step.npcs;
  if (!npcs.is_walking(row) || npcs.controls.is_pushed(row) || npcs.moves.state(row) != MoveState::kPlanned ||
      !is_at_entrance(step, row)) {
    return;
  }
  const std::span<const Corner> ends =
      std::span(npcs.locomotion.path(row).corners).subspan(npcs.locomotion.cursor(row).index, 2);
  const Cell from = waypoint_of(ends[0].at, npcs.radius[row]);
  const Cell to = waypoint_of(ends[1].at, npcs.radius[row]);
  if (std::ranges::any_of(npcs.controls.crossings(),
                          [&](const Crossing& other) { return other.from == from && other.to == to; })) {
    return;
  }
  const auto link = std::ranges::find_if(links, [&](const NamedLink& one) {
    return (one.from == from && one.to == to) || (one.from == to && one.to == from && !one.one_way);
  });
  if (link != links.end()) {
    transitions.enter_link(
        row, {npcs.id[row], link->id, from, to, step.tick + std::max<Tick>(step.rules.ticks(link->time), 1)});
  }
}

}  // namespace

void cross_links(const StepContext& step, std::span<const NamedLink> links, Transitions& transitions,
                 std::vector<StepAside>& asked) {
  if (!step.npcs.controls.crossings().empty()) {
    Lander(step).run(transitions, asked);
  }
  if (!links.empty()) {
    for_each_match(step.npcs.locomotion.in_state(LocomotionState::kToLink),
                   [&](Row row) { try_entering(step, links, transitions, row); });
  }
}

void drop_paths_over_closed_links(const StepContext& step, Locomotion& locomotion, Transitions& transitions) {
  std::vector<Row> rows;
  for_each_match(locomotion.in_state(LocomotionState::kStanding).negated(), [&](Row row) {
    const NpcPath& path = locomotion.path(row);
    const auto is_closed = [&](std::uint32_t landing) {
      return !step.obstacles(row).link_between(path.corners[landing - 1].at, path.corners[landing].at);
    };
    if (step.npcs.active[row] != 0 && !step.npcs.controls.is_crossing(row) &&
        std::ranges::any_of(path.landings, is_closed)) {
      rows.push_back(row);
    }
  });
  std::ranges::sort(rows, {}, [&](Row row) { return step.npcs.id[row]; });  // A command may have added rows.
  for (const Row row : rows) {
    locomotion.stop(row);
    transitions.request_search(row);
  }
}

}  // namespace navsim
