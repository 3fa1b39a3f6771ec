#include "world/links.hpp"

#include <algorithm>
#include <utility>

#include "npc/commands/spawning.hpp"

namespace navsim {
namespace {

auto place_of_link(std::vector<NamedLink>& links, const std::string& id) {
  return std::ranges::lower_bound(links, id, {}, &NamedLink::id);
}

/// Whether both would lead from one cell to another.
bool run_together(const NamedLink& a, const NamedLink& b) {
  return (a.from == b.from && a.to == b.to) || (a.from == b.to && a.to == b.from && !(a.one_way && b.one_way));
}

/// Whatever the cells may have become since, this holds for every link of a world.
Outcome check_link(const Grid& grid, std::span<const NamedLink> others, const NamedLink& link) {
  if (link.id.empty()) {
    return Refusal{Rejection::kBadValue, "id", "a link needs an id"};
  }
  if (std::ssize(others) >= kMaxLinks) {
    return Refusal{Rejection::kNoRoom, "", "a world has at most " + std::to_string(kMaxLinks) + " links"};
  }
  if (std::ranges::binary_search(others, link.id, {}, &NamedLink::id)) {
    return Refusal{Rejection::kDuplicate, "id", "another link has the id '" + link.id + "'"};
  }
  for (const auto& [end, key] : {std::pair{link.from, "from"}, {link.to, "to"}}) {
    if (!grid.contains(end)) {
      return off_the_map(grid, area_of(end), key);
    }
  }
  if (link.from == link.to) {
    return Refusal{Rejection::kBadValue, "to", "a link needs two different cells"};
  }
  const auto twin =
      std::ranges::find_if(others, [&](const NamedLink& other) { return run_together(link, other); });
  return twin == others.end()
             ? Outcome()
             : Refusal{Rejection::kDuplicate, "to", "the link '" + twin->id + "' already joins these cells"};
}

void lay_link(Simulation& simulation, const NamedLink& link, bool is_open) {
  const Tick ticks = std::max<Tick>(simulation.rules->ticks(link.time), 1);
  const auto allow =
      link.allow.empty() ? nullptr : std::make_shared<const std::vector<std::string>>(link.allow);
  for (const auto& [from, to] : {std::pair{link.from, link.to}, {link.to, link.from}}) {
    if (from == link.from || !link.one_way) {
      is_open ? simulation.grid.add_link(
                    {.from = from, .to = to, .kind = LinkKind::kTimed, .ticks = ticks, .allow = allow})
              : simulation.grid.remove_link(from, to);
    }
  }
}

void switch_link(Simulation& simulation, NamedLink& link, bool is_open) {
  if (std::exchange(link.open, is_open) != is_open) {
    lay_link(simulation, link, is_open);
    simulation.note_grid_change(area_of(link.from), is_open);
    simulation.note_grid_change(area_of(link.to), is_open);
  }
}

}  // namespace

Outcome add_link(Simulation& simulation, const AddLink& link) {
  std::vector<NamedLink>& links = simulation.state.links;
  if (Outcome refused = check_link(simulation.grid, links, link)) {
    return refused;
  }
  for (const auto& [end, key] : {std::pair{link.from, "from"}, {link.to, "to"}}) {
    if (simulation.grid.is_wall(end)) {
      return Refusal{Rejection::kBlocked, key,
                     to_text(end) + " is a wall; a link needs an open cell at each end"};
    }
  }
  if (const auto flight = simulation.grid.link_between(link.from, link.to);
      flight && flight->kind == LinkKind::kStairs) {
    return Refusal{Rejection::kDuplicate, "to", "stairs already join these cells"};
  }
  for (const std::string& role : link.allow) {
    if (Outcome refused = check_role(*simulation.rules, role, "allow")) {
      return refused;
    }
  }
  NamedLink& added = *links.insert(place_of_link(links, link.id), link);
  added.time = Duration::ticks(simulation.rules->ticks(link.time));  // So that its spelling is not hashed.
  added.open = false;
  switch_link(simulation, added, link.open);
  return std::nullopt;
}

Outcome set_link(Simulation& simulation, const SetLink& command) {
  const auto found = place_of_link(simulation.state.links, command.link);
  if (found == simulation.state.links.end() || found->id != command.link) {
    return Refusal{Rejection::kNotFound, "link", "there is no link '" + command.link + "'"};
  }
  switch_link(simulation, *found, command.open);
  return std::nullopt;
}

bool restore_links(Simulation& simulation) {
  const std::span<const NamedLink> links = simulation.state.links;
  for (std::size_t i = 0; i < links.size(); ++i) {
    if ((i > 0 && links[i].id < links[i - 1].id) || check_link(simulation.grid, links.first(i), links[i])) {
      return false;
    }
    if (links[i].open) {
      lay_link(simulation, links[i], true);
    }
  }
  return true;
}

}  // namespace navsim
