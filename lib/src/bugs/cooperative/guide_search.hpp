// Finds a guide path by weighted A*, with the costs of the traffic that the other paths make.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "bugs/cooperative/board.hpp"
#include "bugs/cooperative/landmarks.hpp"
#include "search/distance_field.hpp"

namespace navsim {

class GuideSearch {
 public:
  /// `share` is how many cells this search may expand before it gets hasty. It then raises the weight of its
  /// heuristic, again and again, so that heavy traffic makes a path worse and not a search longer. The bug's
  /// own path must not be counted on the map. The result is empty if there is no way.
  [[nodiscard]] std::optional<BugPath> to_site(const Board& board, Row row, Site goal,
                                               const Landmarks& landmarks, std::int64_t share);
  [[nodiscard]] std::optional<BugPath> to_exit(const Board& board, Row row, const DistanceField& field,
                                               std::int64_t share);

  /// The cells that the last search expanded.
  [[nodiscard]] std::int64_t expanded() const { return expanded_; }

 private:
  struct Node {
    std::uint32_t cost;
    std::uint32_t left;   ///< The heuristic, in steps.
    std::uint16_t stamp;  ///< Of the search that last reached it.
    std::uint8_t move;    ///< By which it was reached.
    bool is_closed;
    std::int32_t steps;
  };

  /// `steps_left(site, cell)` is 0 at the target, and at least kNoRoute where the bug may not go.
  std::optional<BugPath> run(const Board& board, Row row, std::int64_t share, const auto& steps_left);
  void begin(const Lattice& lattice);
  [[nodiscard]] std::uint64_t key_of(Site site) const;
  void push(Site site);
  [[nodiscard]] Site pop();
  void raise_weight();

  SiteArray<Node> nodes_;
  std::uint16_t stamp_ = 0;
  std::vector<std::uint64_t> open_;  ///< A heap of keys, which end in the site, so that no two sites tie.
  std::uint64_t best_ = 0;           ///< One more key, outside the heap.
  std::uint64_t weight_ = 0;
  std::int64_t expanded_ = 0;
};

}  // namespace navsim
