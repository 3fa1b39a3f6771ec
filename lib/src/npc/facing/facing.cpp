#include "npc/facing/facing.hpp"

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

/// Turns the NPCs of one chunk. It works in short loops over lists of rows, which lets the processor overlap
/// one NPC's divisions with the next one's.
class Turner {
 public:
  Turner(const StepContext& step, Facings& facings, Signals& signals)
      : npcs_(step.npcs),
        facings_(facings),
        signals_(signals),
        limits_(turn_limits(step.rules)),
        look_ahead_(static_cast<float>(step.settings.facing.look_ahead)),
        stagger_(step),
        check_period_(static_cast<float>(step.rules.ticks(step.settings.path.check_every))) {}

  void run(Row begin, Row end) const {
    // The lists are made without branches, which would be mispredicted in a crowd.
    std::array<Row, kBodiesPerChunk> due;
    std::size_t count = 0;
    for (Row row = begin; row < end; ++row) {
      due[count] = row;
      count += is_due(row);
    }
    std::array<Position, kBodiesPerChunk> points;
    std::array<Row, kBodiesPerChunk> at_corner;
    std::size_t corners = 0;
    const std::int64_t reach = in_fixed(look_ahead_);
    for (const Row row : std::span(due).first(count)) {
      const PathCursor& cursor = npcs_.locomotion.cursor(row);
      points[row - begin] = {cursor.corner_x, cursor.corner_y, npcs_.z[row]};
      at_corner[corners] = row;
      corners += bit(npcs_.locomotion.has_path(row)) &
                 bit(squared_distance(npcs_.position(row), points[row - begin]) <= reach * reach);
    }
    npcs_.locomotion.prefetch_corners(std::span(at_corner).first(corners));
    for (const Row row : std::span(at_corner).first(corners)) {
      points[row - begin] = point_ahead(npcs_.locomotion.path(row), npcs_.locomotion.cursor(row).index,
                                        npcs_.position(row), look_ahead_);
    }
    for (const Row row : std::span(due).first(count)) {
      turn(row, points[row - begin]);
    }
  }

 private:
  static constexpr unsigned bit(bool value) { return value ? 1 : 0; }

  [[nodiscard]] unsigned is_due(Row row) const {
    const unsigned checks_path = bit(npcs_.locomotion.has_path(row)) & bit(stagger_.is_due(npcs_.id[row]));
    return bit(npcs_.active[row] != 0) & (bit(signals_.has(row, Signal::kTurning)) |
                                          bit(facings_.has_gaze[row] == Toggle::kOn) | checks_path);
  }

  /// `ahead` is the point a little further along its path, if it has one.
  void turn(Row row, Position ahead) const {
    constexpr Fixed kUnderfoot = kCell / 8;
    const Position at = npcs_.position(row);
    auto target = facings_.has_gaze[row] == Toggle::kOn ? fixed_facing(npcs_, row) : std::nullopt;
    if (!target && npcs_.is_walking(row) && !is_within(at, ahead, kUnderfoot)) {
      target = facing_of(at, ahead);
    }
    const MilliDegrees before = facings_.angle[row];
    if (target) {
      facings_.angle[row] = turned(before, *target + facings_.offset[row], limits_);
    }
    // The bearing of a far corner hardly changes. An NPC that faces one is updated only when it checks its
    // path.
    const PathCursor& cursor = npcs_.locomotion.cursor(row);
    const Vec2 to_corner = between(at, {cursor.corner_x, cursor.corner_y});
    const float far = look_ahead_ + (kFarInSteps + 2 * check_period_) * cursor.speed;
    const unsigned goes_on = bit(facings_.angle[row] != before) | bit(dot(to_corner, to_corner) < far * far);
    signals_.set(row, Signal::kTurning, (bit(npcs_.locomotion.has_path(row)) & goes_on) != 0);
  }

  const Npcs& npcs_;
  Facings& facings_;
  Signals& signals_;
  TurnLimits limits_;
  float look_ahead_;
  StaggeredUpdate stagger_;
  float check_period_;
};

}  // namespace

void turn_facings(const StepContext& step, Facings& facings, Signals& signals) {
  const Turner turner(step, facings, signals);
  for_chunks(step.executor, step.npcs.size(), 4 * kBodiesPerChunk,
             [&](std::size_t /*chunk*/, std::size_t begin, std::size_t end) {
               for (std::size_t first = begin; first < end; first += kBodiesPerChunk) {
                 turner.run(static_cast<Row>(first), static_cast<Row>(std::min(first + kBodiesPerChunk, end)));
               }
             });
}

}  // namespace navsim
