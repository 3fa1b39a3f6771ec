// Why a change to the world was not made.
#pragma once

#include <optional>
#include <string>

#include <navsim/events.hpp>
#include <navsim/types.hpp>

#include "grid/grid.hpp"

namespace navsim {

struct Refusal {
  Rejection reason = Rejection::kBadValue;
  std::string key;      ///< The command's field that is at fault, if one is.
  std::string message;  ///< What is wrong, and what would be right.
};

/// The result of a change to the world. It is empty if the change was made.
using Outcome = std::optional<Refusal>;

/// A cell as a scenario writes it, for messages: "[3, 4]", or "[3, 4, 1]" above the ground level.
[[nodiscard]] std::string to_text(Cell cell);

/// The refusal for an area that the grid does not contain. A single cell is given as an area.
[[nodiscard]] Refusal off_the_map(const Grid& grid, const Area& area, std::string key);

/// Refuses a world of more than kMaxAgents.
[[nodiscard]] Outcome check_agent_count(std::int64_t agents);

}  // namespace navsim
