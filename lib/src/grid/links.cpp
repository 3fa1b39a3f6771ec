// The grid's links. Stairs are read from the cells when they are asked for, so they take no memory and need no
// upkeep; all other links are kept in a list. No code outside the Grid tells the two apart.
#include <algorithm>

#include "grid/grid.hpp"

namespace navsim {

std::optional<Link> Grid::link_between(Cell from, Cell to) const {
  std::optional<Link> found;
  if (from.z != to.z || !added_links_.empty()) {
    for_each_link_from(from, [&](const Link& link) {
      if (link.to == to && !found) {
        found = link;
      }
    });
  }
  return found;
}

std::optional<Link> Grid::first_link(Cell from, Cell to) const {
  std::optional<Link> whole = link_between(from, to);
  if (whole || from.x != to.x || from.y != to.y || from.z == to.z) {
    return whole;
  }
  return link_between(from, stairs_from(from, to.z > from.z).to);
}

bool Grid::is_link_end(Cell cell) const {
  return at(cell) == kStairs || (contains(cell) && std::ranges::binary_search(added_link_ends_, index(cell)));
}

std::vector<Cell> Grid::link_ends() const {
  std::vector<Cell> ends;
  for (std::size_t i = map_.cells.find(kStairs); i != std::string::npos; i = map_.cells.find(kStairs, i + 1)) {
    ends.push_back(cell_at(static_cast<std::uint32_t>(i)));
  }
  for (const std::uint32_t end : added_link_ends_) {
    ends.push_back(cell_at(end));
  }
  return ends;
}

std::span<const Link> Grid::added_links_from(Cell cell) const {
  if (!contains(cell)) {
    return {};
  }
  const auto found = std::ranges::equal_range(added_links_, index(cell), {},
                                              [&](const Link& link) { return index(link.from); });
  return {found.begin(), found.end()};
}

bool Grid::has_added_link_among(Cell from, Cell via, Cell to) const {
  const auto leads_on = [&](const Link& link) { return link.to == via || link.to == to; };
  return std::ranges::any_of(added_links_from(from), leads_on) ||
         std::ranges::any_of(added_links_from(via), leads_on);
}

void Grid::add_link(const Link& link) {
  NAVSIM_ASSERT(link.from != link.to && link.length > 0 && link.length <= Link::kMaxLength &&
                link.speed_factor > 0);
  const auto key = [&](const Link& one) { return std::pair{index(one.from), index(one.to)}; };
  const auto place = std::ranges::lower_bound(added_links_, key(link), {}, key);
  NAVSIM_ASSERT(place == added_links_.end() || key(*place) != key(link));
  added_links_.insert(place, link);
  for (const Cell end : {link.from, link.to}) {
    added_link_ends_.insert(std::ranges::lower_bound(added_link_ends_, index(end)), index(end));
  }
}

void Grid::remove_link(Cell from, Cell to) {
  if (std::erase_if(added_links_, [&](const Link& link) { return link.from == from && link.to == to; }) > 0) {
    for (const Cell end : {from, to}) {
      added_link_ends_.erase(std::ranges::lower_bound(added_link_ends_, index(end)));
    }
  }
}

}  // namespace navsim
