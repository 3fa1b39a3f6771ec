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
};

/// A 512 x 512 map of square rooms, with a doorway in most walls.
[[nodiscard]] Map rooms_map(std::int32_t room);

[[nodiscard]] std::vector<MapSource> generated_maps();
/// Each `.map` of the folder, with the queries of its `.scen` if it has one. Throws InputError.
[[nodiscard]] std::vector<MapSource> maps_in(const std::filesystem::path& folder);

}  // namespace navsim::bench
