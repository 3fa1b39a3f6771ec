// The JSON type of the server and the program. It keeps keys in the order that they were added.
#pragma once

#include <string>

#include <nlohmann/json.hpp>

namespace navsim::toolkit {

using Json = nlohmann::ordered_json;

/// One line, with its line end. Bytes that are not UTF-8 become U+FFFD.
[[nodiscard]] std::string json_text(const Json& json);

}  // namespace navsim::toolkit
