// How the cooperative planner spends its budget: first on the bugs that have no path, and then on the paths
// that the traffic has worn most.
#include <algorithm>
#include <tuple>
#include <utility>

#include "bugs/cooperative/cooperation.hpp"

namespace navsim {
namespace {

/// A worn path is searched for again only this far, so the work for a step does not grow with the map.
constexpr std::size_t kGuideWindow = 128;
/// A flood visits about this many cells in the time that a search expands one.
constexpr std::int64_t kFloodedForACell = 4;
constexpr std::int64_t kLeastWorkOfASearch = 16;

/// Of the last `steps` moves of the vector, which are the first of the path.
std::int64_t cost_of_moves(const Board& board, Row row, const BugPath& moves, std::size_t steps) {
  std::int64_t cost = 0;
  Site site = board.bug(row).site;
  for (std::size_t i = 1; i <= steps; ++i) {
    const Move move = moves[moves.size() - i];
    cost += board.cost(row, site, move, static_cast<std::int32_t>(i));
    site = board.beside(site, move);
  }
  return cost;
}

/// Replaces the first `steps` moves of the path.
void splice(BugPath& moves, std::size_t steps, const BugPath& start) {
  moves.resize(moves.size() - steps);
  auto next = start.begin();
  for (; next != start.end() && !moves.empty() && moves.back() == opposite(*next); ++next) {
    moves.pop_back();
  }
  moves.insert(moves.end(), next, start.end());
}

}  // namespace

void Cooperation::report(const BugRound& round, Row row, BugStuckReason reason) {
  Guide& guide = round.guides[row];
  if (!std::exchange(guide.is_reported, true)) {
    round.context.events.emplace_back(BugStuck{
        round.ids[row], reason,
        guide.target.is_goal() ? std::optional(round.lattice.cell(guide.target.place)) : std::nullopt});
  }
}

void Cooperation::give_up(const BugRound& round, Row row) {
  Guide& guide = round.guides[row];
  if (!guide.moves.empty()) {
    map_.edit().count(guide, -1);
    guide.moves = {};
  }
  guide.state = GuideState::kNoRoute;
  report(round, row, BugStuckReason::kNoRoute);
}

/// For a bug that wants a path: gives up at once if there is plainly no way.
bool Cooperation::may_search(const BugRound& round, Row row, bool is_surveyed) {
  const Guide& guide = round.guides[row];
  bool has_way = false;
  if (guide.target.aim == Aim::kLeave) {
    has_way = round.exits.field(guide.target.place).at(guide.at) < DistanceField::kNoRoute;
  } else if (!survey_.landmarks().has_regions()) {
    return false;
  } else if (map_->is_open(guide.target.place)) {
    has_way = survey_.landmarks().may_connect(guide.at, guide.target.place);
    if (!has_way && !is_surveyed) {
      return false;  // A way may have opened since. The next survey will tell.
    }
  }
  if (!has_way) {
    give_up(round, row);
  }
  return has_way;
}

std::vector<Row> Cooperation::schedule(const BugRound& round) {
  const bool has_goals =
      std::ranges::any_of(round.bugs, [](const Participant& one) { return one.target.is_goal(); });
  const bool is_new_survey = has_goals && survey_.advance(*map_, kFloodedForACell * round.context.budget);
  const bool is_surveyed = has_goals && (is_new_survey || survey_.is_of(*map_));
  std::vector<std::tuple<bool, Tick, Row>> ranked;
  for (Row row = 0; row < round.guides.size(); ++row) {
    Guide& guide = round.guides[row];
    if (guide.state == GuideState::kNoRoute && (is_surveyed || guide.target.aim == Aim::kLeave)) {
      guide.state = GuideState::kWanted;
    }
    if (guide.state == GuideState::kWanted) {
      if (may_search(round, row, is_surveyed)) {
        ranked.emplace_back(false, guide.since, row);
      }
    } else if (guide.moves.size() > 1 &&
               (guide.state == GuideState::kOutdated || guide.wear >= Guide::kWornOut)) {
      ranked.emplace_back(true, -guide.wear, row);
    }
  }
  if (overdraft_ >= 0) {
    return {};
  }
  // No more searches than this can fit the budget.
  const auto most = std::min<std::int64_t>(std::ssize(ranked), -overdraft_ / kLeastWorkOfASearch + 1);
  std::ranges::partial_sort(ranked, ranked.begin() + most);
  std::vector<Row> due(most);
  std::transform(ranked.begin(), ranked.begin() + most, due.begin(),
                 [](const auto& rank) { return std::get<2>(rank); });
  return due;
}

void Cooperation::search_paths(const BugRound& round, const Board& board, std::span<const Row> due) {
  // Those that have no path share the budget of a few steps, so that a large swarm sets out soon.
  constexpr std::int64_t kTicksToSetOut = 8;
  const auto waiting = std::ranges::count(round.guides, GuideState::kWanted, &Guide::state);
  const std::int64_t budget = round.context.budget;
  const std::int64_t share = std::min(budget / 8, kTicksToSetOut * budget / (waiting + 1));
  for (auto row = due.begin(); row != due.end() && overdraft_ < 0; ++row) {
    search_path(round, board, *row, share);
  }
}

void Cooperation::search_path(const BugRound& round, const Board& board, Row row, std::int64_t share) {
  Guide& guide = round.guides[row];
  FlowMap& map = map_.edit();
  GuideSearch& search = memory_.get().search;
  const bool is_whole = guide.state != GuideState::kPlanned || !guide.target.is_goal() ||
                        guide.moves.size() < kGuideWindow * 3 / 2;
  const std::size_t replaced = is_whole ? guide.moves.size() : kGuideWindow;
  Site end = is_whole ? guide.target.place : guide.at;
  for (std::size_t i = 0; i < replaced && !is_whole; ++i) {
    end = board.beside(end, guide.ahead(i));
  }

  map.count(guide, -1);
  const std::optional<BugPath> found =
      guide.target.is_goal() ? search.to_site(board, row, end, survey_.landmarks(), share)
                             : search.to_exit(board, row, round.exits.field(guide.target.place), share);
  overdraft_ += kLeastWorkOfASearch + search.expanded() + std::ssize(guide.moves) / 8;
  round.context.work.bug_expanded += search.expanded();
  if (!found) {
    guide.moves = {};
    give_up(round, row);
    return;
  }
  if (guide.state == GuideState::kWanted) {
    guide.moves = *found;
    guide.length = guide.nearest = static_cast<std::int32_t>(found->size());
    guide.progressed_at = round.context.tick;
    guide.stall = 0;
    guide.is_reported = false;
  } else if (cost_of_moves(board, row, *found, found->size()) <
             cost_of_moves(board, row, guide.moves, replaced)) {
    splice(guide.moves, replaced, *found);
  }
  map.count(guide, 1);
  guide.state = GuideState::kPlanned;
  guide.wear = 0;
}

}  // namespace navsim
