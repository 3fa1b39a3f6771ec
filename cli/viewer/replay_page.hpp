// The page of a finished run, thinned until a browser opens it at once.
#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "footage/footage.hpp"

namespace navsim::cli {

struct ReplayRequest {
  TickRange range{};
  Footage* against = nullptr;
  std::optional<Comparison> comparison{};   ///< The page opens at its first difference.
  std::vector<ExpectationResult> failed{};  ///< For a trace, which does not know its own.
  std::string note{};                       ///< Said beside the comparison.
};

/// What a page keeps: one tick in `stride`, and one agent in `share`.
struct Thinning {
  Tick stride = 1;
  std::uint32_t share = 1;
};

Thinning write_replay_page(const std::filesystem::path& file, Footage& footage, const ReplayRequest& request);

}  // namespace navsim::cli
