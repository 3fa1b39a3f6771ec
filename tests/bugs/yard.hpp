// A test fixture: a World of bugs on a map drawn as text, which checks every step against the rules.
#pragma once

#include <algorithm>
#include <cctype>
#include <map>
#include <set>
#include <sstream>
#include <string>
#include <tuple>
#include <vector>

#include <gtest/gtest.h>

#include <navsim/world.hpp>

namespace navsim::bugs_test {

/// Rows are parted by blanks. `A` is bug 1, `B` is bug 2 and so on. If `goals` is given, it draws the same map
/// with each bug on its `goal`.
inline navsim::Setup yard_setup(const std::string& starts, const std::string& goals = "",
                                BugPlanner planner = BugPlanner::kCooperative) {
  navsim::Setup setup{.settings = {.bugs = {.planner = planner, .step = Duration::ticks(1)}}};
  std::map<char, SpawnBug> bugs;
  for (const std::string* text : {&starts, &goals}) {
    std::istringstream rows(*text);
    std::int32_t y = 0;
    for (std::string row; rows >> row; ++y) {
      for (std::int32_t x = 0; x < std::ssize(row); ++x) {
        if (std::isupper(row[x]) != 0) {
          (text == &starts ? bugs[row[x]].at : bugs[row[x]].goal) = Cell{x, y};
          row[x] = '.';
        }
      }
      if (text == &starts) {
        setup.map.cells += row;
        setup.map.width = static_cast<std::int32_t>(row.size());
        setup.map.height = y + 1;
      }
    }
  }
  for (auto& [letter, bug] : bugs) {
    bug.id = static_cast<BugId>(letter - 'A' + 1);
    setup.bugs.push_back(bug);
  }
  return setup;
}

struct Yard {
  explicit Yard(const navsim::Setup& setup, bool validates = true) : world(setup) {
    world.configure({.validate = validates});
  }

  void run(Tick ticks) {
    for (Tick i = 0; i < ticks && !testing::Test::HasFatalFailure(); ++i) {
      step();
    }
  }

  /// Runs until each bug that has a goal stands on it, and returns whether that happened within the ticks.
  bool settles(Tick ticks) {
    for (Tick i = 0; i < ticks && !is_settled(); ++i) {
      step();
    }
    return is_settled();
  }

  [[nodiscard]] bool is_settled() const {
    return std::ranges::all_of(world.bugs(),
                               [](const BugState& bug) { return !bug.goal || bug.goal == bug.cell; });
  }

  [[nodiscard]] BugState bug(std::uint32_t id) const { return world.bug(BugId{id}).value_or(BugState{}); }

  template <class Kind>
  [[nodiscard]] std::vector<std::pair<Tick, Kind>> all() const {
    std::vector<std::pair<Tick, Kind>> found;
    for (const auto& [tick, event] : events) {
      if (const Kind* kind = std::get_if<Kind>(&event)) {
        found.emplace_back(tick, *kind);
      }
    }
    return found;
  }

  World world;
  std::vector<std::pair<Tick, Event>> events;

 private:
  void step() {
    world.step();
    std::set<std::tuple<int, int, int, int>> edges;
    std::set<BugId> moved;
    for (const Event& event : world.events()) {
      events.emplace_back(world.tick(), event);
      if (const auto* step = std::get_if<BugAdvanced>(&event)) {
        const auto [from, to] = std::pair(step->from, step->to);
        ASSERT_EQ(std::abs(from.x - to.x) + std::abs(from.y - to.y), 1);
        ASSERT_TRUE(moved.insert(step->bug).second) << "a double step in tick " << world.tick();
        ASSERT_FALSE(edges.contains({to.x, to.y, from.x, from.y})) << "a swap in tick " << world.tick();
        edges.emplace(from.x, from.y, to.x, to.y);
      }
    }
    std::set<std::pair<int, int>> cells;
    for (const BugState& bug : world.bugs()) {
      ASSERT_TRUE(cells.emplace(bug.cell.x, bug.cell.y).second) << "a shared cell in tick " << world.tick();
    }
  }
};

}  // namespace navsim::bugs_test
