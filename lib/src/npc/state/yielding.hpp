// Who is giving way to whom in the passages that are too narrow for two.
#pragma once

#include <cstdint>
#include <vector>

#include <navsim/settings.hpp>

#include "math/columns.hpp"
#include "math/geometry.hpp"

namespace navsim {

struct LanePoint {
  Position at;
  Vec2 heading{0, 0};
  bool narrow = false;  ///< Two cannot pass here.

  static void fields(auto& self, auto& visit) {
    visit(self.at, Field("at"));
    visit(self.heading.x, Field("heading.x").in(-2, 2));
    visit(self.heading.y, Field("heading.y").in(-2, 2));
    visit(self.narrow, Field("narrow"));
  }
};

/// The line through a passage and a little beyond each end, for bodies of a radius.
struct Lane {
  std::vector<LanePoint> points;
  Fixed radius = 0;

  static void fields(auto& self, auto& visit) {
    visit(self.points, Field("points"));
    visit(self.radius, Field("radius").in(1, kMaxRadius * kCell));
  }
};

struct Waiter {
  NpcId id{};
  std::int32_t side = 0;  ///< 1 if it is bound the lane's way, -1 if the other way, 0 if it is idle.
  Position refuge;

  static void fields(auto& self, auto& visit) {
    visit(self.id, Field("id"));
    visit(self.side, Field("side").in(-1, 1));
    visit(self.refuge, Field("refuge"));
  }
};

/// A passage that is one-way for now.
struct RightOfWay {
  Lane lane;
  std::vector<Waiter> waiters;
  Tick since = 0;
  Tick last_progress = 0;

  static void fields(auto& self, auto& visit) {
    visit(self.lane, Field("lane"));
    visit(self.waiters, Field("waiters"));
    visit(self.since, Field("since").in(0, kMaxTicks));
    visit(self.last_progress, Field("last_progress").in(0, kMaxTicks));
  }
};

struct YieldHistory {
  std::int32_t facing_off = 0;  ///< Ticks spent pressing on someone who is in its way.
  std::int32_t failures = 0;    ///< How often giving way has not helped.
  Tick refuses_until = 0;

  static void fields(auto& self, auto& visit) {
    visit(self.facing_off, Field("facing_off").in(0, 1e9));
    visit(self.failures, Field("failures").in(0, 1e9));
    visit(self.refuses_until, Field("refuses_until"));
  }
};

class Yielding {
 public:
  std::vector<YieldHistory> history;  ///< By row.
  std::vector<RightOfWay> passages;

  /// Whether it is walking to a refuge, or waiting in one. Its order waits meanwhile.
  [[nodiscard]] bool is_yielding(Row row) const { return is_yielding_[row] == Toggle::kOn; }
  void set_yielding(Row row, bool yields) { is_yielding_[row] = toggle(yields); }

  static void fields(auto& self, auto& visit) {
    visit(self.is_yielding_, inner("yielding.state"));
    visit(self.history, inner("yielding.history"));
  }
  static void shared_fields(auto& self, auto& visit) { visit(self.passages, Field("yielding.passages")); }

 private:
  std::vector<Toggle> is_yielding_;
};

}  // namespace navsim
