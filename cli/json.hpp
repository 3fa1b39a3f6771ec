// The JSON that subcommands print and read.
#pragma once

#include <filesystem>
#include <string>

#include <navsim/replay.hpp>
#include <navsim_toolkit/json.hpp>

namespace navsim::cli {

using toolkit::Json;
using toolkit::json_text;
using toolkit::read_json;

[[nodiscard]] Json json_of(const ExpectationResult& result);
[[nodiscard]] Json json_of(const Difference& difference);
/// Adds `first_difference` and `consequences`, which may be null.
void add_comparison(Json& json, const std::optional<Comparison>& comparison);

}  // namespace navsim::cli
