// What moves each NPC, when that is not its own walking.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "crowd/bodies.hpp"

namespace navsim {

/// What its top order makes of the NPC's body.
enum class Control : std::uint8_t { kOwn, kHeld, kDriven };
constexpr auto names_of(Control /*tag*/) { return spellings("own", "held", "driven"); }

/// What has hold of the body for a while, whatever its orders are.
enum class Interruption : std::uint8_t { kNone, kPushed, kCrossing };
constexpr auto names_of(Interruption /*tag*/) { return spellings("none", "pushed", "crossing"); }

struct Knockback {
  Vec2 velocity{0, 0};  ///< Cells a tick.
  Tick until = 0;       ///< Its last tick.

  static void fields(auto& self, auto& visit) {
    visit(self.velocity.x, Field("velocity.x").in(-2 * kLongestStep, 2 * kLongestStep));
    visit(self.velocity.y, Field("velocity.y").in(-2 * kLongestStep, 2 * kLongestStep));
    visit(self.until, Field("until"));
  }
};

/// An NPC on a timed link. This holds all that it needs to get across, even if the link is removed meanwhile.
struct Crossing {
  NpcId npc{};
  std::string link{};
  Cell from{};
  Cell to{};
  Tick due = 0;  ///< From this tick on it lands as soon as there is room.

  static void fields(auto& self, auto& visit) {
    visit(self.npc, Field("npc"));
    visit(self.link, Field("link"));
    visit(self.from, Field("from"));
    visit(self.to, Field("to"));
    visit(self.due, Field("due").in(0, 2.0 * kMaxTicks));
  }
};

class Controls {
 public:
  [[nodiscard]] Control control(Row row) const { return control_[row]; }
  [[nodiscard]] RowFilter under(Control control) const { return rows_in(control_, control); }
  [[nodiscard]] RowFilter with(Interruption interruption) const { return rows_in(interruption_, interruption); }
  [[nodiscard]] bool is_pushed(Row row) const { return interruption_[row] == Interruption::kPushed; }
  [[nodiscard]] bool is_crossing(Row row) const { return interruption_[row] == Interruption::kCrossing; }
  [[nodiscard]] const Knockback& knockback(Row row) const { return knockback_[row]; }
  /// Oldest first.
  [[nodiscard]] const std::vector<Crossing>& crossings() const { return crossings_; }

  void set_control(Row row, Control control) { control_[row] = control; }
  void begin_push(Row row, const Knockback& knockback) {
    interruption_[row] = Interruption::kPushed;
    knockback_[row] = knockback;
  }
  void end_push(Row row) {
    interruption_[row] = Interruption::kNone;
    knockback_[row] = {};
  }
  void begin_crossing(Row row, Crossing crossing) {
    interruption_[row] = Interruption::kCrossing;
    crossings_.push_back(std::move(crossing));
  }
  /// Returns the id of its link.
  [[nodiscard]] std::string end_crossing(Row row, NpcId id) {
    const auto own = std::ranges::find(crossings_, id, &Crossing::npc);
    std::string link = std::move(own->link);
    crossings_.erase(own);
    interruption_[row] = Interruption::kNone;
    return link;
  }

  static void fields(auto& self, auto& visit) {
    visit(self.control_, inner("control.state").since(3));
    visit(self.interruption_, inner("control.interruption").since(3));
    visit(self.knockback_, inner("control.knockback").since(3));
  }
  static void shared_fields(auto& self, auto& visit) {
    visit(self.crossings_, Field("control.crossings").since(3));
  }

 private:
  std::vector<Control> control_;
  std::vector<Interruption> interruption_;
  std::vector<Knockback> knockback_;

  std::vector<Crossing> crossings_;
};

}  // namespace navsim
