#include "bugs/cooperative/manoeuvre.hpp"

#include <algorithm>

namespace navsim {

void Manoeuvre::carry_on(Board& board) {
  const auto is_spoilt = [&](Site site) {
    const Row row = board.occupant(site);
    return !board.map().is_open(site) || board.is_reserved(site) ||
           (row != Board::kNobody && board.bug(row).target.aim == Aim::kUnguided);
  };
  if (std::ranges::any_of(cells, is_spoilt) || board.occupant(steps.front().from) == Board::kNobody ||
      board.occupant(steps.front().to) != Board::kNobody) {
    steps.clear();
    return;
  }
  // A cell is reserved once a bug enters it, or a step that involves it has had to wait.
  std::vector<Step> later;
  for (const Step step : steps) {
    const Row row = board.occupant(step.from);
    const Row other = board.occupant(step.to);
    if (row != Board::kNobody && board.can_step(row) && !board.has_decided(row) &&
        !board.is_reserved(step.from) && !board.is_reserved(step.to) &&
        (other == Board::kNobody || board.has_decided(other))) {
      board.decide(row, step.to);
    } else {
      board.reserve(step.from);
      board.reserve(step.to);
      later.push_back(step);
    }
  }
  steps = std::move(later);
  for (const Site site : cells) {
    board.reserve(site);
    if (const Row row = board.occupant(site); row != Board::kNobody && !board.has_decided(row)) {
      board.decide(row, site);
    }
  }
}

bool Manoeuvre::is_valid(const Lattice& lattice) const {
  const auto is_inside = [&](Site site) { return site >= 0 && site < lattice.size(); };
  const auto is_step = [&](Step step) {
    return std::ranges::count(cells, step.from) > 0 && std::ranges::count(cells, step.to) > 0 &&
           (std::abs(step.to - step.from) == 1 || std::abs(step.to - step.from) == lattice.stride());
  };
  return !steps.empty() && cells.size() <= kMostCells && std::ranges::all_of(cells, is_inside) &&
         std::ranges::all_of(steps, is_step);
}

}  // namespace navsim
