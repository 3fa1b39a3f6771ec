#include "bugs/cooperative/cooperation.hpp"

#include <algorithm>
#include <ranges>
#include <tuple>
#include <utility>

#include "bugs/cooperative/knots.hpp"
#include "bugs/cooperative/pibt.hpp"

namespace navsim {
namespace {

void count_up(std::int32_t& counter, std::int32_t more = 1) {
  counter = std::min(counter + more, Guide::kMostCounted);
}

/// The bugs that want to step, in the order in which they choose. The one that has been under way longest is
/// first, but see choose_steps(). Of those that set out together, the one with the longest way is first.
std::vector<Row> movers_by_priority(const BugRound& round) {
  std::vector<std::tuple<Tick, std::int32_t, Row>> ranked;
  for (Row row = 0; row < round.guides.size(); ++row) {
    if (const Guide& guide = round.guides[row]; round.bugs[row].is_ready && !guide.moves.empty()) {
      ranked.emplace_back(guide.since, -guide.length, row);
    }
  }
  std::ranges::sort(ranked);
  std::vector<Row> rows(ranked.size());
  std::ranges::transform(ranked, rows.begin(), [](const auto& rank) { return std::get<2>(rank); });
  return rows;
}

/// Whether a path is long enough to reach the box on its way. It may be on any level.
bool may_cross(const Guide& guide, const Lattice& lattice, const Area& box) {
  std::int32_t steps = steps_to_area(lattice.cell(guide.at), box);
  if (guide.target.is_goal()) {
    steps += steps_to_area(lattice.cell(guide.target.place), box);
  }
  return steps <= std::ssize(guide.moves);
}

/// Notes that the bug has spent the time of a step, walking or waiting.
void note_step(Guide& guide, std::int32_t wear, Tick tick) {
  guide.counted_at = tick;
  count_up(guide.wear, wear);
  count_up(guide.stall);
  if (guide.is_planned() && std::ssize(guide.moves) < guide.nearest) {
    guide.nearest = static_cast<std::int32_t>(guide.moves.size());
    guide.progressed_at = tick;
    guide.stall = 0;
    guide.knots = 0;
    guide.is_reported = false;
    guide.is_resigned = false;
  }
}

void choose_steps(const BugRound& round, Board& board, std::span<const Row> movers) {
  Pibt pibt(board, round.ids, round.context.seed, round.context.tick);
  for (const Row row : movers) {
    Guide& guide = round.guides[row];
    if (guide.is_resigned && board.occupant(board.beside(guide.at, guide.ahead(0))) != Board::kNobody) {
      continue;
    }
    // A place that is full takes nobody in until somebody has come out, which needs the right of way.
    const Pibt::Setback setback = pibt.decide(row);
    if (board.next(row) != guide.at) {
      continue;
    }
    if (setback.hemmed_in != Board::kNobody) {
      std::swap(guide.since, round.guides[setback.hemmed_in].since);
      std::swap(guide.length, round.guides[setback.hemmed_in].length);
    } else if (setback.is_rebuffed && guide.stall > Pibt::kRestlessAfter / 2 && guide.stall % 2 == 0) {
      guide.since = round.context.tick;
    }
  }
}

}  // namespace

std::vector<GuidedStep> Cooperation::plan(const BugRound& round) {
  for (Row row = 0; row < round.guides.size(); ++row) {
    // The bug may have another target, or have been moved by something else.
    if (Guide& guide = round.guides[row];
        guide.target != round.bugs[row].target || guide.at != round.bugs[row].site) {
      restart(guide, round.bugs[row], round.context.tick);
    }
  }
  catch_up_with_map(round);
  overdraft_ -= round.context.budget;
  const std::vector<Row> due = schedule(round);
  std::vector<Row> movers = due.empty() ? movers_by_priority(round) : std::vector<Row>();
  std::vector<GuidedStep> steps;
  if (!due.empty() || !movers.empty() || !manoeuvres_.empty()) {
    Board& board = memory_.get().board;
    board.lay_out(map_.edit(), round.bugs, round.guides, round.context.tick);
    if (!due.empty()) {
      search_paths(round, board, due);
      movers = movers_by_priority(round);
    }
    std::ranges::for_each(manoeuvres_, [&](Manoeuvre& manoeuvre) { manoeuvre.carry_on(board); });
    untangle_one(round, board, movers);
    std::erase_if(manoeuvres_, [](const Manoeuvre& manoeuvre) { return manoeuvre.steps.empty(); });
    choose_steps(round, board, movers);
    steps = take_steps(round, board);
    board.clear();
  }
  overdraft_ = std::max<std::int64_t>(overdraft_, 0);
  return steps;
}

void Cooperation::rest() {
  is_edited_ = false;
  overdraft_ = 0;
  manoeuvres_.clear();
}

void Cooperation::restart(Guide& guide, const Participant& bug, Tick tick) {
  forget(guide);
  const bool needs_path = bug.target.aim != Aim::kUnguided && bug.target.aim != Aim::kIdle;
  guide = {.target = bug.target,
           .at = bug.site,
           .state = needs_path ? GuideState::kWanted : GuideState::kNone,
           .since = tick,
           .counted_at = tick,
           .progressed_at = tick};
}

void Cooperation::forget(Guide& guide) {
  if (map_ && !guide.moves.empty()) {
    map_.edit().count(guide, -1);
  }
  guide = {};
}

void Cooperation::note_change(Cell cell) {
  is_edited_ = true;
  if (map_) {
    changes_.push_back(cell);
    if (changes_.size() > static_cast<std::size_t>(map_->lattice().size() / 8)) {
      map_.reset();
      changes_ = {};
    }
  }
}

void Cooperation::catch_up_with_map(const BugRound& round) {
  const Grid& grid = round.context.grid;
  std::optional<Area> closed;
  if (!map_) {
    map_.emplace(grid, round.lattice, round.guides);
    closed = Area{0, 0, kMaxMapSide, kMaxMapSide};
  }
  for (const Cell cell : std::exchange(changes_, {})) {
    if (const Site site = round.lattice.site(cell); map_->is_open(site) == grid.is_solid(cell)) {
      map_.edit().set_open(site, !grid.is_solid(cell));
      closed = grid.is_solid(cell) ? grown_to(closed, cell) : closed;
    }
  }
  if (!std::exchange(is_edited_, false)) {
    return;
  }
  for (Guide& guide : round.guides) {
    if (guide.is_planned() && !guide.moves.empty()) {
      const bool is_cut = closed && may_cross(guide, round.lattice, *closed) && map_->is_cut(guide);
      guide.state = is_cut ? GuideState::kWanted : GuideState::kOutdated;
    }
  }
}

void Cooperation::untangle_one(const BugRound& round, Board& board, std::span<const Row> movers) {
  constexpr std::int32_t kFirstTryAfter = 2 * Pibt::kRestlessAfter;
  constexpr std::int32_t kTriesBeforeReport = 6;
  const auto is_due = [&](Row row) {
    const Guide& guide = round.guides[row];
    return guide.is_planned() && guide.stall >= kFirstTryAfter + 4 * std::min(guide.knots, 64);
  };
  const auto row = std::ranges::find_if(movers, is_due);
  if (row == movers.end() || overdraft_ > round.context.budget / 2) {
    return;
  }
  Guide& guide = round.guides[*row];
  Untangling result = untangle(board, *row, round.context.tick, round.context.budget / 2);
  overdraft_ += 2 * result.work;  // A position takes about twice as long as a cell.
  guide.stall = Pibt::kRestlessAfter + 1;
  if (result.is_knot) {
    count_up(guide.knots);
  }
  guide.is_resigned = result.is_hopeless;
  if (result.manoeuvre) {
    manoeuvres_.emplace_back(std::move(*result.manoeuvre)).carry_on(board);
  } else if (result.is_hopeless || (result.is_knot && guide.knots >= kTriesBeforeReport)) {
    report(round, *row, BugStuckReason::kDeadlock);
    guide.since = round.context.tick;  // It gives up its right of way.
  }
}

std::vector<GuidedStep> Cooperation::take_steps(const BugRound& round, const Board& board) {
  const Tick tick = round.context.tick;
  FlowMap& map = map_.edit();
  std::vector<GuidedStep> steps;
  for (Row row = 0; row < round.guides.size(); ++row) {
    Guide& guide = round.guides[row];
    if (!round.bugs[row].is_ready) {
      continue;
    }
    if (board.has_decided(row) && board.next(row) != guide.at) {
      Move move = 0;
      while (board.beside(guide.at, move) != board.next(row)) {
        ++move;
      }
      steps.push_back({row, move});
      if (guide.moves.empty() && guide.is_planned()) {  // It is pushed off its goal.
        guide.since = tick;
      }
      note_step(guide, map.follow(guide, move) ? 1 : 2 * Guide::kWearOfAWait, tick);
    } else if (!guide.moves.empty() && tick - guide.counted_at >= round.bugs[row].step) {
      const Row ahead = board.occupant(board.beside(guide.at, guide.ahead(0)));
      const bool overtakes = ahead != Board::kNobody && board.should_overtake(row, ahead);
      note_step(guide, overtakes ? Guide::kWornOut : Guide::kWearOfAWait, tick);
    }
  }
  return steps;
}

void Cooperation::drop_caches() {
  survey_.drop_caches();
  map_.reset();
  changes_ = {};
  memory_.reset();
}

bool Cooperation::is_valid(const Guide& guide, const Grid& grid, const Lattice& lattice, Cell cell) {
  const auto is_tick = [](Tick tick) { return tick >= 0 && tick <= kMaxTicks; };
  const auto is_count = [](std::int32_t count) { return count >= 0 && count <= Guide::kMostCounted; };
  if (guide.state > GuideState::kNoRoute || guide.target.aim > Aim::kLeave ||
      !std::ranges::all_of(std::array{guide.since, guide.counted_at, guide.progressed_at}, is_tick) ||
      !std::ranges::all_of(std::array{guide.length, guide.nearest, guide.stall, guide.wear, guide.knots},
                           is_count)) {
    return false;
  }
  if (!guide.target.is_goal() && guide.target.aim != Aim::kLeave) {
    return guide.state == GuideState::kNone && guide.moves.empty();
  }
  if (!guide.is_planned() && guide.moves.empty()) {
    return true;
  }
  const bool starts_there = guide.at == lattice.site(cell);
  for (std::size_t i = 0; i < guide.moves.size(); ++i) {
    const bool may_end_outside = i + 1 == guide.moves.size() && guide.target.aim == Aim::kLeave;
    if (guide.ahead(i) >= kStraightMoves) {
      return false;
    }
    cell = after_move(cell, guide.ahead(i));
    if (!(may_end_outside ? is_in_bug_bounds(grid, cell) : grid.contains(cell))) {
      return false;
    }
  }
  return starts_there && (!guide.target.is_goal() || lattice.site(cell) == guide.target.place);
}

std::optional<std::string> Cooperation::validate(const Grid& grid, const Lattice& lattice,
                                                 std::span<const Guide> guides) const {
  if (overdraft_ < 0 || overdraft_ > kMaxTicks || !survey_.is_valid(lattice) ||
      !std::ranges::all_of(manoeuvres_, [&](const Manoeuvre& one) { return one.is_valid(lattice); })) {
    return "the cooperative planner's state is out of range";
  }
  if (map_ && changes_.empty() && *map_ != FlowMap(grid, lattice, guides)) {
    return "the flows do not match the map and the guide paths";
  }
  return std::nullopt;
}

}  // namespace navsim
