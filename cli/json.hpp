// The JSON that subcommands print and read.
#pragma once

#include <filesystem>
#include <string>

#include <nlohmann/json.hpp>

#include <navsim/replay.hpp>

namespace navsim::cli {

using Json = nlohmann::ordered_json;

/// With its line end.
[[nodiscard]] std::string json_text(const Json& json);
/// Throws InputError.
[[nodiscard]] Json read_json(const std::filesystem::path& file);

[[nodiscard]] Json json_of(const ExpectationResult& result);
/// Adds `first_difference` and `consequences`, which may be null.
void add_comparison(Json& json, const std::optional<Comparison>& comparison);

}  // namespace navsim::cli
