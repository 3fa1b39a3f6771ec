// A test fixture: a swarm of bugs on a map drawn as text, run without a World.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <variant>
#include <vector>

#include <gtest/gtest.h>

#include "bugs/swarm.hpp"
#include "search/scene.hpp"

namespace navsim::bugs_test {

struct Nest {
  /// The text is as for search_test::Scene. In addition, a digit is the bug with that id, and `E` is an exit.
  Nest(std::string_view text, BugPlanner chosen, Tick ticks_a_step = 1)
      : planner(chosen), step_ticks(ticks_a_step) {
    const Grid drawn = search_test::Scene(text).grid;
    grid = drawn;
    SetExits exits;
    for (std::uint32_t i = 0; i < drawn.map().cells.size(); ++i) {
      const Cell cell = drawn.cell_at(i);
      const char symbol = drawn.at(cell);
      grid.set_cell(cell, symbol == kWall ? kWall : kFloor);
      if (symbol == 'E') {
        exits.exits.push_back(cell);
      } else if (symbol >= '1' && symbol <= '9') {
        accept(SpawnBug{.id = static_cast<BugId>(symbol - '0'), .at = cell});
      }
    }
    accept(exits);
  }

  [[nodiscard]] BugContext context() { return {grid, 7, tick, planner, step_ticks, events, work, 60, budget}; }

  /// Applies a command. Returns the reason if it was rejected.
  [[nodiscard]] std::optional<Rejection> offer(const auto& command) {
    const Outcome outcome = swarm.apply(command, context());
    swarm.commit_commands();
    return outcome ? std::optional(outcome->reason) : std::nullopt;
  }
  void accept(const auto& command) { EXPECT_EQ(offer(command), std::nullopt); }

  void set_cell(Cell cell, char symbol) {
    grid.set_cell(cell, symbol);
    swarm.note_change(cell);
  }

  void run_to(Tick last) {
    while (tick < last) {
      ++tick;
      swarm.step(context());
      event_ticks.resize(events.size(), tick);
    }
  }

  template <class Kind>
  [[nodiscard]] std::vector<Tick> ticks_of() const {
    std::vector<Tick> ticks;
    for (std::size_t i = 0; i < event_ticks.size(); ++i) {
      if (std::holds_alternative<Kind>(events[i])) {
        ticks.push_back(event_ticks[i]);
      }
    }
    return ticks;
  }

  /// The cells that a bug has stepped on.
  [[nodiscard]] std::string trail(std::uint32_t id) const {
    std::string text;
    for (const Event& event : events) {
      if (const auto* step = std::get_if<BugAdvanced>(&event); step != nullptr && step->bug == BugId{id}) {
        text += to_text(step->to);
      }
    }
    return text;
  }

  [[nodiscard]] std::span<const Cell> exits() const { return swarm.exits().cells(Exits::kOfTheWorld); }
  [[nodiscard]] std::size_t count() const { return swarm.bugs().id.size(); }

  Grid grid;
  Swarm swarm;
  BugPlanner planner;
  Tick step_ticks;
  std::int64_t budget = BugSettings().budget;
  Tick tick = 0;
  std::vector<Event> events;
  std::vector<Tick> event_ticks;
  WorkCounts work;
};

/// Finds the swarm's private member of this type through its field list, as a snapshot does.
template <class Member>
Member& stored(Swarm& swarm) {
  Member* found = nullptr;
  auto visit = [&]<class T>(T& member, const Field& /*field*/) {
    if constexpr (std::is_same_v<T, Member>) {
      found = &member;
    }
  };
  Swarm::fields(swarm, visit);
  return *found;
}

}  // namespace navsim::bugs_test
