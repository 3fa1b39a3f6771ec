// Where each NPC has been asked to walk, and the queue of those that wait for a path.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include <navsim/path.hpp>

#include "math/assert.hpp"
#include "math/columns.hpp"

namespace navsim {

struct Version1;

enum class MoveState : std::uint8_t {
  kNone,     ///< It has nowhere to go.
  kQueued,   ///< It waits for a search. Meanwhile it may walk on along an earlier path.
  kPlanned,  ///< It has a path for the request.
  kStale,    ///< Its path is no good any more. It joins the queue in the next orders phase.
};
constexpr auto names_of(MoveState /*tag*/) { return spellings("none", "queued", "planned", "stale"); }

/// How near a move request has come to its end: see npc/stuck/headway.hpp. Lengths are in cells.
struct Headway {
  /// After this many it stands its ground, and recovery takes over.
  static constexpr std::int32_t kMostDeadlocks = 3;

  float shortest = 1e9F;       ///< The least length of path that it has had left.
  float longest = 0;           ///< The greatest length that it has had left since then.
  float allowance = 0;         ///< How far it may still walk to make up for setbacks, before `idle` counts.
  Tick idle = 0;               ///< Ticks without a gain.
  std::int32_t deadlocks = 0;  ///< How often since the last gain it has had the right of way and got nowhere.

  static void fields(auto& self, auto& visit) {
    visit(self.shortest, Field("shortest").in(0, 2e9));
    visit(self.longest, Field("longest").in(0, 2e9));
    visit(self.allowance, Field("allowance").in(-1e9, 1e10));
    visit(self.idle, Field("idle").in(0, 1e15));
    visit(self.deadlocks, Field("deadlocks").in(0, 1000));
  }
};

/// One walk of an order: a whole `go_to`, or a leg of a patrol.
struct MoveRequest {
  static constexpr float kFar = 1e9F;

  Position goal{};
  Fixed within = 0;
  std::optional<Position> offset{};  ///< A spot to visit first, in order to get unstuck.
  std::int32_t doublings = 0;        ///< How often the search's node budget has been doubled.
  float nearest = kFar;              ///< The nearest that a partial path has come to the goal, in cells.
  std::int32_t held_up = 0;          ///< Ticks spent pressing on others who have arrived at this goal.

  bool presses_on = false;  ///< There is room nearer the goal, so those who have arrived must make way.
  /// The path still leads to the goal, so the next search need only find a way back onto it.
  bool is_repairable = false;
  Headway headway{};

  [[nodiscard]] Position destination() const { return offset.value_or(goal); }

  static void fields(auto& self, auto& visit) {
    visit(self.goal, Field("goal"));
    visit(self.within, Field("within").in(0, 1001 * kCell));
    visit(self.offset, Field("offset"));
    visit(self.doublings, Field("doublings").in(0, 30));
    visit(self.nearest, Field("nearest"));
    visit(self.held_up, Field("held_up").in(0, 1e9));
    visit(self.presses_on, Field("presses_on"));
    visit(self.is_repairable, Field("is_repairable"));
    visit(self.headway, Field("headway"));
  }
};

class MoveRequests {
 public:
  [[nodiscard]] MoveState state(Row row) const { return state_[row]; }
  [[nodiscard]] RowFilter in_state(MoveState state) const { return rows_in(state_, state); }
  [[nodiscard]] bool has_request(Row row) const { return state_[row] != MoveState::kNone; }
  [[nodiscard]] bool is_queued(Row row) const { return state_[row] == MoveState::kQueued; }
  [[nodiscard]] PathStatus path_status(Row row) const { return path_status_[row]; }
  [[nodiscard]] const MoveRequest& request(Row row) const { return request_[row]; }
  [[nodiscard]] MoveRequest& request(Row row) { return request_[row]; }
  /// The goal at which the NPC has arrived, if it has had no order since.
  [[nodiscard]] const std::optional<Position>& settled_at(Row row) const { return settled_at_[row]; }

  /// Replaces the request, and asks for a path.
  void submit(Row row, NpcId id, const MoveRequest& request) {
    request_[row] = request;
    if (state_[row] == MoveState::kNone) {
      state_[row] = MoveState::kStale;
    }
    enqueue(row, id);
  }
  /// Asks for a new path, unless the NPC has no request or is in the queue already.
  void enqueue(Row row, NpcId id) {
    if (has_request(row) && !is_queued(row)) {
      state_[row] = MoveState::kQueued;
      path_status_[row] = PathStatus::kComputing;
      queue_.push_back(id);
    }
  }
  /// Takes up to `most` NPCs off the front of the queue. Each is then owed a call of note_search().
  [[nodiscard]] std::vector<Row> dequeue(const std::vector<NpcId>& ids, std::size_t most) {
    std::vector<Row> rows;
    auto next = queue_.begin();
    for (; next != queue_.end() && rows.size() < most; ++next) {
      // An NPC that has gone or has been stopped leaves its entry behind.
      if (const auto row = row_of(ids, *next); row && is_queued(*row)) {
        state_[*row] = MoveState::kPlanned;
        rows.push_back(*row);
      }
    }
    queue_.erase(queue_.begin(), next);
    return rows;
  }
  void note_search(Row row, PathStatus status) {
    path_status_[row] = status;
    request_[row].is_repairable = false;
  }
  /// Unlike enqueue(), this touches only the NPC's own row, so a parallel phase may call it.
  void mark_stale(Row row, bool is_repairable) {
    request_[row].is_repairable =
        is_repairable && (state_[row] == MoveState::kPlanned || request_[row].is_repairable);
    if (state_[row] == MoveState::kPlanned) {
      state_[row] = MoveState::kStale;
    }
  }
  void cancel(Row row) {
    state_[row] = MoveState::kNone;
    path_status_[row] = PathStatus::kNone;
    request_[row] = {};
  }
  void settle(Row row, std::optional<Position> goal) {
    NAVSIM_ASSERT(!goal || !has_request(row));
    settled_at_[row] = goal;
  }

  /// Oldest first.
  [[nodiscard]] const std::vector<NpcId>& queue() const { return queue_; }

  static void fields(auto& self, auto& visit) {
    visit(self.path_status_, observable("path_status"));
    visit(self.state_, inner("move.state"));
    visit(self.request_, inner("move.request"));
    visit(self.settled_at_, inner("move.settled_at"));
  }
  static void shared_fields(auto& self, auto& visit) { visit(self.queue_, Field("move.queue")); }

 private:
  friend Version1;

  std::vector<PathStatus> path_status_;
  std::vector<MoveState> state_;
  std::vector<MoveRequest> request_;
  std::vector<std::optional<Position>> settled_at_;

  std::vector<NpcId> queue_;
};

}  // namespace navsim
