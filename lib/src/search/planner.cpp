#include "search/planner.hpp"

#include <algorithm>
#include <mutex>
#include <utility>

#include "math/parallel.hpp"
#include "search/endpoints.hpp"
#include "search/layer.hpp"
#include "search/searcher.hpp"

namespace navsim {
namespace {

/// Enough to outweigh handing a job to a thread, and few enough to share out a tick's searches evenly.
constexpr std::size_t kSearchesPerJob = 16;

std::size_t layer_index(const QueryFilter& filter) { return std::max(filter.movement.width, 1) - 1; }

}  // namespace

struct Planner::Tables {
  std::vector<Layer> layers;  ///< By width.
  std::vector<std::unique_ptr<Searcher>> idle;
  std::mutex idle_mutex;

  Layer& layer(const Grid& grid, const QueryFilter& filter) {
    const std::size_t index = layer_index(filter);
    if (index >= layers.size()) {
      layers.resize(index + 1);
    }
    layers[index].refresh(grid, static_cast<std::int32_t>(index) + 1);
    return layers[index];
  }

  const Layer& layer(const Grid& grid, const SearchRequest& request) {
    Layer& found = layer(grid, request.filter);
    if (needs_jump_table(grid, request)) {
      found.add_jump_table();
    }
    return found;
  }

  /// The one that ran last, whose memory is warm.
  Searcher& searcher() {
    if (idle.empty()) {
      idle.push_back(std::make_unique<Searcher>());
    }
    return *idle.back();
  }

  std::unique_ptr<Searcher> borrow() {
    const std::scoped_lock lock(idle_mutex);
    searcher();
    std::unique_ptr<Searcher> taken = std::move(idle.back());
    idle.pop_back();
    return taken;
  }

  void give_back(std::unique_ptr<Searcher> taken) {
    const std::scoped_lock lock(idle_mutex);
    idle.push_back(std::move(taken));
  }
};

Planner::Planner() = default;
Planner::Planner(const Planner& other) { *this = other; }
Planner::Planner(Planner&& other) noexcept = default;
Planner& Planner::operator=(Planner&& other) noexcept = default;
Planner::~Planner() = default;

Planner& Planner::operator=(const Planner& other) {
  if (this == &other) {
    return *this;
  }
  if (other.tables_) {
    tables().layers = other.tables_->layers;
  } else if (tables_) {
    tables_->layers.clear();
  }
  return *this;
}

Planner::Tables& Planner::tables() {
  if (!tables_) {
    tables_ = std::make_unique<Tables>();
  }
  return *tables_;
}

void Planner::note_change(Cell cell) {
  for (Layer& layer : tables().layers) {
    layer.note_change(cell);
  }
}

void Planner::prepare(const Grid& grid, const SearchRequest& request) {
  const Layer& layer = tables().layer(grid, request);
  if (needs_jump_table(grid, request)) {
    tables_->searcher().prepare(layer);
  }
}

Path Planner::search(const Grid& grid, const SearchRequest& request) {
  const Layer& layer = tables().layer(grid, request);
  return tables_->searcher().search(grid, layer, request);
}

void Planner::search_all(const Grid& grid, std::span<const SearchRequest> requests, std::span<Path> paths,
                         const Executor& executor) {
  for (const SearchRequest& request : requests) {
    tables().layer(grid, request);
  }
  for_chunks(executor, requests.size(), kSearchesPerJob,
             [&](std::size_t /*chunk*/, std::size_t begin, std::size_t end) {
               std::unique_ptr<Searcher> searcher = tables_->borrow();
               for (std::size_t i = begin; i < end; ++i) {
                 paths[i] =
                     searcher->search(grid, tables_->layers[layer_index(requests[i].filter)], requests[i]);
               }
               tables_->give_back(std::move(searcher));
             });
}

bool Planner::connected(const Grid& grid, Cell from, Cell to, const QueryFilter& filter) {
  const Layer& layer = tables().layer(grid, filter);
  const FilteredGrid map(grid, layer.clearance(), filter, from);
  const std::optional<Cell> start = settle_start(map, from);
  return start && Reach(layer.connectivity(), map, *start).includes(to);
}

std::vector<Reached> Planner::flood(const Grid& grid, Cell from, const QueryFilter& filter, float limit) {
  const Layer& layer = tables().layer(grid, filter);
  return tables_->searcher().flood(grid, layer, from, filter, limit);
}

Position standing_on(Cell waypoint, Fixed radius) {
  const Fixed shift = width_for(radius) % 2 == 0 ? kCell / 2 : 0;
  return {waypoint.x * kCell + shift, waypoint.y * kCell + shift, waypoint.z};
}

}  // namespace navsim
