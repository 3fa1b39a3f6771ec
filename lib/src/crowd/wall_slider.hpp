// Slides many bodies along the walls at once, with the same results as Obstacles::slide().
#pragma once

#include <functional>
#include <utility>

#include "crowd/bodies.hpp"
#include "crowd/wall_batch.hpp"
#include "grid/obstacles.hpp"

namespace navsim {

/// The walls, doors and snags that bodies collide with.
struct StaticObstacles {
  const Grid& grid;
  const std::function<Obstacles(Row)>& obstacles_of;
  const Kernels& kernels;
};

/// Memory that one slider after another can use.
struct SlideScratch {
  struct Move {
    std::uint32_t tag = 0;
    Row row = 0;
    Position from, to;
    Position at;        ///< Where its last step ended.
    Position centre{};  ///< Of the cell in which its next step ends.
    SlideSteps steps;
  };
  Lanes<Move> moves;
  WallBatch batch;
};

/// `Arrive` is called once for each move, with the move's tag and the place where it ends. That happens in no
/// set order, and at the latest in finish().
template <class Arrive>
class WallSlider {
 public:
  WallSlider(const StaticObstacles& walls, const Bodies& bodies, SlideScratch& scratch, Arrive arrive)
      : walls_(walls), bodies_(bodies), moves_(scratch.moves), batch_(scratch.batch), arrive_(arrive) {}

  [[gnu::always_inline]] void add(std::uint32_t tag, Row row, Position from, Position to) {
    const Fixed radius = bodies_.radius[row];
    const TerrainTable& terrain = walls_.grid.terrain_for(bodies_.movement(row));
    // Sliding may turn a move aside, but never by more than its own length.
    const Fixed reach = kCell + 2 * (std::abs(to.x - from.x) + std::abs(to.y - from.y));
    if (radius > kCell / 2 || !terrain.has_only_walls(cells_under(from, from, reach))) {
      arrive_(tag,
              terrain.is_plain(cells_under(from, to, radius)) ? to : walls_.obstacles_of(row).slide(from, to));
      return;
    }
    SlideScratch::Move& move = moves_[count_];
    move.tag = tag;
    move.row = row;
    move.from = move.at = from;
    move.to = to;
    move.steps = {from, to, radius};
    begin_step(count_++, move.steps.take(from));
    while (count_ == kBatchLanes) {
      take_steps();
    }
  }

  void finish() {
    while (count_ > 0) {
      take_steps();
    }
  }

 private:
  [[gnu::always_inline]] void begin_step(std::size_t lane, Position next) {
    SlideScratch::Move& move = moves_[lane];

    const Cell cell = cell_of(next);
    move.centre = centre_of(cell);
    batch_.walls[lane] =
        static_cast<std::int32_t>(walls_.grid.terrain_for(bodies_.movement(move.row)).marks_of_nine(cell));
    batch_.radius[lane] = bodies_.radius[move.row];
    batch_.x[lane] = next.x - move.centre.x;
    batch_.y[lane] = next.y - move.centre.y;
  }

  /// Takes one step of each move, and keeps the moves that have more.
  [[gnu::flatten]] void take_steps() {
    batch_.count = std::exchange(count_, 0);
    walls_.kernels.push_out_of_walls(batch_);
    for (std::size_t lane = 0; lane < batch_.count; ++lane) {
      SlideScratch::Move& move = moves_[lane];
      const Position end{move.centre.x + batch_.x[lane], move.centre.y + batch_.y[lane], move.from.z};
      if (batch_.outcome[lane] == WallBatch::kWedged) {
        arrive_(move.tag, move.at);
      } else if (batch_.outcome[lane] == WallBatch::kStrayed) {
        arrive_(move.tag, walls_.obstacles_of(move.row).slide(move.from, move.to));
      } else if (move.steps.are_done()) {
        arrive_(move.tag, end);
      } else {
        const Position next = move.steps.take(move.at = end);
        moves_[count_] = move;
        begin_step(count_++, next);
      }
    }
  }

  const StaticObstacles& walls_;
  const Bodies& bodies_;
  Lanes<SlideScratch::Move>& moves_;
  WallBatch& batch_;
  Arrive arrive_;
  std::size_t count_ = 0;
};

}  // namespace navsim
