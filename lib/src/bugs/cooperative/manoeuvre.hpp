// A sequence of moves that untangles a knot of bugs, and how it is carried out.
#pragma once

#include <cstdint>
#include <vector>

#include "bugs/cooperative/board.hpp"

namespace navsim {

struct Manoeuvre {
  static constexpr std::size_t kMostCells = 64;

  /// Whoever stands on `from` moves.
  struct Step {
    Site from = 0;
    Site to = 0;

    static void fields(auto& self, auto& visit) {
      visit(self.from, Field("from"));
      visit(self.to, Field("to"));
    }
  };

  std::vector<Site> cells{};  ///< No bug enters or leaves these until it is over.
  std::vector<Step> steps{};  ///< Those that are left, in order.

  /// Decides this tick's step for each bug on its cells. Steps that do not depend on each other are made
  /// together. It has no steps left once it is over, or if an edit or a command has spoilt it.
  void carry_on(Board& board);
  [[nodiscard]] bool is_valid(const Lattice& lattice) const;

  static void fields(auto& self, auto& visit) {
    visit(self.cells, Field("cells"));
    visit(self.steps, Field("steps"));
  }
};

}  // namespace navsim
