#include <algorithm>
#include <limits>
#include <numbers>

#include <boost/graph/astar_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>

#include "bench/bench.hpp"
#include "bench/peers/peers.hpp"

namespace navsim::bench {
namespace {

using Node = std::uint32_t;
struct Link {
  double length;
};
using MapGraph = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, Link,
                                                    boost::no_property, Node, Node>;

constexpr Node kWallNode = std::numeric_limits<Node>::max();
constexpr double kUnreached = std::numeric_limits<double>::max();

/// One node for each open cell.
struct Numbering {
  explicit Numbering(const Map& of) : map(of), nodes(of.cells.size(), kWallNode) {
    for (std::int32_t i = 0; i < std::ssize(map.cells); ++i) {
      if (map.cells[i] != '#') {
        nodes[i] = static_cast<Node>(cells.size());
        cells.push_back({i % map.width, i / map.width});
      }
    }
  }
  [[nodiscard]] Node at(std::int32_t x, std::int32_t y) const {
    return Area{0, 0, map.width - 1, map.height - 1}.contains({x, y}) ? nodes[y * map.width + x] : kWallNode;
  }

  const Map& map;
  std::vector<Node> nodes;
  std::vector<Cell> cells;
};

MapGraph graph_of(const Numbering& numbers) {
  std::vector<std::pair<Node, Node>> ends;
  std::vector<Link> links;
  for (Node from = 0; from < numbers.cells.size(); ++from) {
    const Cell cell = numbers.cells[from];
    for (const auto& [dx, dy] :
         {std::pair{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}}) {
      const Node to = numbers.at(cell.x + dx, cell.y + dy);
      if (std::max({to, numbers.at(cell.x + dx, cell.y), numbers.at(cell.x, cell.y + dy)}) != kWallNode) {
        ends.emplace_back(from, to);
        links.push_back({dx * dy == 0 ? 1 : std::numbers::sqrt2});
      }
    }
  }
  return {boost::edges_are_sorted, ends.begin(), ends.end(), links.begin(),
          static_cast<Node>(numbers.cells.size())};
}

/// Thrown at the goal, because an exception is the only way to stop a Boost.Graph search early.
struct AtGoal : std::exception {};

struct Watcher : boost::default_astar_visitor {
  void discover_vertex(Node node, const MapGraph& /*graph*/) const { opened->push_back(node); }
  void examine_vertex(Node node, const MapGraph& /*graph*/) const {
    if (node == goal) {
      throw AtGoal();
    }
  }

  std::vector<Node>* opened = nullptr;
  Node goal = 0;
};

}  // namespace

PeerSearches boost_searches(const Map& map, std::span<const ListedQuery> queries) {
  const Numbering numbers(map);
  const MapGraph graph = graph_of(numbers);
  const std::size_t size = numbers.cells.size();
  std::vector<double> walked(size, kUnreached);
  std::vector<double> estimate(size, kUnreached);
  std::vector<Node> before(size);
  std::vector<boost::default_color_type> state(size, boost::white_color);
  std::vector<Node> opened;

  PeerSearches result;
  const auto search = [&](const ListedQuery& query) {
    const auto to_go = [&](Node node) {
      const std::int32_t across = std::abs(numbers.cells[node].x - query.to.x);
      const std::int32_t down = std::abs(numbers.cells[node].y - query.to.y);
      return across + down + (std::numbers::sqrt2 - 2) * std::min(across, down);
    };
    const Node start = numbers.at(query.from.x, query.from.y);
    const Watcher watcher{{}, &opened, numbers.at(query.to.x, query.to.y)};
    walked[start] = 0;
    estimate[start] = to_go(start);
    try {
      boost::astar_search_no_init(graph, start, to_go, watcher, before.data(), estimate.data(), walked.data(),
                                  get(&Link::length, graph), state.data(), get(boost::vertex_index, graph),
                                  std::less(), std::plus(), kUnreached, 0.0);
    } catch (const AtGoal&) {
      result.costs.push_back(walked[watcher.goal]);
    }
    for (const Node node : opened) {
      walked[node] = estimate[node] = kUnreached;
      state[node] = boost::white_color;
    }
    opened.clear();
  };
  result.seconds = seconds_of([&] { std::ranges::for_each(queries, search); });
  return result;
}

}  // namespace navsim::bench
