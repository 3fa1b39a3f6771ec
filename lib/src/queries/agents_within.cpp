// Who is within a circle or a box. The arithmetic is on integers, so it is exact.
#include <algorithm>
#include <numeric>
#include <stdexcept>

#include "queries/checks.hpp"

namespace navsim {
namespace {

/// The points within `radius` of a box. A circle's box is one point, and a plain box has no radius.
struct RoundedBox {
  Position low;
  Position high;
  Fixed radius = 0;

  [[nodiscard]] bool reaches(Position point, Fixed margin) const {
    const Position nearest{std::clamp(point.x, low.x, high.x), std::clamp(point.y, low.y, high.y), low.z};
    return is_within(nearest, point, radius + margin);
  }
};

/// Active NPCs in id order, among them all that the shape reaches with this margin.
std::vector<Row> rows_around(Simulation& simulation, const RoundedBox& shape, Fixed margin) {
  // Over a larger shape, the neighbour index saves nothing.
  constexpr std::int64_t kMostIndexed = std::int64_t{32} * kCell;
  const Position middle{std::midpoint(shape.low.x, shape.high.x), std::midpoint(shape.low.y, shape.high.y),
                        shape.low.z};
  const std::int64_t reach =
      std::int64_t{shape.high.x - middle.x} + (shape.high.y - middle.y) + shape.radius + margin;
  if (reach <= kMostIndexed && simulation.grid.contains(cell_of(middle))) {
    return simulation.step_context().near(middle, static_cast<Fixed>(reach));
  }
  const Npcs& npcs = simulation.state.npcs;
  std::vector<Row> rows;
  for (Row row = 0; row < npcs.size(); ++row) {
    if (npcs.active[row] != 0 && shape.reaches(npcs.position(row), margin)) {
      rows.push_back(row);
    }
  }
  return rows;
}

Layer require_layer(const Rules& rules, const std::string& name) {
  const std::vector<std::string_view> names = rules.layers();
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) {
    std::string known;
    for (const std::string_view each : names) {
      known.append(known.empty() ? "" : ", ").append(each);
    }
    throw std::invalid_argument("there is no layer '" + name + "'; the layers are " + known);
  }
  return static_cast<Layer>(found - names.begin());
}

std::vector<BugId> bugs_within(const Bugs& bugs, const RoundedBox& shape, Fixed margin) {
  std::vector<BugId> ids;
  for (Row row = 0; row < bugs.id.size(); ++row) {
    if (shape.reaches(centre_of({bugs.x[row], bugs.y[row], bugs.z[row]}), margin)) {
      ids.push_back(bugs.id[row]);
    }
  }
  return ids;
}

AgentsAnswer agents_within(Simulation& simulation, const RoundedBox& shape, const AgentFilter& filter) {
  const Rules& rules = *simulation.rules;
  const Role* const role = filter.role ? &require_role(rules, *filter.role) : nullptr;
  const Layer layer = filter.layer ? require_layer(rules, *filter.layer) : Layer{};
  const Npcs& npcs = simulation.state.npcs;
  AgentsAnswer answer;
  for (const Row row : rows_around(simulation, shape, filter.touching ? to_fixed(kMaxRadius) : 0)) {
    const Identity& identity = *npcs.identity[row];
    if (shape.reaches(npcs.position(row), filter.touching ? npcs.radius[row] : 0) &&
        (!filter.layer || npcs.layer[row] == layer) && (role == nullptr || identity.role == role->name) &&
        (!filter.tag || std::ranges::count(identity.tags, *filter.tag) > 0)) {
      answer.npcs.push_back(npcs.id[row]);
    }
  }
  if (!filter.tag && !filter.role && (!filter.layer || *filter.layer == kGroundLayer)) {
    answer.bugs = bugs_within(simulation.state.swarm.bugs(), shape, filter.touching ? kCell / 2 : 0);
  }
  return answer;
}

}  // namespace

AgentsAnswer World::in_circle(const CircleQuery& query) const {
  require_valid(check_ranges(query));
  return agents_within(*simulation_, {query.at, query.at, to_fixed(query.radius)}, query.filter);
}

AgentsAnswer World::in_box(const BoxQuery& query) const {
  require_valid(check_ranges(query));
  require_one_level(query.from, query.to);
  const auto [west, east] = std::minmax(query.from.x, query.to.x);
  const auto [north, south] = std::minmax(query.from.y, query.to.y);
  return agents_within(*simulation_, {{west, north, query.from.z}, {east, south, query.from.z}}, query.filter);
}

}  // namespace navsim
