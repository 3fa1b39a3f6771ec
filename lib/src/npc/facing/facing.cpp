#include "npc/facing/facing.hpp"

#include "npc/facing/turn_batch.hpp"
#include "npc/movers/direct_control.hpp"

namespace navsim {
namespace {

/// What `look_at` has it face. Nothing, if that NPC has gone or the point is under its feet.
std::optional<MilliDegrees> fixed_facing(const Npcs& npcs, Row row) {
  const Gaze& gaze = npcs.facings.gaze[row];
  if (const auto* angle = std::get_if<MilliDegrees>(&gaze)) {
    return *angle;
  }
  const Position at = npcs.position(row);
  Position point = at;
  if (const auto* fixed = std::get_if<Position>(&gaze)) {
    point = *fixed;
  } else if (const auto target = row_of(npcs.id, std::get<NpcId>(gaze))) {
    point = npcs.position(*target);
  }
  return squared_distance(at, point) > 0 ? std::optional(facing_of(at, point)) : std::nullopt;
}

/// A step aside turns the bearing of a corner this many steps away by under half a degree.
constexpr float kFarInSteps = 120;

constexpr std::size_t kTurnersPerChunk = 8 * kBatchLanes;

/// Turns the NPCs of one chunk. Its lists of rows are made without branches, which would be mispredicted.
class Turner {
 public:
  Turner(const StepContext& step, Facings& facings, Signals& signals)
      : step_(step),
        npcs_(step.npcs),
        facings_(facings),
        signals_(signals),
        look_ahead_(static_cast<float>(step.settings.facing.look_ahead)),
        check_period_(static_cast<float>(step.rules.ticks(step.settings.path.check_every))),
        batch_{.limits = turn_limits(step.rules)} {}

  void run(Row begin, Row end) {
    const StaggeredUpdate stagger(step_);
    std::array<Row, kTurnersPerChunk> due;
    std::size_t count = 0;
    for (Row row = begin; row < end; ++row) {
      const unsigned checks_path = bit(npcs_.locomotion.has_path(row)) & bit(stagger.is_due(npcs_.id[row]));
      due[count] = row;
      count += bit(npcs_.active[row] != 0) & (bit(signals_.has(row, Signal::kTurning)) |
                                              bit(facings_.has_gaze[row] == Toggle::kOn) | checks_path);
    }
    for_batches(0, count, [&](Row first, Row last) { turn(std::span(due).subspan(first, last - first)); });
  }

 private:
  [[gnu::flatten]] void turn(std::span<const Row> rows) {
    Lanes<Row> lanes_at_corner;
    Lanes<Row> rows_at_corner;
    Lanes<unsigned> nears_corner;
    std::size_t corners = 0;
    const std::int64_t reach = in_fixed(look_ahead_);
    for (Row lane = 0; lane < rows.size(); ++lane) {
      const Row row = rows[lane];
      const PathCursor& cursor = npcs_.locomotion.cursor(row);
      const Position to_corner{cursor.corner_x - npcs_.x[row], cursor.corner_y - npcs_.y[row]};
      const bool is_walking = npcs_.is_walking(row);
      batch_.east[lane] = is_walking ? to_corner.x : 0;
      batch_.south[lane] = is_walking ? to_corner.y : 0;
      batch_.offset[lane] = facings_.offset[row];
      batch_.angle[lane] = facings_.angle[row];
      const float far = look_ahead_ + (kFarInSteps + 2 * check_period_) * cursor.speed;
      nears_corner[lane] = bit(dot(between({}, to_corner), between({}, to_corner)) < far * far);
      lanes_at_corner[corners] = lane;
      rows_at_corner[corners] = row;
      corners += bit(is_walking) & bit(squared_distance({}, to_corner) <= reach * reach);
    }
    npcs_.locomotion.prefetch_corners(std::span(rows_at_corner).first(corners));
    for (const Row lane : std::span(lanes_at_corner).first(corners)) {
      const Row row = rows[lane];
      const Position at = npcs_.position(row);
      const Position ahead =
          point_ahead(npcs_.locomotion.path(row), npcs_.locomotion.cursor(row).index, at, look_ahead_);
      batch_.east[lane] = ahead.x - at.x;
      batch_.south[lane] = ahead.y - at.y;
    }
    batch_.count = rows.size();
    step_.kernels.turn(batch_);
    for (std::size_t lane = 0; lane < rows.size(); ++lane) {
      const Row row = rows[lane];
      const MilliDegrees before = facings_.angle[row];
      const auto gaze = facings_.has_gaze[row] == Toggle::kOn ? fixed_facing(npcs_, row) : std::nullopt;
      facings_.angle[row] =
          gaze ? turned(before, *gaze + facings_.offset[row], batch_.limits) : batch_.angle[lane];
      // The bearing of a far corner hardly changes. An NPC that faces one is updated only when it checks its
      // path.
      const unsigned goes_on = bit(facings_.angle[row] != before) | nears_corner[lane];
      signals_.set(row, Signal::kTurning, (bit(npcs_.locomotion.has_path(row)) & goes_on) != 0);
    }
  }

  const StepContext& step_;
  const Npcs& npcs_;
  Facings& facings_;
  Signals& signals_;
  float look_ahead_;
  float check_period_;
  TurnBatch batch_;
};

/// One that is driven looks where it is going, and one in formation where the formation does.
void turn_without_paths(const StepContext& step, Facings& facings) {
  const Npcs& npcs = step.npcs;
  const auto turn_to = [&, limits = turn_limits(step.rules)](Row row, MilliDegrees target) {
    if (npcs.active[row] != 0 && facings.has_gaze[row] == Toggle::kOff && !npcs.is_walking(row)) {
      facings.angle[row] = turned(facings.angle[row], target + facings.offset[row], limits);
    }
  };
  for_each_match(
      std::array{npcs.controls.under(Control::kDriven), npcs.posts.in_state(PostState::kNone).negated()},
      [&](Row row) {
        if (npcs.controls.control(row) != Control::kDriven) {
          if (const std::optional<MilliDegrees> facing = npcs.posts.post(row).station.facing) {
            turn_to(row, *facing);
          }
        } else if (const Position ahead = moved({}, unit(drive_velocity(step.rules, npcs, row)));
                   ahead != Position{}) {
          turn_to(row, facing_of({}, ahead));
        }
      });
}

}  // namespace

void turn_facings(const StepContext& step, Facings& facings, Signals& signals) {
  for_chunks(step.executor, step.npcs.size(), kTurnersPerChunk,
             [&](std::size_t /*chunk*/, std::size_t begin, std::size_t end) {
               Turner(step, facings, signals).run(static_cast<Row>(begin), static_cast<Row>(end));
             });
  turn_without_paths(step, facings);
}

}  // namespace navsim
