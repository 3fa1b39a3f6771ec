// A test fixture: a world built from a map drawn as text, and checked for penetrations after every tick.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include <navsim/world.hpp>

namespace navsim::test {

inline constexpr Tick kSecond = 60;

/// Another name for Setup, which GoogleTest hides inside a test with a member of that name.
using Scenery = Setup;

/// A map drawn with `/` between its rows.
Setup drawn(std::string_view picture, Preset preset = Preset::kRealistic);
Setup open_ground(int width, int height, Preset preset = Preset::kRealistic);
/// A map with walls placed at random.
Setup scattered(int width, int height, int percent, std::uint64_t seed);

SpawnNpc idler(std::uint32_t id, double x, double y);
SpawnNpc walker(std::uint32_t id, double x, double y, double to_x, double to_y);
SpawnNpc group(std::uint32_t id, int count, Area area, std::optional<Order> order);
Squad just(std::uint32_t id);

template <class Kind>
struct Timed : Kind {
  Tick tick = 0;
};

class Stage {
 public:
  explicit Stage(const Setup& setup);

  /// Runs this many ticks. Fails the test if a body ends a tick in a wall, or if two bodies that were apart
  /// overlap by more than 10% of their summed radii.
  void run(Tick ticks, const std::function<void()>& after_each = {});
  /// Runs until there have been `count` events of a kind. Returns false if that takes more than `limit` ticks.
  template <class Kind>
  bool run_until(Tick limit, std::size_t count = 1) {
    for (const Tick end = world.tick() + limit; world.tick() < end && this->count<Kind>() < count;) {
      run(1);
    }
    return this->count<Kind>() >= count;
  }

  template <class Kind>
  [[nodiscard]] std::vector<Timed<Kind>> all() const {
    std::vector<Timed<Kind>> found;
    for (const auto& [tick, event] : history_) {
      if (const auto* kind = std::get_if<Kind>(&event)) {
        found.push_back({*kind, tick});
      }
    }
    return found;
  }
  template <class Kind>
  [[nodiscard]] std::size_t count() const {
    return counts_.at(Event(Kind{}).index());
  }
  [[nodiscard]] std::vector<StuckAction> stuck_actions() const;

  [[nodiscard]] NpcState npc(std::uint32_t id = 1) const;
  [[nodiscard]] double x(std::uint32_t id = 1) const { return to_cells(npc(id).pos.x); }
  [[nodiscard]] double y(std::uint32_t id = 1) const { return to_cells(npc(id).pos.y); }
  /// Cells a second.
  [[nodiscard]] double speed(std::uint32_t id = 1) const;
  [[nodiscard]] double distance_to(double to_x, double to_y, std::uint32_t id = 1) const;
  [[nodiscard]] double gap(std::uint32_t a, std::uint32_t b) const { return distance_to(x(b), y(b), a); }
  /// The deepest current overlap of two bodies, as a fraction of their summed radii.
  [[nodiscard]] double overlap() const;

  World world;

 private:
  void check_bodies();

  std::vector<std::pair<Tick, Event>> history_;
  std::array<std::size_t, std::variant_size_v<Event>> counts_{};
  bool has_parted_ = false;
};

}  // namespace navsim::test
