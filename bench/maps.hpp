// The maps that benchmarks run on: generated ones, or those of a folder.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include <navsim/scenario.hpp>

namespace navsim::bench {

struct QueriedMap {
  Map map;
  std::vector<ListedQuery> queries;
};

struct MapSource {
  std::string name;
  std::function<QueriedMap()> load;
  std::filesystem::path file{};  ///< Empty for a generated map.
};

/// A 512 x 512 map of square rooms, with a doorway in most walls.
[[nodiscard]] Map rooms_map(std::int32_t room);
/// A 512 x 512 map of caves, painted with rough ground and fast roads.
[[nodiscard]] Map painted_caves_map();

[[nodiscard]] std::vector<MapSource> generated_maps();
/// Maps on which the ground has costs.
[[nodiscard]] std::vector<MapSource> generated_painted_maps();
/// The kinds of map on which crowds are slowest or jam. They have no queries.
[[nodiscard]] std::vector<MapSource> generated_crowd_maps();
/// One `.map` file, or each of a folder, with the queries of its `.scen` if it has one. Throws InputError.
[[nodiscard]] std::vector<MapSource> maps_in(const std::filesystem::path& path);

/// How many NPCs make a busy crowd on a map: one for every 20 cells that are over two cells from any wall, but
/// at least one for every 500 open cells.
[[nodiscard]] std::int32_t crowd_size_for(const Map& map);

}  // namespace navsim::bench
