#include "search/layer.hpp"

namespace navsim {

void Layer::note_change(Cell cell) {
  if (!clearance_) {
    return;
  }
  changes_.push_back(cell);
  // Repairing a site costs as much as building a few hundred.
  const auto sites = static_cast<std::int64_t>(changes_.size()) * clearance_->width() * clearance_->width();
  if (sites > 1024 + clearance_->lattice().size() / 256) {
    *this = {};
  }
}

void Layer::catch_up(const Grid& grid, std::int32_t width) {
  if (!clearance_) {
    clearance_.emplace(grid, width);
    connectivity_.emplace(*clearance_);
    return;
  }
  bool changed = false;
  for (const Cell change : changes_) {
    for_each_cell(places_over(grid, change, width), [&](Cell cell) {
      changed = repair(clearance_->lattice().site(cell), footing_on(grid, cell, width)) || changed;
    });
  }
  changes_.clear();
  if (changed) {
    connectivity_.edit().relink(*clearance_);
  }
}

bool Layer::repair(Site site, Footing footing) {
  const Footing before = clearance_->at(site);
  if (footing == before) {
    return false;
  }
  clearance_.edit().set(site, footing);
  connectivity_.edit().update(*clearance_, site, before);
  if (jump_table_) {
    jump_table_.edit().update(*clearance_, site);
  }
  return true;
}

}  // namespace navsim
