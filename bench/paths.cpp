// Path search, map by map.
#include <algorithm>
#include <cmath>
#include <memory>
#include <random>
#include <set>

#include "bench/bench.hpp"

namespace navsim::bench {
namespace {

constexpr std::int32_t kSide = 512;
constexpr std::size_t kQueries = 200;

/// The standard fixes this engine's numbers, though not those of its distributions.
class Dice {
 public:
  std::int32_t below(std::int64_t bound) { return static_cast<std::int32_t>(engine_() % bound); }

 private:
  std::mt19937_64 engine_;
};

char& cell_at(Map& map, std::int32_t x, std::int32_t y) { return map.cells[y * map.width + x]; }

void fill(Map& map, Area area, char cell) {
  for (std::int32_t y = area.y0; y <= area.y1; ++y) {
    std::fill(&cell_at(map, area.x0, y), &cell_at(map, area.x1, y) + 1, cell);
  }
}

Map scatter_map(std::int32_t percent) {
  Dice dice;
  Map map = open_map(kSide, kSide);
  std::ranges::generate(map.cells, [&] { return dice.below(100) < percent ? '#' : '.'; });
  return map;
}

/// Square rooms, with a doorway in most walls.
Map rooms_map(std::int32_t room) {
  Dice dice;
  Map map = open_map(kSide, kSide);
  for (std::int32_t y = 0; y < kSide; y += room) {
    for (std::int32_t x = 0; x < kSide; x += room) {
      fill(map, {x, y, x + room - 1, y}, '#');
      fill(map, {x, y, x, y + room - 1}, '#');
      for (const bool is_north : {true, false}) {
        const std::int32_t along = 1 + dice.below(room - 1);
        cell_at(map, x + (is_north ? along : 0), y + (is_north ? 0 : along)) = dice.below(5) == 0 ? '#' : '.';
      }
    }
  }
  return map;
}

/// A maze with one way between any two places, dug depth first.
Map maze_map(std::int32_t corridor) {
  Dice dice;
  Map map = open_map(kSide, kSide);
  std::ranges::fill(map.cells, '#');
  const std::int32_t pitch = corridor + 1;
  for (std::vector<Cell> trail{Cell{}}; !trail.empty();) {
    const Cell here = trail.back();
    std::vector<Cell> fresh{
        {here.x + pitch, here.y}, {here.x - pitch, here.y}, {here.x, here.y + pitch}, {here.x, here.y - pitch}};
    std::erase_if(fresh, [&](Cell cell) {
      return std::min(cell.x, cell.y) < 0 || std::max(cell.x, cell.y) + corridor > kSide ||
             cell_at(map, cell.x, cell.y) == '.';
    });
    if (fresh.empty()) {
      trail.pop_back();
      continue;
    }
    const Cell next = trail.emplace_back(fresh[dice.below(std::ssize(fresh))]);
    fill(map,
         {std::min(here.x, next.x), std::min(here.y, next.y), std::max(here.x, next.x) + corridor - 1,
          std::max(here.y, next.y) + corridor - 1},
         '.');
  }
  return map;
}

/// Pairs of floor cells with a path between them.
std::vector<ListedQuery> drawn_queries(const World& world) {
  const Map& map = world.map();
  Dice dice;
  const auto draw = [&] { return Cell{dice.below(map.width), dice.below(map.height)}; };
  const auto is_floor = [&](Cell cell) { return map.cells[cell.y * map.width + cell.x] != '#'; };
  std::vector<ListedQuery> queries;
  for (std::size_t tries = 0; queries.size() < kQueries && tries < 1000 * kQueries; ++tries) {
    const ListedQuery query{.from = draw(), .to = draw()};
    if (is_floor(query.from) && is_floor(query.to) &&
        world.find_path({.from = query.from, .to = query.to}).status == PathStatus::kComplete) {
      queries.push_back(query);
    }
  }
  return queries;
}

/// The digest covers the costs, which any optimal search shares.
Trial search_trial(const Map& map, std::vector<ListedQuery> queries) {
  std::shared_ptr<World> world;
  const double setup_seconds = seconds_of([&] {
    world = std::make_shared<World>(Setup{.map = map});
    world->prepare_paths({});
  });
  if (queries.empty()) {
    queries = drawn_queries(*world);
  }
  return [=] {
    Measure measure{.items = std::ssize(queries), .figures = {{"setup_ms", 1e3 * setup_seconds}}};
    std::int64_t expanded = 0;
    measure.seconds = seconds_of([&] {
      PathQuery query;
      for (const ListedQuery& listed : queries) {
        query.from = listed.from;
        query.to = listed.to;
        const Path path = world->find_path(query);
        expanded += path.expanded;
        measure.digest = measure.digest * 0x100'0000'01b3U + static_cast<std::uint64_t>(path.cost * 1000);
      }
    });
    measure.work = {{"searches", measure.items}, {"expanded", expanded}};
    return measure;
  };
}

Trial file_trial(const std::filesystem::path& file) {
  const Map map = load_map(file);
  for (const char* const extension : {".map.scen", ".scen"}) {
    if (const auto list = std::filesystem::path(file).replace_extension(extension);
        std::filesystem::exists(list)) {
      return search_trial(map, load_queries(list, map));
    }
  }
  return search_trial(map, {});
}

}  // namespace

std::vector<Workload> generated_map_workloads() {
  const auto workload = [](const std::string& kind, Map (*make)(std::int32_t), std::int32_t measure) {
    return Workload{.name = "path/" + kind + "-" + std::to_string(measure), .item = "search", .prepare = [=] {
                      return search_trial(make(measure), {});
                    }};
  };
  return {workload("scatter", scatter_map, 10), workload("scatter", scatter_map, 35),
          workload("rooms", rooms_map, 16), workload("maze", maze_map, 1), workload("maze", maze_map, 31)};
}

std::vector<Workload> map_workloads(const std::filesystem::path& folder) {
  std::error_code error;
  const std::set<std::filesystem::path> files(std::filesystem::directory_iterator(folder, error), {});
  std::vector<Workload> workloads;
  for (const std::filesystem::path& file : files) {
    if (file.extension() == ".map" || file.extension() == ".MAP") {
      workloads.push_back({.name = "path/" + file.stem().string(), .item = "search", .prepare = [=] {
                             return file_trial(file);
                           }});
    }
  }
  if (workloads.empty()) {
    throw InputError(folder.string() + ": " +
                     (error ? error.message() : "there is no .map file in this folder"));
  }
  return workloads;
}

}  // namespace navsim::bench
