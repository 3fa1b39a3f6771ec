// Reads `bugs: {file: ...}`: an instance of multi-agent path finding, as the public benchmarks list them.
#include <fmt/format.h>

#include "formats/reader.hpp"

namespace navsim {

bool is_bug_file(Node node) { return node.is(NodeKind::kMap) && node.find("file"); }

std::vector<SpawnBug> read_listed_bugs(Node node, const Map& map) {
  Keys keys(node, "bugs");
  BugFileKeys given;
  NodeReader().members(keys, given);
  if (!keys.finish()) {
    node.poison("bugs");
    return {};
  }
  const std::vector<ListedQuery> queries = load_queries(named_file(node.find_nearest("file")), map);
  const std::size_t count = given.count ? *given.count : queries.size();
  if (count > queries.size()) {
    node.find_nearest("count").fail(fmt::format("the file lists only {} bugs", queries.size()));
  }
  std::vector<SpawnBug> bugs;
  bugs.reserve(count);
  for (const ListedQuery& query : std::span(queries).first(count)) {
    if (!query.patches.empty()) {
      node.find_nearest("file").fail("this list changes the map as it goes; bugs need a list of `version 1`");
    }
    for (const Cell cell : {query.from, query.to}) {
      if (map.cells[static_cast<std::size_t>(cell.y) * map.width + cell.x] == '#') {
        node.find_nearest("file").fail(
            fmt::format("bug {} of the list has [{}, {}], which is a wall; is the list for this map?",
                        bugs.size() + 1, cell.x, cell.y));
      }
    }
    bugs.push_back({.id = BugId{static_cast<std::uint32_t>(static_cast<std::uint32_t>(given.id) + bugs.size())},
                    .at = query.from,
                    .step = given.step,
                    .goal = query.to,
                    .colour = given.colour});
  }
  return bugs;
}

}  // namespace navsim
