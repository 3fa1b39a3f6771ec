#include "bugs/cooperative/board.hpp"

namespace navsim {

void Board::lay_out(const FlowMap& map, std::span<const Participant> bugs, std::span<const Guide> guides,
                    Tick tick) {
  map_ = &map;
  bugs_ = bugs;
  guides_ = guides;
  marks_.reserve(lattice().size());
  next_.assign(bugs.size(), 0);
  for (Row row = 0; row < bugs.size(); ++row) {
    const Participant& bug = bugs[row];
    marks_[bug.site].occupant = row + 1;
    if (bug.target.aim == Aim::kStay) {
      const Guide& guide = guides[row];
      Tick steps = std::ssize(guide.moves);
      if (bug.site == bug.target.place) {
        steps = (guide.counted_at - tick) / bug.step;
      } else if (steps == 0) {
        steps = manhattan(lattice().cell(bug.site), lattice().cell(bug.target.place));
      }
      marks_[bug.target.place].home =
          static_cast<std::int16_t>(std::clamp<Tick>(kMostHomeCost + steps, 1, INT16_MAX));
    }
  }
}

void Board::clear() {
  for (const Participant& bug : bugs_) {
    marks_[bug.site] = {};
    if (bug.target.aim == Aim::kStay) {
      marks_[bug.target.place] = {};
    }
  }
  for (const Site site : reserved_) {
    marks_[site] = {};
  }
  reserved_.clear();
}

}  // namespace navsim
