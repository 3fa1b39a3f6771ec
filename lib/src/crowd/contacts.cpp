#include "crowd/contacts.hpp"

#include <algorithm>

#include "math/parallel.hpp"

namespace navsim {
namespace {

constexpr std::uint32_t kNoIsland = UINT32_MAX;
constexpr std::size_t kIslandsPerChunk = 64;
constexpr std::size_t kPairsPerChunk = 2048;

/// Whether two bodies come too near at any time in the tick, if each makes its move alone.
bool collide(const ContactJob& job, Pair pair) {
  const Step a = job.made[pair.a];
  const Step b = job.made[pair.b];
  const Vec2 nearest = nearest_on_segment(between(job.bodies.position(pair.a), job.bodies.position(pair.b)),
                                          {in_cells(b.x - a.x), in_cells(b.y - a.y)});
  const float resting = kRestingGap * in_cells(job.bodies.radius[pair.a] + job.bodies.radius[pair.b]);
  return dot(nearest, nearest) < resting * resting;
}

}  // namespace

void Contacts::solve(const ContactJob& job, std::span<const Pair> pairs, const Executor& executor) {
  collides_.resize(pairs.size());
  for_chunks(executor, pairs.size(), kPairsPerChunk,
             [&](std::size_t /*chunk*/, std::size_t begin, std::size_t end) {
               for (std::size_t i = begin; i < end; ++i) {
                 collides_[i] = collide(job, pairs[i]) ? 1 : 0;
               }
             });
  find_islands(job, pairs);
  const std::size_t chunks = chunk_count(islands_.size(), kIslandsPerChunk);
  workers_.resize(std::max(workers_.size(), chunks));
  for_chunks(
      executor, islands_.size(), kIslandsPerChunk, [&](std::size_t chunk, std::size_t begin, std::size_t end) {
        Worker& worker = workers_[chunk];
        worker.pressed.clear();
        for (std::size_t i = begin; i < end; ++i) {
          const std::span<Pair> own(grouped_.data() + islands_[i].begin, grouped_.data() + islands_[i].end);
          std::ranges::sort(own, {}, [](Pair pair) { return std::uint64_t{pair.a} << 32U | pair.b; });
          worker.solver.solve(job, own, worker.pressed);
        }
      });
  pressed_.clear();
  for (std::size_t chunk = 0; chunk < chunks; ++chunk) {
    pressed_.insert(pressed_.end(), workers_[chunk].pressed.begin(), workers_[chunk].pressed.end());
  }
}

Row Contacts::root_of(Row row) {
  while (parents_[row] != row) {
    row = parents_[row] = parents_[parents_[row]];
  }
  return row;
}

void Contacts::find_islands(const ContactJob& job, std::span<const Pair> pairs) {
  parents_.resize(job.bodies.size());
  island_of_.resize(job.bodies.size());
  for (const Pair pair : pairs) {
    for (const Row row : {pair.a, pair.b}) {
      parents_[row] = row;
      island_of_[row] = kNoIsland;
    }
  }
  for (const Pair pair : pairs) {
    const Row a = root_of(pair.a);
    const Row b = root_of(pair.b);
    parents_[std::max(a, b)] = std::min(a, b);
  }

  islands_.clear();
  roots_.resize(pairs.size());
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    const Row root = roots_[i] = root_of(pairs[i].a);
    if (collides_[i] != 0 && island_of_[root] == kNoIsland) {
      island_of_[root] = 0;
      islands_.push_back({.root = root});
    }
  }
  std::ranges::sort(islands_, {}, &Island::root);
  for (std::uint32_t i = 0; i < islands_.size(); ++i) {
    island_of_[islands_[i].root] = i;
  }

  const auto for_each_member = [&](const auto& visit) {
    for (std::size_t i = 0; i < pairs.size(); ++i) {
      if (const std::uint32_t island = island_of_[roots_[i]]; island != kNoIsland) {
        visit(islands_[island], pairs[i]);
      }
    }
  };
  for_each_member([](Island& island, Pair /*pair*/) { ++island.end; });
  std::uint32_t total = 0;
  for (Island& island : islands_) {
    island.begin = total;
    total += std::exchange(island.end, total);
  }
  grouped_.resize(total);
  for_each_member([&](Island& island, Pair pair) { grouped_[island.end++] = pair; });
}

}  // namespace navsim
