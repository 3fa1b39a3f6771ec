// Answers a list of path queries, and compares the costs with the listed ones.
#pragma once

#include <filesystem>
#include <string>

#include "subcommand.hpp"

namespace navsim::cli {

struct ListJob {
  std::filesystem::path list;
  std::filesystem::path map;  ///< The file that the world came from.
  PathQuery query;            ///< All but its ends.
  bool as_json;
  double setup_seconds;
};

/// A list of version 2 changes the world's cells as it goes.
[[nodiscard]] ExitStatus answer_list(const ListJob& job, World& world);

/// "3,4", or "3,4,1" above level 0.
[[nodiscard]] std::string point_text(Cell cell);

}  // namespace navsim::cli
