#include "bugs/exits.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "grid/placement.hpp"

namespace navsim {
namespace {

auto site_order(Cell cell) { return std::tuple(cell.z, cell.y, cell.x); }

}  // namespace

Outcome Exits::check(const Grid& grid, std::span<const Cell> exits) {
  for (const Cell exit : exits) {
    if (!is_in_bug_bounds(grid, exit)) {
      return Refusal{Rejection::kOutsideMap, "exits",
                     to_text(exit) + " is neither on the map nor in the row just south of it"};
    }
    if (grid.contains(exit) && !grid.is_passable(exit)) {
      return Refusal{Rejection::kBlocked, "exits", to_text(exit) + " is a wall; an exit needs floor"};
    }
  }
  return {};
}

std::size_t Exits::most_lists(const Grid& grid) {
  return std::clamp<std::size_t>(kMaxMapCells / grid.map().cells.size(), 4, 1024);
}

std::vector<Cell> Exits::in_order(std::vector<Cell> cells) {
  std::ranges::sort(cells, {}, site_order);
  cells.erase(std::ranges::unique(cells).begin(), cells.end());
  return cells;
}

bool Exits::contains(std::span<const Cell> in_order, Cell cell) {
  return std::ranges::binary_search(in_order, site_order(cell), {}, site_order);
}

void Exits::set_of_the_world(std::vector<Cell> cells) {
  of_the_world_ = std::move(cells);
  drop_field(kOfTheWorld);
  gather();
}

std::optional<Exits::List> Exits::find(const Grid& grid, std::span<const Cell> cells) const {
  auto found =
      std::ranges::find_if(own_, [&](const OwnList& own) { return std::ranges::equal(own.cells, cells); });
  if (found == own_.end()) {
    found = std::ranges::find(own_, 0, &OwnList::users);
  }
  const auto index = static_cast<std::size_t>(found - own_.begin());
  return index < most_lists(grid) ? std::optional(static_cast<List>(index) + 1) : std::nullopt;
}

void Exits::add_users(List list, std::span<const Cell> cells, std::int32_t users) {
  own_.resize(std::max<std::size_t>(own_.size(), list));
  OwnList& own = own_[list - 1];
  if (own.users == 0) {
    own.cells.assign(cells.begin(), cells.end());
    all_.insert(all_.end(), cells.begin(), cells.end());
    std::ranges::inplace_merge(all_, all_.end() - std::ssize(cells), {}, site_order);
    all_.erase(std::ranges::unique(all_).begin(), all_.end());
  }
  own.users += users;
}

void Exits::drop_user(List list) {
  if (list > kOfTheWorld && --own_[list - 1].users == 0) {
    own_[list - 1] = {};
    drop_field(list);
    gather();
  }
}

void Exits::gather() {
  all_ = of_the_world_;
  for (const OwnList& own : own_) {
    all_.insert(all_.end(), own.cells.begin(), own.cells.end());
  }
  all_ = in_order(std::move(all_));
}

void Exits::drop_field(List list) {
  if (list < std::ssize(fields_)) {
    fields_[list].reset();
  }
}

DistanceField Exits::field_for(const Grid& grid, const Lattice& lattice, std::span<const Cell> in_order) {
  std::vector<Site> sites(in_order.size());
  std::ranges::transform(in_order, sites.begin(), [&](Cell exit) { return lattice.site(exit); });
  return {grid, lattice, std::move(sites)};
}

void Exits::refresh(const Grid& grid, const Lattice& lattice) {
  fields_.resize(list_count());
  for (List list = 0; list < list_count(); ++list) {
    CopyOnWrite<DistanceField>& field = fields_[list];
    if (!field) {
      if (list == kOfTheWorld || !cells(list).empty()) {
        field.emplace(field_for(grid, lattice, cells(list)));
      }
    } else if (!std::ranges::all_of(changes_, [&](Cell cell) { return field->agrees(grid, cell); })) {
      field.edit().repair(grid, changes_);
    }
  }
  changes_.clear();
}

void Exits::note_change(Cell cell, const Lattice& lattice) {
  if (!fields_.empty()) {
    changes_.push_back(cell);
  }
  // With this many edits pending, it is quicker to build the fields again than to repair them.
  if (changes_.size() > static_cast<std::size_t>(lattice.size() / 8)) {
    drop_caches();
  }
}

void Exits::drop_caches() {
  fields_.clear();
  changes_ = {};
}

bool Exits::is_valid(const Grid& grid, std::span<const std::int32_t> users) const {
  const auto is_out_of_order = [](Cell one, Cell other) { return site_order(one) >= site_order(other); };
  for (List list = 0; list < list_count(); ++list) {
    const std::span<const Cell> exits = cells(list);
    if (!std::ranges::all_of(exits, [&](Cell exit) { return is_in_bug_bounds(grid, exit); }) ||
        std::ranges::adjacent_find(exits, is_out_of_order) != exits.end() ||
        (list != kOfTheWorld && (own_[list - 1].users != users[list] || exits.empty() != (users[list] == 0)))) {
      return false;
    }
  }
  return own_.size() <= most_lists(grid);
}

bool Exits::has_true_fields(const Grid& grid, const Lattice& lattice) const {
  // Fields with changes pending are out of date by design, until the next bugs phase repairs them.
  for (List list = 0; changes_.empty() && list < std::ssize(fields_); ++list) {
    if (fields_[list] && !fields_[list]->has_same_steps(field_for(grid, lattice, cells(list)))) {
      return false;
    }
  }
  return true;
}

}  // namespace navsim
