#include "replay/meter.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "replay/agents.hpp"

namespace navsim {
namespace {

constexpr std::size_t kMostWalks = 1024;  ///< With more under way at once, the sample is halved.
constexpr std::int32_t kMostHalvings = 31;
constexpr Tick kSamplesInSecond = 4;
constexpr double kLongestSample = 2;  ///< Cells at the base speed. Longer ones would cut the corners.
constexpr std::size_t kMostOverlapsSampled = 16;  ///< At once.
constexpr double kStuckShare = 0.1;               ///< Of its speed.
constexpr double kTurnBackCosine = -0.5;          ///< 120 degrees.

Tick sample_interval(const World& world) {
  const Tick usual = (world.tick_rate() + kSamplesInSecond - 1) / kSamplesInSecond;
  const double longest = kLongestSample * world.tick_rate() / std::max(world.settings().base_speed, 1.0);
  return std::clamp(static_cast<Tick>(longest), Tick{1}, usual);
}

bool has_fixed_goals(const Order& order) {
  return std::holds_alternative<GoTo>(order) || std::holds_alternative<Patrol>(order) ||
         std::holds_alternative<Wander>(order);
}

bool should_end(const Order& order) {
  const auto* const patrol = std::get_if<Patrol>(&order);
  return patrol != nullptr ? patrol->mode == PatrolMode::kOnce
                           : std::holds_alternative<GoTo>(order) || std::holds_alternative<Flee>(order);
}

/// The walk of a visit or a routine is a `go_to` that stays open after it has arrived.
bool is_on_task(const NpcState& npc) {
  return npc.activity >= Activity::kNavigatingToProp && npc.activity <= Activity::kOffline;
}

template <class... Kinds>
bool is_any_of(const Command& command) {
  return (std::holds_alternative<Kinds>(command) || ...);
}

std::int64_t count_open_orders(const World& world) {
  const Table table = world.npc_table();
  std::int64_t open = 0;
  for (std::size_t row = 0; row < table.rows; ++row) {
    const auto id = static_cast<NpcId>(id_at(table, row));
    const std::vector<OrderStatus> orders = world.orders_of(id);
    open += std::ranges::count_if(orders, [](const OrderStatus& one) { return should_end(one.record->order); });
    if (!orders.empty() && std::holds_alternative<GoTo>(orders.back().record->order)) {
      const NpcState npc = world.npc(id).value_or(NpcState{});
      open -= is_on_task(npc) && npc.path_status == PathStatus::kNone ? 1 : 0;
    }
  }
  return open;
}

/// Takes the NPC's place and its path, which goes on straight to the goal if it is partial or yet to come.
void set_out(Departure& departure, const World& world, const NpcState& npc, Position goal) {
  departure.points =
      npc.path_status == PathStatus::kComputing ? std::vector<Position>() : world.path_of(npc.id);
  departure.points.insert(departure.points.begin(), npc.pos);
  if (npc.path_status != PathStatus::kComplete) {
    departure.points.push_back(goal);
  }
  departure.vel_x = npc.vel_x;
  departure.vel_y = npc.vel_y;
  departure.radius = npc.radius;
  departure.stamina = npc.stamina;
}

/// Rounded, so that every file and message shows the value that an expectation is held to.
std::optional<double> ratio_of(double amount, double whole) {
  return whole > 0 ? std::optional(std::round(amount / whole * 1e4) / 1e4) : std::nullopt;
}

}  // namespace

void WalkTotals::add_delay(double delay, double walks) {
  const auto hundredths = static_cast<std::int32_t>(std::lround(100 * std::clamp(delay, 0.0, kGreatestDelay)));
  auto bin = std::ranges::lower_bound(delays, hundredths, {}, &Bin::hundredths);
  if (bin == delays.end() || bin->hundredths != hundredths) {
    bin = delays.insert(bin, {.hundredths = hundredths});
  }
  bin->walks += walks;
}

std::optional<double> WalkTotals::delay_quantile(double share) const {
  double total = 0;
  for (const Bin& bin : delays) {
    total += bin.walks;
  }
  double below = 0;
  for (const Bin& bin : delays) {
    below += bin.walks;
    if (below >= share * total) {
      return bin.hundredths / 100.0;
    }
  }
  return std::nullopt;
}

std::optional<double> WalkTotals::detour() const { return ratio_of(walked, length_alone); }

bool are_plausible(const Readings& readings) {
  const auto are_amounts = [](std::initializer_list<double> values) {
    return std::ranges::all_of(values, [](double value) { return value >= 0 && value < 1e30; });
  };
  const auto is_count = [](std::int64_t count) { return count >= 0 && count < std::int64_t{1} << 61U; };
  const auto has_level = [](Position at) { return at.z >= 0 && at.z <= kMaxMapSide; };
  const auto is_sound = [&](const MeteredWalk& walk) {
    const Departure& from = walk.departure;
    return are_amounts({walk.ticks_alone, walk.length_alone, walk.walked}) && is_count(walk.began) &&
           is_count(walk.routed_at) && has_level(walk.goal) && std::ranges::all_of(from.points, has_level) &&
           from.speed > 0 && from.within >= 0 && from.radius >= 0 && from.radius <= to_fixed(kMaxRadius) &&
           std::min(from.vel_x, from.vel_y) > -128 * kCell && std::max(from.vel_x, from.vel_y) < 128 * kCell;
  };
  return is_count(readings.orders_arrived) && is_count(readings.orders_gave_up) &&
         is_count(readings.busy_ticks) && readings.halvings >= 0 && readings.halvings <= kMostHalvings &&
         std::ranges::all_of(readings.walks, is_sound) &&
         std::ranges::adjacent_find(readings.walks, std::greater_equal(), &MeteredWalk::npc) ==
             readings.walks.end();
}

Meter::Meter(Readings earlier)
    : now_(std::move(earlier)),
      under_way_(now_.walks.size() - std::ranges::count(now_.walks, 0U, &MeteredWalk::order)) {}

/// Fibonacci hashing spreads the sample evenly over any run of ids, and each halving keeps a part of it.
bool Meter::is_sampled(NpcId npc) const {
  const std::uint64_t hash = static_cast<std::uint32_t>(static_cast<std::uint32_t>(npc) * 0x9e37'79b9U);
  return hash >> static_cast<unsigned>(32 - now_.halvings) == 0;
}

MeteredWalk* Meter::walk_of(NpcId npc) {
  const auto found = std::ranges::lower_bound(now_.walks, npc, {}, &MeteredWalk::npc);
  return found != now_.walks.end() && found->npc == npc && found->order != 0 ? &*found : nullptr;
}

void Meter::observe(const World& world, std::span<const TimedCommand> commands) {
  ground_.follow(world,
                 std::ranges::any_of(commands, is_any_of<AddDoor, RemoveDoor, AddLink, SetLink, RemoveLink>,
                                     &TimedCommand::command));
  const bool was_busy = under_way_ > 0;
  note_ended_orders();
  note_commands(commands);
  std::erase_if(now_.closing, [&](NpcId id) {
    if (world.npc(id).value_or(NpcState{}).path_status != PathStatus::kComplete) {
      due_.push_back(id);
    }
    return walk_of(id) == nullptr;
  });
  note_events();
  note_waiting();
  review_all(due_);
  now_.busy_ticks += was_busy || under_way_ > 0 ? 1 : 0;
  if (world.tick() % sample_interval(world) == 0) {
    sample();
  }
}

void Meter::note_ended_orders() {
  for (const OrderStatus& ended : world().ended_orders()) {
    now_.orders_arrived += ended.outcome == OrderOutcome::kArrived ? 1 : 0;
    now_.orders_gave_up += ended.outcome == OrderOutcome::kGaveUp ? 1 : 0;
    if (!is_sampled(ended.npc) || !has_fixed_goals(ended.record->order)) {
      continue;
    }
    if (MeteredWalk* const walk = walk_of(ended.npc);
        walk != nullptr && walk->order == static_cast<std::uint64_t>(ended.record->id)) {
      end(*walk, ended.outcome);
    } else if (ended.outcome == OrderOutcome::kGaveUp) {  // It found no path, so it never set out.
      now_.all.add_delay(kGreatestDelay, weight());
    }
  }
}

void Meter::note_commands(std::span<const TimedCommand> commands) {
  for (const TimedCommand& timed : commands) {
    if (is_any_of<SetCell, AddDoor, SetDoor, RemoveDoor, AddProp, RemoveProp, Teleport, Push, AddLink, SetLink,
                  RemoveLink>(timed.command)) {
      now_.edited_at = world().tick();
    } else if (const auto* const set = std::get_if<Set>(&timed.command)) {
      std::ranges::copy(world().find_npcs(set->npc), std::back_inserter(due_));
    }
  }
}

void Meter::note_events() {
  static const std::array kinds{Event(PathFound{}).index(), Event(Teleported{}).index(),
                                Event(LinkLeft{}).index(), Event(Displaced{}).index()};
  const auto note_jump = [&](const auto* jump) {
    if (MeteredWalk* const walk = jump != nullptr ? walk_of(jump->npc) : nullptr) {
      walk->walked += ground_distance(std::exchange(walk->seen_at, jump->to), jump->from);
      walk->heading_x = walk->heading_y = 0;
    }
  };
  // The events of bugs come last and may be millions, so it stops at the last that matters.
  std::int64_t wanted = 0;
  for (const std::size_t kind : kinds) {
    wanted += world().event_counts()[kind];
  }
  const std::span<const Event> events = world().events();
  for (auto event = events.begin(); wanted > 0 && event != events.end(); ++event) {
    if (const auto* const search = std::get_if<PathFound>(&*event)) {
      due_.push_back(search->npc);
    }
    note_jump(std::get_if<Teleported>(&*event));
    note_jump(std::get_if<LinkLeft>(&*event));
    note_jump(std::get_if<Displaced>(&*event));
    wanted -= std::ranges::count(kinds, event->index());
  }
}

/// The wait for a search is a part of the walk, and no event marks its start.
void Meter::note_waiting() {
  if (!world().settings().path.searches_per_tick) {
    return;
  }
  const Table table = world().npc_table();
  const std::span<const std::byte> statuses = find_column(table, "path_status")->bytes;
  const std::string_view rows(reinterpret_cast<const char*>(statuses.data()), statuses.size());
  constexpr auto kWaiting = static_cast<char>(PathStatus::kComputing);
  for (std::size_t row = rows.find(kWaiting); row != std::string_view::npos;
       row = rows.find(kWaiting, row + 1)) {
    if (const auto id = static_cast<NpcId>(id_at(table, row)); is_sampled(id) && walk_of(id) == nullptr) {
      due_.push_back(id);
    }
  }
}

/// Empties the list.
void Meter::review_all(std::vector<NpcId>& npcs) {
  const auto is_left_out = [&](NpcId id) { return !is_sampled(id); };
  const auto is_new = [&](NpcId id) { return walk_of(id) == nullptr; };
  std::erase_if(npcs, is_left_out);
  while (under_way_ + npcs.size() > kMostWalks && now_.halvings < kMostHalvings &&
         under_way_ + std::ranges::count_if(npcs, is_new) > kMostWalks) {
    ++now_.halvings;
    std::erase_if(npcs, is_left_out);
    std::erase_if(now_.walks,
                  [&](const MeteredWalk& walk) { return walk.order == 0 || is_left_out(walk.npc); });
    under_way_ = now_.walks.size();
  }
  for (const NpcId id : npcs) {
    review(id);
  }
  npcs.clear();
}

/// Brings an NPC's walk up to date with its order, its goal and its speed.
void Meter::review(NpcId id) {
  const NpcState npc = world().npc(id).value_or(NpcState{});
  const NpcDetails details = world().details(id).value_or(NpcDetails{});
  const std::vector<OrderStatus> orders = world().orders_of(id);
  const OrderRecord* const record = orders.empty() ? nullptr : orders.back().record.get();
  const bool may_walk = record != nullptr && has_fixed_goals(record->order) && details.speed > 0 &&
                        npc.activity != Activity::kInactive;
  MeteredWalk* walk = walk_of(id);
  if (walk != nullptr) {
    const bool has_its_order = may_walk && walk->order == static_cast<std::uint64_t>(record->id);
    if (!has_its_order || !details.goal || (walk->is_leg && details.goal != walk->goal)) {
      end(*walk, has_its_order ? OrderOutcome::kArrived : OrderOutcome::kReplaced);
      walk = nullptr;
    }
  }
  if (!may_walk || !details.goal) {
    return;
  }
  if (walk == nullptr) {
    walk = &begin(npc, *record, *details.goal);
    walk->departure.speed = details.speed;
  }
  walk->goal = *details.goal;  // The members of a formation may swap their slots.
  // A new path changes the time alone only if the NPC would have needed that path alone too.
  if (npc.path_status != PathStatus::kComputing &&
      (walk->routed_at == 0 || walk->routed_at < now_.edited_at || walk->is_partial ||
       walk->departure.speed != details.speed)) {
    route(*walk, npc, details, *record);
  }
}

MeteredWalk& Meter::begin(const NpcState& npc, const OrderRecord& record, Position goal) {
  auto place = std::ranges::lower_bound(now_.walks, npc.id, {}, &MeteredWalk::npc);
  if (place == now_.walks.end() || place->npc != npc.id) {
    place = now_.walks.emplace(place);
  }
  ++under_way_;
  now_.walks_begun += weight();
  // One that has its path has made its first step, and one that waits may get its path in the next tick.
  const Tick began = world().tick() - (npc.path_status == PathStatus::kComputing ? 0 : 1);
  return *place = {.npc = npc.id,
                   .order = static_cast<std::uint64_t>(record.id),
                   .is_leg = !std::holds_alternative<GoTo>(record.order),
                   .goal = goal,
                   .began = began,
                   .ticks_alone = 1,
                   .seen_at = npc.pos};
}

void Meter::route(MeteredWalk& walk, const NpcState& npc, const NpcDetails& details,
                  const OrderRecord& record) {
  walk.walked += ground_distance(std::exchange(walk.seen_at, npc.pos), npc.pos);
  if (walk.routed_at != 0) {  // Of the old route, only the part that it has walked still counts.
    time_route(walk);
    const double done = walk.walked < walk.length_alone ? walk.walked / walk.length_alone : 1;
    const auto elapsed = static_cast<double>(world().tick() - walk.began);
    walk.ticks_alone = std::max(std::min(walk.ticks_alone * done, elapsed), 1.0);
    walk.length_alone *= done;
  }
  const Settings& settings = world().settings();
  const auto* const go_to = std::get_if<GoTo>(&record.order);
  Departure& departure = walk.departure;
  set_out(departure, world(), npc, walk.goal);
  departure.speed = details.speed;
  departure.within = to_fixed(go_to != nullptr ? go_to->within.value_or(settings.arrive_within)
                                               : settings.orders.point_within);
  departure.urgency = std::visit([](const auto& order) { return order.options.urgency; }, record.order);
  departure.mover = details.mover;
  departure.role = details.role;
  walk.routed_at = world().tick();
  walk.is_partial = npc.path_status == PathStatus::kPartial;
  watch_if_closing(walk, npc);
}

/// This is put off for a few ticks, so that it costs nothing if a game replaces its orders in every tick.
void Meter::time_route(MeteredWalk& walk) const {
  const LoneWalk alone = walk_alone(ground_, walk.departure);
  walk.ticks_alone += alone.ticks;
  walk.length_alone += alone.cells;
  walk.departure.points = std::vector<Position>();
}

void Meter::end(MeteredWalk& walk, OrderOutcome outcome) {
  if (outcome == OrderOutcome::kArrived && walk.routed_at != 0) {
    time_route(walk);
    const std::optional<NpcState> npc = world().npc(walk.npc);  // It may have left the world.
    walk.walked +=
        npc ? ground_distance(walk.seen_at, npc->pos)
            : std::max(ground_distance(walk.seen_at, walk.goal) - to_cells(walk.departure.within), 0.0);
    // One that found its goal taken is compared with a lone walk that ends as far short.
    const double short_by = npc ? ground_distance(npc->pos, walk.goal) - to_cells(walk.departure.within) : 0;
    if (short_by > 0.5 && walk.length_alone > 1) {
      const double share = std::max(walk.length_alone - short_by, 1.0) / walk.length_alone;
      walk.ticks_alone *= share;
      walk.length_alone *= share;
    }
    for (WalkTotals* const totals : {&now_.arrived, &now_.all}) {
      totals->add_delay(static_cast<double>(world().tick() - walk.began) / std::max(walk.ticks_alone, 1.0),
                        weight());
      totals->walked += weight() * walk.walked;
      totals->length_alone += weight() * walk.length_alone;
    }
    now_.walks_arrived += weight();
  } else if (outcome == OrderOutcome::kGaveUp) {
    now_.all.add_delay(kGreatestDelay, weight());
  } else if (walk.routed_at != 0 && walk.departure.points.empty() &&
             static_cast<double>(world().tick() - walk.began) > walk.ticks_alone) {
    add_unfinished(walk, {}, now_.all);  // It was called off when it was already late.
  }
  walk.order = 0;
  --under_way_;
}

void Meter::add_unfinished(const MeteredWalk& walk, LoneWalk left, WalkTotals& totals) const {
  const auto elapsed = static_cast<double>(world().tick() - walk.began);
  totals.add_delay((elapsed + left.ticks) / std::max(walk.ticks_alone, 1.0), weight());
  totals.walked += weight() * std::max(walk.walked + left.cells, walk.length_alone);
  totals.length_alone += weight() * walk.length_alone;
}

void Meter::sample() {
  std::erase_if(now_.walks, [](const MeteredWalk& walk) { return walk.order == 0; });
  now_.closing.clear();
  const Tick timed_until = world().tick() - sample_interval(world()) / 2;
  for (MeteredWalk& walk : now_.walks) {
    const NpcState npc = world().npc(walk.npc).value_or(NpcState{});
    if (npc.path_status == PathStatus::kNone) {
      due_.push_back(walk.npc);
      continue;
    }
    if (!walk.departure.points.empty() && walk.routed_at <= timed_until) {
      time_route(walk);
    }
    sample(walk, npc);
    watch_if_closing(walk, npc);
  }
  review_all(due_);
  sample_overlap();
}

void Meter::sample(MeteredWalk& walk, const NpcState& npc) {
  const Tick now = world().tick();
  const Tick interval = sample_interval(world());
  const Position from = std::exchange(walk.seen_at, npc.pos);
  const double moved = ground_distance(from, npc.pos);
  walk.walked += moved;
  if (npc.activity == Activity::kQueueing || npc.activity == Activity::kConversing) {
    walk.began = std::min(walk.began + interval, now);
    return;
  }
  if (npc.activity == Activity::kCrossing || npc.activity == Activity::kPushed) {
    walk.heading_x = walk.heading_y = 0;
    return;
  }
  if (now - walk.began < 3 * interval) {  // It may still be turning round, or gathering speed.
    return;
  }
  const double slow = kStuckShare * walk.departure.speed / kCell * static_cast<double>(interval);
  if (moved > slow) {
    const double east = (static_cast<double>(npc.pos.x) - from.x) / kCell / moved;
    const double south = (static_cast<double>(npc.pos.y) - from.y) / kCell / moved;
    const bool has_turned_back = east * walk.heading_x + south * walk.heading_y < kTurnBackCosine;
    now_.turn_backs += has_turned_back && from.z == npc.pos.z ? weight() : 0;
    walk.heading_x = east;
    walk.heading_y = south;
  }
  if (moved > slow && !npc.stuck) {
    return;
  }
  const char symbol = ground_.at(cell_of(npc.pos));
  if (symbol == 'H') {  // It stands still while it climbs, and may leave the stairs the way that it came.
    walk.heading_x = walk.heading_y = 0;
  }
  if (npc.stuck ||
      (symbol != 'H' && moved <= slow * ground_.speed_factor(ground_.role_of(walk.departure), symbol,
                                                             walk.heading_x, walk.heading_y))) {
    now_.ticks_stuck += weight() * static_cast<double>(interval);
  }
}

/// The end of a leg or of a task's walk is not the end of an order, so it has to be looked for in each tick.
void Meter::watch_if_closing(const MeteredWalk& walk, const NpcState& npc) {
  constexpr double kFastest = 3;  // Times its speed: sprinting downhill, with some to spare.
  if (!walk.is_leg && !is_on_task(npc)) {
    return;
  }
  const double reach = kFastest * walk.departure.speed * static_cast<double>(sample_interval(world())) +
                       walk.departure.within + kCell;
  const auto is_within_reach = [&](Fixed a, Fixed b) { return std::abs(static_cast<double>(a) - b) <= reach; };
  if (is_within_reach(npc.pos.x, walk.goal.x) && is_within_reach(npc.pos.y, walk.goal.y)) {
    now_.closing.push_back(walk.npc);
  }
}

/// Finding neighbours is dear, so the walkers take turns.
void Meter::sample_overlap() {
  if (under_way_ == 0) {
    return;
  }
  const Table table = world().npc_table();
  const std::span<const std::byte> radii = find_column(table, "radius")->bytes;
  Fixed widest = 0;
  for (std::size_t row = 0; row < table.rows; ++row) {
    Fixed radius = 0;
    std::memcpy(&radius, &radii[row * sizeof radius], sizeof radius);
    widest = std::max(widest, radius);
  }
  const std::size_t count = now_.walks.size();
  const std::size_t stride = std::max(std::min(count, kMostOverlapsSampled), count / kMostOverlapsSampled);
  const auto round = static_cast<std::size_t>(world().tick() / sample_interval(world()));
  for (std::size_t i = round % stride; i < count; i += stride) {
    const std::optional<NpcState> npc =
        now_.walks[i].order != 0 ? world().npc(now_.walks[i].npc) : std::nullopt;
    if (!npc) {
      continue;
    }
    const auto layer_of = [&](NpcId id) { return world().details(id).value_or(NpcDetails{}).layer; };
    double deepest = 0;
    for (const NpcId id : world().npcs_near(npc->pos, to_cells(npc->radius + widest))) {
      const bool collides = id != npc->id && layer_of(id) == layer_of(npc->id) && layer_of(id) != kNoLayer;
      if (const std::optional<NpcState> other = collides ? world().npc(id) : std::nullopt) {
        deepest = std::max(deepest,
                           1 - ground_distance(npc->pos, other->pos) / to_cells(npc->radius + other->radius));
      }
    }
    now_.overlap += deepest * weight() * static_cast<double>(stride);
    now_.overlap_samples += weight() * static_cast<double>(stride);
  }
}

Metrics Meter::metrics(const World& world) const {
  Meter last = *this;
  last.ground_.follow(world, true);
  WalkTotals& all = last.now_.all;
  for (MeteredWalk& walk : last.now_.walks) {
    if (const std::optional<NpcState> npc = walk.order != 0 ? world.npc(walk.npc) : std::nullopt) {
      if (walk.routed_at == 0) {
        set_out(walk.departure, world, *npc, walk.goal);
      }
      last.time_route(walk);
      walk.walked += ground_distance(walk.seen_at, npc->pos);
      set_out(walk.departure, world, *npc, walk.goal);
      last.add_unfinished(walk, walk_alone(last.ground_, walk.departure), all);
    }
  }
  const auto open = static_cast<double>(count_open_orders(world));
  const auto gave_up = static_cast<double>(now_.orders_gave_up);
  const auto rate = static_cast<double>(world.tick_rate());
  // An unfinished walk may yet get worse. So it counts where it raises a figure, and never lowers one.
  return {.orders_open = open,
          .orders_gave_up = gave_up,
          .unfinished = ratio_of(open + gave_up, open + gave_up + static_cast<double>(now_.orders_arrived)),
          .delay_p50 = std::max(now_.arrived.delay_quantile(0.5), all.delay_quantile(0.5)),
          .delay_p95 = std::max(now_.arrived.delay_quantile(0.95), all.delay_quantile(0.95)),
          .detour = std::max(now_.arrived.detour(), all.detour()),
          .overlap = ratio_of(now_.overlap, now_.overlap_samples),
          .turn_backs = ratio_of(now_.turn_backs, now_.walks_begun),
          .time_stuck = ratio_of(now_.ticks_stuck / rate, now_.walks_begun),
          .throughput = ratio_of(now_.walks_arrived * rate, static_cast<double>(now_.busy_ticks))};
}

}  // namespace navsim
