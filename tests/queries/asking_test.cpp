// Who is within a shape, and what holds for every query.
#include <gmock/gmock.h>

#include "queries/terrain_oracle.hpp"

namespace navsim::test {
namespace {

Scenery peopled(RandomLand& land) {
  Scenery setup = land.setup;
  setup.exits = {{3, RandomLand::kSide, 0}};
  setup.bugs = {{.id = BugId{1}, .count = 30}};
  for (std::uint32_t i = 0; i < 4; ++i) {
    setup.npcs.push_back({.id = NpcId{1 + 10 * i},
                          .count = 6,
                          .role = setup.roles[i].name,
                          .tags = {i % 2 == 0 ? "red" : "blue"},
                          .order = Wander{}});
  }
  return setup;
}

/// `gap` is the distance from a point to the shape, in cells.
void expect_agents(const World& world, const AgentsAnswer& answer, const AgentFilter& filter,
                   std::int32_t level, const auto& gap) {
  AgentsAnswer wanted;
  for (const NpcState& npc : world.npcs()) {
    const NpcDetails details = world.details(npc.id).value();
    if (npc.pos.z == level && gap(npc.pos) <= (filter.touching ? to_cells(npc.radius) : 0) &&
        (!filter.tag || filter.tag == details.tags[0]) && (!filter.role || filter.role == details.role) &&
        (!filter.layer || filter.layer == details.layer)) {
      wanted.npcs.push_back(npc.id);
    }
  }
  for (const BugState& bug : world.bugs()) {
    if (bug.cell.z == level && gap(centre_of(bug.cell)) <= (filter.touching ? 0.5 : 0) && !filter.tag &&
        !filter.role && filter.layer.value_or("ground") == "ground") {
      wanted.bugs.push_back(bug.id);
    }
  }
  EXPECT_EQ(std::tie(answer.npcs, answer.bugs), std::tie(wanted.npcs, wanted.bugs)) << "tick " << world.tick();
}

TEST(AgentsWithin, AreThoseThatALookAtEachFinds) {
  const std::vector<AgentFilter> filters{{},
                                         {.tag = "red"},
                                         {.role = "frog"},
                                         {.layer = "air"},
                                         {.layer = "ground", .touching = true},
                                         {.layer = "tall", .touching = true},
                                         {.touching = true}};
  RandomLand land(3, 8);
  World world(peopled(land));
  std::size_t found = 0;
  for (int tick = 0; tick < 140; ++tick, world.step()) {
    const AgentFilter& filter = filters[tick % filters.size()];
    const Position a = land.any_point(tick % 2, 3);
    const Position b = land.any_point(tick % 2, tick % 30);
    const double radius = tick % 5 == 0 ? 40 : land.draws.between(0, 24) / 4.0;
    const AgentsAnswer circle = world.in_circle({a, radius, filter});
    found += circle.npcs.size();
    expect_agents(world, circle, filter, a.z,
                  [&](Position at) { return std::hypot(to_cells(at.x - a.x), to_cells(at.y - a.y)) - radius; });
    expect_agents(world, world.in_box({a, b, filter}), filter, a.z, [&](Position at) {
      return std::hypot(to_cells(std::max({std::min(a.x, b.x) - at.x, at.x - std::max(a.x, b.x), 0})),
                        to_cells(std::max({std::min(a.y, b.y) - at.y, at.y - std::max(a.y, b.y), 0})));
    });
  }
  EXPECT_GT(found, 100);
}

TEST(Asking, ChangesNothingThatFollows) {
  RandomLand land(7, 8);
  World asked(peopled(land));
  World unasked = asked;
  for (int tick = 0; tick < 100; ++tick) {
    const QueryAgent agent{.role = land.setup.roles[tick % 4].name};
    const Position a = land.any_point(tick % 2);
    const Position b = land.any_point(tick % 2);
    for (const Query& query : std::vector<Query>{
             RaycastQuery{a, b}, WalkQuery{a, b, true, agent}, ReachableQuery{a, 6, agent},
             NearestQuery{a, b, agent}, BuildQuery{area_of(cell_of(a)), {cell_of(b)}},
             BuildQuery{area_of(cell_of(a)), {cell_of(b)}, agent.role}, CircleQuery{a, 3}, BoxQuery{a, b}}) {
      static_cast<void>(asked.ask(query));
    }
    ASSERT_EQ(asked.checksum(), unasked.checksum()) << "tick " << tick;
    for (World* const world : {&asked, &unasked}) {
      world->apply(SetCell{.at = cell_of(a), .cell = tick % 3 == 0 ? '#' : '.'});
      world->step();
    }
    ASSERT_EQ(asked.digest(), unasked.digest());
  }
}

TEST(Asking, SaysWhatIsWrongWithAQuery) {
  const World world(drawn("..../...."));
  const Position off = position_at(9, 0);
  const std::vector<std::pair<Query, std::string>> cases{
      {RaycastQuery{.role = "dragon"}, "there is no role 'dragon'; the roles are"},
      {RaycastQuery{.from = off}, "`from`: "},
      {RaycastQuery{.to = {0, 0, 1}}, "on one level"},
      {RaycastQuery{.to = position_at(1e9, 0)}, "`to`: the place is far outside"},
      {WalkQuery{.to = off}, "`to`: "},
      {WalkQuery{.agent = {.radius = 0}}, "`radius` is 0, and must be from 0.05 to 8"},
      {ReachableQuery{.cost = std::nan("")}, "`cost` is"},
      {NearestQuery{.from = off}, "`from`: "},
      {BuildQuery{.area = {2, 0, 1, 0}}, "north-west corner first"},
      {BuildQuery{.from = {{0, 2}}}, "`from`: "},
      {BuildQuery{.from = std::vector<Cell>(kMaxBuildStarts + 1)}, "at most 4096"},
      {BuildQuery{.radius = 1}, "need a `role`"},
      {CircleQuery{.radius = -1}, "`radius` is -1"},
      {BoxQuery{.filter = {.layer = "sea"}}, "the layers are ground, none, air"}};
  for (const auto& one : cases) {
    EXPECT_THAT([&] { return world.ask(one.first); },
                testing::ThrowsMessage<std::invalid_argument>(testing::HasSubstr(one.second)));
  }
}

}  // namespace
}  // namespace navsim::test
