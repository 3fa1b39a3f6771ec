// Keeps the landmarks in step with a map that changes. To repair them after each edit would take too long, and
// a heuristic that is a little out of date only makes paths a little worse. So they are made from the map as it
// was when a survey began, and a new survey begins now and then. That map, and how far the survey has got,
// change the paths, so they are state.
#pragma once

#include <cstdint>

#include "bugs/cooperative/flow_map.hpp"
#include "bugs/cooperative/landmarks.hpp"
#include "search/copy_on_write.hpp"

namespace navsim {

class Survey {
 public:
  /// Does one tick's share of the work. Returns true in the tick in which a survey has found the regions.
  bool advance(const FlowMap& map, std::int64_t share);

  /// These two are for use after advance().
  [[nodiscard]] const Landmarks& landmarks() const { return *landmarks_; }
  [[nodiscard]] bool is_of(const FlowMap& map) const { return open_ == map.open(); }

  void drop_caches() { landmarks_.reset(); }
  [[nodiscard]] bool is_valid(const Lattice& lattice) const;

  static void fields(auto& self, auto& visit) {
    visit(self.open_, Field("open"));
    visit(self.work_, Field("work"));
    visit(self.rest_, Field("rest"));
  }

 private:
  BitString open_;
  std::int64_t work_ = 0;
  std::int64_t rest_ = 0;  ///< The ticks until the next survey may begin.
  CopyOnWrite<Landmarks> landmarks_;
};

}  // namespace navsim
