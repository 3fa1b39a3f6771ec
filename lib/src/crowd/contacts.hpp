// Sorts the pairs that could touch into islands, and solves those in which some pair does.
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

  /// The pairs that pressed on each other, in an order that depends on their rows alone.
  [[nodiscard]] std::span<const Pair> contacts() const { return touches_; }

 private:
  struct Island {
    Row root = 0;
    std::uint32_t begin = 0;  ///< Into `grouped_`.
    std::uint32_t end = 0;
  };
  struct Worker {
    IslandSolver solver;
    std::vector<Pair> touches;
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
  std::vector<Pair> touches_;
};

}  // namespace navsim
