// The search for what made two runs part.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "replay/run_file.hpp"

namespace navsim {

/// The ticks that two runs share.
struct SharedTicks {
  Tick first = 0;
  Tick last = 0;
  std::optional<Tick> parted{};  ///< The first of them in which the digests differ.
};

struct Suspect {
  std::optional<Cause> cause;  ///< Nothing for a finding that explains no difference.
  std::string note;
};

/// Everything that could have made the runs differ, the likeliest first: commands, the state that they start
/// from, and changes that no command made.
[[nodiscard]] std::vector<Suspect> find_suspects(const RunFile& expected, const RunFile& actual,
                                                 const SharedTicks& ticks, const HostOptions& host);

}  // namespace navsim
