// What every phase of a tick may read. Whatever a phase may write is handed to it separately, so its signature
// says what it changes.
#pragma once

#include <vector>

#include <navsim/world.hpp>

#include "crowd/crowd.hpp"
#include "grid/obstacles.hpp"
#include "math/parallel.hpp"
#include "math/random.hpp"
#include "npc/state/npcs.hpp"
#include "npc/state/rules.hpp"
#include "search/flood_cache.hpp"
#include "search/planner.hpp"

namespace navsim {

using Events = std::vector<Event>;

class StepContext {
 public:
  StepContext(const Rules& world_rules, Tick now, const Grid& world_grid, const CostOverlay& costs,
              const Npcs& world_npcs, Planner& world_planner, FloodCache& flood_cache, Crowd& crowd,
              const Executor& host_executor, const Kernels& host_kernels)
      : rules(world_rules),
        settings(world_rules.settings),
        tick(now),
        grid(world_grid),
        congestion(costs),
        npcs(world_npcs),
        planner(world_planner),
        floods(flood_cache),
        executor(host_executor),
        kernels(host_kernels),
        crowd_(crowd) {}

  const Rules& rules;
  const Settings& settings;
  const Tick tick;
  const Grid& grid;
  const CostOverlay& congestion;
  const Npcs& npcs;
  Planner& planner;  ///< Not const because a query may fill its caches, which never changes an answer.
  FloodCache& floods;
  const Executor& executor;
  const Kernels& kernels;

  /// What each NPC wanted of this tick. Valid from the movers phase on.
  [[nodiscard]] std::span<const Intent> intents() const { return crowd_.intents(); }
  /// The pairs that pressed on each other in this tick. Valid after the contacts phase.
  [[nodiscard]] std::span<const Pair> contacts() const { return crowd_.contacts(); }
  /// The active NPCs whose centres are within `reach` of a point on the map, in id order.
  [[nodiscard]] std::vector<Row> near(Position centre, Fixed reach) const {
    return crowd_.near(npcs, grid, centre, reach);
  }

  /// Those of near() that this NPC can collide with.
  [[nodiscard]] std::vector<Row> solid_near(Row row, Position centre, Fixed reach) const {
    std::vector<Row> rows = near(centre, reach);
    std::erase_if(rows, [&](Row other) { return other == row || !npcs.can_collide(row, other); });
    return rows;
  }

  /// Crowd::for_each_reaching(), around an NPC and in its layer.
  template <class Visit>
  void for_each_reaching(Row row, Fixed reach, const Visit& visit) const {
    crowd_.for_each_reaching(npcs, grid, npcs.position(row), npcs.layer[row], reach, visit);
  }

  [[nodiscard]] QueryFilter filter(Row row) const {
    const Identity& identity = *npcs.identity[row];
    return {.movement = npcs.movement(row),
            .role = identity.role,
            .keys = identity.keys,
            .speed = npcs.locomotion.speed(row)};
  }
  [[nodiscard]] Obstacles obstacles(Row row) const {
    return {grid, npcs.radius[row], filter(row), npcs.recovery.climb_height(row)};
  }
  [[nodiscard]] const TerrainTable& terrain(Row row) const { return grid.terrain_for(npcs.movement(row)); }
  /// The factor on its speed where it stands, for a heading of length 1.
  [[nodiscard]] float ground_factor(Row row, Vec2 heading) const {
    return terrain(row).is_even()
               ? 1
               : terrain(row).speed_factor(grid.at(cell_of(npcs.position(row))), heading.x, heading.y);
  }
  [[nodiscard]] bool can_see(Row row, Position point) const {
    return in_sight(grid, npcs.position(row), point, npcs.movement(row));
  }
  /// The cell from which a search for this NPC starts.
  [[nodiscard]] Cell waypoint(Row row) const { return waypoint_of(npcs.position(row), npcs.radius[row]); }
  [[nodiscard]] Random random(Row row, Purpose purpose) const {
    return {rules.seed, static_cast<std::uint32_t>(npcs.id[row]), tick, purpose};
  }
  /// At least one.
  [[nodiscard]] Tick ticks_in(float seconds) const {
    return std::max<Tick>(static_cast<Tick>(seconds * static_cast<float>(rules.tick_rate)), 1);
  }
  [[nodiscard]] Tick half_second() const { return (rules.tick_rate + 1) / 2; }

 private:
  Crowd& crowd_;
};

/// Calls `visit(first, end)` for each batch of the rows from `begin` to `end`.
template <class Visit>
void for_batches(std::size_t begin, std::size_t end, const Visit& visit) {
  for (std::size_t first = begin; first < end; first += kBatchLanes) {
    visit(static_cast<Row>(first), static_cast<Row>(std::min(first + kBatchLanes, end)));
  }
}

/// Spreads periodic work over the ticks: each NPC is due once in every `path.check_every` ticks, and which tick
/// that is depends on its id.
class StaggeredUpdate {
 public:
  explicit StaggeredUpdate(const StepContext& step)
      : period_(static_cast<std::uint32_t>(
            std::min<Tick>(step.rules.ticks(step.settings.path.check_every), 1 << 30))),
        phase_(static_cast<std::uint32_t>(step.tick % period_)),
        reciprocal_(UINT64_MAX / period_ + 1) {}

  /// Whether (id + tick) is a multiple of the period, found without dividing.
  [[nodiscard]] bool is_due(NpcId id) const {
    return (static_cast<std::uint32_t>(id) + phase_) * reciprocal_ <= reciprocal_ - 1;
  }
  /// True once a period, for work that is done for all NPCs together.
  [[nodiscard]] bool is_first_tick() const { return phase_ == 1 % period_; }

 private:
  std::uint32_t period_;
  std::uint32_t phase_;
  std::uint64_t reciprocal_;
};

}  // namespace navsim
