// navsim sweep --against: whether NPCs move better in one scenario than in another.
#pragma once

#include <vector>

#include "json.hpp"
#include "subcommand.hpp"

namespace navsim::cli {

[[nodiscard]] ExitStatus sweep_against(const Arguments& arguments);

/// Puts the verdicts on the runs of all shards into `whole`, which is a copy of one. Throws Json::exception.
void merge_comparisons(Json& whole, const std::vector<Json>& shards);
/// Whether a gated metric is worse.
[[nodiscard]] bool has_gated_loss(const Json& comparison);

}  // namespace navsim::cli
