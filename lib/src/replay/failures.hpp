// Playing a scenario to see how it fails.
#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include <navsim/sweep.hpp>

namespace navsim {

inline constexpr std::string_view kExpectKind = "expect_";  ///< Followed by the expectation's place, from 1.
inline constexpr std::string_view kSetupKind = "setup";
inline constexpr std::string_view kStateKind = "state";

struct FailureSearch {
  bool checks_invariants = true;
  bool validates = true;
  /// Called in every tick, with the failures that are known so far. The run ends if it returns false.
  std::function<bool(const World&, const std::vector<Failure>&)> goes_on{};
};

/// The first failure of each kind. Throws InputError if the world cannot be built.
[[nodiscard]] std::vector<Failure> play_for_failures(const Scenario& scenario, const FailureSearch& search);

}  // namespace navsim
