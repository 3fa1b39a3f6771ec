// Random maps with water, doors, stairs and links, and the plainest account of who can go where on them.
#pragma once

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <tuple>

#include <gtest/gtest.h>

#include "math/geometry.hpp"
#include "math/random.hpp"
#include "support/stage.hpp"

namespace navsim::test {

class RandomLand {
 public:
  static constexpr int kSide = 14;

  RandomLand(std::uint64_t seed, int wall_percent) : draws(seed, 1, 0, Purpose::kWander) {
    setup.seed = seed;
    setup.settings.path.cost = seed % 2 == 0 ? PathCost::kTime : PathCost::kDistance;
    setup.map = {.width = kSide, .height = kSide, .levels = 2, .legend = {{'~', 0}}};
    for (int i = 0; i < 2 * kSide * kSide; ++i) {
      setup.map.cells +=
          draws.between(0, 99) < wall_percent ? "##~"[draws.below(3)] : "........,,_"[draws.below(11)];
    }
    setup.roles = {{.name = "walker"},
                   {.name = "frog", .speed_factor = 2, .radius = 0.3, .terrain = {{'~', 2}, {',', 0}}},
                   {.name = "bird", .flies = true},
                   {.name = "giant", .radius = 0.9, .layer = "tall"}};
    for (int i = 0; i < 3; ++i) {
      const Cell at = any_cell();
      symbol({at.x, at.y, 0}) = symbol({at.x, at.y, 1}) = 'H';
    }
    for (int i = 0; i < 6; ++i) {
      setup.doors.push_back(
          {.id = std::to_string(i), .at = fresh_floor(), .state = static_cast<DoorState>(i % 3)});
      setup.doors.back().key = "brass";
      setup.doors.back().allow =
          i == 0 || i == 4 ? std::vector<std::string>{"frog"} : std::vector<std::string>{};
    }
    for (int i = 0; i < static_cast<int>(seed % 4) * 2; ++i) {
      setup.links.push_back({"link" + std::to_string(i), fresh_floor(), fresh_floor(),
                             Duration::ticks(draws.between(1, 90)), i % 2 == 1, i != 2});
    }
  }

  Cell any_cell() { return {draws.between(0, kSide - 1), draws.between(0, kSide - 1), draws.between(0, 1)}; }
  Position any_point(std::int32_t level, int margin = 0) {
    const auto any = [&] { return draws.between(-margin * kCell, (kSide - 1 + margin) * kCell); };
    return {any(), any(), level};
  }
  /// Plain floor that no earlier call has given.
  Cell fresh_floor() {
    for (;;) {
      if (const Cell cell = any_cell(); symbol(cell) == '.' && used_.insert(number_of(cell)).second) {
        return cell;
      }
    }
  }
  static int number_of(Cell cell) { return (cell.z * kSide + cell.y) * kSide + cell.x; }
  static Cell cell_numbered(int number) {
    return {number % kSide, number / kSide % kSide, number / kSide / kSide};
  }

  Setup setup;
  Random draws;

 private:
  char& symbol(Cell cell) { return setup.map.cells[number_of(cell)]; }

  std::set<int> used_;
};

/// One NPC on a RandomLand.
struct TerrainOracle {
  const Setup& setup;
  const Role& role;
  bool has_key = false;

  [[nodiscard]] QueryAgent agent() const { return {.role = role.name, .keys = {has_key ? "brass" : "tin"}}; }
  [[nodiscard]] double radius() const { return role.radius.value_or(0.5); }
  [[nodiscard]] Area under(Cell cell) const {
    const int more = radius() > 0.5 ? 1 : 0;
    return {cell.x, cell.y, cell.x + more, cell.y + more, cell.z};
  }
  [[nodiscard]] static bool is_on_map(Cell cell) {
    return Area{0, 0, RandomLand::kSide - 1, RandomLand::kSide - 1, std::clamp(cell.z, 0, 1)}.contains(cell);
  }
  [[nodiscard]] char symbol(Cell cell) const {
    return is_on_map(cell) ? setup.map.cells[RandomLand::number_of(cell)] : '#';
  }
  [[nodiscard]] double factor(Cell cell) const {
    const auto own = std::ranges::find(role.terrain, symbol(cell), &TerrainFactor::symbol);
    if (own != role.terrain.end()) {
      return own->speed_factor;
    }
    if (role.flies || symbol(cell) == '#' || symbol(cell) == '~') {
      return role.flies && is_on_map(cell) ? 1 : 0;
    }
    return symbol(cell) == ',' ? setup.settings.speed.rough : 1;
  }
  [[nodiscard]] const Door* door(Cell cell) const {
    const auto found = std::ranges::find(setup.doors, cell, &Door::at);
    return found == setup.doors.end() || role.flies ? nullptr : &*found;
  }
  [[nodiscard]] bool is_shut(Cell cell) const {
    return door(cell) != nullptr && door(cell)->state != DoorState::kOpen;
  }
  [[nodiscard]] bool is_barred(Cell cell) const {
    const Door* const gate = door(cell);
    return factor(cell) == 0 || (gate != nullptr && ((gate->state == DoorState::kLocked && !has_key) ||
                                                     (!gate->allow.empty() && gate->allow[0] != role.name)));
  }
  [[nodiscard]] bool stands(Cell cell) const {
    return !any_cell(under(cell), [&](Cell part) { return is_barred(part); });
  }
  /// Whether it could be spawned there without being moved.
  [[nodiscard]] bool is_clear(Cell cell) const {
    return stands(cell) && !any_cell(under(cell), [&](Cell part) { return door(part) != nullptr; });
  }

  /// Dijkstra's algorithm. The keys are RandomLand::number_of().
  [[nodiscard]] std::map<int, double> costs_from(Cell start) const {
    std::map<int, double> costs;
    for (std::set<std::pair<double, int>> open{{0, RandomLand::number_of(start)}}; !open.empty();) {
      const auto [cost, number] = open.extract(open.begin()).value();
      if (costs.emplace(number, cost).second) {
        for (const auto& [to, more] : steps_from(RandomLand::cell_numbered(number))) {
          if (stands(to)) {
            open.emplace(cost + more, RandomLand::number_of(to));
          }
        }
      }
    }
    return costs;
  }

  [[nodiscard]] std::vector<std::pair<Cell, double>> steps_from(Cell at) const {
    const bool is_by_time = setup.settings.path.cost == PathCost::kTime || !role.terrain.empty();
    std::vector<std::pair<Cell, double>> steps;
    for_each_cell({at.x - 1, at.y - 1, at.x + 1, at.y + 1, at.z}, [&](Cell to) {
      if (to != at && stands(to) && stands({at.x, to.y, at.z}) && stands({to.x, at.y, at.z})) {
        steps.emplace_back(to, std::hypot(to.x - at.x, to.y - at.y) / (is_by_time ? factor(to) : 1));
      }
    });
    if (symbol(at) == 'H' && symbol({at.x, at.y, 1 - at.z}) == 'H') {
      const double slope = at.z == 0 ? setup.settings.speed.uphill : setup.settings.speed.downhill;
      steps.emplace_back(Cell{at.x, at.y, 1 - at.z}, 1.5 / (is_by_time ? slope : 1));
    }
    for (const NamedLink& link : setup.links) {
      if (link.open && (link.from == at || (link.to == at && !link.one_way))) {
        steps.emplace_back(
            link.from == at ? link.to : link.from,
            static_cast<double>(link.time.count) / kSecond * setup.settings.base_speed * role.speed_factor);
      }
    }
    return steps;
  }
};

/// Calls `test(land, world, oracle)` for each role on each of some lands.
void for_random_lands(std::uint64_t count, int wall_percent, const auto& test) {
  for (std::uint64_t seed = 1; seed <= count; ++seed) {
    RandomLand land(seed, wall_percent);
    const World world(land.setup);
    for (const Role& role : land.setup.roles) {
      SCOPED_TRACE("seed " + std::to_string(seed) + ", " + role.name);
      test(land, world, TerrainOracle{land.setup, role, seed % 3 == 0});
    }
  }
}

}  // namespace navsim::test
