#include "npc/groups/formations.hpp"

#include <algorithm>
#include <numeric>

#include "math/angle.hpp"
#include "npc/commands/disc_set.hpp"
#include "npc/groups/assignment.hpp"
#include "npc/groups/shapes.hpp"
#include "npc/groups/site.hpp"

namespace navsim {
namespace {

/// Those who leave the world at the goal all have to get to it.
Formation formation_of(const Settings& settings, const GoTo& order) {
  return order.formation.value_or(order.then == Then::kLeave ? Formation::kNone : settings.orders.formation);
}

std::uint64_t shape_of(const Settings& settings, const GoTo& order) {
  std::uint64_t hash = 1;
  for (const std::int32_t part :
       {static_cast<std::int32_t>(formation_of(settings, order)), to_fixed(order.spacing.value_or(0)),
        order.facing ? wrapped(from_degrees(*order.facing)) : -1}) {
    hash = scramble(hash + static_cast<std::uint32_t>(part));
  }
  return hash;
}

/// The station that the NPC is walking to, or keeps as its post.
std::optional<Station> present_station(const Npcs& npcs, Row row) {
  if (npcs.posts.state(row) == PostState::kNone) {
    return npcs.orders.layers(row).empty() ? std::nullopt : npcs.orders.top(row).station;
  }
  Station station = npcs.posts.post(row).station;
  station.at = npcs.posts.has_post(row) ? station.at : npcs.position(row);
  return station;
}

/// Where the NPC will be when a queued order begins, as far as that is known.
Position end_of_queue(const Npcs& npcs, Row row, std::int32_t priority) {
  const std::span<const OrderLayer> queue = npcs.orders.queue(row, priority);
  const GoTo* last = queue.empty() ? nullptr : std::get_if<GoTo>(&npcs.orders.record(queue.front()).order);
  return last != nullptr ? queue.front().station.value_or(Station{last->to}).at : npcs.position(row);
}

/// Members who can take each other's slots: they are of one role and size, and can reach the same ground.
struct Party {
  Row first = 0;
  std::optional<Cell> anchor;  ///< The cell nearest the goal that they can reach, if that is near enough.
  std::vector<std::uint32_t> members;  ///< Indices of rows.
};

class FormationPlanner {
 public:
  FormationPlanner(const StepContext& step, BodyIndex& bodies, std::span<const Row> rows, const GoTo& order,
                   bool is_queued)
      : step_(step),
        npcs_(step.npcs),
        bodies_(bodies),
        rows_(rows),
        order_(order),
        formation_(formation_of(step.settings, order)),
        stations_(rows.size(), {.at = order.to, .click = order.to, .shape = shape_of(step.settings, order)}) {
    for (const Row row : rows) {
      origins_.push_back(between(
          order.to, is_queued ? end_of_queue(npcs_, row, order.options.priority) : npcs_.position(row)));
    }
  }

  /// Parties form one shape if their anchors are near each other. Boats that stop at the shore form their own.
  std::vector<Station> plan() {
    const MilliDegrees facing = choose_facing();
    for (Station& station : stations_) {
      station.facing = order_.facing || formation_ > Formation::kCluster ? std::optional(facing) : std::nullopt;
    }
    std::vector<Party> parties = formation_ == Formation::kNone ? std::vector<Party>() : find_parties();
    std::erase_if(parties, [](const Party& party) { return !party.anchor; });
    std::ranges::stable_sort(parties, std::greater(),
                             [&](const Party& party) { return npcs_.radius[party.first]; });
    for (auto first = parties.begin(); first != parties.end();) {
      const Position anchor = centre_of(*first->anchor);
      const auto rest = std::stable_partition(first, parties.end(), [&](const Party& party) {
        return is_within(anchor, centre_of(*party.anchor), 4 * kCell);
      });
      form({first, rest}, heading_at(facing));
      first = rest;
    }
    return std::move(stations_);
  }

 private:
  /// A group that hardly has to move goes on looking the way that it does.
  [[nodiscard]] MilliDegrees choose_facing() const {
    if (order_.facing) {
      return wrapped(from_degrees(*order_.facing));
    }
    const Vec2 way = -mean_of(origins_);
    return length(way) > 1 ? facing_of({}, moved({}, unit(way)))
                           : wrapped(npcs_.facings.angle[rows_[0]] - npcs_.facings.offset[rows_[0]]);
  }

  [[nodiscard]] bool is_alike(Row a, Row b) const {
    const Identity& one = *npcs_.identity[a];
    const Identity& other = *npcs_.identity[b];
    return npcs_.radius[a] == npcs_.radius[b] && one.role == other.role && one.keys == other.keys;
  }

  /// It follows the rules by which a search moves its goal.
  [[nodiscard]] std::optional<Cell> find_anchor(Row row) const {
    const Cell goal = waypoint_of(order_.to, npcs_.radius[row]);
    const std::optional<Cell> nearest =
        step_.planner.nearest(step_.grid, step_.waypoint(row), goal, step_.filter(row));
    if (!nearest || nearest == goal || (step_.settings.path.go_near && may_go_near(order_, false))) {
      return nearest;
    }
    const bool is_blocked = !step_.obstacles(row).fits(standing_on(goal, npcs_.radius[row]));
    return is_blocked &&
                   is_within(centre_of(*nearest), centre_of(goal), to_fixed(step_.settings.path.goal_reach))
               ? nearest
               : std::nullopt;
  }

  [[nodiscard]] std::vector<Party> find_parties() const {
    std::vector<Party> parties;
    for (std::uint32_t i = 0; i < rows_.size(); ++i) {
      const Row row = rows_[i];
      const auto is_its = [&](const Party& party) {
        return is_alike(row, party.first) &&
               step_.planner.connected(step_.grid, step_.waypoint(row),
                                       party.anchor.value_or(step_.waypoint(party.first)), step_.filter(row));
      };
      const auto found = std::ranges::find_if(parties, is_its);
      (found != parties.end() ? *found : parties.emplace_back(Party{row, find_anchor(row), {}}))
          .members.push_back(i);
    }
    return parties;
  }

  /// A shape suits nine in ten of its bodies, and a cluster half. The others have the slots beside them move.
  [[nodiscard]] Fixed usual_radius(std::span<const std::uint32_t> members) const {
    return npcs_.radius[rows_[members[members.size() / (formation_ == Formation::kCluster ? 2 : 10)]]];
  }

  /// A cluster keeps clear of all who are standing there. Other shapes have the idle make way.
  [[nodiscard]] bool is_taken(Row row, Position slot) const {
    const auto id_of = [&](Row each) { return npcs_.id[each]; };
    return bodies_.any_over(cells_under(slot, slot, npcs_.radius[row]), [&](Row other) {
      const bool stays =
          formation_ == Formation::kCluster || npcs_.stands_firm(other) || npcs_.outweighs(other, row);
      return stays && npcs_.active[other] != 0 && !npcs_.moves.has_request(other) &&
             npcs_.orders.state(other) != OrderState::kStarting && npcs_.can_collide(row, other) &&
             is_within(slot, npcs_.position(other), npcs_.radius[row] + npcs_.radius[other]) &&
             !std::ranges::binary_search(rows_, id_of(other), {}, id_of);
    });
  }

  [[nodiscard]] std::vector<Vec2> origins_of(std::span<const std::uint32_t> members) const {
    std::vector<Vec2> points(members.size());
    std::ranges::transform(members, points.begin(), [&](std::uint32_t i) { return origins_[i]; });
    return points;
  }

  /// The widest bodies come first.
  void form(std::span<const Party> parties, Vec2 heading) {
    std::vector<std::uint32_t> members;
    Position centre = standing_on(*parties[0].anchor, npcs_.radius[parties[0].first]);
    for (const Party& party : parties) {
      members.insert(members.end(), party.members.begin(), party.members.end());
      centre = party.anchor == waypoint_of(order_.to, npcs_.radius[party.first]) ? order_.to : centre;
    }
    const float width = 2 * in_cells(usual_radius(members));
    const float spacing = std::max(order_.spacing ? static_cast<float>(*order_.spacing)
                                                  : width * (formation_ == Formation::kCluster ? 1.3F : 1.5F),
                                   width);
    std::vector<Vec2> slots = slots_of(formation_, members.size(), heading);
    float extent = 0;
    for (Vec2& slot : slots) {
      slot = capped(slot * spacing, kMaxMapSide / 2.0F);
      extent = std::max(extent, length(slot));
    }
    const std::vector<std::uint32_t> assigned = assign_slots(origins_of(members), slots);
    for (std::size_t i = 0; i < members.size(); ++i) {
      stations_[members[i]].at = moved(centre, slots[assigned[i]]);
      stations_[members[i]].falls_short = centre != order_.to;
    }
    fit_to_ground(parties, extent, in_fixed(0.6F * (spacing - width)));
    std::ranges::for_each(parties, [&](const Party& party) { share_out(party.members); });
  }

  /// Slots that are good as they are are taken first. The others then move, and keep `gap` from those.
  void fit_to_ground(std::span<const Party> parties, float extent, Fixed gap) {
    std::vector<FormationSite> sites;
    std::vector<std::pair<std::size_t, std::uint32_t>> unplaced;
    for (const Party& party : parties) {
      FormationSite& site = sites.emplace_back(step_, step_.obstacles(party.first), *party.anchor, extent);
      for (const std::uint32_t member : party.members) {
        if (const Position slot = stations_[member].at; site.admits(slot) && is_free(rows_[member], slot, 0)) {
          take(member, slot);
        } else {
          unplaced.emplace_back(sites.size() - 1, member);
        }
      }
    }
    for (const auto& [site, member] : unplaced) {
      const Row row = rows_[member];
      if (const auto spot = sites[site].substitute(stations_[member].at,
                                                   [&](Position point) { return is_free(row, point, gap); })) {
        take(member, *spot);
      } else {
        stations_[member].at = sites[site].anchor();  // There is no more room. It gets as near as it can.
      }
    }
  }

  [[nodiscard]] bool is_free(Row row, Position slot, Fixed gap) const {
    return !taken_.overlaps(slot, npcs_.radius[row] + gap, npcs_.layer[row]) && !is_taken(row, slot);
  }

  void take(std::uint32_t member, Position slot) {
    stations_[member].at = slot;
    taken_.add(slot, npcs_.radius[rows_[member]], npcs_.layer[rows_[member]]);
  }

  /// Assigns a party's slots again, now that some have moved.
  void share_out(std::span<const std::uint32_t> members) {
    std::vector<Position> places;
    std::vector<Vec2> slots;
    for (const std::uint32_t member : members) {
      slots.push_back(between(order_.to, places.emplace_back(stations_[member].at)));
    }
    const std::vector<std::uint32_t> assigned = assign_slots(origins_of(members), slots);
    for (std::size_t i = 0; i < members.size(); ++i) {
      stations_[members[i]].at = places[assigned[i]];
    }
  }

  const StepContext& step_;
  const Npcs& npcs_;
  BodyIndex& bodies_;
  std::span<const Row> rows_;
  const GoTo& order_;
  Formation formation_;
  std::vector<Station> stations_;
  std::vector<Vec2> origins_;  ///< From the goal to where each member sets out.
  DiscSet taken_;
};

}  // namespace

bool can_do_better(const StepContext& step, Row row, const Station& station) {
  return station.falls_short &&
         step.planner.connected(step.grid, step.waypoint(row),
                                waypoint_of(station.click, step.npcs.radius[row]), step.filter(row));
}

std::vector<Station> stations_for(const StepContext& step, BodyIndex& bodies, std::span<const Row> rows,
                                  const Order& order) {
  const auto* go_to = std::get_if<GoTo>(&order);
  if (go_to == nullptr) {
    return {};
  }
  const Formation least = rows.size() > 1 ? Formation::kCluster : Formation::kBox;
  if (formation_of(step.settings, *go_to) < least && !go_to->facing) {
    return {};
  }
  // A player never hits quite the same point twice, and a cluster is no exact shape.
  const Fixed slack =
      formation_of(step.settings, *go_to) == Formation::kCluster && rows.size() > 1 ? kCell / 2 : 0;
  const auto is_repeat = [&, shape = shape_of(step.settings, *go_to)](Row row, const Station& station) {
    return station.shape == shape && is_within(station.click, go_to->to, slack) &&
           !can_do_better(step, row, station);
  };
  std::vector<Station> kept;
  for (const Row row : rows) {
    const std::optional<Station> station = present_station(step.npcs, row);
    if (!station || !is_repeat(row, *station)) {
      return FormationPlanner(step, bodies, rows, *go_to, go_to->options.queue).plan();
    }
    kept.push_back(*station);
  }
  return kept;
}

std::vector<Station> form_anew(const StepContext& step, BodyIndex& bodies, std::span<const Row> rows,
                               const GoTo& order) {
  return FormationPlanner(step, bodies, rows, order, false).plan();
}

}  // namespace navsim
