#include "npc/traffic/right_of_way.hpp"

#include <algorithm>

#include "npc/arrivals/arrivals.hpp"
#include "npc/traffic/detours.hpp"
#include "npc/traffic/sidesteps.hpp"

namespace navsim {
namespace {

// Cosines of the angles that tell one kind of meeting from another.
constexpr float kMovingAway = 0.1F;
constexpr float kSameWay = 0.6F;
constexpr float kOpposite = -0.5F;

/// Where a walker is in relation to another that is in its way.
enum class Meeting : std::uint8_t { kBehind, kAhead, kCrossing, kOncoming };

bool has_room_around(const StepContext& step, const Neighbour& other) {
  const Position at = step.npcs.position(other.row);
  return step.terrain(other.row).is_plain(cells_under(at, at, in_fixed(other.radii)));
}

bool is_among_walls(const StepContext& step, Row row) {
  const Position at = step.npcs.position(row);
  return !step.terrain(row).is_plain(cells_under(at, at, 4 * kCell));
}

Meeting meeting_of(const StepContext& step, Row row, const Neighbour& other) {
  const Npcs& npcs = step.npcs;
  const Vec2 own = heading_of(step, row);
  const Vec2 its = heading_of(step, other.row);
  const bool is_worth_passing =
      npcs.locomotion.speed(other.row) < 0.7F * npcs.locomotion.speed(row) && has_room_around(step, other);
  if (is_worth_passing) {
    return Meeting::kCrossing;
  }
  if (dot(its, other.toward) > kMovingAway) {
    return Meeting::kBehind;
  }
  if (dot(own, its) > kSameWay) {
    return dot(own + its, other.apart) > 0 ? Meeting::kBehind : Meeting::kAhead;
  }
  const float far = 6 * other.radii;
  const auto is_oncoming = [&] {
    return dot(own, its) < 0 &&
           dot(unit(look_ahead(npcs, row, far)), unit(look_ahead(npcs, other.row, far))) < kOpposite;
  };
  // Two with one goal are in one queue, unless they are on opposite ways round to it.
  const float own_way = step.intents()[row].goal_distance;
  const float its_way = step.intents()[other.row].goal_distance;
  if (is_within(npcs.locomotion.cursor(row).goal, npcs.locomotion.cursor(other.row).goal,
                in_fixed(other.radii)) &&
      (std::min(own_way, its_way) < far || !is_oncoming())) {
    return own_way > its_way ? Meeting::kBehind : Meeting::kAhead;
  }
  // Two that face each other in front of a door are merging, if their paths soon come together.
  for (const float look : {1.5F, 4.0F}) {
    const Vec2 own_point = look_ahead(npcs, row, look * other.radii);
    const Vec2 its_point = other.apart + look_ahead(npcs, other.row, look * other.radii);
    if (length(its_point - own_point) < 1.15F * other.radii) {
      const Vec2 common = (own_point + its_point) * 0.5F;
      return length(common - other.apart) < length(common) ? Meeting::kBehind : Meeting::kAhead;
    }
  }
  return is_oncoming() ? Meeting::kOncoming : Meeting::kCrossing;
}

/// The speed at which a follower settles just behind the one ahead.
float following_speed(const StepContext& step, Row row, const Neighbour& ahead) {
  constexpr float kGap = 0.08F;      // Cells.
  constexpr float kCatchUp = 1.6F;   // Shares of its speed for each cell of gap over that.
  constexpr float kSlowest = 0.15F;  // A share of its speed, so that a queue never comes to a dead stop.
  const float speed = step.intents()[row].preferred_speed;
  const float closing = std::max(dot(heading_of(step, row), ahead.toward), 0.1F);
  const float allowed =
      dot(step.npcs.velocity(ahead.row), ahead.toward) + (ahead.gap - kGap) * speed * kCatchUp;
  return std::clamp(allowed / closing, kSlowest * speed, speed);
}

class Round {
 public:
  Round(const StepContext& step, TrafficScratch& scratch, Traffic& traffic)
      : step_(step),
        npcs_(step.npcs),
        scratch_(scratch),
        traffic_(traffic),
        period_(traffic_period(step.rules)) {}

  /// Decides an NPC, and all who inherit its priority.
  void lead_from(Row root) {
    if (is_decided(root)) {
      return;
    }
    const std::size_t first = scratch_.rulings.size();
    has_claimed_ = false;
    scratch_.leaders.clear();
    add_leader(root);
    for (std::size_t i = 0; i < scratch_.leaders.size(); ++i) {  // NOLINT(modernize-loop-convert): it grows.
      lead(scratch_.leaders[i]);
    }
    for (Ruling& each : std::span(scratch_.rulings).subspan(first)) {
      each.prevails = has_claimed_ && each.part == Part::kLeads;
    }
  }

 private:
  using Part = Ruling::Part;
  /// A gap this small counts as none.
  static constexpr float kTouching = 0.05F;
  /// The longest chain of claims. Beyond it, NPCs are only pushed.
  static constexpr int kDeepest = 64;

  void enter(Row row, Part part) {
    scratch_.places[row] = static_cast<std::uint32_t>(scratch_.rulings.size());
    scratch_.rulings.push_back({.row = row, .part = part});
  }
  void add_leader(Row row) {
    enter(row, Part::kLeads);
    scratch_.leaders.push_back(row);
  }
  [[nodiscard]] Ruling& ruling(Row row) const { return scratch_.rulings[scratch_.places[row]]; }
  [[nodiscard]] bool is_decided(Row row) const {
    return scratch_.places[row] < scratch_.rulings.size() && ruling(row).row == row;
  }

  /// A giant that walks gives way only once it has had the right of way and got nowhere.
  [[nodiscard]] bool can_claim(Row row, Row other) const {
    return !will_not_move_for(npcs_, other, row) &&
           (!npcs_.is_giant_to(other, row) || traffic_.record[other].demoted_until > step_.tick) &&
           !npcs_.controls.is_crossing(other);
  }

  /// An NPC claims a little more than it walks until the next round.
  [[nodiscard]] Claim claim_of(Row row) const {
    return {0.2F + std::min(npcs_.locomotion.speed(row) * static_cast<float>(period_), 1.0F)};
  }

  /// Pushes the neighbours for which `matters` holds onto the stack, in id order. Returns where they start.
  std::size_t push_neighbours(Row row, float margin, const auto& matters) {
    std::vector<Neighbour>& stack = scratch_.neighbours;
    const std::size_t first = stack.size();
    for_each_neighbour(step_, row, margin, [&](const Neighbour& other) {
      if (matters(other)) {
        stack.push_back(other);
      }
    });
    std::ranges::sort(std::span(stack).subspan(first), {}, &Neighbour::row);
    return first;
  }

  void lead(Row row) {
    const Vec2 heading = heading_of(step_, row);
    const Claim ground = claim_of(row).widened_if(traffic_.record[row].to_refuge > 0);
    const std::size_t first = push_neighbours(
        row, ground.length, [&](const Neighbour& other) { return other.is_in_way(heading, ground); });
    for (std::size_t i = first; i < scratch_.neighbours.size(); ++i) {
      meet(row, heading, scratch_.neighbours[i]);
    }
    scratch_.neighbours.resize(first);
  }

  /// `other` is a copy, because a claim may move the stack.
  void meet(Row row, Vec2 heading, Neighbour other) {
    ruling(row).meets_anyone = true;
    const bool is_open = !is_decided(other.row);
    bool claims = false;
    int depth = 0;
    if (will_not_move_for(npcs_, other.row, row)) {
      ruling(row).meets_standing = true;
    } else if (npcs_.controls.is_crossing(other.row)) {
      if (npcs_.locomotion.heads_for_link(row)) {
        follow(row, other);
      }
    } else if (step_.intents()[other.row].preferred_speed == 0) {
      claims = !has_same_goal(npcs_, row, other.row) || npcs_.moves.request(row).presses_on;
    } else if (is_open || ruling(other.row).part == Part::kLeads) {
      switch (meeting_of(step_, row, other)) {
        case Meeting::kBehind:
          follow(row, other);
          break;
        case Meeting::kAhead:  // If the two are wedged in a gap, the one behind has to back out.
          claims = traffic_.record[row].blocked > step_.ticks_in(1) && other.gap < kTouching &&
                   !has_room_around(step_, other);
          depth = kDeepest;  // It claims nobody in turn, which would shake the whole queue.
          break;
        case Meeting::kCrossing:
          claims = true;
          break;
        case Meeting::kOncoming:
          claims = ruling(row).is_opposed = true;
          break;
      }
    }
    if (claims && is_open && can_claim(row, other.row)) {
      claim(other.row, row, heading, depth);
      ruling(row).is_cornered = ruling(row).is_cornered || ruling(other.row).is_cornered;
    } else if (npcs_.is_walking(other.row) && (is_open || ruling(other.row).waits_for != row)) {
      const auto stall_of = [&](Row each) { return npcs_.recovery.progress[each].stall; };
      std::optional<Row>& held_by = ruling(row).held_by;
      held_by = held_by && stall_of(*held_by) <= stall_of(other.row) ? held_by : other.row;
    }
  }

  void follow(Row row, const Neighbour& ahead) {
    // Against oncoming traffic a file has to stay closed up and keep pressing, or the others cut into it. Word
    // of that passes back along the file. Among walls it eases off once it is blocked, or it would pack a room
    // so tightly that nobody could step aside.
    TrafficRecord& record = traffic_.record[row];
    record.opposed_until = std::max(record.opposed_until, traffic_.record[ahead.row].opposed_until - period_);
    if (record.opposed_until <= step_.tick ||
        (record.blocked > step_.half_second() && is_among_walls(step_, row))) {
      traffic_.follow(row, following_speed(step_, row, ahead));
    }
    ruling(row).waits_for = ahead.row;
    if (!is_decided(ahead.row)) {
      add_leader(ahead.row);
    }
  }

  [[nodiscard]] ClaimedGround ground_of(Row claimant, Vec2 heading, Row row) const {
    const Vec2 start = between(npcs_.position(row), npcs_.position(claimant));
    const float radii = in_cells(npcs_.radius[row] + npcs_.radius[claimant]);
    if (ruling(claimant).part != Part::kLeads) {
      return {{start, start + heading * radii, start + heading * (2 * radii)}, heading, radii};
    }
    return {{start, start + look_ahead(npcs_, claimant, 1.5F * radii),
             start + look_ahead(npcs_, claimant, 3 * radii)},
            heading,
            radii};
  }

  /// Whether a direction leads straight into a neighbour that will not get out of the NPC's way.
  [[nodiscard]] bool bars(const Neighbour& other, Row row, Vec2 toward) const {
    if (other.gap > kTouching || dot(toward, other.toward) < kSameWay) {
      return false;
    }
    if (!is_decided(other.row)) {
      return !can_claim(row, other.row);
    }
    const Part part = ruling(other.row).part;
    return part == Part::kChoosing || other.row == ruling(row).waits_for ||
           (part == Part::kLeads && dot(heading_of(step_, other.row), other.toward) < -0.3F);
  }

  // NOLINTNEXTLINE(misc-no-recursion): the depth is at most kDeepest.
  void claim(Row row, Row claimant, Vec2 claim_heading, int depth) {
    has_claimed_ = true;
    enter(row, Part::kChoosing);
    ruling(row).waits_for = claimant;
    ruling(row).is_opposed = ruling(claimant).is_opposed;
    const Claim ground = claim_of(row);
    const std::size_t first = push_neighbours(row, std::max(probe_length(npcs_.radius[row]), ground.length),
                                              [](const Neighbour& /*other*/) { return true; });
    const std::span<const Neighbour> neighbours = std::span(scratch_.neighbours).subspan(first);
    Sidesteps sidesteps = find_sidesteps(step_, row, ground_of(claimant, claim_heading, row), neighbours);
    ruling(row).backs_off = sidesteps.is_narrow;

    Sidestep chosen;
    while (sidesteps.count > 0 && chosen.heading == Vec2{0, 0}) {
      const Sidestep option = sidesteps.take_best();
      if (std::ranges::none_of(neighbours,
                               [&](const Neighbour& other) { return bars(other, row, option.toward); })) {
        chosen = option;
      }
    }
    ruling(row).is_cornered = sidesteps.is_narrow && chosen.heading == Vec2{0, 0};
    for (std::size_t i = first; depth < kDeepest && i < scratch_.neighbours.size(); ++i) {
      const Neighbour other = scratch_.neighbours[i];
      if (other.is_in_way(chosen.toward, ground.widened_if(sidesteps.is_narrow)) && !is_decided(other.row) &&
          dot(heading_of(step_, other.row), other.toward) <= kMovingAway && can_claim(row, other.row)) {
        claim(other.row, row, chosen.toward, depth + 1);
        ruling(row).is_cornered =
            ruling(row).is_cornered || (sidesteps.is_narrow && ruling(other.row).is_cornered);
      }
    }
    scratch_.neighbours.resize(first);
    ruling(row).part = Part::kYields;
    traffic_.yield(row, chosen.heading);
  }

  const StepContext& step_;
  const Npcs& npcs_;
  TrafficScratch& scratch_;
  Traffic& traffic_;
  Tick period_;
  bool has_claimed_ = false;
};

}  // namespace

Tick traffic_period(const Rules& rules) {
  const double per_second = std::max(3 * rules.settings.base_speed, 12.0);
  return std::max<Tick>(static_cast<Tick>(rules.tick_rate / per_second), 1);
}

std::span<const Ruling> give_right_of_way(const StepContext& step, TrafficScratch& scratch, Traffic& traffic,
                                          std::span<const Row> ranked) {
  scratch.rulings.clear();
  scratch.places.resize(step.npcs.size());
  Round round(step, scratch, traffic);
  for (const Row row : ranked) {
    round.lead_from(row);
  }
  return scratch.rulings;
}

}  // namespace navsim
