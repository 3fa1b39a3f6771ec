#include "replay/invariants.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "formats/writer.hpp"
#include "replay/ground_rules.hpp"

namespace navsim {
namespace {

constexpr double kWallTolerance = 0.01;  ///< Cells.
constexpr double kMostOverlap = 0.1;     ///< Of the summed radii.
constexpr double kMoveRounding = 0.001;  ///< Cells.

/// A key that sorts cells by level, then row, then column. It also works for cells outside the map.
std::int64_t cell_key(Cell cell) {
  constexpr std::int64_t kSpan = std::int64_t{1} << 17U;
  return (cell.z * kSpan + cell.y) * kSpan + cell.x;
}

bool is_inside(const Map& map, Cell cell) {
  return std::min({cell.x, cell.y, cell.z}) >= 0 && cell.x < map.width && cell.y < map.height &&
         cell.z < map.levels;
}

double length_of(double x, double y) { return std::sqrt(x * x + y * y); }

double distance_between(Position a, Position b) {
  return length_of(to_cells(a.x) - to_cells(b.x), to_cells(a.y) - to_cells(b.y));
}

std::string npc_text(const NpcState& npc) {
  return fmt::format("NPC {} at {}", static_cast<std::uint32_t>(npc.id),
                     TextWriter::text_of(npc.pos, Syntax::kYaml));
}

auto find_body(auto& bodies, NpcId id) {
  const auto found =
      std::ranges::lower_bound(bodies, id, {}, [](const TickState::Body& body) { return body.state.id; });
  return found != bodies.end() && found->state.id == id ? &*found : nullptr;
}

}  // namespace

TickState tick_state_of(const Playback& playback) {
  const World& world = playback.world();
  TickState now{.tick = world.tick(),
                .map = &world.map(),
                .doors = world.doors(),
                .events = world.events(),
                .bugs = world.bugs(),
                .are_solid = world.settings().avoidance != Avoidance::kNone,
                .ended_orders = world.ended_orders(),
                .patience = patience_of(world),
                .roles = world.roles()};
  if (world.tick() % world.tick_rate() == 0) {
    now.walks = walks_of(world);
  }
  for (const NpcState& npc : world.npcs()) {
    now.npcs.push_back({.state = npc, .details = world.details(npc.id).value_or(NpcDetails{})});
  }
  const auto place = [&](NpcId id) {
    if (TickState::Body* const body = find_body(now.npcs, id)) {
      body->was_placed = true;
    }
  };
  for (const Event& event : now.events) {
    if (const auto* const teleported = std::get_if<Teleported>(&event)) {
      place(teleported->npc);
    } else if (const auto* const displaced = std::get_if<Displaced>(&event)) {
      place(displaced->npc);
    } else if (const auto* const left = std::get_if<LinkLeft>(&event)) {
      if (TickState::Body* const body = find_body(now.npcs, left->npc)) {
        body->landed_at = left->to;
      }
    }
  }
  for (const TimedCommand& timed : playback.last_commands()) {  // An id may be removed and used again at once.
    const auto* const spawn = std::get_if<SpawnNpc>(&timed.command);
    for (std::int32_t i = 0; spawn != nullptr && i < std::min(spawn->count.value_or(1), kMaxAgents); ++i) {
      place(static_cast<NpcId>(static_cast<std::uint32_t>(spawn->id) + i));
    }
  }
  return now;
}

void Invariants::check(const TickState& now) {
  now_ = &now;
  doors_.clear();
  for (const Door& door : now.doors) {
    doors_.emplace_back(cell_key(door.at), &door);
  }
  std::ranges::sort(doors_);

  const std::vector<PreviousTick> earlier = std::exchange(previous_, {});
  auto before = earlier.begin();
  for (const TickState::Body& npc : now.npcs) {
    before = std::find_if(before, earlier.end(),
                          [&](const PreviousTick& memory) { return memory.id >= npc.state.id; });
    const bool has_walked = before != earlier.end() && before->id == npc.state.id && !npc.was_placed;
    const bool is_active = npc.state.activity != Activity::kInactive;
    if (is_active) {
      check_walls(npc.state, role_among(now.roles, npc.details.role));
    }
    if (has_walked) {
      check_move(npc, *before);
    }
    previous_.push_back({.id = npc.state.id,
                         .pos = npc.state.pos,
                         .longest_move = npc.details.longest_move,
                         .is_active = is_active,
                         .is_holding = npc.state.activity == Activity::kHolding && !npc.landed_at,
                         .layer = std::string(npc.details.layer),
                         .has_separated = has_walked && before->is_active &&
                                          before->layer == npc.details.layer && before->has_separated});
  }
  if (now.are_solid) {
    check_overlaps();
  }
  check_unlocking();
  check_bugs();
  check_liveness();
  now_ = nullptr;
}

void Invariants::report(std::string_view kind, std::string message, std::optional<NpcId> npc) {
  if (std::ranges::count(failures_, kind, &Failure::kind) == 0) {
    failures_.push_back(
        {.kind = std::string(kind), .tick = now_->tick, .message = std::move(message), .npc = npc});
  }
}

const Door* Invariants::door_at(Cell cell) const {
  const auto found =
      std::ranges::lower_bound(doors_, cell_key(cell), {}, [](const auto& door) { return door.first; });
  return found != doors_.end() && found->first == cell_key(cell) ? found->second : nullptr;
}

bool Invariants::is_wall(Cell cell, const Role& role) const {
  const Map& map = *now_->map;
  const Door* const door = door_at(cell);
  return !is_inside(map, cell) || (door != nullptr && door->state != DoorState::kOpen && heeds_doors(role)) ||
         !can_be_on(map, role,
                    map.cells[(static_cast<std::size_t>(cell.z) * map.height + cell.y) * map.width + cell.x]);
}

void Invariants::check_walls(const NpcState& npc, const Role& role) {
  const auto [x, y, z] = npc.pos;
  if (!is_inside(*now_->map, cell_of(npc.pos))) {
    report("outside_map", npc_text(npc) + " is outside the map", npc.id);
    return;
  }
  for (Cell cell{.y = cell_of(y - npc.radius), .z = z}; cell.y <= cell_of(y + npc.radius); ++cell.y) {
    for (cell.x = cell_of(x - npc.radius); cell.x <= cell_of(x + npc.radius); ++cell.x) {
      if (!is_wall(cell, role)) {
        continue;
      }
      const double depth =
          to_cells(npc.radius) - length_of(std::max(0.0, std::abs(to_cells(x) - cell.x) - 0.5),
                                           std::max(0.0, std::abs(to_cells(y) - cell.y) - 0.5));
      if (depth > kWallTolerance) {
        report("in_wall",
               fmt::format("{} is {:.3f} deep in the wall or shut door at {}", npc_text(npc), depth,
                           TextWriter::text_of(cell, Syntax::kYaml)),
               npc.id);
      }
    }
  }
}

void Invariants::check_move(const TickState::Body& npc, const PreviousTick& before) {
  const Position from = npc.landed_at.value_or(before.pos);
  const double moved = distance_between(from, npc.state.pos);
  const double allowed = to_cells(std::max(before.longest_move, npc.details.longest_move));
  if (moved > allowed + kMoveRounding) {
    report(
        "too_fast",
        fmt::format("{} moved {:.3f}, and {:.3f} is the most that it can", npc_text(npc.state), moved, allowed),
        npc.state.id);
  } else if (moved > 0 && before.is_holding && npc.state.activity == Activity::kHolding &&
             std::ranges::count(now_->ended_orders, npc.state.id, &OrderStatus::npc) == 0) {
    report("moved_while_holding", npc_text(npc.state) + " was moved, though it holds", npc.state.id);
  } else if (!doors_.empty() && heeds_doors(role_among(now_->roles, npc.details.role))) {
    check_doors(npc, from);
  }
}

void Invariants::check_doors(const TickState::Body& npc, Position start) {
  const Position now = npc.state.pos;
  const double moved = distance_between(start, now);
  // A long move is assumed to be straight, which it may not be. So it counts as entering a door only if it
  // crosses the door's middle.
  const auto steps = static_cast<std::int64_t>(moved * 4) + 1;
  for (std::int64_t step = 1; step <= steps; ++step) {
    const auto between = [&](Fixed from, Fixed to) {
      return static_cast<Fixed>(from + (std::int64_t{to} - from) * step / steps);
    };
    const Position point{between(start.x, now.x), between(start.y, now.y), now.z};
    const Door* const door = door_at(cell_of(point));
    if (door != nullptr && door->at != cell_of(start) && !door->allow.empty() &&
        (step == steps || distance_between(point, centre_of(door->at)) < 0.25) &&
        std::ranges::count(door->allow, npc.details.role) == 0) {
      report("forbidden_door",
             fmt::format("{} went into the door {}, which does not allow a {}", npc_text(npc.state), door->id,
                         npc.details.role),
             npc.state.id);
    }
  }
}

void Invariants::check_overlaps() {
  const std::vector<TickState::Body>& npcs = now_->npcs;
  Fixed side = 1;
  for (const TickState::Body& npc : npcs) {
    side = std::max(side, 2 * npc.state.radius + kCell / 4);
  }
  std::vector<std::pair<std::int64_t, std::size_t>> bins;
  for (std::size_t i = 0; i < npcs.size(); ++i) {
    if (const Position pos = npcs[i].state.pos; previous_[i].is_active && previous_[i].layer != kNoLayer) {
      bins.emplace_back(cell_key({pos.x / side, pos.y / side, pos.z}), i);
    }
  }
  std::ranges::sort(bins);

  std::vector<bool> is_stacked(npcs.size());
  const auto check_pair = [&](std::size_t i, std::size_t j) {
    if (previous_[i].layer != previous_[j].layer) {
      return;
    }
    const NpcState& a = npcs[i].state;
    const NpcState& b = npcs[j].state;
    const double overlap = 1 - distance_between(a.pos, b.pos) / to_cells(a.radius + b.radius);
    if (overlap > kMostOverlap && previous_[i].has_separated && previous_[j].has_separated) {
      report("overlap", fmt::format("{} and {} overlap by {:.1f}%", npc_text(a), npc_text(b), 100 * overlap),
             a.id);
    } else if (overlap > kMostOverlap) {
      is_stacked[i] = is_stacked[j] = true;
    }
  };
  const std::int64_t row = cell_key({.y = 1});
  auto below = bins.begin();
  for (auto one = bins.begin(); one != bins.end(); ++one) {
    for (auto other = one + 1; other != bins.end() && other->first <= one->first + 1; ++other) {
      check_pair(one->second, other->second);
    }
    below = std::find_if(below, bins.end(), [&](const auto& bin) { return bin.first >= one->first + row - 1; });
    for (auto other = below; other != bins.end() && other->first <= one->first + row + 1; ++other) {
      check_pair(one->second, other->second);
    }
  }
  for (std::size_t i = 0; i < npcs.size(); ++i) {
    previous_[i].has_separated = !is_stacked[i];  // This also exempts the NPC that a new one was put on.
  }
}

void Invariants::check_unlocking() {
  for (const Event& event : now_->events) {
    const auto* const unlocked = std::get_if<DoorUnlocked>(&event);
    if (unlocked == nullptr || !unlocked->npc) {
      continue;
    }
    const TickState::Body* const npc = find_body(now_->npcs, *unlocked->npc);
    const auto door = std::ranges::find(now_->doors, unlocked->door, &Door::id);
    if (npc != nullptr && door != now_->doors.end() && std::ranges::count(npc->details.keys, door->key) == 0) {
      report("forbidden_door",
             fmt::format("{} unlocked the door {} without its key", npc_text(npc->state), door->id),
             npc->state.id);
    }
  }
}

void Invariants::check_liveness() {
  std::vector<NpcId> ended;
  std::ranges::transform(now_->ended_orders, std::back_inserter(ended), &OrderStatus::npc);
  std::ranges::sort(ended);
  liveness_.forget([&](const Walk& walk) {
    const TickState::Body* const npc = find_body(now_->npcs, walk.npc);
    return npc == nullptr || npc->details.goal != walk.goal || std::ranges::binary_search(ended, walk.npc);
  });
  if (const auto overdue =
          now_->walks ? liveness_.find_overdue(now_->tick, now_->patience, *now_->walks) : std::nullopt) {
    report("endless_walk",
           fmt::format("{} has long come no nearer to its goal, and has not given up",
                       npc_text(find_body(now_->npcs, *overdue)->state)),
           overdue);
  }
}

void Invariants::check_bugs() {
  std::vector<std::pair<std::int64_t, std::uint32_t>> cells;
  for (const BugState& bug : now_->bugs) {
    const auto id = static_cast<std::uint32_t>(bug.id);
    cells.emplace_back(cell_key(bug.cell), id);
    if (is_wall(bug.cell, Role())) {
      report("bug_in_wall", fmt::format("bug {} is in the wall or shut door at {}", id,
                                        TextWriter::text_of(bug.cell, Syntax::kYaml)));
    }
  }
  std::ranges::sort(cells);
  const auto shared = std::ranges::adjacent_find(cells, {}, [](const auto& cell) { return cell.first; });
  if (shared != cells.end()) {
    report("shared_cell", fmt::format("bugs {} and {} share a cell", shared[0].second, shared[1].second));
  }
}

}  // namespace navsim
