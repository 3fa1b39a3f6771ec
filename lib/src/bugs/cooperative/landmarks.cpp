#include "bugs/cooperative/landmarks.hpp"

#include <utility>

namespace navsim {

Landmarks::Landmarks(const Lattice& lattice, BitString open)
    : lattice_(lattice), open_(std::move(open)), entries_(lattice.size()) {}

void Landmarks::advance_to(std::int64_t work) {
  while (work_ < work && !is_complete()) {
    if (!wave_.empty()) {
      const Site site = wave_.back();
      wave_.pop_back();
      visit(site);
      ++work_;
    } else if (!next_wave_.empty()) {
      std::swap(wave_, next_wave_);
    } else if (!enter_region()) {
      ++floods_done_;
      regions_entered_ = 0;
    }
  }
}

bool Landmarks::enter_region() {
  if (floods_done_ == 0) {
    while (scanned_ < lattice_.size() && (!open_.test(scanned_) || entries_[scanned_][0] != 0)) {
      ++scanned_;
    }
    if (scanned_ < lattice_.size()) {
      landmarks_.push_back(scanned_);
    }
  }
  if (regions_entered_ == landmarks_.size()) {
    return false;
  }
  const Site start = landmarks_[regions_entered_];
  entries_[start][floods_done_] =
      static_cast<std::uint16_t>(floods_done_ == 0 ? regions_entered_ % UINT16_MAX + 1 : 1);
  wave_.push_back(start);
  furthest_ = 0;
  ++regions_entered_;
  return true;
}

void Landmarks::visit(Site site) {
  const Entry& entry = entries_[site];
  const std::size_t flood = floods_done_;
  std::uint16_t nearest = UINT16_MAX;
  for (std::size_t earlier = 1; earlier <= flood; ++earlier) {
    nearest = std::min(nearest, entry[earlier]);
  }
  if (nearest >= furthest_) {
    furthest_ = nearest;
    landmarks_[regions_entered_ - 1] = site;
  }
  const auto mark = static_cast<std::uint16_t>(entry[flood] + (flood > 0 && entry[flood] < UINT16_MAX ? 1 : 0));
  for (Move move = 0; move < kStraightMoves; ++move) {
    const Site next = site + lattice_.offset(move);
    if (open_.test(next) && entries_[next][flood] == 0) {
      entries_[next][flood] = mark;
      next_wave_.push_back(next);
    }
  }
}

}  // namespace navsim
