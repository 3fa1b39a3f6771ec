// The JSON type of the server and the program. It keeps keys in the order that they were added.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include <nlohmann/json.hpp>

namespace navsim::toolkit {

using Json = nlohmann::ordered_json;

/// One line, with its line end. Bytes that are not UTF-8 become U+FFFD.
[[nodiscard]] std::string json_text(const Json& json);

/// Both throw InputError, which starts with the name of the source or the file.
[[nodiscard]] Json parse_json(std::string_view text, std::string_view source);
[[nodiscard]] Json read_json(const std::filesystem::path& file);

}  // namespace navsim::toolkit
