// The summary of a run, as JSON and as text.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include <navsim/replay.hpp>

#include "profile.hpp"

namespace navsim::cli {

struct RunReport {
  std::string name{};
  std::uint64_t seed = 0;
  std::filesystem::path folder{};
  Tick first_tick = 0;
  std::optional<Profile> profile{};
  double seconds = 0;
  bool was_interrupted = false;
  std::vector<ExpectationResult> results{};
  Metrics metrics{};
};

[[nodiscard]] std::string summary_json(const Playback& playback, const RunReport& report);
[[nodiscard]] std::string summary_text(const Playback& playback, const RunReport& report);

}  // namespace navsim::cli
