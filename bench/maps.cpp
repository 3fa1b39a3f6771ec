#include "bench/maps.hpp"

#include <algorithm>
#include <random>
#include <set>

namespace navsim::bench {
namespace {

constexpr std::int32_t kSide = 512;
constexpr std::size_t kQueries = 200;

/// The standard fixes this generator's output but not that of its distributions, so none is used.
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
QueriedMap with_drawn_queries(const Map& map) {
  const World world(Setup{.map = map});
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
  return {map, queries};
}

QueriedMap from_file(const std::filesystem::path& file) {
  const Map map = load_map(file);
  for (const char* const extension : {".map.scen", ".scen"}) {
    if (const auto list = std::filesystem::path(file).replace_extension(extension);
        std::filesystem::exists(list)) {
      return {map, load_queries(list, map)};
    }
  }
  return with_drawn_queries(map);
}

}  // namespace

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

std::vector<MapSource> generated_maps() {
  const auto source = [](const std::string& kind, Map (*make)(std::int32_t), std::int32_t measure) {
    return MapSource{kind + "-" + std::to_string(measure), [=] { return with_drawn_queries(make(measure)); }};
  };
  return {source("scatter", scatter_map, 10), source("scatter", scatter_map, 35),
          source("rooms", rooms_map, 16), source("maze", maze_map, 1), source("maze", maze_map, 31)};
}

std::vector<MapSource> maps_in(const std::filesystem::path& folder) {
  std::error_code error;
  const std::set<std::filesystem::path> files(std::filesystem::directory_iterator(folder, error), {});
  std::vector<MapSource> sources;
  for (const std::filesystem::path& file : files) {
    if (file.extension() == ".map" || file.extension() == ".MAP") {
      sources.push_back({file.stem().string(), [=] { return from_file(file); }});
    }
  }
  if (sources.empty()) {
    throw InputError(folder.string() + ": " +
                     (error ? error.message() : "there is no .map file in this folder"));
  }
  return sources;
}

}  // namespace navsim::bench
