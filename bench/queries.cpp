// The queries that a game asks of a world, each kind timed apart.
#include <memory>
#include <random>

#include "bench/bench.hpp"

namespace navsim::bench {
namespace {

using QueriesByKind = std::map<std::string, std::vector<Query>>;

/// The largest region that a few tries find, nearest first from one of its cells. Empty if they meet no floor.
std::vector<Cell> large_region(const Map& map) {
  constexpr std::size_t kTries = 5;
  constexpr double kFurthest = 500;  // It keeps the region under kMaxReachableCells.
  const World world(Setup{.map = map});
  std::vector<Cell> region;
  for (std::size_t i = 0; i < kTries; ++i) {
    if (const std::size_t found = map.cells.find('.', i * map.cells.size() / kTries);
        found != std::string::npos) {
      const auto index = static_cast<std::int32_t>(found);
      const Position from = centre_of({index % map.width, index / map.width});
      const double cost = map.cells.size() > kMaxReachableCells ? kFurthest : 1e9;
      std::vector<Cell> cells = world.reachable({.from = from, .cost = cost}).cells;
      region = cells.size() > region.size() ? std::move(cells) : std::move(region);
    }
  }
  return region;
}

QueriesByKind queries_over(const Map& map, const std::vector<Cell>& region) {
  constexpr int kEach = 200;
  std::mt19937 random(1);
  const auto any_cell = [&] { return region[random() % region.size()]; };
  const auto any_up_to = [&](std::int32_t size) { return static_cast<std::int32_t>(random() % size); };
  QueriesByKind queries;
  for (int i = 0; i < kEach; ++i) {
    const Position from = centre_of(any_cell());
    const Position to = centre_of(any_cell());
    const Cell plot = any_cell();
    queries["raycast"].emplace_back(RaycastQuery{.from = from, .to = to});
    queries["path"].emplace_back(WalkQuery{.from = from, .to = to});
    queries["reachable"].emplace_back(ReachableQuery{.from = from, .cost = 20});
    queries["nearest"].emplace_back(
        NearestQuery{.from = from, .to = centre_of({any_up_to(map.width), any_up_to(map.height)})});
    queries["can_build"].emplace_back(
        BuildQuery{.area = {plot.x, plot.y, plot.x + 1, plot.y + 1}, .from = {region.back()}});
    queries["in_circle"].emplace_back(CircleQuery{.at = from, .radius = 8});
    queries["in_box"].emplace_back(BoxQuery{.from = from, .to = to});
  }
  return queries;
}

Trial query_trial(const Map& map) {
  const std::vector<Cell> region = large_region(map);
  Setup setup{.map = map};
  const std::size_t agents = std::min<std::size_t>(region.size() / 4, 1000);
  for (std::uint32_t i = 0; i < agents; ++i) {
    const std::size_t place = i * region.size() / agents;
    setup.npcs.push_back({.id = NpcId{i + 1}, .at = centre_of(region[place + 1])});
    setup.bugs.push_back({.id = BugId{i + 1}, .at = region[place + 2]});
  }
  setup.exits.assign(region.begin(), region.begin() + (region.empty() ? 0 : 1));
  const auto world = std::make_shared<World>(setup);
  const QueriesByKind queries = region.empty() ? QueriesByKind() : queries_over(map, region);
  Trial trial = [=] {
    Measure measure;
    for (const auto& [kind, list] : queries) {
      double sum = 0;
      double worst = 0;
      for (const Query& query : list) {
        Answer answer;
        const double seconds = seconds_of([&] { answer = world->ask(query); });
        sum += seconds;
        worst = std::max(worst, seconds);
        for (const char letter : to_json(answer)) {
          measure.digest = measure.digest * 0x100'0000'01b3U + static_cast<unsigned char>(letter);
        }
      }
      measure.figures[kind + "_us"] = 1e6 * sum / static_cast<double>(list.size());
      measure.figures[kind + "_worst_us"] = 1e6 * worst;
      measure.seconds += sum;
      measure.items += std::ssize(list);
    }
    return measure;
  };
  trial();  // The first query of a kind builds its tables.
  return trial;
}

}  // namespace

Workload query_workload(const MapSource& source) {
  return {.name = "queries/" + source.name, .item = "query", .prepare = [=] {
            return query_trial(source.load().map);
          }};
}

}  // namespace navsim::bench
