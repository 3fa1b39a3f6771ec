// Contact solving. The pairs of bodies that could touch in this tick are grouped into islands (connected
// components), and each island in which some pair does collide is solved by itself.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <navsim/world.hpp>

#include "crowd/island.hpp"

namespace navsim {

class Contacts {
 public:
  /// `pairs` may come in any order.
  void solve(const ContactJob& job, std::span<const Pair> pairs, const Executor& executor);

  /// The pairs that pressed on each other. Their order depends only on their rows, not on threads or positions.
  [[nodiscard]] std::span<const Pair> contacts() const { return pressed_; }

 private:
  struct Island {
    Row root = 0;
    std::uint32_t begin = 0;  ///< The island's pairs, as a range of `grouped_`.
    std::uint32_t end = 0;
  };
  struct Worker {
    IslandSolver solver;
    std::vector<Pair> pressed;
  };

  [[nodiscard]] Row root_of(Row row);
  void find_islands(const ContactJob& job, std::span<const Pair> pairs);

  std::vector<Row> parents_;              ///< A union-find forest by row, whose roots are the lowest rows.
  std::vector<std::uint32_t> island_of_;  ///< By root.
  std::vector<std::uint8_t> collides_;    ///< By pair.
  std::vector<Row> roots_;                ///< By pair.
  std::vector<Island> islands_;
  std::vector<Pair> grouped_;
  std::vector<Worker> workers_;
  std::vector<Pair> pressed_;
};

}  // namespace navsim
