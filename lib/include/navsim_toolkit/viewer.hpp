// Writes a finished run as one HTML page. A large run is thinned, so that a browser still opens it quickly.
#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include <navsim_toolkit/replay_source.hpp>

namespace navsim::toolkit {

struct ReplayRequest {
  TickRange range{};
  ReplaySource* against = nullptr;          ///< A second run, which is drawn as ghosts over the first.
  bool compares = false;                    ///< Compare the two runs, in place of taking `comparison` as it is.
  std::optional<Comparison> comparison{};   ///< The page opens at its first difference.
  std::vector<ExpectationResult> failed{};  ///< The failed expectations of a trace, which stores none.
  std::string note{};                       ///< Shown beside the comparison.
};

/// The page keeps one tick in `stride`, and one agent in `agent_stride`.
struct WrittenPage {
  Tick stride = 1;
  std::uint32_t agent_stride = 1;
  std::optional<Comparison> comparison{};
};

WrittenPage write_replay_page(const std::filesystem::path& file, ReplaySource& source,
                              const ReplayRequest& request);

}  // namespace navsim::toolkit
