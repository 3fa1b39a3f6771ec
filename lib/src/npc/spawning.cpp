#include "npc/spawning.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "grid/placement.hpp"
#include "math/angle.hpp"
#include "npc/movers.hpp"
#include "npc/orders.hpp"
#include "npc/speed.hpp"

namespace navsim {
namespace {

bool is_group(const SpawnNpc& entry) { return !entry.at; }
std::uint32_t first_id(const SpawnNpc& entry) { return static_cast<std::uint32_t>(entry.id); }
std::uint32_t head_count(const SpawnNpc& entry) { return static_cast<std::uint32_t>(entry.count.value_or(1)); }

/// Checks and places all the entries, and only then adds them.
class Spawner {
 public:
  Spawner(const Scene& scene, std::span<const SpawnNpc> entries)
      : scene_(scene), entries_(entries), by_id_(entries.size()), plans_(entries.size()) {
    std::iota(by_id_.begin(), by_id_.end(), 0);
    std::ranges::sort(by_id_, {}, [&](std::size_t i) { return std::pair{entries[i].id, i}; });
  }

  Outcome plan(std::size_t& at_fault) {
    // Groups come after those with a place of their own, and keep clear of them.
    for (const auto stage :
         {&Spawner::check_entry, &Spawner::place_single, &Spawner::place_group, &Spawner::plan_order}) {
      for (const std::size_t index : by_id_) {
        if (Outcome refused = (this->*stage)(index)) {
          at_fault = index;
          return refused;
        }
      }
    }
    return std::nullopt;
  }

  void add() {
    Npcs& npcs = scene_.npcs;
    auto row =
        static_cast<Row>(std::ranges::lower_bound(npcs.id, entries_[by_id_.front()].id) - npcs.id.begin());
    insert_rows(npcs, row, total_);
    for (const std::size_t index : by_id_) {
      const SpawnNpc& entry = entries_[index];
      const auto identity =
          std::make_shared<const Identity>(Identity{entry.name, entry.role, entry.tags, entry.keys,
                                                    entry.mobility, entry.speed, entry.mover, entry.status});
      std::uint32_t id = first_id(entry);
      for (const Position at : plans_[index].places) {
        npcs.id[row] = NpcId{id++};
        npcs.mind[row].identity = identity;
        fill_row(row++, index, at);
      }
    }
    scene_.crowd.note_change();
  }

 private:
  struct Plan {
    std::vector<Position> places;
    std::optional<OrderLayer> layer;
  };

  [[nodiscard]] Obstacles obstacles_of(const SpawnNpc& entry) const {
    const double radius =
        entry.radius.value_or(scene_.rules.role_named(entry.role)->radius.value_or(scene_.settings.radius));
    return {scene_.grid, to_fixed(radius), {entry.role, entry.keys}};
  }

  Outcome check_entry(std::size_t index) {
    const SpawnNpc& entry = entries_[index];
    if (entry.at && (entry.area || head_count(entry) > 1)) {
      return Refusal{Rejection::kBadValue, "at",
                     "give either `at` for one NPC, or `count` and `area` for a group"};
    }
    if (!entry.at && !entry.area && !entry.count) {
      return Refusal{Rejection::kBadValue, "", "an NPC needs `at`, or `count` to be placed by the seed"};
    }
    if (!entry.name.empty() && head_count(entry) > 1) {
      return Refusal{Rejection::kBadValue, "name", "a name is for one NPC; give a group `tags`"};
    }
    if (!entry.name.empty() &&
        (!names_.emplace(entry.name, entry.id).second || scene_.directory.find_one(scene_.npcs, entry.name))) {
      return Refusal{Rejection::kDuplicate, "name", "another NPC is already called '" + entry.name + "'"};
    }
    if (entry.home && !scene_.grid.contains(cell_of(*entry.home))) {
      return off_the_map(scene_.grid, area_of(cell_of(*entry.home)), "home");
    }
    if (Outcome refused = check_ids(entry)) {
      return refused;
    }
    total_ += head_count(entry);
    return check_role(scene_.rules, entry.role, "role");
  }

  Outcome check_ids(const SpawnNpc& entry) {
    const std::uint32_t last = first_id(entry) + head_count(entry) - 1;
    if (last > kMaxId) {
      return Refusal{Rejection::kBadValue, "id", "the ids would run past " + std::to_string(kMaxId)};
    }
    const auto existing = std::ranges::lower_bound(scene_.npcs.id, entry.id);
    const bool meets_existing = existing != scene_.npcs.id.end() && *existing <= NpcId{last};
    if (meets_existing || first_id(entry) <= std::exchange(last_id_, last)) {
      const auto id = meets_existing ? static_cast<std::uint32_t>(*existing) : first_id(entry);
      return Refusal{Rejection::kDuplicate, "id",
                     "id " + std::to_string(id) + " is already an NPC's; each needs its own"};
    }
    return std::nullopt;
  }

  Outcome place_single(std::size_t index) {
    const SpawnNpc& entry = entries_[index];
    if (!entry.at) {
      return std::nullopt;
    }
    Position& at = plans_[index].places.emplace_back();
    if (Outcome refused = find_footing(obstacles_of(entry), *entry.at, "at", at)) {
      return refused;
    }
    if (++stacks_[scene_.grid.index(cell_of(at))] > kMostOnOneCell) {
      return Refusal{Rejection::kNoRoom, "at",
                     "at most " + std::to_string(kMostOnOneCell) + " NPCs may start on one cell"};
    }
    return std::nullopt;
  }

  Outcome place_group(std::size_t index) {
    const SpawnNpc& entry = entries_[index];
    const Grid& grid = scene_.grid;
    if (!is_group(entry)) {
      return std::nullopt;
    }
    if (entry.area && !grid.contains(*entry.area)) {
      return off_the_map(grid, *entry.area, "area");
    }
    mark_earlier_bodies();
    const Obstacles obstacles = obstacles_of(entry);
    const auto is_usable = [&](Cell cell) {
      const Position at = standing_on(cell, obstacles.radius);
      return obstacles.fits(at) && !any_cell(cells_under(at, at, obstacles.radius), [&](Cell under) {
               return !grid.contains(under) || taken_[grid.index(under)];
             });
    };
    const Draws draws(scene_.rules.seed, first_id(entry), scene_.tick, Purpose::kPlaceNpc);
    const std::vector<Cell> cells =
        draw_cells(grid, entry.area, width_for(obstacles.radius), head_count(entry), draws, is_usable);
    if (cells.size() < head_count(entry)) {
      return Refusal{Rejection::kNoRoom, "count",
                     "a count of " + std::to_string(head_count(entry)) + " does not fit: there is room for " +
                         std::to_string(cells.size())};
    }
    for (const Cell cell : cells) {
      mark_taken(plans_[index].places.emplace_back(standing_on(cell, obstacles.radius)), obstacles.radius);
    }
    return std::nullopt;
  }

  void mark_taken(Position at, Fixed radius) {
    for_each_cell(cells_under(at, at, radius), [&](Cell cell) {
      if (scene_.grid.contains(cell)) {
        taken_[scene_.grid.index(cell)] = true;
      }
    });
  }

  void mark_earlier_bodies() {
    if (!taken_.empty()) {
      return;
    }
    taken_.resize(scene_.grid.map().cells.size());
    for (Row row = 0; row < scene_.npcs.size(); ++row) {
      mark_taken(scene_.npcs.position(row), scene_.npcs.radius[row]);
    }
    for (std::size_t index = 0; index < entries_.size(); ++index) {
      if (!is_group(entries_[index])) {
        mark_taken(plans_[index].places.front(), obstacles_of(entries_[index]).radius);
      }
    }
  }

  /// Among the NPCs that there are, and those about to be.
  [[nodiscard]] std::optional<NpcId> find(const NpcRef& who) const {
    if (const auto row = scene_.directory.find_one(scene_.npcs, who)) {
      return scene_.npcs.id[*row];
    }
    if (const auto* name = std::get_if<std::string>(&who)) {
      const auto found = names_.find(*name);
      return found == names_.end() ? std::nullopt : std::optional(found->second);
    }
    const auto id = static_cast<std::uint32_t>(std::get<NpcId>(who));
    const auto after =
        std::ranges::upper_bound(by_id_, id, {}, [&](std::size_t i) { return first_id(entries_[i]); });
    const bool is_coming =
        after != by_id_.begin() && id - first_id(entries_[after[-1]]) < head_count(entries_[after[-1]]);
    return is_coming ? std::optional(NpcId{id}) : std::nullopt;
  }

  Outcome plan_order(std::size_t index) {
    const SpawnNpc& entry = entries_[index];
    if (!entry.order) {
      return std::nullopt;
    }
    OrderLayer& layer = plans_[index].layer.emplace();
    Outcome refused = make_layer(scene_, *entry.order, [&](const NpcRef& who) { return find(who); }, layer);
    if (!refused && static_cast<std::uint32_t>(layer.target) - first_id(entry) < head_count(entry)) {
      refused = Refusal{Rejection::kBadValue, "target", "an NPC cannot be its own target"};
    }
    if (refused) {
      refused->key = "order." + refused->key;
    }
    return refused;
  }

  void fill_row(Row row, std::size_t index, Position at) const {
    const SpawnNpc& entry = entries_[index];
    Npcs& npcs = scene_.npcs;
    Mind& mind = npcs.mind[row];
    npcs.x[row] = at.x;
    npcs.y[row] = at.y;
    npcs.z[row] = at.z;
    npcs.radius[row] = obstacles_of(entry).radius;
    npcs.active[row] = 1;
    npcs.angle_offset[row] = wrapped(from_degrees(entry.angle_offset));
    npcs.facing[row] = wrapped(from_degrees(entry.facing) + npcs.angle_offset[row]);
    npcs.stamina[row] = npcs.pose[row] = kCell;
    npcs.stride[row].speed = walking_speed(scene_.rules, *mind.identity, kCell);
    npcs.set(row, kPlaced, !is_group(entry));
    npcs.set(row, kIsPlayer, entry.player);
    npcs.set(row, kIsTalker, entry.talks);
    npcs.set(row, kHasStatus, entry.status != NpcStatus::kNone);
    mind.home = entry.home.value_or(at);
    if (const std::optional<OrderLayer>& layer = plans_[index].layer) {
      mind.layers = {*layer};
      npcs.set(row, kNewOrder);
    }
    choose_mover(scene_, row);
    scene_.directory.note_added(npcs, row);
  }

  const Scene& scene_;
  std::span<const SpawnNpc> entries_;
  std::vector<std::size_t> by_id_;  ///< Indices of the entries.
  std::vector<Plan> plans_;
  std::map<std::string_view, NpcId> names_;
  std::map<std::uint32_t, std::size_t> stacks_;  ///< By cell index.
  std::vector<bool> taken_;                      ///< The cells under a body.
  std::uint32_t last_id_ = 0;
  std::size_t total_ = 0;
};

}  // namespace

Outcome spawn_npcs(const Scene& scene, std::span<const SpawnNpc> entries, std::size_t& at_fault) {
  Spawner spawner(scene, entries);
  Outcome refused = spawner.plan(at_fault);
  if (!refused && !entries.empty()) {
    spawner.add();
  }
  return refused;
}

Outcome find_footing(const Obstacles& obstacles, Position wanted, const char* key, Position& footing) {
  const Cell cell = cell_of(wanted);
  if (!obstacles.grid.contains(cell)) {
    return off_the_map(obstacles.grid, area_of(cell), key);
  }
  if (obstacles.grid.is_solid(cell)) {
    return Refusal{Rejection::kBlocked, key,
                   to_text(cell) +
                       (obstacles.grid.is_wall(cell) ? " is inside a wall" : " is inside a shut door") +
                       "; choose an open cell"};
  }
  const auto settled = obstacles.settle(wanted);
  if (!settled) {
    return Refusal{Rejection::kBlocked, key,
                   "the body is too wide for the walls around " + to_text(cell) +
                       "; choose a wider place or a smaller radius"};
  }
  footing = *settled;
  return std::nullopt;
}

Outcome check_role(const Rules& rules, const std::string& role, const char* key) {
  if (rules.role_named(role) != nullptr) {
    return std::nullopt;
  }
  std::string known;
  for (const Role& each : rules.roles) {
    known += (known.empty() ? "" : ", ") + each.name;
  }
  return Refusal{Rejection::kNotFound, key, "there is no role '" + role + "'; the roles are " + known};
}

void remove_leavers(const Scene& scene) {
  std::vector<Row> rows;
  for_each_flagged(scene.npcs, kLeaving, [&](Row row) { rows.push_back(row); });
  if (!rows.empty()) {
    erase_rows(scene.npcs, rows);
    scene.crowd.note_change();
  }
}

}  // namespace navsim
