// Long searches for failures, which report as they go and can be stopped. Part of navsim::replay.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include <navsim/replay.hpp>

namespace navsim {

/// Asked in every tick. It may be empty.
using ShouldStop = std::function<bool()>;

/// As find_failures(scenario), and calls `on_failure` once for each, within a second of game time after it. A
/// run that is stopped returns the failures so far.
[[nodiscard]] std::vector<Failure> find_failures(const Scenario& scenario, const ShouldStop& should_stop,
                                                 const std::function<void(const Failure&)>& on_failure);

/// The first step of shrinking, which runs nothing: it drops the other expectations, and the ticks that cannot
/// matter.
[[nodiscard]] Scenario isolate(const Scenario& scenario, const Failure& failure);

/// Called after each trial with the smallest failing scenario so far, and the share of the effort that is
/// spent.
using ShrinkProgress = std::function<void(const Scenario& smallest, double spent)>;

/// As shrink(scenario, failure). If it is stopped, it returns the smallest so far, which still fails.
[[nodiscard]] Scenario shrink(const Scenario& scenario, const Failure& failure, const ShouldStop& should_stop,
                              const ShrinkProgress& progress);

/// A scenario file that shows a failure. Its first lines say how to run it, and hold a checksum of the rest.
[[nodiscard]] std::string to_test_case(const Scenario& scenario, std::string_view kind, bool is_shrunk);
/// Whether a text is as to_test_case() wrote it, line ends aside.
[[nodiscard]] bool is_unedited_test_case(std::string text);

}  // namespace navsim
