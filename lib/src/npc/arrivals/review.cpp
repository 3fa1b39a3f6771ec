#include "npc/arrivals/review.hpp"

#include <algorithm>
#include <iterator>

#include "npc/arrivals/arrivals.hpp"
#include "npc/arrivals/progress.hpp"

namespace navsim {
namespace {

/// How many cells of a long segment one check covers. Later checks see the rest in time.
constexpr float kCheckLength = 4;
/// Cells a tick. An NPC on open ground that is slower than this has another check before it comes to any wall.
constexpr float kSlowEnough = 0.125F;

/// The periodic check of one NPC's path.
struct PathCheck {
  const StepContext& step;
  Locomotion& locomotion;
  Row row;
  const Npcs& npcs = step.npcs;
  const PathCursor& cursor = locomotion.cursor(row);
  Position at = npcs.position(row);
  std::int32_t stall = npcs.recovery.progress[row].stall;

  /// Where the NPC is, and the corners that it has ahead of it.
  [[nodiscard]] std::vector<Position> points_left() const {
    const std::span<const Corner> rest = std::span(locomotion.path(row).corners).subspan(cursor.index);
    std::vector<Position> points{locomotion.is_on_stairs(row) ? Position{rest[0].at.x, rest[0].at.y, at.z}
                                                              : at};
    std::ranges::transform(rest, std::back_inserter(points), &Corner::at);
    return points;
  }

  /// Makes the rest of the path anew, with the corner that the NPC is heading for at `corner`.
  void rebuild(Position corner) const {
    std::vector<Position> points = points_left();
    points[1] = corner;
    locomotion.follow(row, at, path_through(step.obstacles(row), points, locomotion.path(row).unsmoothed),
                      cursor.within);
  }

  /// Moves the corner on along the segment after it, as far as the NPC has a straight walk to.
  void slide_corner(Position corner, Position next) const {
    const Vec2 run = between(corner, next);
    for (const float along : {4.0F, 2.0F, 1.0F}) {
      const Position further = moved(corner, capped(run, along));
      if (corner.z == next.z && along < length(run) && step.obstacles(row).can_walk(at, further)) {
        rebuild(further);
        return;
      }
    }
  }

  /// Tests the segments that a change of the grid touches, and returns whether one is blocked. A new door on
  /// the path needs no search, and is only added to the path's list.
  [[nodiscard]] bool is_blocked_by(std::span<const GridChange> changes) const {
    const Obstacles obstacles = step.obstacles(row);
    const NpcPath& path = locomotion.path(row);
    bool has_new_door = false;
    for (std::uint32_t i = cursor.index; i < path.corners.size(); ++i) {
      const Position from = i == cursor.index ? at : path.corners[i - 1].at;
      const Position to = path.corners[i].at;
      Area box = cells_under(from, to, obstacles.radius);
      for (const GridChange& change : changes) {
        const auto blocks = [&](Cell cell) {
          has_new_door = has_new_door || (obstacles.door_at(cell) != nullptr &&
                                          std::ranges::count(path.doors, centre_of(cell), &Corner::at) == 0);
          return change.area.contains(cell) && obstacles.blocks_path(cell);
        };
        box.z = change.area.z == to.z ? to.z : from.z;
        if (overlap(box, change.area) &&
            (path.crosses_link(from, i)
                 ? !obstacles.link_between(path.corners[i - 1].at, to) || !obstacles.can_walk(to, to)
                 : obstacles.any_touched(from, to, blocks))) {
          return true;
        }
      }
    }
    if (has_new_door) {
      rebuild(path.corners[cursor.index].at);
    }
    return false;
  }

  /// Whether a way through a change could be better than the NPC's path.
  [[nodiscard]] bool may_gain_by(const GridChange& change) const {
    const Position goal = npcs.moves.request(row).destination();
    if (!change.opens || step.grid.may_have_links() || !is_within(cursor.goal, goal, kCell)) {
      return change.opens;
    }
    const auto way_from = [&](Position point) {
      const Cell cell = cell_of(point);
      const Area& area = change.area;
      return length(
          away_from({std::clamp(cell.x, area.x0, area.x1), std::clamp(cell.y, area.y0, area.y1)}, point));
    };
    // On uneven ground a longer way may be quicker.
    return step.terrain(row).is_even() ? way_from(at) + way_from(goal) + 1 < npcs.remaining_length(row)
                                       : way_from(at) + way_from(goal) < 2 * npcs.remaining_length(row);
  }

  /// In a crowd, few NPCs get near enough to a corner to reach it. Any that can see the next one goes on.
  void skip_missed_corners() const {
    // A long cut could cross the slow ground, or the standing NPCs, that the path goes round.
    const bool is_careful = step.terrain(row).path_cost(step.settings.path.cost) == PathCost::kTime ||
                            npcs.traffic.record[row].detour == Detour::kRoundStanding;
    for (std::uint32_t next = cursor.index + 1; !locomotion.heads_for_link(row); ++next) {
      const Vec2 to_corner = between(at, {cursor.corner_x, cursor.corner_y});
      const bool is_near_or_past =
          length(to_corner) < (is_careful ? 1.0F : 3.0F) || dot(to_corner, cursor.along) < 0;
      if (!is_near_or_past || next == locomotion.path(row).corners.size()) {
        return;
      }
      const std::vector<Corner>& corners = locomotion.path(row).corners;
      if (!step.obstacles(row).can_walk(at, corners[next].at)) {
        if (stall > 0 && !is_careful) {
          slide_corner(corners[next - 1].at, corners[next].at);
        }
        return;
      }
      locomotion.take_corner(row, at, next);
    }
  }

  /// Whether the NPC has been pushed to where a wall lies between it and its next corner. Brushing a wall does
  /// not count, unless that has stopped it.
  [[nodiscard]] bool is_cut_off() const {
    const Vec2 to_corner = between(at, {cursor.corner_x, cursor.corner_y});
    const bool is_stopped = stall > step.half_second() && !npcs.has(row, Signal::kJostled);
    if (!is_stopped && ::fabsf(cross(cursor.along, to_corner)) < 0.25F) {
      return false;
    }
    // is_open_ground() goes by blocks of cells, so its answer depends on where a scene lies on the map. That is
    // harmless to a walker on its own, who is never far off its path.
    const TerrainTable& terrain = step.terrain(row);
    if (cursor.speed < kSlowEnough &&
        (terrain.is_open_ground(at) || (npcs.traffic.has_been_held_up(row) &&
                                        terrain.is_plain(cells_under(at, at, TerrainTable::kOpenReach))))) {
      return false;
    }
    const Position ahead = moved(at, capped(to_corner, kCheckLength));
    const Fixed radius = is_stopped ? npcs.radius[row] : 0;
    return !terrain.is_plain(cells_under(at, ahead, radius + 1)) &&
           !step.obstacles(row).with_radius(radius).can_walk(at, ahead);
  }

  void run(MoveRequests& moves, std::span<const GridChange> changes) const {
    const auto is_shortcut = [&](const GridChange& change) { return may_gain_by(change); };
    const bool is_outdated =
        !changes.empty() && (is_blocked_by(changes) ||
                             (step.settings.path.take_shortcuts && std::ranges::any_of(changes, is_shortcut)));
    if (cursor.run_out > 0 && (npcs.has(row, Signal::kJostled) || stall > step.half_second())) {
      skip_missed_corners();
    }
    if (locomotion.nears_unsmoothed_part(row, at)) {
      locomotion.follow(row, at,
                        smoothed_further(step.obstacles(row), points_left(), locomotion.path(row).unsmoothed,
                                         step.settings.path),
                        cursor.within);
    }
    if (is_outdated || is_cut_off()) {
      moves.mark_stale(row, !is_outdated && npcs.traffic.has_been_held_up(row) &&
                                moves.path_status(row) == PathStatus::kComplete);
    }
  }
};

/// Notes which of a batch of NPCs are at the end of their paths, and lists the others that have one.
std::span<const Row> list_under_way(const StepContext& step, Signals& signals, Row begin, Row end,
                                    Lanes<Row>& rows) {
  std::size_t count = 0;
  for (Row row = begin; row < end; ++row) {
    if (step.npcs.active[row] == 0) {
      continue;
    }
    signals.clear(row, Signal::kTouched | Signal::kPlaced | Signal::kSlowed);
    if (!step.npcs.locomotion.has_path(row)) {
      continue;
    }
    step.npcs.locomotion.prefetch_cursor_ahead(row);
    if (has_reached(step, row)) {
      signals.raise(row, Signal::kReached);
    } else {
      rows[count++] = row;
    }
  }
  return std::span(rows).first(count);
}

}  // namespace

void review_moves(const StepContext& step, Locomotion& locomotion, MoveRequests& moves, StuckRecovery& recovery,
                  std::vector<GridChange>& changes) {
  Signals& signals = locomotion.signals;
  const StaggeredUpdate stagger(step);
  for_chunks(step.executor, step.npcs.size(), 8 * kBatchLanes,
             [&](std::size_t /*chunk*/, std::size_t begin, std::size_t end) {
               ProgressMeter meter(step, recovery, signals);
               for_batches(begin, end, [&](Row first, Row last) {
                 Lanes<Row> rows;
                 const std::span<const Row> under_way = list_under_way(step, signals, first, last, rows);
                 meter.measure(under_way);
                 std::size_t due = 0;
                 for (const Row row : under_way) {
                   rows[due] = row;
                   due += bit(stagger.is_due(step.npcs.id[row]));
                 }
                 for (const Row row : std::span(rows).first(due)) {
                   PathCheck{step, locomotion, row}.run(moves, changes);
                   signals.clear(row, Signal::kJostled);
                 }
               });
             });

  for (const Pair pair : step.contacts()) {
    for (const Row row : {pair.a, pair.b}) {
      signals.raise(row, Signal::kTouched | Signal::kJostled);
    }
  }
  const Tick seen_by_all = step.tick - step.rules.ticks(step.settings.path.check_every);
  std::erase_if(changes, [&](const GridChange& change) { return change.tick <= seen_by_all; });
}

}  // namespace navsim
