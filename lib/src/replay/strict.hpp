// Runs a scenario in several ways side by side, and checks that all have the same state.
#pragma once

#include <optional>
#include <span>
#include <string>

#include <navsim/replay.hpp>

namespace navsim {

struct Deviation {
  std::string variation;
  Difference difference;
};

/// Compares each variation with a reference run on one thread and the best vector target.
[[nodiscard]] std::optional<Deviation> find_deviation(const Scenario& scenario,
                                                      std::span<const Variation> variations);

}  // namespace navsim
